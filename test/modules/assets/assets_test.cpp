#include "support/folders.hpp"
#include "support/test_context.hpp"

#include <sconce/assets.h>
#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/writer.hpp>

#include <catch2/catch.hpp>

#include <map>

namespace sconce::test {
namespace {

using Catch::Contains;

/// Files in memory, which counts how often it is asked.
struct Archive {
    static sconce_status read(void* self, const sconce_asset_request* request, sconce_writer out) {
        auto& archive = *static_cast<Archive*>(self);
        ++archive.reads;
        const auto file = archive.files.find(request->reference);
        if (file == archive.files.end()) {
            return SCONCE_NOT_FOUND;
        }
        write(out, file->second);
        return archive.status;
    }

    std::map<std::string, std::string> files;
    sconce_status status = SCONCE_OK;
    int reads = 0;
    sconce_asset_source table{.self = this, .read = read};
};

alignas(8) constexpr char first_bytes[] = "first";
alignas(8) constexpr char second_bytes[] = "second";
constexpr sconce_builtin first_list[] = {{"note", "Plain", first_bytes, 5},
                                         {"note", "Shared", first_bytes, 5},
                                         {"note", "Askew", first_bytes + 1, 4},
                                         {"tune", "Anthem", first_bytes, 5}};
constexpr sconce_builtin second_list[] = {{"note", "Shared", second_bytes, 6}};
constexpr sconce_builtins first_builtins{.count = 4, .builtins = first_list};
constexpr sconce_builtins second_builtins{.count = 1, .builtins = second_list};

struct Assets {
    explicit Assets(const ContextSetup& setup = {}) : sconce(setup) {
        sconce.context().contribute(archive.table);
        sconce.context().contribute(first_builtins);
        sconce.context().contribute(second_builtins);
        sconce.take();
    }

    sconce_asset acquire(const std::string& reference, sconce_asset_request request = {}) {
        request.reference = reference.c_str();
        request.kind = request.kind != nullptr ? request.kind : "note";
        sconce_asset asset{};
        status = assets.acquire(assets.self, &request, &asset);
        return asset;
    }

    [[nodiscard]] sconce_asset_info describe(sconce_asset asset) const {
        sconce_asset_info info;
        REQUIRE(assets.describe(assets.self, asset, &info) == SCONCE_OK);
        return info;
    }

    [[nodiscard]] std::string text(sconce_asset asset) const {
        const sconce_asset_info info = describe(asset);
        return {static_cast<const char*>(info.bytes), info.byte_count};
    }

