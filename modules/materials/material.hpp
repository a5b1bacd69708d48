#pragma once

#include "shaders.hpp"

#include <sconce/textures.h>

namespace sconce::materials {

struct Material {
    /// With the shader's defaults.
    explicit Material(std::shared_ptr<Shader> with);

    /// Lanes beyond the parameter's own are ignored.
    void set_number(const ShaderParameter& parameter, const std::array<double, 4>& lanes);

    std::shared_ptr<Shader> shader;
    uint32_t blend = SCONCE_BLEND_ALPHA;
    std::vector<uint8_t> block;
    std::vector<Owned<sconce_texture>> textures; ///< By parameter.
    Owned<sconce_asset> asset;
    Origin origin;
    size_t holds = 1;
};

} // namespace sconce::materials
