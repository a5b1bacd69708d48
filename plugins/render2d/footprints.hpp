#pragma once

#include "flipbooks.hpp"
#include "sprite_service.hpp"

#include <sconce/scene_trees.h>

namespace sconce::render2d {

/// Tells an editor where sprites, meshes and texts lie.
class Footprints : public Provider {
public:
    Footprints(Context context, SpriteService& sprites, const Flipbooks& flipbooks);

private:
    void sprite_box(const sconce_instance* instance, float* out);
    void sprite_covers(const sconce_instance* instance, const float* point);
    void text_box(const sconce_instance* instance, float* out) const;

    SpriteService& _sprites;
    const Flipbooks& _flipbooks;
    std::array<sconce_footprint, 3> _tables;
};

} // namespace sconce::render2d
