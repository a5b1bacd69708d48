/// What a material asks for, whether it is a file or is written in place in a scene.
#pragma once

#include <sconce/cpp/cookery.hpp>
#include <sconce/cpp/json.hpp>

namespace sconce {

inline constexpr std::string_view mesh3d_domain = "mesh3d";

/// The reference in the value of a texture parameter, which may be `{"texture": reference, ...}`.
const Json& texture_of_map(const Json& value);

/// Whether a parameter's value has the shape of a texture's. A colour's string has it too.
bool may_be_texture(const Json& given);

/// Declares the material's shader, with its variants, and its textures, with their samplers' roles.
void refer_from_material(const Cookery& cookery, const Json& material);

/// The text with the line endings of Unix, so that all checkouts of a file cook to the same bytes.
std::string without_carriage_returns(std::string_view text);

} // namespace sconce
