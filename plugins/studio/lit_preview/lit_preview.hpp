/// A texture and its maps under a light that can be dragged. It changes no scene and no setting.
#pragma once

#include "lit_preview/height_trial.hpp"
#include "preview/preview_view.hpp"

namespace sconce::studio {

class LitPreview {
public:
    /// `path` is a colour texture or a map. A map is shown on a texture that uses it, if any does.
    LitPreview(Session& session, std::string path)
        : _session(session), _path(std::move(path)), _view(session) {}

    static bool suits(uint32_t role);
    /// Whether lighting the image shows more than its pixels do.
    [[nodiscard]] bool has_maps(const TextureArtifact& shape) const;
    /// The image whose settings can be applied here, or empty.
    [[nodiscard]] const std::string& height_path() const { return _use.height; }

    /// Fills the present window. `shape` is the image's, and `frame` may be empty.
    void draw(const TextureArtifact& shape, const std::string& frame);

private:
    enum class Display : uint8_t { lit, normals, emission };

    struct Lamp {
        ImVec2 place{-0.28F, 0.28F}; ///< In sides of the square that the picture fits.
        float height = 0.25F;
        Vec3 color{1, 0.96F, 0.88F}; ///< sRGB.
        float intensity = 1.8F;
        float ambient = 0.12F;
    };

    [[nodiscard]] std::string find_surface(const TextureArtifact& shape) const;
    [[nodiscard]] HeightUse find_height(const TextureArtifact& shape,
                                        const std::string& frame) const;
    void follow(const TextureArtifact& shape, const std::string& frame);
    void load(const TextureArtifact& shape, const std::string& frame);
    void paint(const View& view, ImVec2 size, const TextureArtifact& shape) const;

    void draw_toolbar();
    void draw_picture(const TextureArtifact& shape, const std::string& frame);
    void drag_lamp();
    void draw_controls();

    Session& _session;
    std::string _path;
    std::string _surface; ///< The colour texture, or empty for plain grey.
    HeightUse _use;
    std::optional<HeightTrial> _trial;
    uint64_t _candidates = 0;

    Lamp _lamp;
    Display _display = Display::lit;
    bool _flip_x = false;
    bool _flip_y = false;
    float _controls_height = 0;

    PreviewView _view;
    std::string _loaded; ///< What the next three were made for.
    std::optional<Texture> _texture;
    std::optional<Material> _material;
    ImVec2 _extent; ///< Of the picture, in texels.
};

} // namespace sconce::studio
