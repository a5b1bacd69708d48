#include "importer.hpp"

#include "atlas_pages.hpp"
#include "channels.hpp"
#include "decoders.hpp"
#include "frames.hpp"
#include "role_guess.hpp"
#include "sheet_file.hpp"

#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/cookery.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::texture_import {
namespace {

bool has_options(const sconce_source& source, std::string_view options) {
    return source.options != nullptr && std::string_view(source.options).starts_with(options);
}

/// The source as it would be used, where nothing is known to use it.
sconce_source with_likely_role(sconce_source source) {
    if (source.role == SCONCE_ROLE_COLOR && !has_options(source, "used") &&
        !read_settings(source).decides_role()) {
        source.role = role_from_name(source);
    }
    return source;
}

Recipe read_recipe(const sconce_source& source) {
    Recipe recipe{source.path, decode_image(contents_as_text(source), source.path),
                  read_settings(source)};
    Settings& settings = recipe.settings;
    if (!settings.decides_role()) {
        settings.role = role_from_use(source, recipe.image);
    }
    settle(settings, recipe.image);

    recipe.layout = {recipe.image.width, recipe.image.height, settings.pivot};
    if (const Json* frames = settings.written.find("frames")) {
        read_frames(*frames, recipe.layout);
    } else {
        read_sheet_file(source, recipe.layout);
    }
    return recipe;
}

/// Finds the channels, and warns of all that does not stop an import.
std::vector<TextureChannel> review(Context context, const Settings& settings,
                                   const sconce_source& source) {
    warn_of_unknown(context, settings);
    if (const Json* frames = settings.written.find("frames")) {
        warn_of_unknown_in_frames(context, *frames);
    }
    std::vector<TextureChannel> channels = find_channels(settings, source);
    warn_of_missing(context, channels, settings);
    return channels;
}

void write_shape(Recipe recipe, sconce_writer out) {
    const Settings& settings = recipe.settings;
    write_texture_artifact(
        {.width = recipe.image.width,
         .height = recipe.image.height,
         .role = settings.role,
         .has_normals = settings.role == SCONCE_ROLE_HEIGHT && settings.makes_normals(),
         .layout = std::move(recipe.layout)},
        out);
}

void describe_frames(const SheetLayout& layout, Json& facts) {
    Json frames = Json::array();
    for (const auto& [name, cutout, pivot, seconds] : layout.frames) {
        const auto& [x, y, width, height] = cutout.area;
        Json frame = Json::object({{"name", name}, {"rect", Json::array({x, y, width, height})}});
        if (!cutout.is_plain()) {
            frame.set("size", Json::array({cutout.canvas.width, cutout.canvas.height}));
            frame.set("offset", Json::array({cutout.canvas.x, cutout.canvas.y}));
            frame.set("rotated", cutout.turned);
        }
        frame.set("pivot", Json::array_of(pivot));
        if (seconds > 0) {
            frame.set("seconds", seconds);
        }
        frames.items().push_back(std::move(frame));
    }

    Json tags = Json::array();
    for (const TextureTag& tag : layout.tags) {
        tags.items().push_back(Json::object(
            {{"name", tag.name}, {"frames", Json::array({tag.frames.begin(), tag.frames.end()})}}));
    }

    if (!layout.frames.empty()) {
        facts.set("frames", std::move(frames));
    }
    if (!layout.tags.empty()) {
        facts.set("tags", std::move(tags));
    }
}

Json guess_settings(const sconce_source& given) {
    Settings settings = read_settings(given);
    Json guessed = Json::object();
    if (!settings.decides_role()) {
        const sconce_source source = with_likely_role(given);
        settings.role =
            may_be_emission_mask(source)
                ? role_from_use(source, decode_image(contents_as_text(source), source.path))
                : source.role;
    }
    if (!settings.has("role")) {
        guessed.set("role", std::string(role_names[settings.role]));
        const char* normal_y = settings.for_model ? "up" : normal_y_from_name(given.path);
        if (settings.role == SCONCE_ROLE_NORMAL && normal_y != nullptr) {
            guessed.set("normalY", normal_y);
        }
        if (settings.role == SCONCE_ROLE_COLOR && settings.for_model && settings.atlas.empty()) {
            guessed.set("alpha", "straight");
        }
    }

    find_channels(settings, given);
    return guessed;
}

} // namespace

