/// What the names of a texture set's files say of them.
#pragma once

#include "maps.hpp"

#include <sconce/cpp/normal_convention.hpp>

namespace sconce::authoring {

struct Reading {
    /// One for each channel that the file packs in a way of its own; else one. They have no paths.
    std::vector<Map> maps{Map{}};
    std::string group; ///< The name of its set.
    std::string size;  ///< As the name gives it, such as "2k".
    /// Of two files for one role, the lower is better: a separate map, then a stand-in for one
    /// such as bump for displacement, then a packed one.
    int rank = 0;

    std::optional<NormalY> named_y;
    NormalY likely_y = NormalY::up; ///< What its maker's normal maps usually are.
};

/// The names are read together, since a set's name can look like a role: "rusty_metal_rough" is
/// not a packed map beside "rusty_metal_diff". They have no folders and no extensions.
std::vector<Reading> read_names(std::span<const std::string> names);

} // namespace sconce::authoring
