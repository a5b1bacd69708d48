/// From primitives to a mesh artifact.
#pragma once

#include "model.hpp"
#include "source.hpp"

#include <map>

namespace sconce::model_import {

struct Piece {
    std::shared_ptr<const Geometry> geometry;
    int32_t material = -1;
    glm::mat4 transform{1};
};

struct SlotLabel {
    uint32_t number = 0;
    std::string name;
    std::string material_name;
    std::string reference;
};

/// Joins the pieces of each material into one batch for each mode. `slots` has each material that
/// they use. `rig` gives the morph targets and the joint count.
void write_mesh(Source& source, std::span<const Piece> pieces,
                const std::map<int32_t, SlotLabel>& slots, const Mesh& rig, sconce_writer out);

} // namespace sconce::model_import