    Archive archive{{{"art/a.txt", "alpha"}}};
    Archive later;
    TestContext sconce;
    const sconce_assets& assets = sconce.service<sconce_assets>();
    sconce_status status = SCONCE_OK;
};

TEST_CASE_METHOD(Assets, "every spelling of a path is one asset, read once") {
    const sconce_asset asset = acquire("./sub/../a.txt", {.origin = {.file = "art/main.scene"}});
    REQUIRE(status == SCONCE_OK);

    CHECK(acquire("art/a.txt").id == asset.id);
    CHECK(acquire("./art//a.txt").id == asset.id);
    CHECK(acquire("art\\sub\\..\\a.txt").id == asset.id);
    CHECK(acquire(std::filesystem::absolute("art/a.txt"), {.origin = {.file = "x/y"}}).id ==
          asset.id);
    CHECK(archive.reads == 1);
    CHECK(describe(asset).name == std::string("art/a.txt"));
    CHECK(text(asset) == "alpha");
}

TEST_CASE_METHOD(Assets, "another kind or role is another asset") {
    const sconce_asset asset = acquire("art/a.txt");
    const sconce_asset other_kind = acquire("art/a.txt", {.kind = "tune"});
    const sconce_asset other_role = acquire("art/a.txt", {.role = SCONCE_ROLE_NORMAL});

    CHECK(other_kind.id != asset.id);
    CHECK(other_role.id != asset.id);
    CHECK(archive.reads == 3);
}

TEST_CASE_METHOD(Assets, "a path that climbs out of a linked folder goes where the system goes") {
    const Scratch scratch;
    scratch.write("real/scenes/main.scene", "");
    std::filesystem::create_directory_symlink(scratch.path("real/scenes"), scratch.path("link"));
    archive.files[scratch.path("real/a.txt")] = "real";
    const std::string scene = scratch.path("link/main.scene");

    CHECK(text(acquire("../a.txt", {.origin = {.file = scene.c_str()}})) == "real");
}

TEST_CASE_METHOD(Assets, "an asset lasts until its last release, and is then read afresh") {
    const sconce_asset asset = acquire("art/a.txt");
    acquire("art/a.txt");
    archive.files["art/a.txt"] = "changed";

    REQUIRE(assets.release(assets.self, asset) == SCONCE_OK);
    CHECK(text(asset) == "alpha");
    REQUIRE(assets.release(assets.self, asset) == SCONCE_OK);

    CHECK(text(acquire("art/a.txt")) == "changed");
    CHECK(assets.release(assets.self, asset) == SCONCE_STALE);
    CHECK(sconce.take_codes() == "PLG011");
}

TEST_CASE_METHOD(Assets, "of many models, each is read once while a part of it is held") {
    std::string bundle;
    BundleWriter writer(append_to(bundle));
    write(writer.add("mesh", "mesh/A"), "first");
    write(writer.add("mesh", "mesh/B"), "second");
    writer.finish();
    const auto name_of = [](int number) { return std::to_string(number) + ".glb"; };

    for (int number = 0; number < 100; ++number) {
        archive.files[name_of(number)] = bundle;
        const sconce_asset part = acquire(name_of(number) + "#mesh/A", {.kind = "mesh"});
        if (number % 2 != 0) {
            REQUIRE(assets.release(assets.self, part) == SCONCE_OK);
        }
    }
    for (int number = 0; number < 100; ++number) {
        REQUIRE(text(acquire(name_of(number) + "#mesh/B", {.kind = "mesh"})) == "second");
    }

    CHECK(archive.reads == 100 + 50);
}

TEST_CASE_METHOD(Assets, "the last source is asked first, and only absence passes to the next") {
    sconce.context().contribute(later.table);
    CHECK(text(acquire("art/a.txt")) == "alpha");

    later.files["art/a.txt"] = "later";
    CHECK(text(acquire("art/a.txt", {.kind = "tune"})) == "later");

    later.status = SCONCE_FAILED;
    CHECK(acquire("art/a.txt", {.kind = "poem"}).id == 0);
    CHECK(status == SCONCE_FAILED);
}

TEST_CASE_METHOD(Assets, "a missing file is a warning where a file refers to it, else an error") {
    acquire("../gone.txt", {.origin = {.file = "art/levels/main.scene", .line = 7}});
    CHECK(status == SCONCE_NOT_FOUND);
    const Problem problem = sconce.take_one();
    CHECK(problem.code == "AST001");
    CHECK(problem.severity == SCONCE_WARNING);
    CHECK(problem.origin.line == 7);
    CHECK_THAT(problem.message, Contains("'../gone.txt'") && Contains("'art/gone.txt'"));

    acquire("gone.txt");
    CHECK(sconce.take_one().severity == SCONCE_ERROR);
}

TEST_CASE_METHOD(Assets, "a built-in is not copied, and a later one wins") {
    CHECK(describe(acquire("builtin:Plain")).bytes == first_bytes);
    CHECK(describe(acquire("builtin:Shared")).bytes == second_bytes);
    CHECK(describe(acquire("builtin:Plain")).name == std::string("builtin:Plain"));
}

TEST_CASE_METHOD(Assets, "a built-in is aligned even where its plugin's bytes are not") {
    const sconce_asset asset = acquire("builtin:Askew");

    CHECK(reinterpret_cast<uintptr_t>(describe(asset).bytes) % 8 == 0);
    CHECK(text(asset) == "irst");
}

TEST_CASE_METHOD(Assets, "an unknown built-in is an error that lists those of its kind") {
    acquire("builtin:Plane", {.origin = {.file = "main.scene"}});

    CHECK(status == SCONCE_NOT_FOUND);
    const Problem problem = sconce.take_one();
    CHECK(problem.code == "AST002");
    CHECK(problem.severity == SCONCE_ERROR);
    CHECK_THAT(problem.message, Contains("Askew, Plain, Shared") && !Contains("Anthem"));
    CHECK_THAT(problem.fix, Contains("'Plain'"));
}

TEST_CASE("an unknown built-in is a warning that names the plugins left out") {
    Assets fixture({.without = {"texture-import"}});
    fixture.acquire("builtin:Gone");

    const Problem problem = fixture.sconce.take_one();
    CHECK(problem.severity == SCONCE_WARNING);
    CHECK_THAT(problem.message, Contains("texture-import"));
}

TEST_CASE_METHOD(Assets, "an id is offered to the sources as written, and else is explained") {
    archive.files["id:1234"] = "by id";
    CHECK(text(acquire("id:1234", {.origin = {.file = "art/main.scene"}})) == "by id");

    acquire("id:5678");
    CHECK(status == SCONCE_NOT_FOUND);
    CHECK_THAT(sconce.take_one().message, Contains("no open project"));
}

TEST_CASE_METHOD(Assets, "an empty or null reference is refused") {
    acquire("");
    const sconce_asset_request request{.kind = "note"};
    sconce_asset asset{};

    CHECK(assets.acquire(assets.self, &request, &asset) == SCONCE_INVALID);
    CHECK(sconce.take_codes() == "AST004 PLG010");
}

} // namespace
} // namespace sconce::test
