/// All that the core asks of the operating system.
#pragma once

#include <sconce/plugin.h>

#include <filesystem>
#include <string_view>
#include <vector>

namespace sconce::core {

inline constexpr std::string_view library_suffix = ".so";

/// The plugin folder that was installed with this library.
std::filesystem::path own_plugin_folder();

/// The folders in `SCONCE_PLUGIN_PATH`.
std::vector<std::filesystem::path> environment_plugin_folders();

using EntryPoint = const sconce_plugin* (*)();

/// Maps a library until the process ends. Fails with the cause.
EntryPoint open_plugin_library(const std::filesystem::path& path);

} // namespace sconce::core
