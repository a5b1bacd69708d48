#pragma once

#include <sconce/components.h>

namespace sconce::view {

extern const sconce_component camera_component;
extern const sconce_system camera_system;

} // namespace sconce::view
