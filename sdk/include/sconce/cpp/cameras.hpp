#pragma once

#include <sconce/views.h>

namespace sconce {

inline bool is_3d(const sconce_camera& camera) {
    return (camera.flags & SCONCE_CAMERA_3D) != 0;
}

} // namespace sconce
