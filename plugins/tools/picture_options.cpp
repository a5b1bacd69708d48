#include "picture_options.hpp"

#include "codes.hpp"

#include <sconce/device.h>

#include <fmt/core.h>

#include <charconv>

namespace sconce::tools {
namespace {

constexpr uint32_t longest_side = 16384;

constexpr std::string_view shared_properties = R"({
  "input": {"type": "string", "x-positional": true, "x-path": "read",
            "description": "A .scene file, a project or a pack"},
  "size": {"type": "string", "default": "1280x720", "description": "WxH, in pixels"},
  "camera": {"type": "string", "x-path": "none",
             "description": "Only this camera, by its node's name, path or id"},
  "debug": {"type": "string", "enum": ["lighting", "normals", "shadows", "unlit"],
            "default": "lighting", "description": "What to display"},
  "api": {"type": "string", "enum": ["gl", "gles"], "default": "gl",
          "description": "OpenGL 3.3 or OpenGL ES 3.0"}
})";

/// 0 for text that is not a side.
uint32_t side_of(std::string_view text) {
    uint32_t side = 0;
    const char* const end = text.data() + text.size();
    return std::from_chars(text.data(), end, side).ptr == end && side <= longest_side ? side : 0;
}

} // namespace

PictureOptions::PictureOptions(const Json& arguments)
    : input(arguments.at("input").string()),
      api(arguments.at("api").string() == "gles" ? SCONCE_API_GLES : SCONCE_API_GL),
      debug(arguments.at("debug").string()) {
    if (input.empty()) {
        wrong_usage("the input's name is empty", "Name a .scene file, a project or a pack.");
    }
    if (const Json* name = arguments.find("camera")) {
        camera = name->string();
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
