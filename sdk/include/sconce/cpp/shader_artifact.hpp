/// The artifact of kind "shader": a prepared shader, as JSON.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sconce {

inline constexpr size_t max_shader_hints = 32;

enum class ParameterType : uint8_t { real, integer, boolean, vec2, vec3, vec4, texture };

/// As GLSL spells them.
inline constexpr std::array<std::string_view, 7> parameter_type_names = {
    "float", "int", "bool", "vec2", "vec3", "vec4", "sampler2D"};

constexpr uint32_t lane_count(ParameterType type) {
    constexpr std::array<uint32_t, 7> lanes = {1, 1, 1, 2, 3, 4, 0};
    return lanes[static_cast<size_t>(type)];
}

struct ShaderParameter {
    std::string name;
    ParameterType type = ParameterType::real;
    std::array<double, 4> defaults{};
    std::vector<double> range; ///< Empty, or the least and the most that an editor offers.
    bool instance = false;
    bool color = false;
    /// Of a number, in the std140 block `SconceMaterial`. A texture with an N above 0 here has the
    /// sampler `mapN`.
    uint32_t offset = 0;
    uint32_t role = 0;           ///< Of a texture, whose sampler has the parameter's name.
    std::string default_texture; ///< A reference, or empty for white.
    bool expands = false; ///< Its value grows the quad by that many texels. At most one does.
    std::string channel;  ///< If not empty, the texture has no sampler: it replaces this channel.
};

struct ShaderArtifact {
    std::vector<std::string> domains;
    std::vector<std::string> channels; ///< Channel `i` is read by `sconce_channel<i>()`.
    std::vector<std::string> hints;    ///< Hint `i` is the macro `SCONCE_HINT_<i>`.
    std::vector<ShaderParameter> parameters;
    std::vector<std::string> variants; ///< All that it declares, on or off.
    std::vector<std::string> needs;    ///< What an effect asks of its view.
    bool moves = false;                ///< It has a `vertex()`.
    bool keeps_opaque = false;         ///< It is opaque wherever the tinted texel is.
    std::array<std::string, 2> vertex; ///< By `SCONCE_API_`.
    std::array<std::string, 2> fragment;
};

std::string write_shader_artifact(const ShaderArtifact& artifact);

/// Damage is an `Error` with `code` that names `name`.
ShaderArtifact read_shader_artifact(std::string_view text, const std::string& name,
                                    const char* code);

} // namespace sconce
