#include <sconce/cpp/error.hpp>
#include <sconce/cpp/files.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#include <unistd.h>

namespace sconce {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] void fail_to_read(const std::string& path, std::error_code error, const char* code) {
    const bool missing = error == std::errc::no_such_file_or_directory;
    fail({.code = code,
          .message = "the file cannot be read: " + error.message(),
          .fix = "Check the path, and that it names a plain file that you may read.",
          .origin = {.file = path},
          .status = missing ? SCONCE_NOT_FOUND : SCONCE_FAILED});
}

/// `mode` is as for `fopen`. The bytes are on the disk when this returns, so that a rename which
/// follows can never leave an empty file.
std::error_code write_through(const fs::path& path, const char* mode, std::string_view bytes) {
    const File file(std::fopen(path.c_str(), mode));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0 || (fsync(fileno(file.get())) != 0 && errno != EINVAL)) {
        return last_error();
    }
    return {};
}

std::error_code replace(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);

    // A device or a pipe, such as /dev/stdout, must not be renamed over.
    if (fs::is_other(old)) {
        return write_through(path, "wb", bytes);
    }

    // Through a symbolic link, the link stays and its target is replaced.
    const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;
    if (error) {
        return error;
    }

    const fs::path temporary =
        target.parent_path() / fmt::format(".sconce-{:08x}.tmp", std::random_device()());
    error = write_through(temporary, "wbx", bytes);
    if (!error && fs::is_regular_file(old)) {
        fs::permissions(temporary, old.permissions(), ignored);
    }
    if (!error) {
        fs::rename(temporary, target, error);
    }
    if (error) {
        fs::remove(temporary, ignored);
    }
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

std::string read_file(const std::string& path, size_t limit, const char* code) {
    std::error_code error;
    const uintmax_t size = fs::file_size(to_path(path), error);
    if (error) {
        fail_to_read(path, error, code);
    }
    if (size > limit) {
        fail({.code = code,
              .message = fmt::format("the file has {} bytes, and the limit is {}", size, limit),
              .fix = "Make it smaller, or split it.",
              .origin = {.file = path},
              .status = SCONCE_TOO_LARGE});
    }

    const File file(std::fopen(to_path(path).c_str(), "rb"));
    if (!file) {
        fail_to_read(path, last_error(), code);
    }

    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) {
        fail_to_read(path, last_error(), code);
    }
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes, const char* code) {
    if (const std::error_code error = replace(to_path(path), bytes)) {
        fail({.code = code,
              .message = "the file cannot be written: " + error.message(),
              .fix = "Check that its folder exists, may be written to, and has room.",
              .origin = {.file = path},
              .status = SCONCE_FAILED});
    }
}

} // namespace sconce
