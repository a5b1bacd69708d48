#include "picture_options.hpp"

#include "codes.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/device.h>

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace sconce::tools {
namespace {

constexpr uint32_t longest_side = 16384;

constexpr std::string_view shared_properties = R"({
  "input": {"type": "string", "x-positional": true, "x-path": "read",
            "description": "A .scene file, a project, a pack, or a glTF, GLB or OBJ model"},
  "size": {"type": "string", "default": "1280x720", "description": "WxH, in pixels"},
  "camera": {"type": "string", "x-path": "none",
             "description": "Only this camera, by its node's name, path or id"},
  "debug": {"type": "string", "enum": ["lighting", "normals", "shadows", "unlit"],
            "default": "lighting", "description": "What to display"},
  "api": {"type": "string", "enum": ["gl", "gles"], "default": "gl",
          "description": "OpenGL 3.3 or OpenGL ES 3.0"},
  "environment": {"type": "string", "x-path": "read",
                  "description": "Light a model by this equirectangular image, such as a .hdr"},
  "skybox": {"type": "boolean", "description": "Show the environment behind a model"},
  "toneMap": {"type": "string", "enum": ["none", "neutral", "aces"],
              "description": "A model's tone map; neutral if it is left out"},
  "target": {"type": "string", "x-path": "none",
             "description": "X,Y,Z: the point of a model to look at; its centre if left out"},
  "orbit": {"type": "string", "x-path": "none",
            "description": "THETA,PHI,RADIUS: degrees about +Y and down from it, and a distance"},
  "clip": {"type": "string", "x-path": "none",
           "description": "The animation of a model to play, by its name or number from 0"}
})";

/// Arguments, and their flags.
constexpr std::pair<std::string_view, std::string_view> model_arguments[] = {
    {"environment", "--environment"}, {"skybox", "--skybox"}, {"toneMap", "--tone-map"},
    {"target", "--target"},           {"orbit", "--orbit"},   {"clip", "--clip"}};

/// 0 for text that is not a side.
uint32_t side_of(std::string_view text) {
    uint32_t side = 0;
    const char* const end = text.data() + text.size();
    return std::from_chars(text.data(), end, side).ptr == end && side <= longest_side ? side : 0;
}

std::optional<std::string> text_of(const Json& arguments, std::string_view key) {
    const Json* value = arguments.find(key);
    return value != nullptr ? std::optional(value->string()) : std::nullopt;
}

std::optional<ModelOptions::Triple> triple_of(const Json& arguments, std::string_view key,
                                              std::string_view form, std::string_view example) {
    constexpr double largest = 1e15;
    const std::optional<std::string> text = text_of(arguments, key);
    if (!text) {
        return std::nullopt;
    }

    ModelOptions::Triple numbers{};
    std::string_view rest = *text;
    for (size_t index = 0; index < numbers.size(); ++index) {
        const bool last = index + 1 == numbers.size();
        std::string_view word = rest.substr(0, last ? rest.size() : rest.find(','));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        word.remove_prefix(std::min(word.find_first_not_of(" +"), word.size()));
        word = word.substr(0, word.find_last_not_of(' ') + 1);

        const char* const end = word.data() + word.size();
        const std::from_chars_result read = std::from_chars(word.data(), end, numbers[index]);
        if (read.ec != std::errc() || read.ptr != end || !(std::abs(numbers[index]) <= largest)) {
            wrong_usage(fmt::format("--{} must be {}, three numbers within {:g} of 0, not '{}'",
                                    key, form, largest, *text),
                        fmt::format("Write it as in --{} {}.", key, example));
        }
    }
    return numbers;
}

ModelOptions model_options_of(const Json& arguments) {
    const Json* skybox = arguments.find("skybox");
    ModelOptions model{.environment = text_of(arguments, "environment"),
                       .skybox = skybox != nullptr && skybox->boolean(),
                       .clip = text_of(arguments, "clip"),
                       .target = triple_of(arguments, "target", "X,Y,Z", "0,1.5,0"),
                       .orbit = triple_of(arguments, "orbit", "THETA,PHI,RADIUS", "30,60,4")};
    model.tone_map = text_of(arguments, "toneMap").value_or(model.tone_map);

    if (model.orbit && (*model.orbit)[2] < 0) {
        wrong_usage("the radius of --orbit is negative", "Write it as in --orbit 30,60,4.");
    }
    if (model.environment && model.environment->empty()) {
        wrong_usage("the environment's name is empty", "Write it as in --environment sky.hdr.");
    }
    if ((model.target || model.orbit) && arguments.find("camera") != nullptr) {
        wrong_usage("--camera chooses one of the model's cameras, and --target and --orbit place "
                    "another",
                    "Leave out one or the other.");
    }
    return model;
}

void refuse_model_options(const Json& arguments, const std::string& input) {
    for (const auto& [key, flag] : model_arguments) {
        const Json* value = arguments.find(key);
        if (value != nullptr && (!value->is(Json::Type::boolean) || value->boolean())) {
            wrong_usage(
                fmt::format("{} is for a glTF, GLB or OBJ model, and '{}' is not one", flag, input),
                "In a scene, set the fields of its Camera3D, Environment3D or Animator.");
        }
    }
}

} // namespace

PictureOptions::PictureOptions(const Json& arguments)
    : input(arguments.at("input").string()),
      api(arguments.at("api").string() == "gles" ? SCONCE_API_GLES : SCONCE_API_GL),
      debug(arguments.at("debug").string()), camera(text_of(arguments, "camera")) {
    if (input.empty()) {
        wrong_usage("the input's name is empty",
                    "Name a .scene file, a project, a pack or a model.");
    }
    if (is_model(input)) {
        model = model_options_of(arguments);
    } else {
        refuse_model_options(arguments, input);
    }

    const std::string_view size = arguments.at("size").string();
    if (const size_t cross = size.find_first_of("xX"); cross != std::string_view::npos) {
        width = side_of(size.substr(0, cross));
        height = side_of(size.substr(cross + 1));
    }
    if (width == 0 || height == 0) {
        wrong_usage(fmt::format("--size must be WxH, with sides from 1 to {}, not '{}'",
                                longest_side, size),
                    "Write it as in --size 1280x720.");
    }
}

std::string picture_schema(std::string_view own) {
    Json schema = Json::parse(own, {}, "PLG010");
    const Json shared = Json::parse(shared_properties, {}, "PLG010");

    Json properties = schema.at("properties");
    for (const Json& property : shared.members()) {
        properties.set(property.key(), property);
    }
    schema.set("properties", std::move(properties));
    return schema.dump();
}

} // namespace sconce::tools
