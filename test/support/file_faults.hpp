/// Running `sconce` so that one of its file operations goes wrong. Link `test_file_faults`.
#pragma once

#include "support/folders.hpp"
#include "support/process.hpp"

#include <optional>

namespace sconce::test {

struct FileFault {
    std::string folder; ///< Only operations on absolute paths that start with this count.
    /// "fail": it gives an I/O error. "full": it and all later ones that need room find none; only
    /// those count. "kill": the process is killed. "interrupt": it gets a Ctrl-C.
    std::string kind = "fail";
    int at = 1; ///< From 1.
};

/// Nothing where the command made fewer operations, which is the end of a sweep.
inline std::optional<Outcome> launch_with(const FileFault& fault,
                                          std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"env", "LD_PRELOAD=" + build_path("test/lib/libfile_faults.so"),
                      "ASAN_OPTIONS=verify_asan_link_order=0", "FILE_FAULT_FOLDER=" + fault.folder,
                      "FILE_FAULT_KIND=" + fault.kind, "FILE_FAULT_AT=" + std::to_string(fault.at),
                      build_path("bin/sconce")});
    Outcome outcome = run(arguments);
    return outcome.err.find("file fault\n") != std::string::npos ? std::optional(outcome)
                                                                 : std::nullopt;
}

} // namespace sconce::test
