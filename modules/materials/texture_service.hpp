#pragma once

#include "texture_store.hpp"

#include <sconce/cpp/plugin.hpp>
#include <sconce/sheets.h>
#include <sconce/texels.h>

namespace sconce::materials {

/// The `textures`, `texels` and `sheets` tables.
class TextureService : public Provider {
public:
    explicit TextureService(Context context);

    [[nodiscard]] TextureStore& store() { return _store; }

private:
    void load(const char* reference, uint32_t role, const sconce_origin* origin,
              sconce_texture* out);
    void decode(const char* name, const void* bytes, size_t size, uint32_t role,
                sconce_texture* out);
    void create(const sconce_texture_desc* desc, const void* bytes, size_t size,
                sconce_texture* out);
    void wrap_gl(const sconce_texture_desc* desc, uint32_t gl_texture, sconce_texture* out);
    void wrap_image(const sconce_texture_desc* desc, sconce_image image, sconce_texture* out);
    void frame(sconce_texture sheet, sconce_rect area, sconce_texture* out);
    void retain(sconce_texture texture);
    void release(sconce_texture texture);
    void update(sconce_texture texture, sconce_rect area, const void* bytes, size_t size);
    void set_channel(sconce_texture texture, const char* channel, sconce_texture map);
    void pixel_size(sconce_texture texture, uint32_t* width, uint32_t* height) const;

    void describe(sconce_texture texture, sconce_texel_info* out) const;
    void image(sconce_texture texture, sconce_image* out);
    void channel(sconce_texture texture, const char* channel, sconce_texture map,
                 sconce_texture* out);
    void pin(uint64_t* out);
    void unpin(uint64_t pin);
    void read_rows(sconce_texture texture, uint32_t first_row, uint32_t row_count,
                   float* out) const;

    void length(sconce_texture sheet, const char* tag, const sconce_origin* origin,
                uint32_t* out) const;
    void step(sconce_texture sheet, const char* tag, uint32_t index, float* seconds,
              sconce_texture* out);
    void named(sconce_texture sheet, const char* name, const sconce_origin* origin, float* seconds,
               sconce_texture* out);

    const sconce_gpu& _gpu;
    const sconce_device& _device;
    TextureStore _store;
    sconce_textures _textures_table;
    sconce_texels _texels_table;
    sconce_sheets _sheets_table;
};

} // namespace sconce::materials
