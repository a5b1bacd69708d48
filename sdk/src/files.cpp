#include "read_failure.hpp"

#include <sconce/cpp/error.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/new_file.hpp>
#include <sconce/cpp/stamps.hpp>
#include <sconce/cpp/write_root.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sconce {
namespace {

namespace fs = std::filesystem;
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

/// Shortens `bytes` to what the file has. Returns an error's number, or 0.
int read_into(std::string& bytes, const std::string& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }

    int error = 0;
    for (size_t filled = 0; filled < bytes.size() && error == 0;) {
        const ssize_t size = read(file, &bytes[filled], bytes.size() - filled);
        if (size > 0) {
            filled += static_cast<size_t>(size);
        } else if (size == 0) {
            bytes.resize(filled);
        } else if (errno != EINTR) {
            error = errno;
        }
    }
    close(file);
    return error;
}

} // namespace

fs::path to_path(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string from_path(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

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

std::string folder_part(const std::string& path) {
    return path.substr(0, path.rfind('/') + 1);
}

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(to_path(path), ignored);
}

std::string read_file(const std::string& path, size_t limit, const char* code) {
    std::error_code error;
    const uintmax_t size = fs::file_size(to_path(path), error);
    if (error) {
        fail_to_read(path, error.value(), code);
    }
    if (size > limit) {
        fail({.code = code,
              .message = fmt::format("the file has {} bytes, and the limit is {}", size, limit),
              .fix = "Make it smaller, or split it.",
              .origin = {.file = path},
              .status = SCONCE_TOO_LARGE});
    }

    std::string bytes(size, '\0');
    if (const int fault = read_into(bytes, path); fault != 0) {
        fail_to_read(path, fault, code);
    }
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes, const char* code) {
    NewFile file(path, code);
    file.write(bytes);
    file.sync();
    file.commit();
}

void make_folders(const std::string& path, const char* code) {
    check_write_root(path, code);
    std::error_code error;
    fs::create_directories(to_path(path), error);
    if (error) {
        fail({.code = code,
              .message = "the folder cannot be made: " + error.message(),
              .fix = "Check that the folder above it may be written to, and has room.",
              .origin = {.file = path},
              .status = SCONCE_FAILED});
    }
}

void sync_folder(const std::string& path) {
    if (const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

FolderLock::FolderLock(const std::string& path, const char* code,
                       const std::function<void()>& waiting)
    : _folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    while (_folder.number < 0 || flock(_folder.number, LOCK_EX | (waiting ? LOCK_NB : 0)) != 0) {
        if (_folder.number < 0 || (errno != EWOULDBLOCK && errno != EINTR)) {
            fail({.code = code,
                  .message =
                      "the folder cannot be locked: " + std::generic_category().message(errno),
                  .origin = {.file = path},
                  .status = SCONCE_FAILED});
        }
        if (waiting) {
            waiting();
            std::this_thread::sleep_for(5ms);
        }
    }
}

FolderLock::Descriptor::~Descriptor() {
    if (number >= 0) {
        close(number);
    }
}

NewFile::NewFile(std::string path, const char* code, std::string_view tag)
    : _path(std::move(path)), _code(code), _target(_path) {
    check_write_root(_path, code);
    struct stat old {};
    const bool exists = stat(_path.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) {
        fail_to_write(errno);
    }

    // A device or a pipe, such as /dev/stdout, must not be renamed over.
    if (exists && !S_ISREG(old.st_mode)) {
        _descriptor = open(_path.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        // Through a symbolic link, the link stays and its target is replaced.
        std::error_code error;
        _target = exists ? from_path(fs::canonical(to_path(_path), error)) : _path;
        uint64_t number = 0;
        if (error || getentropy(&number, sizeof number) != 0) {
            fail_to_write(error ? error.value() : errno);
        }
        _temporary = fmt::format("{}.{}-{:016x}.tmp", folder_part(_target), tag, number);
        _descriptor = open(_temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }

    if (_descriptor < 0) {
        fail_to_write(errno);
    }
    if (exists && !_temporary.empty()) {
        fchmod(_descriptor, old.st_mode & 07777);
    }
}

NewFile::~NewFile() {
    if (_descriptor >= 0) {
        close(_descriptor);
    }
    if (!_temporary.empty()) {
        unlink(_temporary.c_str());
    }
}

void NewFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t size = ::write(_descriptor, bytes.data(), bytes.size());
        if (size >= 0) {
            bytes.remove_prefix(static_cast<size_t>(size));
        } else if (errno != EINTR) {
            fail_to_write(errno);
        }
    }
}

void NewFile::start_sync() const {
#ifdef __linux__
    sync_file_range(_descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void NewFile::sync() {
    if (fsync(_descriptor) != 0 && errno != EINVAL) {
        fail_to_write(errno);
    }
}

void NewFile::commit(std::string_view name) {
    // A network drive may tell of a full disk only now.
    if (close(std::exchange(_descriptor, -1)) != 0) {
        fail_to_write(errno);
    }

    const std::string target = name.empty() ? _target : folder_part(_target).append(name);
    if (!_temporary.empty() && std::rename(_temporary.c_str(), target.c_str()) != 0) {
        fail_to_write(errno);
    }
    _temporary.clear();
}

void NewFile::fail_to_write(int error) const {
    fail({.code = _code,
          .message = "the file cannot be written: " + std::generic_category().message(error),
          .fix = "Check that its folder exists, may be written to, and has room.",
          .origin = {.file = _path},
          .status = SCONCE_FAILED});
}

} // namespace sconce
