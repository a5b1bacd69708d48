#pragma once

#include "sprite_service.hpp"

#include <sconce/components.h>

namespace sconce::render2d {

/// Contributes the `Sprite` component, and draws it through the calls that hosts make.
class SpriteSystem : public Provider {
public:
    SpriteSystem(Context context, SpriteService& service);

private:
    void extract(const sconce_extraction* extraction);
    sconce_status submit(sconce_view view, const sconce_sprite_style& style);

    SpriteService& _service;
    std::vector<sconce_sprite> _sprites;
    /// Materials that sprites cannot have, which are reported once and not at every frame.
    std::unordered_set<uint64_t> _refused;
    sconce_system _system;
};

} // namespace sconce::render2d
