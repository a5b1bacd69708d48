/// Choosing for the user, where a set offers several files for one role.
#pragma once

#include "file_names.hpp"

namespace sconce::authoring {

struct Offer {
    Reading reading; ///< Its maps have their paths.
    bool readable = true;
};

struct Choice {
    std::vector<Map> maps;
    std::vector<std::string> notes; ///< A sentence for each file that is left out, with the reason.
};

/// Takes separate maps before packed ones, and the OpenGL normal before the DirectX one. Files of
/// different sizes, folders or sets are all taken, so preparing them names the clash.
/// So is a file that cannot be read, where nothing can stand in for it.
Choice choose(std::span<const Offer> offers);

} // namespace sconce::authoring
