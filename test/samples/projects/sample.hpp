#pragma once

#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {

/// A copy of a sample project as a build leaves it, with this build's plugins and no cache.
class Sample {
public:
    explicit Sample(const std::string& name) {
        namespace fs = std::filesystem;
        fs::create_directories(path("build"));
        for (const char* part : {"assets", "sconce.json"}) {
            fs::copy(source_path("samples/" + name + "/" + part), path(part),
                     fs::copy_options::recursive);
        }
        if (const std::string plugins = build_path("samples/" + name + "/plugins");
            fs::exists(plugins)) {
            fs::copy(plugins, path("build/plugins"), fs::copy_options::recursive);
        }
    }

    [[nodiscard]] std::string path(const std::string& file = {}) const {
        return _scratch.path("project/" + file);
    }

    /// Runs a command on the trusted project, and requires that it reports nothing.
    void command(std::vector<std::string> arguments) const {
        arguments.emplace_back("--trust-project");
        const Outcome outcome = launch(arguments);
        INFO(outcome.err);
        REQUIRE(outcome.err.empty());
        REQUIRE(outcome.exit_code == 0);
    }

    /// `value` is JSON.
    void set(const std::string& file, const std::string& pointer, const std::string& value) const {
        command({"doc", "set", path("assets/" + file), pointer, value});
    }

    [[nodiscard]] Picture render(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"render", path(), "-o", path("out.png")});
        command(options);
        return Picture::load(path("out.png"));
    }

private:
    Scratch _scratch;
};

} // namespace sconce::test
