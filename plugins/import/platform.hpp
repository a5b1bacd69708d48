/// What the operating system tells of changes to files. Nothing here allocates.
#pragma once

#include <sconce/cpp/stamps.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sconce::import {

/// A hash of a plain file's bytes.
uint64_t fingerprint_of(const std::string& path);

/// Notice of changes in folders. Where the system gives none, it never has an event.
class FolderEvents {
public:
    static constexpr int no_folder = -1;

    enum class Kind : uint8_t {
        writing, ///< A writer has the file open.
        written, ///< It has closed it.
        placed,  ///< The name was made, removed or renamed.
        touched,
        lost, ///< There were too many events, so any file may have changed.
    };

    struct Event {
        Kind kind = Kind::lost;
        int folder = no_folder;
        std::string_view name; ///< Good until the next event.
    };

    FolderEvents();
    FolderEvents(const FolderEvents&) = delete;
    FolderEvents& operator=(const FolderEvents&) = delete;
    ~FolderEvents();

    /// The same number for each spelling of a folder, or `no_folder`.
    [[nodiscard]] int add(const std::string& folder) const;
    void remove(int folder) const;

    /// Does not wait.
    std::optional<Event> next();

private:
    int _descriptor = -1;
    std::array<char, 4096> _buffer{};
    size_t _offset = 0;
    size_t _filled = 0;
};

} // namespace sconce::import
