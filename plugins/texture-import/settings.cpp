#include "settings.hpp"

#include "frames.hpp"

#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/texture_artifact.hpp>

#include <fmt/core.h>

namespace sconce::texture_import {
namespace {

// Each list is in the order of its constants.
constexpr std::string_view presets[] = {"default", "sprite", "ui", "normal", "hdr"};
constexpr std::string_view color_spaces[] = {"srgb", "linear"};
constexpr std::string_view alphas[] = {"premultiply", "straight"};
constexpr std::string_view compressions[] = {"none", "bc1", "bc3", "bc5", "auto"};
constexpr std::string_view filters[] = {"linear", "nearest"};
constexpr std::string_view wraps[] = {"clamp", "repeat", "auto"};
constexpr std::string_view normal_ys[] = {"up", "down"};
constexpr std::string_view lanes[] = {"r", "g", "b", "a"};

constexpr int64_t largest_max_size = 65536;
constexpr float strongest_height = 1000;

constexpr const char* frames_schema = R"({"anyOf": [
    {"type": "object", "required": ["grid"], "properties": {
        "grid": {"type": "array", "minItems": 2, "maxItems": 2,
                 "items": {"type": "integer", "minimum": 1}}}},
    {"type": "array", "items": {"type": "object", "required": ["name", "rect"], "properties": {
        "name": {"type": "string", "minLength": 1},
        "rect": {"type": "array", "minItems": 4, "maxItems": 4,
                 "items": {"type": "integer", "minimum": 0}},
        "pivot": {"type": "array", "minItems": 2, "maxItems": 2,
                  "items": {"type": "number", "minimum": 0, "maximum": 1}}}}}]})";
constexpr const char* pivot_schema = R"({"type": "array", "minItems": 2, "maxItems": 2,
    "items": {"type": "number", "minimum": 0, "maximum": 1}})";
constexpr const char* reference_schema = R"({"anyOf": [
    {"type": "string", "minLength": 1},
    {"type": "object", "properties": {"id": {"type": "string"}, "path": {"type": "string"}}}]})";

struct Rule {
    std::string_view name;
    const char* description;
    Json schema;
    void (*read)(const Json& value, Settings& settings);
    /// Null where there is no value. Without this function, the value is as written.
    Json (*value)(const Settings& settings) = nullptr;
};

template <class Value>
Value plain_type(std::optional<Value>);
template <class Value>
Value plain_type(Value);

template <auto Member, const auto& Names>
Rule choice(std::string_view name, const char* description) {
    using Value = decltype(plain_type(Settings().*Member));

    std::vector<Json> names;
    names.reserve(std::size(Names));
    for (const std::string_view each : Names) {
        names.emplace_back(std::string(each));
    }
    return {name, description, Json::object({{"type", "string"}, {"enum", Json::array(names)}}),
            [](const Json& value, Settings& settings) {
                settings.*Member = static_cast<Value>(value.choice(Names));
            },
            [](const Settings& settings) {
                const std::optional<Value> value = settings.*Member;
                return value ? Json(std::string(Names[static_cast<size_t>(*value)])) : Json();
            }};
}

template <bool Settings::*Member>
Rule toggle(std::string_view name, const char* description) {
    return {name, description, Json::object({{"type", "boolean"}}),
            [](const Json& value, Settings& settings) { settings.*Member = value.boolean(); },
            [](const Settings& settings) { return Json(settings.*Member); }};
}

Json parsed(const char* schema) {
    return Json::parse(schema, {}, "PLG010");
}

Rule channel(std::string_view name, const char* description) {
    return {name, description, parsed(reference_schema),
            [](const Json& value, Settings&) { std::ignore = value.reference(); }};
}

void read_strength(const Json& value, Settings& settings) {
    settings.height_strength = value.real();
    if (settings.height_strength < 0 || settings.height_strength > strongest_height) {
        value.refuse(fmt::format("'heightStrength' must be from 0 to {}", strongest_height));
    }
}

