/// A model's nodes as a scene, and the clips that move them.
#pragma once

#include "part_names.hpp"
#include "source.hpp"

namespace sconce::model_import {

inline constexpr const char* hierarchy_part = "hierarchy";
inline constexpr const char* animations_part = "animations";

/// One for each animation, and no two the same.
std::vector<std::string> clip_names(const Model& model);

/// In both, every length is multiplied by `scale`.
std::string write_hierarchy(Source& source, const Model& model, const Parts& parts, float scale);
void write_clips(const Model& model, float scale, sconce_writer out);

} // namespace sconce::model_import
