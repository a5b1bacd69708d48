#pragma once

#include "region_table.hpp"

namespace sconce::render2d {

/// A shader's `@instance` parameters, by their number.
struct InstanceLayout {
    struct Parameter {
        std::string name;
        uint32_t type = 0;
    };

    std::vector<Parameter> parameters;

    /// The number of a parameter, or `SCONCE_NOT_INSTANCE`.
    [[nodiscard]] uint32_t find(std::string_view name) const;
    /// The words that the parameters in `mask` take.
    [[nodiscard]] uint32_t words_of(uint32_t mask) const;
};

/// A style, with what its material means for drawing.
struct Look {
    sconce_sprite_style style; ///< Its material is never null, and its overrides are not kept.
    std::array<uint32_t, SCONCE_MAX_CHANNELS> columns{}; ///< Of the shader's channels; 0 for none.
    Maps maps{};

    /// As in `sconce_material_info`.
    bool hides = false;
    bool moves = false;
    float expand = 0;
    uint32_t expand_instance = SCONCE_NOT_INSTANCE;

    /// Whether sprites have borders or tiles.
    [[nodiscard]] bool sliced() const;
    /// The shape of such sprites, as `sconce_slice` in the vertex stage reads it.
    [[nodiscard]] std::array<float, 8> slices() const;
};

/// What is wrong with a style's borders or tiles, as a field and a sentence; null where nothing is.
std::pair<const char*, const char*> judge_slices(const sconce_sprite_style& style);

/// Asks the `materials` service what drawing needs to know.
class Looks {
public:
    Looks(Context context, RegionTable& table);

    /// Fails unless the style is valid, and its material a live one for `domain`. `style` may be
    /// null.
    Look read(const sconce_sprite_style* style, const char* domain,
              const sconce_origin* origin = nullptr);

    /// Of a live material. Good until the next call.
    const InstanceLayout& layout_of(sconce_material material);

    [[nodiscard]] uint64_t revision() const;

private:
    struct KnownLayout {
        sconce_material material{};
        uint64_t revision = 0;
        InstanceLayout layout;
    };

    const sconce_materials& _materials;
    RegionTable& _table;
    Owned<sconce_material> _unlit;
    SideTable<sconce_material, KnownLayout> _layouts;
};

} // namespace sconce::render2d
