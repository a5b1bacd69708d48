#pragma once

#include "canvases.hpp"
#include "copier.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/effect_passes.h>
#include <sconce/materials.h>

#include <array>
#include <optional>

namespace sconce::view {

/// A camera's picture: an area of an image.
struct Picture {
    sconce_image image{};
    CanvasShape shape;
    sconce_rect area{};
    bool movable = false; ///< Whether an effect may leave its result in another image.
};

/// The post effects of one camera. It keeps its storage from frame to frame.
class Effects {
public:
    explicit Effects(Context context);

    /// Fails unless the material is of the `post` domain, every value fits a parameter, and every
    /// pass that it needs is there.
    void add(sconce_material material, std::span<const sconce_named_value> values);
    void clear();

    [[nodiscard]] bool empty() const { return _effects.empty(); }
    /// Whether they leave an opaque picture opaque.
    [[nodiscard]] bool keep_opaque() const { return _keep_opaque; }
    [[nodiscard]] bool need_hdr() const { return _need_hdr; }

    /// Runs them over a picture. One that fails is passed over, and its status returned.
    sconce_status apply(Picture& picture, Canvases& canvases, Copier& copier) const;

private:
    struct Effect {
        Owned<sconce_material> material;
        size_t first_value;
        size_t value_count;
        std::array<sconce_effect_pass, SCONCE_MAX_NEEDS> passes; ///< `run` is null for none.
    };
    class Use;

    [[nodiscard]] sconce_effect_pass pass_named(std::string_view name) const;
    [[nodiscard]] std::optional<sconce_parameter> parameter_named(sconce_material material,
                                                                  std::string_view name) const;
    /// The value, under the material's own copy of its name.
    [[nodiscard]] sconce_named_value checked(sconce_material material,
                                             const sconce_named_value& given) const;
    void draw(const Effect& effect, sconce_image from, CanvasShape shape, const sconce_pass& to,
              Canvases& canvases) const;

    Context _context;
    const sconce_gpu& _gpu;
    const sconce_materials& _materials;
    uint32_t _picture_slot;
    std::vector<Effect> _effects;
    std::vector<sconce_named_value> _values;
    bool _keep_opaque = true;
    bool _need_hdr = false;
};

} // namespace sconce::view
