#pragma once

#include "component.hpp"
#include "entry.hpp"

namespace sconce::scene {

/// One use of a `post` material by a camera.
struct Effect {
    std::string key; ///< In property paths. Its index, where it has no "key".
    std::shared_ptr<const Json> written;
    std::shared_ptr<const Resource> material; ///< Null where the effect could not be read.
    Entries values;
    bool usable = false;
};

struct PostProcess {
    std::vector<Effect> effects;
    std::vector<Written> extras;
};

} // namespace sconce::scene
