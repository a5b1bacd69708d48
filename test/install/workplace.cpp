#include "workplace.hpp"

#include <stdexcept>

namespace sconce::test {

Outcome Workplace::attempt(const std::string& script) const {
    return run({"env", "-C", path(), "-u", "SCONCE_PLUGIN_PATH", "prefix=" + prefix,
                "source=" + source_path("."), "build=" + build_path("."),
                std::string("CC=") + C_COMPILER, std::string("CXX=") + CXX_COMPILER, "bash", "-euo",
                "pipefail", "-c", "PATH=$prefix/bin:$PATH\n" + script});
}

std::string Workplace::shell(const std::string& script) const {
    const Outcome outcome = attempt(script);
    if (outcome.exit_code != 0) {
        throw std::runtime_error(script + "\nfailed:\n" + outcome.out + outcome.err);
    }
    return outcome.out;
}

void Workplace::install() const {
    shell(R"(cmake --install "$build" --prefix "$PWD/first"
             mkdir -p "${prefix%/*}"
             mv first "$prefix")");
}

std::string same_flags() {
    return " " SAME_FLAGS " ";
}

} // namespace sconce::test