std::vector<Rule> make_rules() {
    return {
        choice<&Settings::role, role_names>("role", "What the texels mean."),
        choice<&Settings::preset, presets>("preset", "Defaults for the other settings."),
        choice<&Settings::color_space, color_spaces>(
            "colorSpace", "How colour is encoded. Other roles are always linear."),
        choice<&Settings::alpha, alphas>(
            "alpha", "Whether colour is multiplied by alpha at import, or by the shader."),
        choice<&Settings::compression, compressions>("compression",
                                                     "The block format to compress pixels to."),
        toggle<&Settings::mipmaps>("mipmaps", "Whether there are smaller levels."),
        choice<&Settings::filter, filters>("filter", "How texels are sampled."),
        choice<&Settings::wrap, wraps>("wrap", "What lies past the edges. With auto, a texture "
                                               "repeats on a 3D mesh and is clamped elsewhere."),
        {"maxSize", "The longest side that is stored, in texels; 0 for no limit.",
         Json::object({{"type", "integer"}, {"minimum", 0}, {"maximum", largest_max_size}}),
         [](const Json& value, Settings& settings) {
             settings.max_size = static_cast<uint32_t>(value.integer(0, largest_max_size));
         },
         [](const Settings& settings) { return Json(settings.max_size); }},
        choice<&Settings::normal_y, normal_ys>(
            "normalY", "Where a normal map's green points. If absent, it is inferred."),
        choice<&Settings::channel, lanes>(
            "channel", "The channel of a height or a mask. If absent, brightness times alpha."),
        toggle<&Settings::generate_normal>("generateNormal",
                                           "Whether a normal map is made from the heights."),
        {"heightStrength", "Scales the slopes of a generated normal map.",
         Json::object({{"type", "number"}, {"minimum", 0}, {"maximum", strongest_height}}),
         read_strength, [](const Settings& settings) { return Json(settings.height_strength); }},
        {"frames", "A grid or a list of rectangles. If absent, those of a JSON file beside it.",
         parsed(frames_schema), nullptr},
        {"pivot", "Aligns channels: fractions of the untrimmed picture, from its bottom left.",
         parsed(pivot_schema),
         [](const Json& value, Settings& settings) { settings.pivot = read_pivot(value); },
         [](const Settings& settings) { return Json::array_of(settings.pivot); }},
        {"atlas", "The name of the atlas that a project packs it into.",
         Json::object({{"type", "string"}}),
         [](const Json& value, Settings& settings) { settings.atlas = value.string(); }},
        channel("normal", R"(Its normal map, or "none". If absent, it is discovered.)"),
        channel("height", R"(A height map to make its normals from, or "none".)"),
        channel("emission", R"(Its emission map, or "none". If absent, it is discovered.)"),
    };
}

const std::vector<Rule>& rules() {
    static const std::vector<Rule> table = make_rules();
    return table;
}

void apply_preset(Settings& settings) {
    if (!settings.has("role") && settings.decides_role()) {
        settings.role = settings.preset == Preset::normal ? SCONCE_ROLE_NORMAL : SCONCE_ROLE_COLOR;
    }
    if (!settings.has("mipmaps")) {
        settings.mipmaps = settings.preset != Preset::ui;
    }
}

/// A setting that is only wrong for the role of some slot gives way, since others may suit it.
void refuse_for_role(const Settings& settings, std::string_view key, std::string_view others) {
    if (settings.decides_role() && settings.has(key)) {
        const Json& value = settings.written.at(key);
        value.refuse(fmt::format(R"('{}' cannot be {} for the role "{}")", key, value.dump(),
                                 role_names[settings.role]),
                     fmt::format("Write {}, or remove '{}'.", others, key));
    }
}

bool is_float(uint32_t format) {
    return (is_block_format(format) ? decoded_format(format) : format) == SCONCE_FORMAT_RGBA16F;
}

void settle_color_space(Settings& settings, const DecodedImage& image) {
    const bool can_be_srgb = is_srgb_format(with_color_space(image.format, true));
    if (!settings.has("colorSpace")) {
        const bool stated = image.states_color_space && !is_srgb_format(image.format);
        const bool linear = stated || settings.preset == Preset::hdr;
        settings.color_space = linear ? ColorSpace::linear : ColorSpace::srgb;
    } else if (settings.color_space == ColorSpace::srgb && !is_color_role(settings.role)) {
        refuse_for_role(settings, "colorSpace", R"("linear")");
    } else if (settings.color_space == ColorSpace::srgb && !can_be_srgb) {
        settings.written.at("colorSpace")
            .refuse("the image's format is always linear", "Remove 'colorSpace'.");
    }

    if (!is_color_role(settings.role) || !can_be_srgb) {
        settings.color_space = ColorSpace::linear;
    }
}

