#pragma once

#include "mesh_builder.hpp"

namespace sconce::model_import {

/// The nodes of the scene, each before its children.
std::vector<size_t> nodes_in_scene(const Model& model);

/// All that the scene shows, where it is shown: with each node's morph weights applied, and each
/// skin in the pose that its joints have. With no nodes, each mesh as it is.
std::vector<Piece> pieces_of_scene(Source& source, const Model& model, float scale);

std::vector<Piece> pieces_of(const Mesh& mesh, float scale);

} // namespace sconce::model_import
