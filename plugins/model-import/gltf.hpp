/// Reading glTF, in layers. The first reads no geometry, and the files of no buffer but an image's.
#pragma once

#include "gltf_accessors.hpp"
#include "model.hpp"

namespace sconce::model_import {

Image read_gltf_image(GltfFile& file, size_t place);
Material read_gltf_material(const GltfFile& file, size_t place, std::vector<Problem>& warnings);
Library read_gltf_materials(GltfFile& file);

/// With the normals and tangents that the specification asks for.
std::vector<Mesh> read_gltf_meshes(GltfFile& file, Accessors& accessors, const Library& library);

/// Fills in the nodes, roots and skins of a model that has its meshes.
void read_gltf_nodes(GltfFile& file, Accessors& accessors, Model& model);

/// Of a model that has its nodes.
std::vector<Animation> read_gltf_animations(GltfFile& file, Accessors& accessors,
                                            const Model& model);

} // namespace sconce::model_import
