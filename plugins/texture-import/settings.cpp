#include "settings.hpp"

#include "channels.hpp"
#include "frames.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/roles.hpp>

#include <fmt/core.h>

namespace sconce::texture_import {
namespace {

constexpr std::string_view known_settings[] = {
    "role", "colorSpace", "mipmaps", "filter", "wrap", "normalY", "frames", "normal", "emission"};

// Each list is in the order of its constants.
constexpr auto roles = role_names;
constexpr std::string_view color_spaces[] = {"srgb", "linear"};
constexpr std::string_view filters[] = {"linear", "nearest"};
constexpr std::string_view wraps[] = {"clamp", "repeat"};
constexpr std::string_view normal_ys[] = {"up", "down"};

Json settings_of(const sconce_source& source) {
    if (source.meta == nullptr) {
        return Json::object();
    }

    Json meta = Json::parse(source.meta, {.file = fmt::format("{}.meta", source.path)}, "TEX001");
    Json* settings = meta.find("settings");
    return settings != nullptr ? std::move(*settings) : Json::object();
}

uint32_t chosen(const Json& settings, std::string_view key, std::span<const std::string_view> names,
                uint32_t otherwise) {
    const Json* setting = settings.find(key);
    return setting != nullptr ? static_cast<uint32_t>(setting->choice(names)) : otherwise;
}

uint32_t read_format(const Json& settings, uint32_t role) {
    const bool is_color = role == SCONCE_ROLE_COLOR || role == SCONCE_ROLE_EMISSION;
    const uint32_t format = chosen(settings, "colorSpace", color_spaces,
                                   is_color ? SCONCE_FORMAT_SRGBA8 : SCONCE_FORMAT_RGBA8);
    if (!is_color && format == SCONCE_FORMAT_SRGBA8 && settings.find("role") != nullptr) {
        settings.at("colorSpace")
            .refuse(fmt::format("a texture with the role \"{}\" cannot be sRGB", roles[role]),
                    R"(Write "linear", or remove 'colorSpace'.)");
    }
    return is_color ? format : SCONCE_FORMAT_RGBA8;
}

} // namespace

Settings read_settings(Context context, const sconce_source& source, uint32_t width,
                       uint32_t height) {
    if (source.role >= std::size(roles)) {
        misuse(fmt::format("{} is not a texture role", source.role));
    }

    const Json settings = settings_of(source);
    settings.warn_of_unknown(context, known_settings, "TEX005");

    const uint32_t role = chosen(settings, "role", roles, source.role);
    Settings read{.shape = {.width = width,
                            .height = height,
                            .format = read_format(settings, role),
                            .role = role,
                            .filter = chosen(settings, "filter", filters, SCONCE_FILTER_LINEAR),
                            .wrap = chosen(settings, "wrap", wraps, SCONCE_WRAP_CLAMP)}};

    if (const Json* mipmaps = settings.find("mipmaps")) {
        read.shape.mipmaps = mipmaps->boolean();
    }
    if (const Json* normal_y = settings.find("normalY")) {
        read.normal_y = static_cast<NormalY>(normal_y->choice(normal_ys));
    }
    if (const Json* frames = settings.find("frames")) {
        read.shape.frames = read_frames(context, *frames, width, height);
    }
    if (role == SCONCE_ROLE_COLOR) {
        read.shape.channels = read_channels(settings, source);
    }
    return read;
}

} // namespace sconce::texture_import
