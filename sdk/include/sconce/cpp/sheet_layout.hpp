/// Where a sheet's frames lie, and which frames of two sheets go together. All is in the texels of
/// the source image, from its top left, whatever size it is stored at.
#pragma once

#include <sconce/base.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace sconce {

inline constexpr size_t max_frames = 65536;

/// As fractions of the untrimmed canvas, from its bottom left.
using Pivot = std::array<float, 2>;

/// A rectangle of a sheet, and the untrimmed picture that it is part of.
struct Cutout {
    sconce_rect area{};   ///< In the sheet. Empty where all was trimmed away.
    sconce_rect canvas{}; ///< Where the area, once upright, starts in the picture; and its size.
    bool turned = false;  ///< The sheet holds it turned a quarter clockwise.

    static Cutout of(sconce_rect area) { return {area, {0, 0, area.width, area.height}}; }

    /// The part of the canvas that the area fills.
    [[nodiscard]] sconce_rect content() const;
    /// Whether the area is the picture, as it lies.
    [[nodiscard]] bool is_plain() const;
    /// Whether the area lies within a sheet of that size, and within a canvas of a possible size.
    [[nodiscard]] bool fits(int64_t sheet_width, int64_t sheet_height) const;
    /// A rectangle of the picture, as a picture of its own.
    [[nodiscard]] Cutout part(sconce_rect within_canvas) const;
    /// The same in a copy of the sheet at another size. Neighbours still abut, and nothing
    /// vanishes.
    [[nodiscard]] Cutout scaled(std::array<uint32_t, 2> from, std::array<uint32_t, 2> to) const;
};

struct TextureFrame {
    std::string name;
    Cutout cutout;
    Pivot pivot{0.5F, 0.5F};
    float seconds = 0; ///< How long it shows in an animation; 0 where the sheet does not say.
};

/// An animation: indices of frames, in the order in which they play once.
struct TextureTag {
    std::string name;
    std::vector<uint32_t> frames;
};

struct SheetLayout {
    uint32_t width = 0;
    uint32_t height = 0;
    Pivot pivot{0.5F, 0.5F};
    std::vector<TextureFrame> frames;
    std::vector<TextureTag> tags;

    /// Of the frame as a texture by itself.
    static SheetLayout of(const TextureFrame& frame);
};

struct Pairing {
    static constexpr uint32_t none = UINT32_MAX;

    /// For each frame of the sheet, its partner in the map. Empty unless both have frames.
    std::vector<uint32_t> partners;
    /// How the map disagrees with the sheet, to follow the map's name; empty if it does not.
    std::string fault;
    bool usable = true; ///< A fault may concern only some frames, which then have no partner.
};

/// Frames pair by name, in which a map's suffix such as "_n" does not count; in sheets with no name
/// in common, by rectangle. Partners agree in size and pivot, as must sheets without frames.
Pairing pair_up(const SheetLayout& sheet, const SheetLayout& map);

} // namespace sconce
