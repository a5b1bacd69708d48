#include "gpu_service.hpp"

#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

namespace sconce::gpu {
namespace {

const uint8_t* required_bytes(const void* bytes) {
    return &required(static_cast<const uint8_t*>(bytes), "bytes");
}

} // namespace

GpuService::GpuService(Context context)
    : Provider(context), _device_table{.self = this,
                                       .open = method<&GpuService::open>,
                                       .close = method<&GpuService::close>,
                                       .abandon = method<&GpuService::abandon>,
                                       .describe = method<&GpuService::describe>,
                                       .finish = method<&GpuService::finish>},
      _gpu_table{.self = this,
                 .enter = method<&GpuService::enter>,
                 .leave = method<&GpuService::leave>,
                 .flush = method<&GpuService::flush>,
                 .create_buffer = method<&GpuService::create_buffer>,
                 .create_index_buffer = method<&GpuService::create_index_buffer>,
                 .destroy_buffer = method<&GpuService::destroy_buffer>,
                 .write_buffer = method<&GpuService::write_buffer>,
                 .copy_buffer = method<&GpuService::copy_buffer>,
                 .map_buffer = method<&GpuService::map_buffer>,
                 .unmap_buffer = method<&GpuService::unmap_buffer>,
                 .takes_image = method<&GpuService::takes_image>,
                 .create_image = method<&GpuService::create_image>,
                 .destroy_image = method<&GpuService::destroy_image>,
                 .write_image = method<&GpuService::write_image>,
                 .read_image = method<&GpuService::read_image>,
                 .resolve_image = method<&GpuService::resolve_image>,
                 .create_program = method<&GpuService::create_program>,
                 .destroy_program = method<&GpuService::destroy_program>,
                 .slot = method<&GpuService::slot>,
                 .bind_image = method<&GpuService::bind_image>,
                 .bind_block = method<&GpuService::bind_block>,
                 .bind_hint = method<&GpuService::bind_hint>,
                 .begin_pass = method<&GpuService::begin_pass>,
                 .clear = method<&GpuService::clear>,
                 .clear_depth = method<&GpuService::clear_depth>,
                 .draw = method<&GpuService::draw>,
                 .end_pass = method<&GpuService::end_pass>,
                 .target_is_srgb = method<&GpuService::target_is_srgb>,
                 .capture_target = method<&GpuService::capture_target>,
                 .copy_to_target = method<&GpuService::copy_to_target>} {
    context.provide(_device_table);
    context.provide(_gpu_table);
}

GpuService::~GpuService() {
    _pass.reset();
    _entered.reset();
    _device.close();
}

void GpuService::open(const sconce_device_desc* desc) {
    _device.open(read_optional(desc, "desc"));
}

void GpuService::close() {
    refuse_to_close_in_use();
    _device.close();
}

void GpuService::abandon() {
    refuse_to_close_in_use();
    _device.abandon();
}

void GpuService::describe(sconce_device_info* out) {
    const Capabilities& capabilities = _device.capabilities();
    write_sized(out, {.api = capabilities.api,
                      .max_image_side = capabilities.max_image_side,
                      .generation = _device.generation(),
                      .traits = capabilities.traits,
                      .renderer = capabilities.renderer.c_str()});
}

void GpuService::finish() {
    const Device::Scope gl(_device);
    gl->Finish();
}

void GpuService::enter() {
    if (!_entered) {
        _entered.emplace(_device);
    }
    ++_entries;
}

void GpuService::leave() {
    if (_entries == 0) {
        misuse("the device has not been entered");
    }
    if (--_entries == 0) {
        _entered.reset();
    }
}

void GpuService::flush() {
    const Device::Scope gl(_device);
    gl->Flush();
}

void GpuService::create_buffer(size_t size, sconce_buffer* out) {
    sconce_buffer& result = required(out, "out");
    result = _buffers.add({_device, size});
}

void GpuService::create_index_buffer(size_t size, sconce_buffer* out) {
    sconce_buffer& result = required(out, "out");
    result = _buffers.add({_device, size, true});
}

void GpuService::destroy_buffer(sconce_buffer buffer) {
    _buffers.remove(buffer);
}

void GpuService::write_buffer(sconce_buffer buffer, size_t offset, const void* bytes, size_t size) {
    _buffers[buffer].write(offset, required_bytes(bytes), size);
}

void GpuService::copy_buffer(sconce_buffer from, sconce_buffer to, size_t size) {
    _buffers[to].copy_from(_buffers[from], size);
}

void GpuService::map_buffer(sconce_buffer buffer, size_t offset, void** out) {
    void*& result = required(out, "out");
    result = _buffers[buffer].map(offset);
}

void GpuService::unmap_buffer(sconce_buffer buffer, size_t written) {
    _buffers[buffer].unmap(written);
}

void GpuService::takes_image(const sconce_image_desc* desc, uint32_t* out) {
    required(out, "out") = takes_format(_device.capabilities(), read_sized(desc, "desc")) ? 1 : 0;
}

void GpuService::create_image(const sconce_image_desc* desc, sconce_image* out) {
    sconce_image& result = required(out, "out");
    result = _images.add({_device, read_sized(desc, "desc")});
}

void GpuService::destroy_image(sconce_image image) {
    _images.remove(image);
}

void GpuService::write_image(sconce_image image, uint32_t level, sconce_rect area,
                             const void* bytes, size_t size) {
    _images[image].write(level, area, required_bytes(bytes), size);
}

void GpuService::read_image(sconce_image image, void* bytes, size_t size) {
    refuse_during_pass("an image cannot be read");
    required_bytes(bytes);
    _images[image].read(bytes, size);
}

void GpuService::resolve_image(sconce_image from, sconce_image to) {
    refuse_during_pass("an image cannot be resolved");
    Image& source = _images[from];
    Image& target = _images[to];
    source.check_resolve_into(target);
    if (!_device.capabilities().resolves_by_shader) {
        source.resolve_into(target);
        return;
    }

    const sconce_rect whole{0, 0, static_cast<int32_t>(target.desc().width),
                            static_cast<int32_t>(target.desc().height)};
    const Pass pass(_device, {.target = to, .viewport = whole}, &target, _vertex_array);
    _sample_mean.draw(source);
}

void GpuService::create_program(const sconce_program_desc* desc, sconce_program* out) {
    sconce_program& result = required(out, "out");
    result = _programs.add({_device, _slots, _stages, read_sized(desc, "desc")});
}

void GpuService::destroy_program(sconce_program program) {
    _programs.remove(program);
}

void GpuService::slot(const char* name, uint32_t* out) {
    required(out, "out") = _slots.number_of(required_text(name, "name"));
}

void GpuService::bind_image(uint32_t slot, sconce_image image, uint32_t sampling) {
    if (sampling >= sampling_count) {
        misuse(fmt::format("{} is not a set of SCONCE_SAMPLE_ flags", sampling));
    }

    Slot& bound = _slots[slot];
    bound.image = image;
    bound.sampling = sampling;
}

void GpuService::bind_block(uint32_t slot, const void* bytes, size_t size) {
    constexpr size_t largest = 16384;
    if (size > largest) {
        misuse(fmt::format("a block has at most {} bytes, not {}", largest, size));
    }

    const std::span<const uint8_t> given(size > 0 ? required_bytes(bytes) : nullptr, size);
    Slot& bound = _slots[slot];
    if (!std::equal(given.begin(), given.end(), bound.block.begin(), bound.block.end())) {
        bound.block.assign(given.begin(), given.end());
        bound.lap = 0;
    }
}

void GpuService::bind_hint(uint32_t slot, uint32_t on) {
    _slots[slot].hint = on != 0;
}

void GpuService::begin_pass(const sconce_pass* pass) {
    refuse_during_pass("another pass cannot begin");
    const sconce_pass desc = read_sized(pass, "pass");
    _pass.emplace(_device, desc, desc.target.id != 0 ? &_images[desc.target] : nullptr,
                  _vertex_array);
}

void GpuService::clear(sconce_rect area, const float* color) {
    pass().clear(area, &required(color, "color"));
}

void GpuService::clear_depth(sconce_rect area) {
    pass().clear_depth(area, _images[pass().desc().target]);
}

void GpuService::draw(const sconce_draw* draw) {
    const sconce_draw desc = read_sized(draw, "draw");
    const auto optional = [this](sconce_buffer buffer) {
        return buffer.id != 0 ? &_buffers[buffer] : nullptr;
    };
    pass().draw(desc, _programs[desc.program],
                {optional(desc.instances), optional(desc.vertices), optional(desc.indices)},
                _binder);
}

void GpuService::end_pass() {
    pass();
    _pass.reset();
}

void GpuService::target_is_srgb(uint32_t* out) {
    required(out, "out") = pass().srgb() ? 1 : 0;
}

void GpuService::capture_target(sconce_image* out) {
    const sconce_image_desc wanted{.format = SCONCE_FORMAT_RGBA8,
                                   .width = static_cast<uint32_t>(pass().desc().viewport.width),
                                   .height = static_cast<uint32_t>(pass().desc().viewport.height)};
    const Image* kept = _images.find(_capture);
    if (kept != nullptr &&
        (kept->desc().width != wanted.width || kept->desc().height != wanted.height)) {
        _images.remove(_capture);
    }
    if (_images.find(_capture) == nullptr) {
        _capture = _images.add({_device, wanted});
    }

    pass().capture(_images[_capture]);
    required(out, "out") = _capture;
}

void GpuService::copy_to_target(sconce_image image, uint32_t* copied) {
    required(copied, "copied") = pass().copy_from(_images[image]) ? 1 : 0;
}

Pass& GpuService::pass() {
    if (!_pass) {
        misuse("no pass has begun");
    }
    return *_pass;
}

void GpuService::refuse_to_close_in_use() const {
    if (_pass || _entered) {
        misuse("the device cannot close while it is drawing");
    }
}

void GpuService::refuse_during_pass(const char* what) const {
    if (_pass) {
        misuse(fmt::format("{} during a pass", what));
    }
}

} // namespace sconce::gpu