uint32_t Importer::accepts(void* self, const sconce_source* given) noexcept {
    bool accepted = false;
    static_cast<Importer*>(self)->context().guard([&] {
        const sconce_source source = read_source(given);
        accepted = is_our_image(contents_as_text(source), source.path);
    });
    return accepted ? 1 : 0;
}

void Importer::cook(const sconce_source* given, sconce_writer out) const {
    const sconce_source source = read_source(given);
    Recipe recipe = read_recipe(source);
    if (has_options(source, shape_options)) {
        write_shape(std::move(recipe), out);
        return;
    }

    const Cookery cookery(source);
    std::vector<TextureChannel> channels = review(context(), recipe.settings, source);
    // Outside a project the texture is about to be loaded, which judges its maps.
    if (cookery.in_project()) {
        for (const Problem& problem :
             judge_named(channels, recipe.settings, recipe.layout, source)) {
            context().warn(problem);
        }
    }
    for (const TextureFrame& frame : recipe.layout.frames) {
        const auto& [x, y, width, height] = frame.cutout.area;
        cookery.sub_asset("frame", frame.name, fmt::format("{},{},{},{}", x, y, width, height));
    }

    const std::optional<std::string> atlas =
        recipe.settings.atlas.empty() ? std::nullopt : cookery.join("atlas", recipe.settings.atlas);
    CookedTexture cooked = cook_texels(std::move(recipe), atlas.has_value());
    TextureArtifact& artifact = cooked.shape;
    artifact.channels = std::move(channels);
    artifact.normals = cooked.normals;
    if (atlas) {
        artifact.atlas = *atlas;
        artifact.member = required_text(source.id, "id");
    } else {
        artifact.texels = cooked.texels;
    }
    write_texture_artifact(artifact, out);
}

void Importer::describe(const sconce_source* given, sconce_writer out) const {
    const sconce_source source = with_likely_role(read_source(given));
    const Recipe recipe = read_recipe(source);
    const Settings& settings = recipe.settings;
    const std::vector<TextureChannel> channels = review(context(), settings, source);

    Json facts = describe_image(recipe.image);
    facts.set("role", std::string(role_names[settings.role]));
    if (settings.role == SCONCE_ROLE_NORMAL) {
        facts.set("normalY", normal_y_of(recipe) == NormalY::down ? "down" : "up");
    }
    if (settings.role == SCONCE_ROLE_COLOR) {
        facts.set("channels", describe_channels(channels, settings, source));
    }
    describe_frames(recipe.layout, facts);
    write(out, facts.dump());
}

void Importer::settings(const sconce_source* given, sconce_writer out) const {
    const sconce_source source = with_likely_role(read_source(given));
    Recipe recipe = read_recipe(source);
    const std::vector<TextureChannel> channels = review(context(), recipe.settings, source);
    const std::vector<Problem> problems =
        judge_named(channels, recipe.settings, recipe.layout, source);
    if (!problems.empty()) {
        fail(problems.front());
    }

    if (recipe.settings.role == SCONCE_ROLE_NORMAL) {
        recipe.settings.normal_y = normal_y_of(recipe);
    }
    write(out, values_in_effect(recipe.settings).dump());
}

void Importer::guess(const sconce_source* given, sconce_writer out) const {
    const sconce_source source = read_source(given);
    Json guessed = Json::object();
    try {
        guessed = guess_settings(source);
    } catch (const Error&) {
        // Cooking meets the same fault, and reports it.
    }
    write(out, guessed.dump());
}

void Importer::gather(const sconce_group* given, sconce_writer out) const {
    const sconce_group& group = required(given, "group");
    AtlasPages pages;
    for (uint32_t index = 0; index < group.count; ++index) {
        sconce_source member;
        check(group.member(group.self, index, &member));
        pages.add(std::string(required_text(member.id, "id")),
                  cook_texels(read_recipe(read_source(&member)), true));
    }
    pages.write(out);
}

} // namespace sconce::texture_import
