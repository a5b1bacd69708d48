#pragma once

#include "ui/pictures.hpp"

#include <array>

namespace sconce::studio {

/// Draws ImGui's lists to the window, through the `gpu` service.
class Painter {
public:
    explicit Painter(Context context);

    /// Call it whenever the fonts have been built.
    void upload_fonts();
    /// Call it before each frame.
    void start_frame() const;
    void paint(const ImDrawData& data);

private:
    struct Stream {
        Owned<sconce_buffer> buffer;
        size_t size = 0;
        std::vector<std::byte> bytes;
    };

    void upload(const ImDrawData& data);
    void draw(const ImDrawCmd& command, uint32_t first_vertex, uint32_t first_index, ImVec2 screen,
              bool to_srgb);
    sconce_program program(bool from_light, bool to_srgb);

    Context _context;
    const sconce_gpu& _gpu;
    uint32_t _picture_slot;
    uint32_t _screen_slot;
    Pixels _fonts;
    Stream _vertices;
    Stream _indices;
    std::array<Owned<sconce_program>, 4> _programs;
};

} // namespace sconce::studio
