#pragma once

#include "support/folders.hpp"
#include "support/process.hpp"

namespace sconce::test {

/// A folder outside the checkout, in which a user's commands run.
class Workplace : public Scratch {
public:
    /// Runs a bash script there, with the prefix's programs on the `PATH`, and with `$source` and
    /// `$build` for this build's folders. It stops at the first command that fails.
    [[nodiscard]] Outcome attempt(const std::string& script) const;
    /// The same, where failure throws. Gives the standard output.
    std::string shell(const std::string& script) const;

    /// Installs this build somewhere, and moves it to the prefix.
    void install() const;

    std::string prefix = path("the prefix");
};

/// CMake's options for the flags of this build. ccache has its objects for a tree whose sources are
/// as far from the working directory as they are here.
std::string same_flags();

} // namespace sconce::test
