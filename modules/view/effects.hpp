#pragma once

#include "canvases.hpp"
#include "copier.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/materials.h>

namespace sconce::view {

/// The post effects of one camera. It keeps its storage from frame to frame.
class Effects {
public:
    explicit Effects(Context context);

    /// Fails unless the material is of the `post` domain and every value fits a parameter.
    void add(sconce_material material, std::span<const sconce_named_value> values);
    void clear();

    /// Whether they leave an opaque picture opaque.
    [[nodiscard]] bool keep_opaque() const { return _keep_opaque; }

    /// Runs them over an area of an image. One that fails is passed over, and its status returned.
    sconce_status apply(sconce_image image, sconce_rect area, Canvases& canvases,
                        Copier& copier) const;

private:
    struct Effect {
        Owned<sconce_material> material;
        size_t first_value;
        size_t value_count;
    };

    /// The value, under the material's own copy of its name.
    [[nodiscard]] sconce_named_value checked(sconce_material material,
                                             const sconce_named_value& given) const;
    void draw(const Effect& effect, sconce_image from, const sconce_pass& to) const;

    Context _context;
    const sconce_gpu& _gpu;
    const sconce_materials& _materials;
    uint32_t _picture_slot;
    std::vector<Effect> _effects;
    std::vector<sconce_named_value> _values;
    bool _keep_opaque = true;
};

} // namespace sconce::view
