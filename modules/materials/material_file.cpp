#include "material_file.hpp"

#include "texture_loading.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/material_references.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/values.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace sconce::materials {
namespace {

constexpr std::array<std::string_view, 8> known_fields = {
    "format", "shader", "variants", "blend", "alphaMode", "doubleSided", "parameters", "authoring"};

/// By `SCONCE_BLEND_`.
constexpr std::array<std::string_view, 4> blend_names = {"alpha", "additive", "multiply", "opaque"};

/// By `SCONCE_ALPHA_`, and then again as glTF spells them.
constexpr std::array<std::string_view, 6> alpha_modes = {"opaque", "mask", "blend",
                                                         "OPAQUE", "MASK", "BLEND"};

std::filesystem::path working_folder() {
    std::error_code ignored;
    return std::filesystem::current_path(ignored);
}

/// The same place, though the working directory may have changed since the recipe was read.
Origin origin_now(const Recipe& recipe, Origin origin) {
    if (recipe.working_folder != working_folder()) {
        origin.file = from_path(recipe.working_folder / to_path(origin.file));
    }
    return origin;
}

std::span<const Json> listed_variants(const Json& root) {
    const Json* listed = root.find("variants");
    return listed != nullptr ? std::span(listed->items()) : std::span<const Json>();
}

std::vector<std::string> sorted_names(std::span<const Json> variants) {
    std::set<std::string> names;
    for (const Json& variant : variants) {
        const std::string& name = variant.string();
        const auto in_a_name = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_';
        };
        if (name.empty() || !std::all_of(name.begin(), name.end(), in_a_name)) {
            variant.refuse(fmt::format("'{}' is not the name of a variant", name),
                           "Give each variant a string of its own, as its #pragma spells it.");
        }
        names.insert(name);
    }
    return {names.begin(), names.end()};
}

void check_variants(const Shader& shader, std::span<const Json> variants) {
    for (const Json& variant : variants) {
        if (!shader.has_variant(variant.string())) {
            const std::vector<std::string>& declared = shader.artifact().variants;
            const std::vector<std::string_view> names(declared.begin(), declared.end());
            fail({.code = "SHD025",
                  .message =
                      fmt::format("'{}' has no variant '{}'", shader.name(), variant.string()),
                  .fix = suggest_name(variant.string(), names),
                  .origin = variant.origin()});
        }
    }
}

WrittenEntry read_entry(const Json& json) {
    const uint32_t type = written_type(json);
    if (type == SCONCE_VALUE_TEXTURE) {
        return {.json = json};
    }

    // A typed value can be judged with no parameter, so it is judged though it may be inactive.
    read_value(json, type);
    return {.json = json, .type = type};
}

bool is_opaque_surface(const Recipe& recipe, const Shader& shader) {
    return recipe.alpha_mode == SCONCE_ALPHA_OPAQUE && shader.has_domain(mesh3d_domain);
}

void apply_map(Context context, TextureStore& store, const Recipe& recipe, const Json& json,
               size_t index, Layout& layout) {
    const Shader& shader = layout.shader();
    const Json& reference = texture_of_map(json);
    if (&reference != &json) {
        if (!shader.has_domain(mesh3d_domain)) {
            json.refuse("only a mesh3d shader takes a map with settings",
                        "Write the texture's reference alone.");
        }
        layout.set_map(index, read_map_settings(context, json));
    }
    if (!reference.is(Json::Type::null)) {
        layout.set_texture(index, load_sampler_texture(context, store, reference.reference(),
                                                       shader.parameters()[index],
                                                       origin_now(recipe, json.origin()),
                                                       is_opaque_surface(recipe, shader)));
    }
}

/// Fails at the entry if it is plain and has the wrong shape.
void apply_written(Context context, TextureStore& store, const Recipe& recipe, WrittenEntry& entry,
                   Layout& layout) {
    const Shader& shader = layout.shader();
    const std::string& name = entry.json.key();
    const size_t index = shader.find(name);
    if (index == shader.parameters().size()) {
        context.warn({.code = "SHD021",
                      .message = fmt::format("'{}' has no parameter '{}', so its value is inactive",
                                             shader.name(), name),
                      .fix = suggest_name(name, shader.parameter_names()),
                      .origin = entry.json.origin()});
        return;
    }

    const ShaderParameter& parameter = shader.parameters()[index];
    const uint32_t type = value_type(parameter);
    if (entry.type.value_or(type) != type) {
        context.warn({.code = "SHD021",
                      .message = fmt::format(
                          "'{}' has the type {} here and {} in '{}', so its value is inactive",
                          name, value_type_names[entry.type.value_or(type)], value_type_names[type],
                          shader.name()),
                      .origin = entry.json.origin()});
        return;
    }

    if (type != SCONCE_VALUE_TEXTURE) {
        layout.set_value(index, read_value(entry.json, type));
    } else {
        apply_map(context, store, recipe, entry.json, index, layout);
    }
    entry.type = type;
}

