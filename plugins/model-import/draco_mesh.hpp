/// KHR_draco_mesh_compression.
#pragma once

#include "gltf_accessors.hpp"

namespace sconce::model_import {

struct DracoMesh {
    std::map<std::string, Numbers, std::less<>> attributes; ///< By their names in glTF.
    std::optional<std::vector<uint32_t>> triangles;         ///< A cloud of points has none.
};

/// `compression` is the extension's object in `primitive`.
DracoMesh decode_draco(GltfFile& file, const Json& primitive, const Json& compression);

} // namespace sconce::model_import
