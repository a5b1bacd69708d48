/// What makes a light or an environment valid, for hosts and scenes alike.
#pragma once

#include <sconce/lights2d.h>

namespace sconce::lighting {

/// A field, by its name in a scene, and a sentence about it. Both are null where nothing is wrong.
struct Fault {
    const char* field = nullptr;
    const char* rule = nullptr;
};

Fault judge(const sconce_light2d& light);
Fault judge(const sconce_environment2d& environment);

} // namespace sconce::lighting
