/// A texture's settings. One table gives their parsing, their schema and their values in effect.
#pragma once

#include "decoded_image.hpp"
#include <sconce/cpp/normal_convention.hpp>

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/roles.hpp>
#include <sconce/cpp/sheet_layout.hpp>
#include <sconce/importers.h>

#include <optional>

namespace sconce::texture_import {

enum class Preset : uint8_t { usual, sprite, ui, normal, hdr };
enum class ColorSpace : uint8_t { srgb, linear };
enum class Wrap : uint8_t { clamp, repeat, automatic };
enum class Alpha : uint8_t { premultiply, straight };
enum class Compression : uint8_t { none, bc1, bc3, bc5, automatic };

struct Settings {
    Preset preset = Preset::usual;
    uint32_t role = SCONCE_ROLE_COLOR;
    ColorSpace color_space = ColorSpace::srgb;
    Alpha alpha = Alpha::premultiply;
    Compression compression = Compression::none;
    bool mipmaps = true;
    uint32_t filter = SCONCE_FILTER_LINEAR;
    Wrap wrap = Wrap::automatic;
    uint32_t max_size = 0;
    std::optional<NormalY> normal_y;   ///< Without it, the pixels decide.
    std::optional<GreySource> channel; ///< Likewise.
    bool generate_normal = false;
    float height_strength = 1;
    Pivot pivot{0.5F, 0.5F};
    std::string atlas;
    bool for_opaque = false; ///< An opaque 3D surface asks for it.
    bool for_model = false;  ///< A model asks for it, and its settings name no role.

    /// As in the `.meta`. Frames and channels are read from here.
    Json written = Json::object();

    [[nodiscard]] bool has(std::string_view key) const { return written.find(key) != nullptr; }
    /// Whether the role is the file's own, and not that of the slot that asks for it.
    [[nodiscard]] bool decides_role() const;
    /// Whether the image is a height from which normals are made.
    [[nodiscard]] bool makes_normals() const;
};

/// Fails with TEX001 at the first setting that is invalid.
Settings read_settings(const sconce_source& source);
void warn_of_unknown(Context context, const Settings& settings);

/// Fills in the defaults that depend on the role and the image, and fails where they conflict.
void settle(Settings& settings, const DecodedImage& image);

Json values_in_effect(const Settings& settings);
std::string settings_schema();

} // namespace sconce::texture_import
