#pragma once

#include <sconce/cpp/error.hpp>

#include <string_view>
#include <vector>

namespace sconce::model_import {

/// An MTL file, spelt so that tinyobjloader reads what its author meant.
struct MtlText {
    /// Fails where the file is not text. `name` is for diagnostics.
    MtlText(std::string_view file, const std::string& name);

    std::string text;
    size_t material_count = 0;
    /// Of the first few lines that are left out, which the library would misread.
    std::vector<Problem> warnings;
};

} // namespace sconce::model_import
