/// What `render` and `view` both take.
#pragma once

#include <sconce/cpp/json.hpp>

#include <optional>

namespace sconce::tools {

/// What is only for a model.
struct ModelOptions {
    using Triple = std::array<double, 3>;

    std::optional<std::string> environment;
    bool skybox = false;
    std::string tone_map = "neutral";
    std::optional<std::string> clip;
    std::optional<Triple> target;
    std::optional<Triple> orbit; ///< Theta and phi in degrees, and the radius.
};

struct PictureOptions {
    /// `arguments` fit a schema from `picture_schema`. Fails as wrong usage for a bad value.
    explicit PictureOptions(const Json& arguments);

    std::string input;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t api = 0;
    std::string debug;
    std::optional<std::string> camera;
    std::optional<ModelOptions> model; ///< Where the input is one.
};

/// Adds the shared properties to a command's own schema.
std::string picture_schema(std::string_view own);

} // namespace sconce::tools
