#pragma once

#include "flipbooks.hpp"
#include "text_service.hpp"

#include <sconce/components.h>

namespace sconce::render2d {

/// Hands a scene's sprites, meshes and texts to the services, in as few calls as share a style.
class Systems : public Provider {
public:
    Systems(Context context, SpriteService& service, TextService& text_service,
            Flipbooks& flipbooks);

private:
    void extract_sprites(const sconce_extraction* extraction);
    void extract_meshes(const sconce_extraction* extraction);
    void extract_texts(const sconce_extraction* extraction);

    /// `style_of` and `convert` take an instance and its data.
    template <class Data, class Thing, class StyleOf, class Convert>
    void extract(const sconce_extraction& extraction, std::vector<Thing>& things, StyleOf style_of,
                 Convert convert);
    template <class Thing>
    sconce_status submit(sconce_view view, const sconce_sprite_style& style,
                         const sconce_origin* origin, const std::vector<Thing>& things);

    SpriteService& _service;
    TextService& _text_service;
    Flipbooks& _flipbooks;
    std::vector<sconce_sprite> _sprites;
    std::vector<sconce_mesh2d> _meshes;
    std::vector<sconce_text> _texts;
    std::vector<const sconce_origin*> _text_origins;
    std::vector<const uint32_t*> _overrides;

    /// Materials outside a domain, which are reported once for each of their versions.
    std::set<std::pair<std::string_view, uint64_t>> _refused;
    uint64_t _refused_revision = 0;

    sconce_system _sprite_system;
    sconce_system _mesh_system;
    sconce_system _text_system;
};

} // namespace sconce::render2d
