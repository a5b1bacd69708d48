// What the manual tells a stranger to type.
#include "support/picture.hpp"
#include "workplace.hpp"

#include <catch2/catch.hpp>

#include <sstream>

using namespace sconce::test;
using Catch::Contains;

namespace {

/// A page's `sh` blocks in order, among commands that write each block which follows "`name`:".
std::string script_of(const std::string& page) {
    std::istringstream lines(contents_of(page));
    std::string script;
    std::string lead;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("```")) {
            lead = line.empty() ? lead : line;
            continue;
        }

        const bool commands = line == "```sh";
        if (!commands) {
            REQUIRE_THAT(lead, Catch::EndsWith("`:"));
            const size_t start = lead.rfind('`', lead.size() - 3) + 1;
            script += "cat > " + lead.substr(start, lead.size() - 2 - start) + " <<'END_OF_FILE'\n";
        }
        while (std::getline(lines, line) && line != "```") {
            script += line + '\n';
        }
        script += commands ? "" : "END_OF_FILE\n";
    }
    return script;
}

class Author : public Workplace {
public:
    Author() { install(); }

    /// Warnings are errors, so that what we hand to authors has none.
    std::string follow(const std::string& page, const std::string& folder = ".") const {
        return shell(R"(export {C,CXX}FLAGS="-Wall -Wextra -Wno-missing-field-initializers -Werror"
                        cd )" +
                     folder + '\n' + script_of(page));
    }
};

} // namespace

TEST_CASE_METHOD(Author, "the plugin tutorial works as it is written") {
    CHECK_THAT(follow(source_path("docs/tutorial-plugin.md")),
               Contains("Hello from spin.") && Contains("spin 0.1.0 is valid."));

    // The warm square has turned by an eighth, so a corner of it points up.
    const Picture picture = Picture::load(path("spin/spin.png"));
    CHECK(difference(picture.at(448, 200), {255, 96, 48, 255}) <= 1);
    CHECK(picture.at(832, 360)[0] == picture.at(832, 360)[2]);

    shell(R"(cmake --install spin/build --prefix "$prefix"
             sconce render spin/example.scene --time 1 -o installed.png)");
    CHECK(difference(picture, Picture::load(path("installed.png"))) == 0);
}

TEST_CASE_METHOD(Author, "the host tutorial works as it is written") {
    follow(source_path("docs/tutorial-host.md"));

    const Picture picture = Picture::load(path("lit.png"));
    CHECK(difference(picture.at(320, 180), {255, encode_srgb(0.61), encode_srgb(0.26), 255}) <= 2);
    CHECK(std::filesystem::exists(path("build/game")));
}

TEST_CASE_METHOD(Author, "the C template follows its README, and the harness can fail") {
    shell("sconce plugin new heat-haze2 'my haze' --language c");
    CHECK_THAT(follow(path("my haze/README.md"), "'my haze'"), Contains("Hello from heat-haze2."));
    CHECK_THAT(contents_of(path("my haze/build/CMakeCache.txt")), !Contains("CMAKE_CXX_COMPILER:"));

    const std::pair<const char*, const char*> faults[] = {
        {"s/0x7f7f7fff/0x7f7f7aff/", "test.c:13: failed: the pixel at (32, 32) is 0x7f7f7fff"},
        {"s/0, 0, 0x000000ff/0, 64, 0/", "none at (0, 64)"},
        {R"(s/, "Hello")/, "Bye")/)", "'Bye' is not in"},
        {"s/tint/tone/; s/0x7f7f7fff/0xffffffff/", "SCN003 was reported"},
        {"s/SCONCE_CHECK.*/(void)red_square;/", "Failed. Checks: 0"}};
    shell("cp 'my haze/test.c' sound.c");
    for (const auto& [edit, expected] : faults) {
        shell("sed '" + std::string(edit) + "' sound.c > 'my haze/test.c'");
        shell("cmake --build 'my haze/build'");
        const Outcome outcome = attempt("ctest --test-dir 'my haze/build' --output-on-failure");

        CHECK(outcome.exit_code != 0);
        CHECK_THAT(outcome.out, Contains(expected));
    }
    CHECK(Picture::load(path("my haze/build/heat-haze2-test-13.png")).width == 64);
}

TEST_CASE_METHOD(Author, "the fog plugin builds out of tree, and its project draws and exports") {
    shell(R"(cp -r "$source/samples/fog-plugin" fog
             cd fog
             rm -rf build .cache
             cmake -B build -G Ninja
             cmake --build build --parallel 2
             ctest --test-dir build --output-on-failure
             sconce plugin validate build/plugins/fog)");

    const Outcome outcome = attempt(R"(cd fog
        sconce export . --trust-project -o fog.pack
        sconce render . --trust-project --size 320x180 -o project.png
        sconce render fog.pack --plugin-path build/plugins --size 320x180 --api gles -o pack.png)");

    CHECK(outcome.err.empty());
    REQUIRE(outcome.exit_code == 0);
    CHECK(difference(Picture::load(path("fog/project.png")), Picture::load(path("fog/pack.png"))) <=
          2);
}
