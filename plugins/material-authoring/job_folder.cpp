#include "job_folder.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/uuids.hpp>
#include <sconce/cpp/write_root.hpp>

#include <cstdlib>

namespace sconce::authoring {
namespace {

namespace fs = std::filesystem;

fs::path temporary_folder() {
    if (const char* root = std::getenv(write_root_variable); root != nullptr && *root != '\0') {
        return fs::absolute(to_path(root)) / ".cache" / "authoring";
    }
    std::error_code error;
    fs::path folder = fs::temp_directory_path(error);
    if (error) {
        fail({.code = "AUT007",
              .message = "there is no folder for temporary files: " + error.message(),
              .fix = "Set TMPDIR to a folder that exists.",
              .status = SCONCE_FAILED});
    }
    return fs::absolute(folder);
}

void remove_empty_folders(fs::path folder, const fs::path& up_to) {
    for (std::error_code error; folder != up_to; folder = folder.parent_path()) {
        fs::remove(folder, error);
    }
}

} // namespace

JobFolder::JobFolder(const fs::path& parent) : _path(parent / new_uuid()), _first_there(_path) {
    for (std::error_code error;
         fs::symlink_status(_first_there, error).type() == fs::file_type::not_found;) {
        _first_there = _first_there.parent_path();
    }

    // Another job that ends may take away an empty parent between two of these steps.
    constexpr int attempts = 4;
    for (int attempt = 1;; ++attempt) {
        try {
            make_folders(from_path(_path), "AUT007");
            return;
        } catch (Error& error) {
            if (attempt == attempts) {
                remove_empty_folders(_path, _first_there);
                error.problem().origin.file = from_path(parent);
                throw;
            }
        }
    }
}

JobFolder::JobFolder() : JobFolder(temporary_folder()) {
    // Some file systems have no permissions.
    std::error_code unsupported;
    fs::permissions(_path, fs::perms::owner_all, unsupported);
}

JobFolder::JobFolder(const fs::path& destination, const Publication& publication)
    : JobFolder(destination) {
    _material = publication.material;
    make_folders(from_path(_path / lock_name), "AUT007");
    _lock.emplace(from_path(_path / lock_name), "AUT007");
    write_journal(_path, publication);
}

JobFolder::~JobFolder() {
    // A material that has been saved is not broken, even by a caller that forgot to retain.
    if (!_kept && is_named_by(_path, _material)) {
        keep();
    }
    if (!_kept) {
        remove_folder(_path);
        remove_empty_folders(_path, _first_there);
    }
}

void JobFolder::keep() {
    _kept = true;
    if (_lock) {
        mark_committed(_path);
    }
}

} // namespace sconce::authoring
