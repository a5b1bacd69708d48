#include "texture_service.hpp"

#include "texture_frames.hpp"
#include "texture_loading.hpp"

#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/roles.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/texture_artifact.hpp>

#include <fmt/core.h>

namespace sconce::materials {
namespace {

uint32_t checked_role(uint32_t role) {
    if (role > last_role) {
        misuse(fmt::format("{} is not a SCONCE_ROLE_ value", role));
    }
    return role;
}

/// A texture with no texels yet.
Texture described_by(const sconce_texture_desc* given) {
    const sconce_texture_desc desc = read_sized(given, "desc");
    checked_role(desc.role);
    if (desc.filter > SCONCE_FILTER_NEAREST || desc.wrap > SCONCE_WRAP_REPEAT) {
        misuse("the texture's filter or wrap is unknown");
    }
    return {.name = desc.name != nullptr ? desc.name : "unnamed",
            .desc = desc,
            .index = index_of({desc.width, desc.height})};
}

Texture wrapper_described_by(const sconce_texture_desc* given) {
    Texture texture = described_by(given);
    if (texture.desc.width == 0 || texture.desc.height == 0) {
        misuse("a wrapped texture needs its width and height");
    }
    if ((texture.desc.flags & SCONCE_TEXTURE_GREEN_DOWN) != 0) {
        misuse("a wrapped normal map must have green pointing up");
    }
    return texture;
}

std::span<const uint8_t> required_bytes(const void* bytes, size_t size) {
    return {&required(static_cast<const uint8_t*>(bytes), "bytes"), size};
}

} // namespace

TextureService::TextureService(Context context)
    : Provider(context), _gpu(context.require<sconce_gpu>()),
      _device(context.require<sconce_device>()), _store(context),
      _textures_table{.self = this,
                      .load = method<&TextureService::load>,
                      .decode = method<&TextureService::decode>,
                      .create = method<&TextureService::create>,
                      .wrap_gl = method<&TextureService::wrap_gl>,
                      .wrap_image = method<&TextureService::wrap_image>,
                      .frame = method<&TextureService::frame>,
                      .retain = method<&TextureService::retain>,
                      .release = method<&TextureService::release>,
                      .update = method<&TextureService::update>,
                      .set_channel = method<&TextureService::set_channel>,
                      .pixel_size = method<&TextureService::pixel_size>},
      _texels_table{.self = this,
                    .describe = method<&TextureService::describe>,
                    .image = method<&TextureService::image>,
                    .channel = method<&TextureService::channel>,
                    .pin = method<&TextureService::pin>,
                    .unpin = method<&TextureService::unpin>,
                    .read_rows = method<&TextureService::read_rows>},
      _sheets_table{.self = this,
                    .length = method<&TextureService::length>,
                    .step = method<&TextureService::step>,
                    .named = method<&TextureService::named>} {
    context.provide(_textures_table);
    context.provide(_texels_table);
    context.provide(_sheets_table);
}

void TextureService::load(const char* reference, uint32_t role, const sconce_origin* origin,
                          sconce_texture* out) {
    sconce_texture& result = required(out, "out");
    result = load_texture(context(), _store, required_text(reference, "reference"),
                          checked_role(role), Origin::from(origin));
}

void TextureService::decode(const char* name, const void* bytes, size_t size, uint32_t role,
                            sconce_texture* out) {
    sconce_texture& result = required(out, "out");
    result = decode_texture(context(), _store, name != nullptr ? name : "unnamed",
                            required_bytes(bytes, size), checked_role(role));
}

void TextureService::create(const sconce_texture_desc* desc, const void* bytes, size_t size,
                            sconce_texture* out) {
    sconce_texture& result = required(out, "out");
    Texture texture = described_by(desc);
    sconce_texture_desc& stored = texture.desc;
    const bool pixels =
        stored.format == SCONCE_FORMAT_SRGBA8 || stored.format == SCONCE_FORMAT_RGBA8;
    if (pixels && stored.levels > 1) {
        fail({.code = "TEX010",
              .message = fmt::format("the texture '{}' has {} levels, and rows can give only one",
                                     texture.name, stored.levels)});
    }
    check_texel_count({.width = stored.width,
                       .height = stored.height,
                       .format = stored.format,
                       .levels = stored.levels},
                      size, texture.name, "TEX010");
    if ((stored.flags & (SCONCE_TEXTURE_BOTTOM_UP | SCONCE_TEXTURE_ENCODED)) != 0) {
        misuse("BOTTOM_UP and ENCODED are only for wrapped textures");
    }

    const std::span<const uint8_t> given = required_bytes(bytes, size);
    texture.storage.assign(given.begin(), given.end());
    texture.texels = texture.storage;
    texture.stored_levels = stored.levels;

    if (pixels) {
        const bool numbers = !is_color_role(stored.role);
        const bool mips = (stored.flags & SCONCE_TEXTURE_NO_MIPS) == 0;
        stored.format = numbers ? SCONCE_FORMAT_RGBA8 : stored.format;
        stored.levels = mips ? full_level_count(stored.width, stored.height) : 1;
        texture.given_flags = std::exchange(stored.flags, SCONCE_TEXTURE_PREMULTIPLIED);
        texture.row_bytes = size_t{stored.width} * 4;
        texture.updatable = true;
        to_stored_form(texture.storage, stored.width, stored, texture.given_flags);
    }
    unblock_grey(texture);
    result = _store.add(std::move(texture));
}

void TextureService::wrap_gl(const sconce_texture_desc* desc, uint32_t gl_texture,
                             sconce_texture* out) {
    sconce_texture& result = required(out, "out");
    Texture texture = wrapper_described_by(desc);
    if (gl_texture == 0) {
        misuse("'gl_texture' is 0");
    }

    const sconce_image_desc image{.format = texture.desc.format,
                                  .width = texture.desc.width,
                                  .height = texture.desc.height,
                                  .levels = texture.desc.levels,
                                  .gl_texture = gl_texture};
    texture.own_image = own(_gpu, _gpu.create_image, _gpu.destroy_image, &image);
    texture.foreign_image = texture.own_image;
    result = _store.add(std::move(texture));
}

void TextureService::wrap_image(const sconce_texture_desc* desc, sconce_image image,
                                sconce_texture* out) {
    sconce_texture& result = required(out, "out");
    Texture texture = wrapper_described_by(desc);
    if (image.id == 0) {
        misuse("'image' is null");
    }
    texture.foreign_image = image;
    result = _store.add(std::move(texture));
}

void TextureService::frame(sconce_texture sheet, sconce_rect area, sconce_texture* out) {
    sconce_texture& result = required(out, "out");
    result = _store.frame(sheet, area);
    _store.retain(result);
}

void TextureService::retain(sconce_texture texture) {
    _store.retain(texture);
}

void TextureService::release(sconce_texture texture) {
    _store.release(texture);
}

void TextureService::update(sconce_texture texture, sconce_rect area, const void* bytes,
                            size_t size) {
    Texture& target = _store[texture];
    if (!target.updatable) {
        misuse(fmt::format("'{}' was not created from rows, so it cannot be updated", target.name));
    }

    const size_t row_bytes = static_cast<size_t>(area.width) * 4;
    if (!contains(target, area) || size != row_bytes * area.height) {
        fail({.code = "TEX010",
              .message = fmt::format("{} bytes for {} x {} texels at {}, {} do not fit '{}'", size,
                                     area.width, area.height, area.x, area.y, target.name)});
    }

    const std::span<const uint8_t> given = required_bytes(bytes, size);
    for (int32_t y = 0; y < area.height; ++y) {
        const std::span<uint8_t> row =
            std::span(target.storage)
                .subspan((area.y + y) * target.row_bytes + area.x * size_t{4}, row_bytes);
        std::memcpy(row.data(), &given[y * row_bytes], row_bytes);
        to_stored_form(row, area.width, target.desc, target.given_flags);
    }

    _store.refresh(texture, area);
}

void TextureService::set_channel(sconce_texture texture, const char* channel, sconce_texture map) {
    _store.set_channel(texture, required_text(channel, "channel"), map);
}

void TextureService::pixel_size(sconce_texture texture, uint32_t* width, uint32_t* height) const {
    required(width, "width") = _store[texture].layout().width;
    required(height, "height") = _store[texture].layout().height;
}

void TextureService::describe(sconce_texture texture, sconce_texel_info* out) const {
    const Texture& found = _store[texture];
    sconce_texel_info info{.row_bytes = static_cast<uint32_t>(found.row_bytes),
                           .pixels = found.has_pixels() ? found.texels.data() : nullptr,
                           .desc = found.desc};
    info.desc.name = found.name.c_str();
    write_sized(out, info);
}

void TextureService::image(sconce_texture texture, sconce_image* out) {
    Texture& found = _store[texture];
    if (found.foreign_image.id != 0) {
        required(out, "out") = found.foreign_image;
        return;
    }

    sconce_device_info device;
    check(_device.describe(_device.self, &device));
    _store.note_drawn();
    if (found.uploaded_generation != device.generation) {
        check_size(found, device.max_image_side);
        upload(_gpu, found);
        found.uploaded_generation = device.generation;
    }
    required(out, "out") = found.own_image;
}

void TextureService::channel(sconce_texture texture, const char* channel, sconce_texture map,
                             sconce_texture* out) {
    required(out, "out") = _store.channel(texture, required_text(channel, "channel"), map);
}

void TextureService::pin(uint64_t* out) {
    uint64_t& result = required(out, "out");
    result = _store.pin();
}

void TextureService::unpin(uint64_t pin) {
    _store.unpin(pin);
}

void TextureService::read_rows(sconce_texture texture, uint32_t first_row, uint32_t row_count,
                               float* out) const {
    const Texture& found = _store[texture];
    if (found.texels.empty()) {
        throw Failure(SCONCE_UNSUPPORTED);
    }
    if (uint64_t{first_row} + row_count > found.desc.height) {
        misuse(fmt::format("'{}' has only {} rows", found.name, found.desc.height));
    }
    decode_rows(found, first_row,
                {&required(out, "out"), size_t{4} * found.desc.width * row_count});
}

void TextureService::length(sconce_texture sheet, const char* tag, const sconce_origin* origin,
                            uint32_t* out) const {
    uint32_t& result = required(out, "out");
    const Texture& whole = _store[_store.sheet_of(sheet)];
    try {
        const TextureTag* found = find_tag(whole, tag, Origin::from(origin));
        result = static_cast<uint32_t>(found != nullptr ? found->frames.size()
                                                        : whole.layout().frames.size());
    } catch (const Error&) {
        _store.await_change(sheet, Origin::from(origin));
        throw;
    }
}

void TextureService::step(sconce_texture sheet, const char* tag, uint32_t index, float* seconds,
                          sconce_texture* out) {
    uint32_t count = 0;
    length(sheet, tag, nullptr, &count);
    if (index >= count) {
        misuse(fmt::format("there is no frame {} in a sequence of {}", index, count));
    }

    const Texture& whole = _store[_store.sheet_of(sheet)];
    const TextureTag* found = find_tag(whole, tag, {});
    const TextureFrame& frame =
        whole.layout().frames[found != nullptr ? found->frames[index] : index];
    named(sheet, frame.name.c_str(), nullptr, seconds, out);
}

void TextureService::named(sconce_texture sheet, const char* name, const sconce_origin* origin,
                           float* seconds, sconce_texture* out) {
    sconce_texture& result = required(out, "out");
    const sconce_texture whole = _store.sheet_of(sheet);
    result = load_frame(_store, whole, required_text(name, "name"), Origin::from(origin));
    if (seconds != nullptr) {
        *seconds = find_frame(_store[whole], name, {}).seconds;
    }
}

} // namespace sconce::materials
