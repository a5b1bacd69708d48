/// What makes a light or a shadow budget valid, for hosts and scenes alike.
#pragma once

#include <sconce/lights3d.h>

namespace sconce::lighting3d {

/// A field as files spell it, and the end of a sentence about it. Null where nothing is wrong.
struct Fault {
    const char* field = nullptr;
    const char* rule = nullptr;
};

Fault judge(const sconce_light3d& light);
Fault judge(const sconce_lighting3d& lighting);

} // namespace sconce::lighting3d
