/// A short run of each fuzzer, with the same inputs every time.
#include "target.hpp"

#include <catch2/catch.hpp>

#include <cstdlib>

namespace sconce::fuzz {
namespace {

void replay(std::string_view name, int rounds) {
#ifndef LEAKS_ARE_CHECKED
    // Mesa then shades nothing, which takes a fifth of the time. That driver leaks its shaders.
    setenv("GALLIUM_NOOP", "1", 0);
#endif

    const std::vector<TargetType> types = all_targets();
    const auto type = std::find_if(types.begin(), types.end(),
                                   [&](const TargetType& each) { return each.name == name; });
    REQUIRE(type != types.end());
    const std::unique_ptr<Target> target = type->make();
    for (const std::string& seed : target->seeds) {
        INFO(name << ", seed " << &seed - target->seeds.data());
        REQUIRE(target->run(seed));
    }

    Mutator mutator = target->mutator(1);
    int loaded = 0;
    for (int round = 0; round < rounds; ++round) {
        std::string input = mutator.pick(target->seeds);
        for (size_t changes = 1 + mutator.below(3); changes > 0; --changes) {
            input = target->mutate(input, mutator);
        }
        INFO(name << ", round " << round);
        REQUIRE_NOTHROW(loaded += target->run(input) ? 1 : 0);
    }

    // Changes that all fail at the first check, or that never matter, would find nothing.
    INFO(name);
    CHECK(loaded > rounds / 20);
    CHECK(loaded < rounds);
}

TEST_CASE("a changed scene or material is drawn, or refused with a diagnostic") {
    replay("scene", 200);
    replay("material", 200);
}

TEST_CASE("a changed shader or graph compiles, or is refused with a diagnostic") {
    replay("shader", 200);
    replay("graph", 300);
}

TEST_CASE("a changed manifest or .meta is read, or refused with a diagnostic") {
    replay("manifest", 300);
    replay("project", 50);
    replay("meta", 30);
}

TEST_CASE("a changed pack with sound checksums is drawn, or refused with a diagnostic") {
    replay("pack", 300);
}

TEST_CASE("a changed image or sheet is cooked, or refused with a diagnostic") {
    for (const char* name : {"dds", "ktx2", "basis", "image"}) {
        replay(name, 500);
    }
    replay("sheet", 200);
}

TEST_CASE("a changed model is drawn, or refused with a diagnostic") {
    replay("gltf", 200);
    replay("obj", 200);
}

} // namespace
} // namespace sconce::fuzz
