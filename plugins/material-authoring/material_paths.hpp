/// The files that a material names, and its paths from one folder or another.
#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/references.hpp>

#include <filesystem>
#include <functional>
#include <optional>

namespace sconce::authoring {

enum class Use : uint8_t { shader, texture, input };

/// Lets `change` alter each reference but those to built-ins: the shader's, then the textures',
/// then those of the authoring inputs.
void change_references(Json& material, const std::function<void(Reference&, Use)>& change);

/// The reference in a parameter's value, if it is a texture's.
std::optional<Reference> texture_in(const Json& value);

/// An absolute path. `written` may have either slash.
std::filesystem::path resolve(const std::filesystem::path& folder, std::string written);
/// The way from a folder to a file. Both are absolute.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);

/// Makes absolute the paths that start from `folder`.
void resolve_paths(Json& material, const std::filesystem::path& folder);
/// Has the paths that start from `folder` start from that of the file `path`.
Json rebased(Json material, const std::filesystem::path& folder, const std::string& path);

} // namespace sconce::authoring
