#pragma once

#include "shadow_faces.hpp"

#include <sconce/casters.h>
#include <sconce/cpp/context.hpp>
#include <sconce/cpp/handles.hpp>

#include <optional>

namespace sconce::lighting3d {

struct PlacedFace {
    Face face;
    sconce_rect tile{};
};

/// One camera's depths: a sun's cascades at the top, and the other faces below them. A tile is
/// drawn again only when its face, or a caster within it, has changed.
class ShadowAtlas {
public:
    explicit ShadowAtlas(Context context);

    /// Brings the faces of `lights` up to date, and returns them in that order.
    std::span<const PlacedFace> update(std::span<const SeenLight> lights,
                                       const sconce_lighting3d& lighting,
                                       const sconce_open_view& view, sconce_stats& stats);
    [[nodiscard]] sconce_image image() const { return _image; }

private:
    struct Layout {
        int32_t resolution = 0;
        int32_t faces = 0;
        int32_t cascades = 0;
        uint32_t device_generation = 0;

        bool operator==(const Layout&) const = default;
    };

    struct Tile {
        sconce_rect area{};
        Face face;
        std::optional<uint64_t> casters; ///< The digest of what it shows.
        uint64_t last_used = 0;
    };

    [[nodiscard]] Layout layout_for(std::span<const SeenLight> lights,
                                    const sconce_lighting3d& lighting,
                                    const sconce_open_view& view) const;
    void lay_out(const Layout& layout);
    /// Gives a face the tile that already shows it, or else the one that has gone longest unused.
    Tile& tile_for(const Face& face);
    void keep_tile_of(const Face& face);
    [[nodiscard]] sconce_caster_survey survey(const Face& face, const sconce_open_view& view) const;
    void refresh(Tile& tile, const Face& face, const sconce_caster_survey& casters,
                 const sconce_open_view& view, sconce_stats& stats);

    const sconce_gpu& _gpu;
    const sconce_casters& _casters;
    Layout _layout;
    Owned<sconce_image> _image;
    std::vector<Tile> _cascades;
    std::vector<Tile> _tiles;
    std::vector<PlacedFace> _placed;
    uint64_t _frame = 0;
};

} // namespace sconce::lighting3d
