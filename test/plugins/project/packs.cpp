// Reading packs, whole and damaged.
#include "exporting.hpp"
#include "support/process.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/pack_format.hpp>

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

using Catch::Contains;

/// Whether the pack mounts and passes its checksums.
bool is_accepted(const TestContext& sconce, const std::string& path) {
    return sconce.context().guard(
               [&] { MountedPack(sconce.context(), path.c_str()).describe(); }) == SCONCE_OK;
}

} // namespace

TEST_CASE("a pack with any byte changed, or cut short anywhere, is an error") {
    const Game game(manifest);
    TestContext sconce;
    game.put("hero.png", Picture::filled(2, 2, red).png());
    game.put("main.scene", scene_of(R"("Sprite": {"texture": "hero.png"})"));
    const std::string path = game.scratch.path("game.pack");
    REQUIRE(export_to(sconce, game.root, path) == SCONCE_OK);
    const std::string whole = contents_of(path);
    REQUIRE(is_accepted(sconce, path));

    Random random(1);
    for (size_t place = 0; place < whole.size(); ++place) {
        std::string changed = whole;
        changed[place] = static_cast<char>(changed[place] ^ (1 + random.below(255)));
        for (const std::string& bytes : {changed, whole.substr(0, place)}) {
            CAPTURE(place, bytes.size());
            fs::remove(path);
            REQUIRE_FALSE(is_accepted(sconce, game.scratch.write("game.pack", bytes)));
            REQUIRE(sconce.take_codes() == "AST007");
        }
    }

    const Outcome outcome = launch({"render", path, "-o", game.scratch.path("out.png")});
    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("AST007: the pack is cut short"));
}

TEST_CASE("an index with a good checksum and any other bytes is refused or is safe to follow") {
    const PackIndex index{.scene = "a",
                          .assets = {{"a", "1", "scene", {{0, "", 0}}, {{"2", "x"}}},
                                     {"b", "3", "shader", {{0, "A", 1}, {any_role, "", 0}}}},
                          .artifacts = {{16}, {32}}};
    const std::string sound = write_pack_head(index) + std::string(48, 'x');
    constexpr size_t header = 48;
    const size_t index_size = static_cast<uint8_t>(sound[24]);

    Random random(2);
    int accepted = 0;
    for (int round = 0; round < 4000; ++round) {
        std::string file = sound;
        for (int changes = 1 + random.below(3); changes > 0; --changes) {
            file[header + random.below(static_cast<int>(index_size))] =
                static_cast<char>(random.below(256));
        }
        const Digest checksum = digest_of(file.substr(header, index_size));
        std::memcpy(&file[32], &checksum, sizeof checksum);
        try {
            const PackIndex read = read_pack_head(file, "test", "AST007");
            for (const PackIndex::Asset& asset : read.assets) {
                for (const PackIndex::Form& form : asset.forms) {
                    const PackIndex::Artifact& artifact = read.artifacts.at(form.artifact);
                    REQUIRE(artifact.offset + artifact.size <= file.size());
                }
            }
            ++accepted;
        } catch (const Error&) {
            continue;
        }
    }
    CHECK(accepted > 100);
    CHECK(accepted < 3900);
}

TEST_CASE("a host reads a pack by path and by id, and the last one mounted wins") {
    const Game game;
    const std::string old_pack = game.scratch.path("old.pack");
    const std::string patch = game.scratch.path("patch.pack");
    for (const auto& [pack, text] : {std::pair(old_pack, "1"), std::pair(patch, "2")}) {
        game.put("a.scene", fmt::format(R"({{"nodes": [], "edition": {}}})", text));
        TestContext maker;
        REQUIRE(export_to(maker, game.root, pack) == SCONCE_OK);
        CHECK(maker.take_codes() == "SCN003");
    }

    TestContext host({.without = {"project", "import"}});
    const auto& assets = host.service<sconce_assets>();
    const auto acquire = [&](const std::string& reference, const char* kind = "scene") {
        const sconce_asset_request request{.kind = kind, .reference = reference.c_str()};
        return own(assets, assets.acquire, assets.release, &request);
    };
    const auto edition = [&](const Owned<sconce_asset>& asset) {
        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        CHECK(reinterpret_cast<uintptr_t>(info.bytes) % 16 == 0);
        return static_cast<const char*>(info.bytes)[info.byte_count - 2];
    };

    const MountedPack base(host.context(), old_pack.c_str(), ".");
    auto over = std::make_unique<MountedPack>(host.context(), patch.c_str(), ".");
    CHECK(edition(acquire("assets\\a.scene")) == '2');
    {
        const auto held = acquire("id:" + game.id("a.scene"));
        over.reset();
        CHECK(edition(held) == '2');
    }
    CHECK(edition(acquire("./assets/a.scene")) == '1');

    CHECK_THROWS_AS(acquire("assets/a.scene", "texture"), Failure);
    CHECK_THROWS_AS(acquire("assets/b.scene"), Failure);
    CHECK(host.take_codes() == "AST008 AST001");
}

} // namespace sconce::test
