// `plugin new` and `plugin validate`. test/install builds what the first one writes.
#include "mcp_client.hpp"
#include "support/process.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

namespace fs = std::filesystem;

const std::string faulty = build_path("test/faulty_plugins/faulty");

Outcome validate(const std::string& fault, const char* timeout = "600") {
    return run({"env", "FAULT=" + fault, build_path("bin/sconce"), "plugin", "validate", faulty,
                "--json", "--timeout", timeout});
}

} // namespace

TEST_CASE("a sound plugin is valid, whatever it prints") {
    const Outcome outcome = validate("none");

    CHECK(outcome.exit_code == 0);
    CHECK(outcome.out == R"({"ok": true, "diagnostics": [], "name": "faulty", "version": "2.0"})"
                         "\n");
}

TEST_CASE("validate names each fault, and outlives it") {
    const auto [fault, expected] = GENERATE(table<std::string, std::string>({
        {"abi", "plugin.json:1:49: error PLG003"},
        {"crash", "PLG031: the plugin crashed (Segmentation fault) while it was loading"},
        {"exit", "PLG031: the plugin ended the process with the status 0 while it was loading"},
        {"stop", "PLG031: the plugin crashed (Segmentation fault) while it was stopping"},
        {"hang", "PLG031: the plugin hung for 0.2 s"},
        {"global", "PLG033: it does not start in a second context"},
        {"undeclared", "PLG033: it does not start with only the plugins that it requires"},
        {"importer", "PLG032: a sconce_importer has a null 'cook'"},
        {"command", "error PLG021: the command 'bare' is skipped"},
        {"component", "error SCN011: the component 'A.B'"},
    }));

    const Outcome outcome = validate(fault, fault == "hang" ? "0.2" : "600");

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains(expected));
    CHECK_FALSE(Json::parse(outcome.out, {}, "TST001").at("ok").boolean());
}

TEST_CASE("a system for a component that another plugin may bring is only a warning") {
    const Outcome outcome = validate("system");

    CHECK(outcome.exit_code == 0);
    CHECK_THAT(outcome.err, Contains("warning PLG032") && Contains("'Absent'"));
}

TEST_CASE("commands pass over the null fields of a plugin's built-ins and codes") {
    const Scratch folder;
    const auto beside_nulls = [](std::vector<std::string> words, int exit_code = 0) {
        words.insert(words.begin(), {"env", "FAULT=nulls", build_path("bin/sconce")});
        words.insert(words.end(), {"--plugin-path", build_path("test/faulty_plugins")});
        const Outcome outcome = run(words);
        CHECK(outcome.exit_code == exit_code);
        return outcome.out + outcome.err;
    };

    CHECK_THAT(beside_nulls({"explain"}), Contains("| AST001 |") && !Contains("BAD001"));
    CHECK_THAT(beside_nulls({"explain", "BAD001"}, 1), Contains("error PLG022"));
    beside_nulls({"plugin", "new", "mine", folder.path("mine")});
    beside_nulls({"material", "new", "Metal", "-o", folder.path("a.material")});
    CHECK_THAT(contents_of(folder.path("a.material")), Contains("Metallic"));
}

TEST_CASE("validate refuses a folder that holds no built plugin") {
    const auto [manifest, expected] = GENERATE(table<std::string, std::string>({
        {"", "error PLG001: the folder has no plugin.json"},
        {"{\n  \"name\" 1}", "plugin.json:2:10: error PLG001"},
        {R"({"name": "a", "version": "1", "library": "a"})", "error PLG002"},
        {R"({"name": "a", "version": "1", "library": "a", "requires": ["b"]})", "error PLG005"},
    }));
    const Scratch folder;
    if (!manifest.empty()) {
        folder.write("plugin.json", manifest);
    }

    const Outcome outcome = launch({"plugin", "validate", folder.path()});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains(expected));
}

TEST_CASE("a plugin that is left out is not called valid") {
    const Outcome outcome = launch({"plugin", "validate", faulty, "--without", "faulty"});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("PLG033: it is not loaded"));
}

TEST_CASE_METHOD(McpClient, "over MCP a plugin is written in the project, and is not run") {
    CHECK(codes("plugin_new", R"({"name": "mine", "dir": "../mine"})") == "PLG025");
    CHECK(codes("plugin_new", R"({"name": "mine", "dir": "mine"})").empty());
    CHECK(codes("plugin_validate", R"({"dir": "mine"})") == "PLG034");
}

TEST_CASE("plugin new refuses a name that is unsafe or taken") {
    const std::string name = GENERATE("", "Fog", "9lives", "a b", "a--b", "a-", "../a", "a\")",
                                      "bloom", "flash", "render", "explain");
    const Scratch folder;

    const Outcome outcome = launch({"plugin", "new", name, folder.path("new")});

    CAPTURE(name);
    CHECK(outcome.exit_code == 2);
    CHECK_FALSE(fs::exists(folder.path("new")));
}

TEST_CASE("plugin new writes over nothing") {
    const Scratch folder;
    const std::string own = folder.write("test.cpp", "mine");

    const Outcome outcome = launch({"plugin", "new", "mine", folder.path()});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("test.cpp: error PLG030"));
    CHECK(contents_of(own) == "mine");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}
