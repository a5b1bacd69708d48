#include "support/folders.hpp"
#include "support/process.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;
using Words = std::vector<std::string>;

namespace {

const std::string fixtures = build_path("test/launcher_plugins");

Outcome launch_with_fixture(Words words) {
    words.insert(words.begin(), {"--plugin-path", fixtures});
    return launch(words);
}

/// Runs a line of bash in which "$0" is the launcher, with the fixture on its path.
Outcome in_shell(const std::string& line) {
    return run({"env", "SCONCE_PLUGIN_PATH=" + fixtures, "bash", "-o", "pipefail", "-c", line,
                build_path("bin/sconce")});
}

/// Fails unless standard output is exactly one JSON value.
Json result_of(const Outcome& outcome) {
    return Json::parse(outcome.out, {}, "TST001");
}

} // namespace

TEST_CASE("a schema's properties become typed arguments, with defaults filled in") {
    const auto [words, expected] = GENERATE(table<Words, std::string>({
        {{"a"}, R"({"first": "a", "toneMap": "none"})"},
        {{"a", "b,c", "d"}, R"({"first": "a", "rest": ["b,c", "d"], "toneMap": "none"})"},
        {{"--tone-map=aces", "-n", "9", "7"}, R"({"first": "7", "toneMap": "aces", "count": 9})"},
        {{"--loud", "a", "--gain", "-1.5"},
         R"({"first": "a", "toneMap": "none", "gain": -1.5, "loud": true})"},
        {{"a", "--loud=false"}, R"({"first": "a", "toneMap": "none", "loud": false})"},
        {{"--target", "-1,2,3.5", "a"},
         R"({"first": "a", "toneMap": "none", "target": [-1, 2, 3.5]})"},
        {{"--tag", "[x,y]", "--tag", "z", "a"},
         R"({"first": "a", "toneMap": "none", "tag": ["[x,y]", "z"]})"},
        {{"--", "--json"}, R"({"first": "--json", "toneMap": "none"})"},
        {{"[a]", "plugins"}, R"({"first": "[a]", "rest": ["plugins"], "toneMap": "none"})"},
    }));
    Words line{"say", "again"};
    line.insert(line.end(), words.begin(), words.end());

    const Outcome outcome = launch_with_fixture(line);

    CAPTURE(words, outcome.err);
    CHECK(outcome.exit_code == 0);
    CHECK(outcome.out == expected);
}

TEST_CASE("wrong usage exits with 2, names the mistake, and still prints one object") {
    const auto [words, complaint] = GENERATE(table<Words, std::string>({
        {Words(), "a command is needed"},
        {{"say"}, "again"},
        {{"pluggins"}, "Did you mean 'plugins'?"},
        {{"say", "agin", "--help"}, "Did you mean 'again'?"},
        {{"say", "again"}, "FIRST"},
        {{"say", "again", "--tonemap=aces"}, "Did you mean '--tone-map'?"},
        {{"say", "again", "a", "--tone-map", "filmic"}, "one of none, aces"},
        {{"say", "again", "a", "--count", "10"}, "from 1 to 9"},
        {{"say", "again", "a", "--count", "1.5"}, "a whole number"},
        {{"say", "again", "a", "--gain", "nan"}, "a number"},
        {{"say", "again", "a", "--gain"}, "--gain"},
        {{"say", "again", "a", "--target", "1,2"}, "at least 3"},
        {{"say", "again", "caf\xE9"}, "UTF-8"},
        {{"plugins", "extra"}, "'extra'"},
        {{"plugins", "--without"}, "--without"},
    }));
    Words line{"--json"};
    line.insert(line.end(), words.begin(), words.end());

    const Outcome outcome = launch_with_fixture(line);

    CAPTURE(words);
    CHECK(outcome.exit_code == 2);
    CHECK_THAT(outcome.err, Contains("error PLG020") && Contains(complaint));

    const Json result = result_of(outcome);
    CHECK_FALSE(result.at("ok").boolean());
    REQUIRE(result.at("diagnostics").items().size() == 1);
    const Json& diagnostic = result.at("diagnostics").items().front();
    CHECK(diagnostic.at("severity").string() == "error");
    for (const char* unknown : {"file", "line", "node"}) {
        CHECK(diagnostic.at(unknown).is(Json::Type::null));
    }
}

TEST_CASE("the global options work before, among and after a command's words") {
    const Words words = GENERATE(Words{"--json", "--plugin-path", fixtures, "say", "again", "a"},
                                 Words{"say", "--plugin-path=" + fixtures, "again", "--json", "a"},
                                 Words{"say", "again", "a", "--plugin-path", fixtures, "--json"});

    const Outcome outcome = launch(words);

    CHECK(outcome.exit_code == 0);
    CHECK(outcome.out ==
          R"({"ok": true, "diagnostics": [], "given": {"first": "a", "toneMap": "none"}})"
          "\n");
}

TEST_CASE("a command's help comes from its schema") {
    const Outcome outcome = launch_with_fixture({"say", "again", "--help"});

    CHECK(outcome.exit_code == 0);
    CHECK_THAT(outcome.out, Contains("sconce say again") && Contains("Gives its arguments back") &&
                                Contains("The first word") && Contains("-n,--count") &&
                                Contains("one of none, aces; default none"));
}

TEST_CASE("a command with a faulty name or schema is reported and skipped") {
    const auto [name, schema] = GENERATE(table<std::string, std::string>({
        {"extra", "{"},
        {"extra", R"({"type": "array"})"},
        {"extra", R"({"type": "object", "required": ["a"]})"},
        {"extra", R"({"type": "object", "properties": {"a": {"type": "text"}}})"},
        {"extra", R"({"type": "object", "properties": {"json": {"type": "boolean"}}})"},
        {"extra", R"({"type": "object", "properties": {"a b": {"type": "string"}}})"},
        {"", R"({"type": "object"})"},
        {"--extra", R"({"type": "object"})"},
        {"plugins", R"({"type": "object"})"},
    }));

    const Outcome outcome = run({"env", "EXTRA_NAME=" + name, "EXTRA_SCHEMA=" + schema,
                                 build_path("bin/sconce"), "--plugin-path", fixtures, "--help"});

    CAPTURE(name, schema);
    CHECK(outcome.exit_code == 0);
    CHECK_THAT(outcome.err, Contains("warning PLG021: the command '" + name + "' is skipped"));
    CHECK_THAT(outcome.out, Contains("flood") && !Contains("extra"));
}

TEST_CASE("a command that fails in silence, or garbles its result, is an error") {
    const Outcome outcome = launch_with_fixture({GENERATE("fail", "garble"), "--json"});

    CHECK(outcome.exit_code == 1);
    CHECK(result_of(outcome).at("diagnostics").items().at(0).at("code").string() == "PLG023");
}

TEST_CASE("Ctrl-C asks the command to stop, and does not end the process") {
    CHECK(launch_with_fixture({"interrupt"}).out == "running, stopped");
}

TEST_CASE("progress shows on a terminal, and nowhere else") {
    CHECK_THAT(in_shell(R"(script -qec "'$0' dawdle" /dev/null)").out, Contains("1 of 4 (25%)"));
    CHECK(launch_with_fixture({"dawdle"}).err.empty());
}

TEST_CASE("a closed pipe is no failure, and a full disk is") {
    const Outcome piped = in_shell(R"("$0" flood | head -c 1)");
    CHECK(piped.exit_code == 0);
    CHECK(piped.err.empty());

    const Outcome full = in_shell(R"("$0" flood > /dev/full)");
    CHECK(full.exit_code == 1);
    CHECK_THAT(full.err, Contains("PLG024"));
}
