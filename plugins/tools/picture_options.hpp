/// What `render` and `view` both take.
#pragma once

#include <sconce/cpp/json.hpp>

#include <optional>

namespace sconce::tools {

struct PictureOptions {
    /// `arguments` fit a schema from `picture_schema`. Fails as wrong usage for a bad size.
    explicit PictureOptions(const Json& arguments);

    std::string input;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t api = 0;
    std::string debug;
    std::optional<std::string> camera;
};

/// Adds the shared properties to a command's own schema.
std::string picture_schema(std::string_view own);

} // namespace sconce::tools
