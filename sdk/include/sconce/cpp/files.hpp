/// Whole files. Paths are UTF-8. A failure is an `Error` with the given code and the file's name.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace sconce {

std::filesystem::path to_path(std::string_view utf8);
/// With forward slashes.
std::string from_path(const std::filesystem::path& path);

/// What comes before a path's last part, with its slash.
std::string folder_part(const std::string& path);

/// Follows links. False for what cannot be looked at.
bool is_folder(const std::string& path);

/// Refuses a file of more than `limit` bytes before reading it, and anything but a plain file.
std::string read_file(const std::string& path, size_t limit, const char* code);

/// Writes under a temporary name and renames, so the file is always whole: the old or the new.
void write_file(const std::string& path, std::string_view bytes, const char* code);

} // namespace sconce