void settle_compression(Settings& settings, const DecodedImage& image) {
    if (settings.compression == Compression::bc5 && is_color_role(settings.role)) {
        settings.written.at("compression")
            .refuse(R"("bc5" keeps only red and green, so it cannot hold colour)",
                    R"(Write "bc1", "bc3" or "auto", or give the texture the role "normal".)");
    }

    const bool named =
        settings.compression != Compression::none && settings.compression != Compression::automatic;
    if (named && is_float(image.format)) {
        settings.written.at("compression")
            .refuse("an HDR image would lose its range in these blocks", R"(Write "none".)");
    }
    if (named && !settings.atlas.empty()) {
        settings.written.at("compression")
            .refuse("the pages of an atlas are not compressed", "Remove 'compression' or 'atlas'.");
    }
    if (!settings.atlas.empty() && (is_float(image.format) || image.faces > 1)) {
        settings.written.at("atlas").refuse("an atlas cannot hold an HDR image or a cube",
                                            "Remove 'atlas'.");
    }
}

void settle_alpha(Settings& settings, const DecodedImage& image) {
    if (settings.role != SCONCE_ROLE_COLOR) {
        if (settings.alpha == Alpha::premultiply) {
            refuse_for_role(settings, "alpha", R"("straight")");
        }
        settings.alpha = Alpha::straight;
    } else if (!settings.has("alpha") && settings.atlas.empty()) {
        const bool compressed =
            settings.compression != Compression::none && !is_float(image.format);
        // An image with no transparency cooks alike for all uses, so a pack holds it once.
        const bool shows_hidden =
            settings.for_opaque && (is_float(image.format) || !is_opaque(image.texels));
        const bool straight = is_block_format(image.format)
                                  ? !image.premultiplied
                                  : compressed || settings.for_model || shows_hidden;
        settings.alpha = straight ? Alpha::straight : Alpha::premultiply;
    }
}

} // namespace

bool Settings::decides_role() const {
    return has("role") || preset == Preset::sprite || preset == Preset::ui ||
           preset == Preset::normal;
}

bool Settings::makes_normals() const {
    return generate_normal && (role == SCONCE_ROLE_HEIGHT || role == SCONCE_ROLE_NORMAL);
}

Settings read_settings(const sconce_source& source) {
    if (source.role > last_role) {
        misuse(fmt::format("{} is not a texture role", source.role));
    }

    Settings settings{.role = source.role};
    if (source.meta != nullptr) {
        Json meta =
            Json::parse(source.meta, {.file = fmt::format("{}.meta", source.path)}, "TEX001");
        if (Json* written = meta.find("settings")) {
            settings.written = std::move(*written);
        }
    }

    for (const Rule& rule : rules()) {
        const Json* value = settings.written.find(rule.name);
        if (value != nullptr && rule.read != nullptr) {
            rule.read(*value, settings);
        }
    }
    apply_preset(settings);

    settings.for_model = source.options != nullptr && !settings.has("role") &&
                         std::string_view(source.options).ends_with(for_a_model);
    settings.for_opaque =
        source.options != nullptr && std::string_view(source.options) == for_opaque_surface;
    if (settings.for_model && !settings.normal_y) {
        settings.normal_y = NormalY::up;
    }
    return settings;
}

void warn_of_unknown(Context context, const Settings& settings) {
    std::vector<std::string_view> names;
    names.reserve(rules().size());
    for (const Rule& rule : rules()) {
        names.push_back(rule.name);
    }
    settings.written.warn_of_unknown(context, names, "TEX005");
}

void settle(Settings& settings, const DecodedImage& image) {
    if (!settings.has("generateNormal")) {
        settings.generate_normal = settings.role == SCONCE_ROLE_HEIGHT;
    }
    settle_color_space(settings, image);
    settle_compression(settings, image);
    settle_alpha(settings, image);
}

Json values_in_effect(const Settings& settings) {
    Json values = Json::object();
    for (const Rule& rule : rules()) {
        const Json* written = settings.written.find(rule.name);
        Json value = rule.value != nullptr ? rule.value(settings)
                     : written != nullptr  ? *written
                                           : Json();
        if (!value.is(Json::Type::null)) {
            values.set(rule.name, std::move(value));
        }
    }
    return values;
}

std::string settings_schema() {
    Json properties = Json::object();
    for (const Rule& rule : rules()) {
        properties.set(rule.name, rule.schema).set("description", rule.description);
    }
    return Json::object({{"type", "object"}, {"properties", properties}}).dump();
}

} // namespace sconce::texture_import
