#include "platform.hpp"

#include <cstring>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/inotify.h>
#endif

namespace sconce::import {

uint64_t fingerprint_of(const std::string& path) {
    // Opening a pipe or a device could block, or take its input.
    struct stat status {};
    const bool plain = stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
    const int file = plain ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return 0;
    }

    constexpr uint64_t odd_multiplier = 0x9E3779B97F4A7C15;
    uint64_t hash = 0;
    std::array<char, 16384> piece{};
    for (ssize_t size = 0; (size = read(file, piece.data(), piece.size())) > 0;) {
        const std::string_view bytes(piece.data(), static_cast<size_t>(size));
        hash = hash * odd_multiplier + std::hash<std::string_view>()(bytes);
    }
    close(file);
    return hash;
}

#ifdef __linux__

FolderEvents::FolderEvents() : _descriptor(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

FolderEvents::~FolderEvents() {
    if (_descriptor >= 0) {
        close(_descriptor);
    }
}

int FolderEvents::add(const std::string& folder) const {
    constexpr uint32_t wanted = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE |
                                IN_MOVE | IN_ONLYDIR | IN_EXCL_UNLINK;
    return _descriptor >= 0 ? inotify_add_watch(_descriptor, folder.c_str(), wanted) : no_folder;
}

void FolderEvents::remove(int folder) const {
    inotify_rm_watch(_descriptor, folder);
}

std::optional<FolderEvents::Event> FolderEvents::next() {
    if (_offset >= _filled) {
        const ssize_t size =
            _descriptor >= 0 ? read(_descriptor, _buffer.data(), _buffer.size()) : 0;
        if (size <= 0) {
            return std::nullopt;
        }
        _offset = 0;
        _filled = static_cast<size_t>(size);
    }

    inotify_event header{};
    std::memcpy(&header, &_buffer[_offset], sizeof header);
    Event event{.kind = Kind::placed,
                .folder = header.wd,
                .name = header.len > 0 ? &_buffer[_offset + sizeof header] : ""};
    _offset += sizeof header + header.len;

    if ((header.mask & IN_Q_OVERFLOW) != 0) {
        event.kind = Kind::lost;
    } else if ((header.mask & IN_MODIFY) != 0) {
        event.kind = Kind::writing;
    } else if ((header.mask & IN_CLOSE_WRITE) != 0) {
        event.kind = Kind::written;
    } else if ((header.mask & IN_ATTRIB) != 0) {
        event.kind = Kind::touched;
    }
    return event;
}

#else

FolderEvents::FolderEvents() = default;
FolderEvents::~FolderEvents() = default;

int FolderEvents::add(const std::string& /*folder*/) const {
    return no_folder;
}

void FolderEvents::remove(int /*folder*/) const {}

std::optional<FolderEvents::Event> FolderEvents::next() {
    return std::nullopt;
}

#endif

} // namespace sconce::import
