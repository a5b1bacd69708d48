#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

/// Takes files that start with "NOTE". Its artifact is its name and the `.meta` that it was given.
struct NoteImporter {
    static uint32_t accepts(void*, const sconce_source* source) {
        const std::string_view bytes(static_cast<const char*>(source->bytes), source->byte_count);
        return bytes.starts_with("NOTE") ? 1 : 0;
    }

    static sconce_status cook(void* self, const sconce_source* source, sconce_writer out) {
        const auto& importer = *static_cast<NoteImporter*>(self);
        write(out, importer.name + (source->meta != nullptr ? source->meta : ""));
        return importer.status;
    }

    static sconce_status describe(void*, const sconce_source* source, sconce_writer out) {
        write(out, Json::object({{"letters", source->byte_count}}).dump());
        return SCONCE_OK;
    }

    std::string name;
    sconce_status status = SCONCE_OK;
    sconce_importer table{
        .self = this, .kind = "note", .accepts = accepts, .cook = cook, .describe = describe};
};

struct Import {
    Import() { sconce.context().contribute(first.table); }

    /// The artifact of a file that line 3 of a scene in the scratch folder refers to.
    std::string load(const char* reference, const char* kind = "note") {
        const auto& assets = sconce.service<sconce_assets>();
        const sconce_asset_request request{
            .kind = kind, .reference = reference, .origin = {.file = scene.c_str(), .line = 3}};
        sconce_asset asset{};
        status = assets.acquire(assets.self, &request, &asset);
        if (status != SCONCE_OK) {
            return {};
        }

        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        return {static_cast<const char*>(info.bytes), info.byte_count};
    }

    Problem refusal(const char* reference, const char* kind = "note") {
        load(reference, kind);
        REQUIRE(status != SCONCE_OK);
        return sconce.take_one();
    }

    Scratch scratch;
    std::string scene = scratch.path("main.scene");
    NoteImporter first{"first"};
    NoteImporter second{"second"};
    TestContext sconce;
    const sconce_imports& imports = sconce.service<sconce_imports>();
    sconce_status status = SCONCE_OK;
};

TEST_CASE_METHOD(Import, "the last importer that accepts a file cooks it, and nothing is written") {
    sconce.context().contribute(second.table);
    scratch.write("día uno.txt", "NOTE");

    CHECK(load("día uno.txt") == "second");
    CHECK(std::distance(fs::directory_iterator(scratch.path()), {}) == 1);
}

TEST_CASE_METHOD(Import, "a meta file reaches the importer whole, whatever fields it has") {
    const std::string meta = "{\"format\": 1, // mine\r\n \"id\": \"7\", \"later\": [1,],}";
    scratch.write("a.txt", "NOTE");
    scratch.write("a.txt.meta", meta);

    CHECK(load("a.txt") == "first" + meta);
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Import, "an unreadable meta file is a located error, and is left alone") {
    const std::string meta = GENERATE("{\n<<<<<<< HEAD\n}", "{\n\"format\": 2}", "\n[]");
    scratch.write("a.txt", "NOTE");
    const std::string path = scratch.write("a.txt.meta", meta);

    const Problem problem = refusal("a.txt");

    CHECK(problem.code == "AST011");
    CHECK(problem.origin.file == path);
    CHECK(problem.origin.line == 2);
    CHECK(contents_of(path) == meta);
}

TEST_CASE_METHOD(Import, "a file that no importer takes is told for what it is") {
    const auto [bytes, code, words] = GENERATE(table<std::string, std::string, std::string>({
        {"", "AST014", "is empty"},
        {"version https://git-lfs.github.com/spec/v1\n", "AST014", "Git LFS pointer"},
        {"GIF89a", "AST012", "a GIF image, which no loaded plugin reads"},
        {"NOTE", "AST013", "is a note, and a texture is needed"},
    }));
    scratch.write(code == "AST013" ? "a.txt" : "a.png", bytes);

    const Problem problem = refusal(code == "AST013" ? "a.txt" : "a.png", "texture");

    CHECK(problem.code == code);
    CHECK(problem.severity == SCONCE_ERROR);
    CHECK(problem.origin.line == 3);
    CHECK_THAT(problem.message, Contains(words) && Contains(scratch.path("a.")));
}

TEST_CASE_METHOD(Import, "a missing file's fix offers a neighbour that differs by case or a slip") {
    scratch.write("art/Hero.png", "");
    scratch.write("art/Hero.png.meta", "");
    scratch.write("art/sky.png", "");

    const char* reference = GENERATE("art/hero.PNG", "Art/Hero.png", "atr/heor.png", "art/Hero");
    CHECK(refusal(reference).fix == "Did you mean 'art/Hero.png'?");
}

TEST_CASE_METHOD(Import, "the search for neighbours gives up where hundreds of files are missing") {
    constexpr int count = 600;
    for (int number = 0; number < count; ++number) {
        scratch.write("tile_" + std::to_string(number) + ".png", "");
    }

    int offers = 0;
    for (int number = 0; number < count; ++number) {
        const std::string missing = "tyle_" + std::to_string(number) + ".png";
        offers += refusal(missing.c_str()).fix.starts_with("Did you mean") ? 1 : 0;
    }

    CHECK(offers >= 100);
    CHECK(offers < count);
}

TEST_CASE_METHOD(Import, "a neighbour that shares only its extension is not offered") {
    scratch.write("sky.png", "");

    CHECK_THAT(refusal("orb.png").fix, !Contains("sky"));
}

TEST_CASE_METHOD(Import, "a folder, or a file past the limit, is refused") {
    fs::resize_file(scratch.write("folder/huge.txt", "NOTE"), SCONCE_MAX_IMAGE_BYTES + 1);

    CHECK(refusal("folder").code == "AST010");
    CHECK(refusal("folder/huge.txt").code == "AST010");
    CHECK(status == SCONCE_TOO_LARGE);
}

TEST_CASE_METHOD(Import, "what an importer does not find is not blamed on the file's absence") {
    scratch.write("a.txt", "NOTE");
    first.status = SCONCE_NOT_FOUND;

    load("a.txt");

    CHECK(status == SCONCE_INVALID);
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Import, "bytes in memory are cooked without a file") {
    const sconce_source source{.bytes = "NOTE", .byte_count = 4, .meta = "{}"};
    std::string artifact;

    REQUIRE(imports.cook(imports.self, "note", &source, append_to(artifact)) == SCONCE_OK);
    CHECK(artifact == "first{}");
}

TEST_CASE_METHOD(Import, "a description has the file's kind and its importer's facts") {
    const std::string path = scratch.write("a.txt", "NOTE!");
    std::string text;

    REQUIRE(imports.describe(imports.self, path.c_str(), append_to(text)) == SCONCE_OK);
    const Json facts = Json::parse(text, {}, "PLG010");
    CHECK(facts.at("kind").string() == "note");
    CHECK(facts.at("letters").number() == 5);
}

TEST_CASE("an image is named as such where its importer is left out") {
    const Scratch scratch;
    const std::string path = scratch.write("a.png", Picture::filled(1, 1, {}).png());
    TestContext sconce({.without = {"texture-import"}});
    sconce.take();
    const auto& imports = sconce.service<sconce_imports>();
    std::string text;

    CHECK(imports.describe(imports.self, path.c_str(), append_to(text)) == SCONCE_UNSUPPORTED);
    CHECK_THAT(sconce.take_one().message, Contains("a PNG image, which no loaded plugin reads"));
}

} // namespace
} // namespace sconce::test
