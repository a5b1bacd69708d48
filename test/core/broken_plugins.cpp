#include "host.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

TEST_CASE("bad plugins are named and leave nothing registered, and a good one beside them works") {
    Host host({.plugin_paths = {fixture_path("mixed")}});

    REQUIRE(host.codes() == "PLG012 PLG004 PLG003 PLG002");
    CHECK_THAT(host.problems[0].message, Contains("the second half is missing"));
    CHECK_THAT(host.problems[1].message, Contains("'halfway'"));
    CHECK_THAT(host.problems[2].message, Contains("'next-abi'") && Contains("ABI 2"));
    CHECK_THAT(host.problems[3].message, Contains("'no-entry'") && Contains("entry point"));

    for (const char* name : {"halfway", "next-abi", "no-entry"}) {
        CHECK(host.service(name) == nullptr);
        CHECK(host.plugin(name)->loaded == 0);
        CHECK_FALSE(std::string_view(host.plugin(name)->reason).empty());
    }
    CHECK(host.greetings() == "sound");
    CHECK(host.service("sound")->name == std::string("sound"));

    host.destroy();
    CHECK(host.trace == "+sound -sound ");
}

TEST_CASE("a plugin that requires a broken one is skipped with it") {
    const Scratch scratch;
    const std::string path =
        write_manifest(scratch, "a", "alpha", R"("requires": ["test.halfway"])");

    Host host({.plugin_paths = {scratch.path(), fixture_path("mixed/halfway")}});

    REQUIRE(host.codes() == "PLG012 PLG004 PLG005");
    CHECK(host.problems[2].origin.file == path);
    CHECK(host.problems[2].origin.line == 5);
    CHECK(host.trace.empty());
}

TEST_CASE("a broken manifest is placed, and the plugin beside it loads") {
    const auto [text, line, column] = GENERATE(table<std::string, uint32_t, uint32_t>({
        {"", 1, 1},
        {"[]", 1, 1},
        {"{\"name\": \"a\"\n \"version\": \"1\"}", 2, 2},
        {R"({"name": "a", "version": "1"})", 1, 1},
        {"{\n\"name\": 3}", 2, 9},
        {"{\n\"name\": \"\"}", 2, 9},
        {"{\"name\": \"a\", \"version\": \"1\",\n\"requires\": \"x\"}", 2, 13},
        {"{\"name\": \"a\", \"version\": \"1\",\n\"requires\": [\"x@one\"]}", 2, 14},
        {"{\"name\": \"a\", \"version\": \"1\",\n\"provides\": [\"x@\"]}", 2, 14},
        {"{\n\"format\": 2}", 2, 11},
    }));
    CAPTURE(text);
    const Scratch scratch;
    const std::string path = scratch.write("a/plugin.json", text);
    write_manifest(scratch, "b", "beta");

    Host host({.plugin_paths = {scratch.path()}});

    REQUIRE(host.codes() == "PLG001");
    CHECK(host.problems[0].origin.file == path);
    CHECK(host.problems[0].origin.line == line);
    CHECK(host.problems[0].origin.column == column);
    CHECK(host.plugin("a")->loaded == 0);
    CHECK(host.greetings() == "beta");
}

TEST_CASE("an unknown field of a manifest is a warning that offers the nearest") {
    const Scratch scratch;
    write_manifest(scratch, "a", "alpha", R"("require": [])");

    Host host({.plugin_paths = {scratch.path()}});

    REQUIRE(host.codes() == "PLG008");
    CHECK(host.problems[0].severity == SCONCE_WARNING);
    CHECK_THAT(host.problems[0].fix, Contains("'requires'"));
    CHECK(host.greetings() == "alpha");
}

TEST_CASE("a library that is missing, garbage or cut short is refused at the line that names it") {
    const std::string whole = contents_of(fixture_path("good/alpha/alpha.so"));
    const Scratch scratch;
    const std::string path = scratch.write(
        "a/plugin.json", "{\"name\": \"alpha\", \"version\": \"1\",\n\"library\": \"alpha\"}");

    SECTION("missing") {}
    SECTION("garbage") {
        scratch.write("a/alpha.so", std::string(5000, 'x'));
    }
    SECTION("cut short") {
        scratch.write("a/alpha.so", whole.substr(0, GENERATE(0, 3, 20, 64, 300, 1000, 4096, 8192)));
    }
    Host host({.plugin_paths = {scratch.path()}});

    REQUIRE(host.codes() == "PLG002");
    CHECK_THAT(host.problems[0].message, Contains("alpha.so"));
    CHECK(host.problems[0].origin.file == path);
    CHECK(host.problems[0].origin.line == 2);
}

TEST_CASE("a library is found with or without its suffix, whatever dots its name has") {
    const auto [written, file] = GENERATE(table<std::string, std::string>(
        {{"alpha.so", "alpha.so"}, {"alpha.so.1", "alpha.so.1"}, {"my.sonar", "my.sonar.so"}}));
    const Scratch scratch;
    scratch.write("a/" + file, contents_of(fixture_path("good/alpha/alpha.so")));
    scratch.write("a/plugin.json", R"({"name": "alpha", "version": "1", "provides": ["test.alpha"],
                                      "library": ")" +
                                       written + "\"}");

    CHECK(Host({.plugin_paths = {scratch.path()}}).greetings() == "alpha");
}

TEST_CASE("a plugin must provide just what its manifest lists") {
    const auto [provides, codes, trace] = GENERATE(table<std::string, std::string, std::string>(
        {{"[]", "PLG007 PLG004", ""},
         {R"(["test.alpha", "test.more"])", "PLG007", "+alpha -alpha "}}));
    const Scratch scratch;
    scratch.write("a/alpha.so", contents_of(fixture_path("good/alpha/alpha.so")));
    scratch.write("a/plugin.json",
                  R"({"name": "a", "version": "1", "library": "alpha", "provides": )" + provides +
                      "}");

    Host host({.plugin_paths = {scratch.path()}});

    CHECK(host.codes() == codes);
    CHECK(host.trace == trace);
    CHECK(host.service("alpha") == nullptr);
    CHECK(host.greetings().empty());
}

TEST_CASE("a second provider of a service is skipped, and the first stays") {
    const Scratch scratch;
    scratch.write(
        "rival/plugin.json",
        R"({"name": "rival", "version": "1", "library": "x", "provides": ["test.alpha"]})");

    Host host({.plugin_paths = {fixture_path("good/alpha"), scratch.path()}});

    REQUIRE(host.codes() == "PLG007");
    CHECK_THAT(host.problems[0].message, Contains("'rival'") && Contains("'alpha'"));
    CHECK(host.service("alpha") != nullptr);
}
