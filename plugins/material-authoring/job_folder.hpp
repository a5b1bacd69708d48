#pragma once

#include "journal.hpp"

#include <sconce/cpp/new_file.hpp>

#include <optional>

namespace sconce::authoring {

/// The one folder that a job writes in. Unless it is kept, it goes when this does, and so do the
/// empty folders that were made above it.
class JobFolder {
public:
    /// Among the temporary files, for this user alone.
    JobFolder();
    /// Below `destination`, with a journal.
    JobFolder(const std::filesystem::path& destination, const Publication& publication);
    JobFolder(const JobFolder&) = delete;
    JobFolder& operator=(const JobFolder&) = delete;
    ~JobFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return _path; }

    void keep();

private:
    explicit JobFolder(const std::filesystem::path& parent);

    std::filesystem::path _path;
    std::filesystem::path _first_there; ///< The nearest folder above that the job did not make.
    std::filesystem::path _material;
    std::optional<FolderLock> _lock; ///< Held with a journal.
    bool _kept = false;
};

} // namespace sconce::authoring
