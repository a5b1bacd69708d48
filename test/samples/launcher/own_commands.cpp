#include "support/folders.hpp"
#include "support/process.hpp"

#include <sconce/cpp/json.hpp>

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;
using Catch::StartsWith;

namespace {

Json result_of(const Outcome& outcome) {
    return Json::parse(outcome.out, {}, "TST001");
}

Json plugin_named(const Outcome& outcome, std::string_view name) {
    const Json result = result_of(outcome);
    for (const Json& plugin : result.at("plugins").items()) {
        if (plugin.at("name").string() == name) {
            return plugin;
        }
    }
    return {};
}

} // namespace

TEST_CASE("plugins says what is loaded, and why the rest is not") {
    const Outcome outcome = launch({"plugins", "--without", "gpu", "--json"});

    CHECK(outcome.exit_code == 0);
    CHECK(plugin_named(outcome, "assets").dump() ==
          R"({"name": "assets", "version": "0.1.0", "loaded": true, )"
          R"("provides": ["sconce.assets@1", "sconce.packs@1"], "requires": [], "reason": null})");
    CHECK_FALSE(plugin_named(outcome, "gpu").at("loaded").boolean());
    CHECK_THAT(plugin_named(outcome, "scene").at("reason").string(), Contains("left out"));
}

TEST_CASE("a broken manifest is a located error, and the other plugins are still listed") {
    const Scratch folder;
    const std::string manifest = folder.write("broken/plugin.json", "{\n  nonsense");

    const Outcome outcome = launch({"plugins", "--plugin-path", folder.path(), "--json"});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, StartsWith(manifest + ":2:3: error PLG001"));
    const Json diagnostic = result_of(outcome).at("diagnostics").items().at(0);
    CHECK(diagnostic.at("file").string() == manifest);
    CHECK(diagnostic.at("line").number() == 2);
    CHECK(plugin_named(outcome, "tools").at("loaded").boolean());
}

TEST_CASE("plugins and explain work with no plugin loaded") {
    std::vector<std::string> words = GENERATE(std::vector<std::string>{"plugins"},
                                              std::vector<std::string>{"explain", "PLG020"});
    const Json listing = result_of(launch({"plugins", "--json"}));
    for (const Json& plugin : listing.at("plugins").items()) {
        words.push_back("--without=" + plugin.at("name").string());
    }

    const Outcome outcome = launch(words);

    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty());
    CHECK_THAT(outcome.out, Contains("left out on request") || StartsWith("PLG020: "));
}

TEST_CASE("explain takes any letter case, and offers the nearest code") {
    const Outcome known = launch({"explain", "scn002"});
    CHECK(known.exit_code == 0);
    CHECK_THAT(known.out, StartsWith("SCN002: ") && Contains("fix: "));

    const Outcome unknown = launch({"explain", "SNC011"});
    CHECK(unknown.exit_code == 1);
    CHECK_THAT(unknown.err, Contains("PLG022") && Contains("Did you mean 'SCN011'?"));
}

TEST_CASE("explain alone lists every code in order, as a Markdown table") {
    const std::string table = launch({"explain"}).out;
    const Json codes = result_of(launch({"explain", "--json"})).at("codes");

    CHECK_THAT(table, StartsWith("| Code | Cause | Fix |\n|---|---|---|\n"));
    CHECK(std::count(table.begin(), table.end(), '\n') == std::ssize(codes.items()) + 2);
    CHECK(table.find("| AST001 |") < table.find("| PLG001 |"));
    CHECK(table.find("| PLG020 |") < table.find("| SCN001 |"));
}

TEST_CASE("the help describes a group by its commands") {
    CHECK_THAT(launch({"--help"}).out, Catch::Contains("from-model, from-textures, job, new"));
}

TEST_CASE("the version and the help come as text or as one object") {
    CHECK_THAT(launch({"--version"}).out, Catch::Matches(R"(sconce \d+\.\d+\.\d+\n)"));
    CHECK(launch({"render", "--version"}).out == launch({"--version"}).out);
    CHECK(result_of(launch({"--help", "--json"})).at("help").string() == launch({"--help"}).out);
}
