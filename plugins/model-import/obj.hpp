/// Reading Wavefront OBJ and MTL.
#pragma once

#include "model.hpp"
#include "source.hpp"

namespace sconce::model_import {

/// One mesh, and a material for each name that it uses. Without `geometry`, only the materials.
Model read_obj(Source& source, bool geometry);

/// `lines` are what follows each "mtllib". A file or a material that is missing is a warning.
Library read_mtl(const Source& source, std::span<const std::string> lines,
                 std::span<const std::string> names);

/// Without a byte order mark.
inline std::string_view plain_text(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

} // namespace sconce::model_import
