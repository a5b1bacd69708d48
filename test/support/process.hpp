#pragma once

#include <string>
#include <vector>

namespace sconce::test {

struct Outcome {
    int exit_code = 0; ///< 128 plus the signal, for a process that one ended.
    std::string out;
    std::string err;
};

/// Runs a program to its end, with no shell and no input. To set variables or the working
/// directory, run it through `env`.
Outcome run(const std::vector<std::string>& arguments);

/// Runs this build's `sconce`.
Outcome launch(std::vector<std::string> arguments);

} // namespace sconce::test