/// A plain value of the wrong shape may have been written for a parameter that is since retyped.
void apply_or_warn(Context context, TextureStore& store, const Recipe& recipe, WrittenEntry& entry,
                   Layout& layout) {
    try {
        apply_written(context, store, recipe, entry, layout);
    } catch (Error& error) {
        error.problem().code = "SHD021";
        error.problem().message += ", so its value is inactive";
        context.warn(error.problem());
    }
}

/// Those that are written as plain paths.
std::vector<Prefetch::Wanted> textures_of(const Recipe& recipe, const Shader& shader) {
    std::vector<Prefetch::Wanted> textures;
    for (const WrittenEntry& entry : recipe.entries) {
        const size_t index = shader.find(entry.json.key());
        const Json& reference = texture_of_map(entry.json);
        if (index < shader.parameters().size() && reference.is(Json::Type::string) &&
            shader.parameters()[index].type == ParameterType::texture) {
            textures.push_back({reference.string(), shader.parameters()[index].role});
        }
    }
    return textures;
}

bool has_entry(const Recipe& recipe, const Json& json) {
    return std::any_of(
        recipe.entries.begin(), recipe.entries.end(), [&](const WrittenEntry& entry) {
            return entry.json.key() == json.key() && entry.json.dump() == json.dump();
        });
}

Json parse_material(std::string_view text, const Origin& origin) {
    Json root = Json::parse(text, origin, "SHD020");
    root.check_format(1);
    return root;
}

uint32_t accepts(void* /*self*/, const sconce_source* source) {
    return has_extension(source->path, ".material") ? 1 : 0;
}

sconce_status cook(void* context, const sconce_source* source, sconce_writer out) {
    return static_cast<Context*>(context)->guard([&] {
        const Cookery cookery(read_sized(source, "source"));
        if (!cookery.in_project()) {
            write(out, contents_as_text(*source));
            return;
        }

        const Json root = parse_material(contents_as_text(*source), {.file = source->path});
        sorted_names(listed_variants(root));
        refer_from_material(cookery, root);
        write(out, without_carriage_returns(contents_as_text(*source)));
    });
}

sconce_status describe(void* context, const sconce_source* source, sconce_writer out) {
    return static_cast<Context*>(context)->guard([&] {
        const Json root = parse_material(contents_as_text(*source), {.file = source->path});
        write(out, Json::object({{"shader", root.at("shader").reference()}}).dump());
    });
}

} // namespace

Look read_material(Context context, ShaderCache& shaders, TextureStore& store,
                   std::string_view text, const Origin& origin, const Recipe* last_good) {
    const Json root = parse_material(text, origin);
    root.warn_of_unknown(context, known_fields, "SHD026");

    const Json& reference = root.at("shader");
    Recipe recipe{.origin = reference.origin(), .working_folder = working_folder()};
    if (const Json* blend = root.find("blend")) {
        recipe.blend = static_cast<uint32_t>(blend->choice(blend_names));
        recipe.alpha_mode =
            recipe.blend == SCONCE_BLEND_OPAQUE ? SCONCE_ALPHA_OPAQUE : SCONCE_ALPHA_BLEND;
    }
    if (const Json* mode = root.find("alphaMode")) {
        recipe.alpha_mode = static_cast<uint32_t>(mode->choice(alpha_modes) % 3);
    }
    if (const Json* sides = root.find("doubleSided")) {
        recipe.double_sided = sides->boolean();
    }
    if (const Json* values = root.find("parameters")) {
        for (const Json& value : values->members()) {
            recipe.entries.push_back(read_entry(value));
        }
    }

    const std::span<const Json> variants = listed_variants(root);
    Layout layout(shaders.load(reference.reference(), sorted_names(variants), recipe.origin));
    try {
        check_variants(layout.shader(), variants);
        const Prefetch prefetch(context, textures_of(recipe, layout.shader()), recipe.origin.file,
                                is_opaque_surface(recipe, layout.shader()));
        for (WrittenEntry& entry : recipe.entries) {
            if (last_good != nullptr && !has_entry(*last_good, entry.json)) {
                apply_written(context, store, recipe, entry, layout);
            } else {
                apply_or_warn(context, store, recipe, entry, layout);
            }
        }
    } catch (const Error&) {
        // It may be the shader that gets mended.
        await_change(context, layout.shader().source()->asset, recipe.origin);
        throw;
    }
    return {std::move(recipe), std::move(layout)};
}

Look carry_over(Context context, TextureStore& store, Recipe recipe,
                std::shared_ptr<Shader> shader) {
    Layout layout(std::move(shader));
    for (WrittenEntry& entry : recipe.entries) {
        apply_or_warn(context, store, recipe, entry, layout);
    }
    return {std::move(recipe), std::move(layout)};
}

sconce_importer material_importer(Context& context) {
    return {.self = &context,
            .kind = "material",
            .accepts = accepts,
            .cook = cook,
            .describe = describe};
}

} // namespace sconce::materials
