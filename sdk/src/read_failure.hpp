#pragma once

#include <sconce/cpp/error.hpp>

#include <cerrno>
#include <system_error>

namespace sconce {

/// `error` is a value of `errno`.
[[noreturn]] inline void fail_to_read(const std::string& path, int error, const char* code) {
    fail({.code = code,
          .message = "the file cannot be read: " + std::generic_category().message(error),
          .fix = "Check the path, and that it names a plain file that you may read.",
          .origin = {.file = path},
          .status = error == ENOENT ? SCONCE_NOT_FOUND : SCONCE_FAILED});
}

} // namespace sconce
