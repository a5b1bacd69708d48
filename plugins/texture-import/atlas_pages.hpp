#pragma once

#include "cooking.hpp"

namespace sconce::texture_import {

/// Trims textures, or their frames, and packs them into pages. Nothing but blank texels is lost.
class AtlasPages {
public:
    /// `texture` was cooked for an atlas. Only what is left after trimming is kept.
    void add(const std::string& key, const CookedTexture& texture);

    /// The result depends on the order of `add` alone.
    void write(sconce_writer out);

private:
    struct Piece {
        std::string key;
        uint32_t format = 0;
        AtlasArtifact::Piece place;
        std::vector<uint8_t> pixels;
    };

    /// Places pieces from the front on shelves, and returns how many. Sets the page's size.
    static size_t fill_page(std::span<Piece> pieces, uint32_t index, Bitmap& page);

    AtlasArtifact _atlas;
    std::vector<Piece> _pieces;
};

} // namespace sconce::texture_import
