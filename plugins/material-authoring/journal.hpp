/// The record that lets a later job clear away the images of a material that was never saved.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sconce::authoring {

/// An empty folder in the job's, which its owner locks. A project locks the job's own folder to
/// write a .meta there, and does so while the job is still held.
constexpr const char* lock_name = ".held";

struct Publication {
    std::filesystem::path material; ///< Where it will be saved. Empty where that is not known.
    std::vector<std::string> files; ///< All that the folder will hold, from the folder.
};

void write_journal(const std::filesystem::path& folder, const Publication& publication);

/// The folder is then kept for good. A failure is let pass, since its material keeps it too.
void mark_committed(const std::filesystem::path& folder);

/// Whether the file is a material that names something in the folder.
bool is_named_by(const std::filesystem::path& folder, const std::filesystem::path& material);

/// Removes the journal last, so that what a kill leaves of the folder is still recognised.
void remove_folder(const std::filesystem::path& folder);

/// Removes each folder in `destination` that is certain to be abandoned.
void recover(const std::filesystem::path& destination);

} // namespace sconce::authoring
