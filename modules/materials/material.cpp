#include "material.hpp"

#include <algorithm>
#include <cstring>

namespace sconce::materials {

Material::Material(std::shared_ptr<Shader> with)
    : shader(std::move(with)), textures(shader->artifact().parameters.size()) {
    for (const ShaderParameter& parameter : shader->artifact().parameters) {
        set_number(parameter, parameter.defaults);
    }
}

void Material::set_number(const ShaderParameter& parameter, const std::array<double, 4>& lanes) {
    const bool whole =
        parameter.type == ParameterType::integer || parameter.type == ParameterType::boolean;

    for (size_t lane = 0; lane < lane_count(parameter.type); ++lane) {
        const size_t offset = parameter.offset + lane * 4;
        block.resize(std::max(block.size(), (offset + 16) / 16 * 16));
        if (whole) {
            const auto value =
                static_cast<int32_t>(std::clamp<double>(lanes[lane], INT32_MIN, INT32_MAX));
            std::memcpy(&block[offset], &value, sizeof value);
        } else {
            const auto value = static_cast<float>(lanes[lane]);
            std::memcpy(&block[offset], &value, sizeof value);
        }
    }
}

} // namespace sconce::materials
