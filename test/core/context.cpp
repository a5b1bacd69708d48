// The registry and the diagnostics of a running context.
#include "host.hpp"

#include <catch2/catch.hpp>

using namespace sconce;
using namespace sconce::test;

TEST_CASE("a lasting state is raised once, cleared once, and may then return") {
    Host host;
    const Context context = host.context();
    const Problem problem{.code = "TST001", .message = "still wrong"};

    context.report(problem, "key");
    context.report(problem, "key");
    context.report({.code = "TST002"}, "other key");
    context.clear("key");
    context.clear("key");
    context.clear("never raised");
    context.report(problem, "key");

    CHECK(host.codes() == "TST001 TST002 -TST001 TST001");
}

TEST_CASE("a problem judged every frame is heard once for each of its owners") {
    Host host;
    LastingProblem first;
    LastingProblem second;

    for (int frame = 0; frame < 3; ++frame) {
        first.raise(host.context(), {.code = "TST001"});
        second.raise(host.context(), {.code = "TST001"});
    }
    first.clear(host.context());
    first.clear(host.context());

    CHECK(host.codes() == "TST001 TST001 -TST001");
}

TEST_CASE("reports from other threads wait, and arrive on the context's thread") {
    Host host;
    const auto report_many = [&] {
        for (int count = 0; count < 100; ++count) {
            host.context().report({.code = "TST001"});
        }
        sconce_deliver(host.context().get());
    };

    std::thread first(report_many);
    std::thread second(report_many);
    first.join();
    second.join();
    CHECK(host.problems.empty());

    SECTION("when it delivers") {
        sconce_deliver(host.context().get());
    }
    SECTION("when it is destroyed") {
        host.destroy();
    }
    CHECK(host.threads == std::vector(200, std::this_thread::get_id()));
}

TEST_CASE("a diagnostic with no fix takes the one in its code's table") {
    static constexpr sconce_code code{"TST001", "A cause.", "The usual fix."};
    static constexpr sconce_codes codes{.count = 1, .codes = &code};
    Host host;
    host.context().contribute(codes);

    host.context().report({.code = "TST001"});
    host.context().report({.code = "TST001", .fix = "A closer fix."});

    REQUIRE(host.problems.size() == 2);
    CHECK(host.problems[0].fix == "The usual fix.");
    CHECK(host.problems[1].fix == "A closer fix.");
    CHECK(sconce_explain(host.context().get(), "TST001") == &code);
    CHECK(sconce_explain(host.context().get(), "TST002") == nullptr);
}

TEST_CASE("a service is hidden from a caller that knows a longer table or another major") {
    Host host({.plugin_paths = {fixture_path("good/alpha")}});
    sconce_context* context = host.context().get();

    CHECK(sconce_find(context, {"test.alpha", 1, 8}) != nullptr);
    CHECK(sconce_find(context, {"test.alpha", 1, sizeof(test_greeting) + 8}) == nullptr);
    CHECK(sconce_find(context, {"test.alpha", 2, 8}) == nullptr);
    CHECK(host.problems.empty());
}

TEST_CASE("a host may contribute but not provide, and a table must give its size") {
    static constexpr test_greeting greeting{sizeof(test_greeting), 0, "host"};
    static constexpr test_greeting unsized{};
    Host host({.plugin_paths = {fixture_path("good/alpha")}});
    sconce_context* context = host.context().get();

    CHECK(sconce_contribute(context, test_greeting_interface(), &greeting) == SCONCE_OK);
    CHECK(sconce_provide(context, test_greeting_interface(), &greeting) == SCONCE_INVALID);
    CHECK(sconce_contribute(context, test_greeting_interface(), &unsized) == SCONCE_INVALID);
    CHECK(sconce_contribute(context, test_greeting_interface(), nullptr) == SCONCE_INVALID);

    CHECK(host.codes() == "PLG010 PLG010 PLG010");
    CHECK(host.greetings() == "alpha host");
}

TEST_CASE("a null context, and options that were never initialised, are harmless") {
    const sconce_options unsized{.size = 0};

    CHECK(sconce_create(&unsized) == nullptr);
    CHECK(sconce_find(nullptr, test_greeting_interface()) == nullptr);
    CHECK(sconce_plugin_at(nullptr, 0) == nullptr);
    CHECK(sconce_explain(nullptr, "PLG001") == nullptr);
    sconce_destroy(nullptr);
}

TEST_CASE("two contexts share no plugin state and no diagnostics") {
    Host first({.plugin_paths = {fixture_path("good")}});
    Host second({.plugin_paths = {fixture_path("good")}, .without = {"beta"}});
    CHECK(first.service("alpha") != second.service("alpha"));

    first.context().report({.code = "TST001"}, "key");
    second.context().report({.code = "TST002"}, "key");
    first.context().clear("key");
    first.destroy();

    CHECK(first.codes() == "TST001 -TST001");
    CHECK(second.codes() == "TST002");
    CHECK(second.trace == "+alpha +gamma ");
    CHECK(second.greetings() == "alpha gamma");
}
