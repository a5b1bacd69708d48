// The ids in `.meta` files, through edits, moves and copies.
#include "notes.hpp"

#include <sconce/cpp/stamps.hpp>

#include <catch2/catch.hpp>

namespace sconce::test {
namespace {

using namespace std::chrono_literals;

const std::string some_id = "0a1b2c3d-0000-4000-8000-123456789abc";

} // namespace

TEST_CASE("each source gets a UUID once, and an unchanged .meta is not touched") {
    Notes game;
    game.put("a.note", "a");
    game.put("deep/b.NOTE", "b");
    game.put("read me.txt", "no importer takes this");
    game.put(".hidden/c.note", "c");
    game.put("a.note~", "a backup");

    CHECK(game.import() == "2 imported, 0 cached, 0 failed");
    CHECK_THAT(
        game.id("a.note"),
        Catch::Matches("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}"));
    CHECK(game.id("a.note") != game.id("deep/b.NOTE"));
    CHECK(files_in(game.path("")).size() == 7);

    const FileStamp before = stamp_of(game.path("a.note.meta"));
    CHECK(game.import() == "0 imported, 2 cached, 0 failed");
    CHECK(game.import({.flags = SCONCE_IMPORT_FULL}) == "2 imported, 0 cached, 0 failed");
    game.put("a.note", "edited");
    game.drop_cache();
    CHECK(game.import() == "2 imported, 0 cached, 0 failed");
    CHECK(stamp_of(game.path("a.note.meta")) == before);
    CHECK(game.sconce.take_codes().empty());
}

TEST_CASE("a .meta written by hand gets an id and keeps all that it has") {
    Notes game;
    game.put("a.note", "a");
    game.put("a.note.meta",
             "\xEF\xBB\xBF{\"settings\": {\"size\": 3,},\r\n \"setings\": 1} // Mine");
    game.put("b.note", "b");
    const std::string own = R"({"id": "0A1B2C3D-0000-4000-8000-123456789ABC"} // Mine)";
    game.put("b.note.meta", own);

    CHECK(game.import() == "2 imported, 0 cached, 0 failed");

    CHECK(game.sconce.take_one().fix == "Did you mean 'settings'?");
    CHECK(game.meta("a.note").at("settings").dump() == R"({"size": 3})");
    CHECK(game.meta("a.note").at("setings").number() == 1);
    CHECK(game.path_of(game.id("a.note")) == game.path("a.note"));
    CHECK(contents_of(game.path("b.note.meta")) == own);
    CHECK(game.read("id:" + some_id) == "b");
}

TEST_CASE("a .meta that cannot be read is reported and left alone, and fails alone") {
    const std::string broken = GENERATE(as<std::string>(), "<<<<<<< HEAD\n{\"id\": 1}\n=======\n",
                                        "", "[]", R"({"format": 2})", R"({"id": "hero"})",
                                        R"({"settings": 3})", R"({"subAssets": [{"name": "0"}]})");
    Notes game;
    game.put("a.note", "a");
    game.put("b.note", "b");
    game.put("a.note.meta", broken);

    CHECK(game.import() == "1 imported, 0 cached, 1 failed");

    const Problem problem = game.sconce.take_one();
    CHECK(problem.code == "AST011");
    CHECK(problem.origin.file == game.path("a.note.meta"));
    CHECK(contents_of(game.path("a.note.meta")) == broken);
}

TEST_CASE("an id follows its file, whatever path is written beside it") {
    Notes game;
    game.put("a.note", "first");
    game.import();
    const std::string id = game.id("a.note");

    game.move("a.note", "far/b.note");
    game.put("a.note", "another");
    if (GENERATE(false, true)) {
        game.drop_cache();
        game.import();
    }

    CHECK(game.read(fmt::format("id:{}|{}", id, game.path("a.note"))) == "first");
    CHECK(game.acquire("id:" + id).get().id != 0);
    const auto by_path = game.acquire(game.path("far/b.note"));
    CHECK(game.acquire("id:" + id).get().id == by_path.get().id);
    CHECK(game.id("a.note") != id);
}

TEST_CASE("a missing id never comes to mean another file") {
    Notes game;
    game.put("a.note", "first");
    game.import();
    const std::string reference = fmt::format("id:{}|{}", game.id("a.note"), game.path("a.note"));

    SECTION("with no project open, the .meta beside the path decides") {
        check(game.projects.close(game.projects.self));
        CHECK(game.read(reference) == "first");
    }
    SECTION("in a project") {}
    fs::remove(game.path("a.note.meta"));

    CHECK_THROWS_AS(game.read(reference), Failure);
    CHECK(game.sconce.take_codes() == "AST003");
}

TEST_CASE("when a file is copied with its .meta, the original keeps its ids") {
    Notes game;
    game.put("m.note", "part x@1");
    game.put("m.note.meta", R"({"settings": {"size": 3}})");
    game.import();
    const std::string meta = contents_of(game.path("m.note.meta"));

    // Files that are made within one tick of the file system's clock are of one age.
    std::this_thread::sleep_for(15ms);
    std::string original = "m.note";
    const std::string copy = GENERATE("a.note", "z.note");
    game.copy(original, copy);
    SECTION("with the cache") {}
    SECTION("with no cache") {
        game.drop_cache();
    }
    SECTION("where a copy takes its place") {
        game.move(original, "n.note");
        game.copy(original = "n.note", "m.note");
    }
    game.import();

    CHECK(contents_of(game.path(original + ".meta")) == meta);
    CHECK(game.path_of(game.id(original)) == game.path(original));
    CHECK(game.id(copy) != game.id(original));
    CHECK(game.part_ids(copy).at("x") != game.part_ids(original).at("x"));
    CHECK(game.meta(copy).at("settings").dump() == R"({"size": 3})");
    CHECK(game.sconce.take_codes().empty());
}

TEST_CASE("a copy does not take the id of an original that is in conflict") {
    Notes game;
    game.put("m.note", "m");
    game.import();
    const std::string id = game.id("m.note");
    game.copy("m.note", "a.note");
    game.put("m.note.meta", "<<<<<<<");

    CHECK(game.import() == "1 imported, 0 cached, 1 failed");

    CHECK(game.id("a.note") != id);
    CHECK(game.sconce.take_codes() == "AST011");
}

TEST_CASE("a sub-asset keeps its id when it is renamed, reordered, or gone for a while") {
    Notes game;
    game.put("a.note", "part idle@0 part run@1 part jump@2");
    game.import();
    const auto before = game.part_ids("a.note");

    game.put("a.note", "part run@0 part idle@1 part leap@2");
    game.drop_cache();
    game.import();
    CHECK(game.part_ids("a.note").at("idle") == before.at("idle"));
    CHECK(game.part_ids("a.note").at("run") == before.at("run"));
    CHECK(game.path_of(before.at("jump")) == game.path("a.note#leap"));

    game.put("a.note", "part run@0");
    game.import();
    game.put("a.note", "part run@0 part swim@1");
    game.import();
    CHECK(game.part_ids("a.note").at("swim") != before.at("idle"));

    game.put("a.note", "part idle@7");
    game.import();
    std::string whole;
    std::string part;
    check(game.assets.split(game.assets.self, ("id:" + before.at("idle")).c_str(), nullptr,
                            append_to(whole), append_to(part)));
    CHECK(part == "idle");
    CHECK(game.read(whole) == "part idle@7");
}

} // namespace sconce::test
