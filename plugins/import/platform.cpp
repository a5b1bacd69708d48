#include "platform.hpp"

#include <chrono>
#include <cstring>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/inotify.h>
#endif

namespace sconce::import {
namespace {

using namespace std::chrono_literals;

constexpr int64_t nanoseconds_per_second = 1'000'000'000;

/// Linux stamps files from a clock that moves every 1 to 10 ms, and FAT keeps every other second.
constexpr std::chrono::nanoseconds fine_tick = 25ms;
constexpr std::chrono::nanoseconds coarse_tick = 2100ms;

int64_t nanoseconds_of(const timespec& time) {
    // Unsigned, since a time far from now may wrap, and is only compared.
    return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * nanoseconds_per_second +
                                static_cast<uint64_t>(time.tv_nsec));
}

} // namespace

FileStamp stamp_of(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        return {};
    }
    return {.exists = true,
            .device = status.st_dev,
            .inode = status.st_ino,
            .size = status.st_size,
            .modified = nanoseconds_of(status.st_mtim),
            .changed = nanoseconds_of(status.st_ctim)};
}

bool is_within_a_tick(const FileStamp& stamp) {
    const auto age = std::chrono::system_clock::now().time_since_epoch() -
                     std::chrono::nanoseconds(stamp.changed);
    const bool coarse = stamp.changed % nanoseconds_per_second == 0;
    return stamp.exists && std::chrono::abs(age) < (coarse ? coarse_tick : fine_tick);
}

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
