#pragma once

#include "pass.hpp"
#include "sample_mean.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::gpu {

/// The `device` and `gpu` tables: turns handles into objects, and checks what callers pass.
class GpuService : public Provider {
public:
    explicit GpuService(Context context);
    ~GpuService();

private:
    void open(const sconce_device_desc* desc);
    void close();
    void abandon();
    void describe(sconce_device_info* out);
    void finish();

    void enter();
    void leave();
    void flush();

    void create_buffer(size_t size, sconce_buffer* out);
    void create_index_buffer(size_t size, sconce_buffer* out);
    void destroy_buffer(sconce_buffer buffer);
    void write_buffer(sconce_buffer buffer, size_t offset, const void* bytes, size_t size);
    void copy_buffer(sconce_buffer from, sconce_buffer to, size_t size);
    void map_buffer(sconce_buffer buffer, size_t offset, void** out);
    void unmap_buffer(sconce_buffer buffer, size_t written);

    void takes_image(const sconce_image_desc* desc, uint32_t* out);
    void create_image(const sconce_image_desc* desc, sconce_image* out);
    void destroy_image(sconce_image image);
    void write_image(sconce_image image, uint32_t level, sconce_rect area, const void* bytes,
                     size_t size);
    void read_image(sconce_image image, void* bytes, size_t size);
    void resolve_image(sconce_image from, sconce_image to);

    void create_program(const sconce_program_desc* desc, sconce_program* out);
    void destroy_program(sconce_program program);

    void slot(const char* name, uint32_t* out);
    void bind_image(uint32_t slot, sconce_image image, uint32_t sampling);
    void bind_block(uint32_t slot, const void* bytes, size_t size);
    void bind_hint(uint32_t slot, uint32_t on);

    void begin_pass(const sconce_pass* pass);
    void clear(sconce_rect area, const float* color);
    void clear_depth(sconce_rect area);
    void draw(const sconce_draw* draw);
    void end_pass();
    void target_is_srgb(uint32_t* out);
    void capture_target(sconce_image* out);
    void copy_to_target(sconce_image image, uint32_t* copied);

    Pass& pass();
    void refuse_to_close_in_use() const;
    void refuse_during_pass(const char* what) const;

    Device _device;
    Slots _slots;
    Stages _stages{_device};
    Pool<sconce_buffer, Buffer> _buffers{"buffer"};
    Images _images{"image"};
    Pool<sconce_program, Program> _programs{"program"};
    Binder _binder{_device, _slots, _images};
    SampleMean _sample_mean{_device, _stages};
    Device::Object _vertex_array;
    sconce_image _capture{};
    size_t _entries = 0;
    std::optional<Device::Scope> _entered;
    std::optional<Pass> _pass;

    sconce_device _device_table;
    sconce_gpu _gpu_table;
};

} // namespace sconce::gpu
