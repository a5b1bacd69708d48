// Where plugins are found, and the order in which they start and stop.
#include "host.hpp"

#include <catch2/catch.hpp>

#include <cstdlib>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

namespace fs = std::filesystem;

/// Sets the working directory and `SCONCE_PLUGIN_PATH` for one test.
class Surroundings {
public:
    Surroundings(const std::string& directory, const std::string& plugin_path) {
        fs::current_path(directory);
        setenv("SCONCE_PLUGIN_PATH", plugin_path.c_str(), 1);
    }
    ~Surroundings() {
        std::error_code ignored;
        fs::current_path(_before, ignored);
        unsetenv("SCONCE_PLUGIN_PATH");
    }

private:
    fs::path _before = fs::current_path();
};

/// Alpha, beta and gamma are found in that order, each with the given fields.
struct Trio {
    Trio(const std::string& alpha, const std::string& beta, const std::string& gamma) {
        write_manifest(scratch, "1", "alpha", alpha);
        write_manifest(scratch, "2", "beta", beta);
        write_manifest(scratch, "3", "gamma", gamma);
    }

    Scratch scratch;
    ContextSetup setup{.plugin_paths = {scratch.path()}};
};

std::string requiring(const std::string& name) {
    return R"("requires": ["test.)" + name + "\"]";
}

std::string wanting(const std::string& name) {
    return R"("optional": ["test.)" + name + "\"]";
}

} // namespace

TEST_CASE("plugins start after what they require, and stop in reverse") {
    const Trio trio(requiring("gamma@1"), "", requiring("beta"));

    Host host(trio.setup);
    CHECK(host.greetings() == "beta gamma alpha");
    host.destroy();

    CHECK(host.trace == "+beta +gamma +alpha -alpha -gamma -beta ");
    CHECK(host.codes().empty());
}

TEST_CASE("an optional service starts first where it is there, and is not missed where it is not") {
    const Trio trio(wanting("gamma"), wanting("absent"), "");

    Host host(trio.setup);

    CHECK(host.trace == "+beta +gamma +alpha ");
    CHECK(host.codes().empty());
}

TEST_CASE("a loop through an optional service is broken there, and nowhere else") {
    const Trio trio(wanting("beta"), requiring("gamma"), wanting("beta"));

    Host host(trio.setup);

    CHECK(host.trace == "+gamma +beta +alpha ");
    CHECK(host.codes().empty());
}

TEST_CASE("plugins that require each other are skipped by name, and the rest start") {
    const Trio trio(requiring("beta"), requiring("alpha"), wanting("alpha"));

    Host host(trio.setup);

    REQUIRE(host.codes() == "PLG006 PLG006");
    CHECK_THAT(host.problems[0].message, Contains("alpha, beta"));
    CHECK(host.problems[0].origin.line == 5);
    CHECK(host.trace == "+gamma ");
}

TEST_CASE("another major version does not meet a requirement") {
    const Trio trio(requiring("beta@2"), "", "");

    Host host(trio.setup);

    REQUIRE(host.codes() == "PLG005");
    CHECK(host.problems[0].severity == SCONCE_ERROR);
    CHECK_THAT(host.problems[0].message, Contains("test.beta@2"));
    CHECK(host.trace == "+beta +gamma ");
}

TEST_CASE("leaving a plugin out takes those that need it, with warnings only") {
    Trio trio(requiring("beta"), requiring("gamma"), "");
    trio.setup.without = {"gamma"};

    Host host(trio.setup);

    REQUIRE(host.codes() == "PLG005 PLG005");
    CHECK(host.problems[0].severity == SCONCE_WARNING);
    CHECK(host.problems[1].severity == SCONCE_WARNING);
    CHECK(host.trace.empty());
    CHECK_THAT(host.plugin("gamma")->reason, Contains("left out"));
}

TEST_CASE("a name to leave out, or a folder, that is not there is a warning") {
    Host host(
        {.plugin_paths = {fixture_path("good"), fixture_path("absent")}, .without = {"gama"}});

    REQUIRE(host.codes() == "PLG009 PLG009");
    CHECK(host.problems[0].origin.file == fixture_path("absent"));
    CHECK_THAT(host.problems[1].fix, Contains("'gamma'"));
    CHECK(host.greetings() == "alpha beta gamma");
}

TEST_CASE("a later folder's plugin replaces an earlier one of its name, unless it is unreadable") {
    const Scratch scratch;
    const std::string second = write_manifest(scratch, "second/a", "alpha");
    write_manifest(scratch, "first/a", "alpha");
    scratch.write("third/alpha/plugin.json", "{");

    Host replaced({.plugin_paths = {scratch.path("first"), scratch.path("second")}});
    CHECK(replaced.trace == "+alpha ");
    CHECK(replaced.plugin("alpha")->manifest == second);

    Host kept({.plugin_paths = {scratch.path("first"), scratch.path("third")}});
    CHECK(kept.trace == "+alpha ");
    CHECK(kept.codes() == "PLG001");
}

TEST_CASE("SCONCE_PLUGIN_PATH is searched in order, before the host's folders") {
    const Scratch scratch;
    write_manifest(scratch, "first/a", "alpha");
    write_manifest(scratch, "first/b", "beta");
    const std::string alpha = write_manifest(scratch, "second/a", "alpha");
    const std::string beta = write_manifest(scratch, "host/b", "beta");
    const Surroundings surroundings("/", scratch.path("first") + ":" + scratch.path("second"));

    Host host({.plugin_paths = {scratch.path("host")}});

    REQUIRE(host.trace == "+alpha +beta ");
    CHECK(host.plugin("alpha")->manifest == alpha);
    CHECK(host.plugin("beta")->manifest == beta);
}

TEST_CASE("the working directory is never searched, even for an empty entry of a path") {
    const Scratch scratch;
    for (const char* folder : {".", "alpha", "plugins/alpha", "sconce/plugins/alpha"}) {
        write_manifest(scratch, folder, "alpha");
    }
    const Surroundings surroundings(scratch.path(), GENERATE("", "::"));

    CHECK(Host({.plugin_paths = {""}}).plugin("alpha") == nullptr);
    CHECK(Host({.plugin_paths = {"."}}).greetings() == "alpha");
}

TEST_CASE("the core stays under 1,500 lines") {
    ptrdiff_t lines = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source_path("core"))) {
        const std::string text = entry.is_regular_file() ? contents_of(entry.path()) : "";
        lines += std::count(text.begin(), text.end(), '\n');
    }

    CHECK(lines > 0);
    CHECK(lines < 1500);
}
