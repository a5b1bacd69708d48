#pragma once

#include <sconce/cpp/values.hpp>

namespace sconce {

/// The data of the component `PunctualLight`, which `render3d` offers and `lighting3d` makes shine.
struct PunctualLight {
    uint32_t kind = 0; ///< A `SCONCE_LIGHT3D_` kind.
    Vec4 color{1, 1, 1, 1};
    float intensity = 1;
    float range = NAN;
    float inner_degrees = 0;
    float outer_degrees = 45;
};

} // namespace sconce
