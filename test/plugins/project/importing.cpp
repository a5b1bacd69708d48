// Ids, the cache and watching, with an importer whose files say what it is to do.
#include "game.hpp"

#include <sconce/cpp/cookery.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/stamps.hpp>

#include <catch2/catch.hpp>

#include <atomic>
#include <sstream>
#include <thread>

namespace sconce::test {
namespace {

using namespace std::chrono_literals;

std::string text_of(const sconce_source& source) {
    return {static_cast<const char*>(source.bytes), source.byte_count};
}

/// A `.note` is words, of which some are orders. Its artifact is its text, and what those give.
struct NoteImporter {
    static uint32_t accepts(void*, const sconce_source* source) {
        return has_extension(source->path, ".note") ? 1 : 0;
    }

    static sconce_status cook(void* self, const sconce_source* source, sconce_writer out) {
        auto& importer = *static_cast<NoteImporter*>(self);
        ++importer.cooks;
        return importer.context.guard([&] {
            write(out, text_of(*source));
            std::istringstream words(text_of(*source));
            for (std::string order, word; words >> order >> word;) {
                write(out, importer.obey(*source, order, word));
            }
        });
    }

    [[nodiscard]] std::string obey(const sconce_source& source, const std::string& order,
                                   const std::string& word) const {
        const Cookery cookery(source);
        if (order == "fail") {
            fail({.code = "AST012", .message = word});
        } else if (order == "warn") {
            context.warn({.code = "AST014", .message = word});
        } else if (order == "refer") {
            cookery.refer({.kind = "note", .reference = word});
        } else if (order == "part") {
            cookery.sub_asset("part", word.substr(0, word.find('@')), word.substr(word.find('@')));
        } else if (order == "join") {
            return " -> " + cookery.join("pile", word).value_or("");
        } else if (order == "borrow") {
            return " -> " + cookery.artifact({.kind = "note", .reference = word}).value_or("?");
        } else if (const auto found = order == "read" ? cookery.find(word) : std::nullopt) {
            cookery.depend_on(found->path);
            return " -> " + contents_of(found->path);
        }
        return {};
    }

    static sconce_status gather(void* self, const sconce_group* group, sconce_writer out) {
        return static_cast<NoteImporter*>(self)->context.guard([&] {
            std::string letters;
            for (uint32_t index = 0; index < group->count; ++index) {
                sconce_source member;
                check(group->member(group->self, index, &member));
                letters += text_of(member).back();
            }
            std::sort(letters.begin(), letters.end());
            write(out, letters);
        });
    }

    Context context{nullptr};
    std::atomic<int> cooks = 0;
    sconce_importer table{
        .self = this, .kind = "note", .accepts = accepts, .cook = cook, .gather = gather};
};

struct Notes : Game {
    Notes() {
        importer.context = sconce.context();
        sconce.context().contribute(importer.table);
    }

    std::string import(const sconce_import& request = {}) const {
        return import_anew(sconce, root, request);
    }

    [[nodiscard]] Owned<sconce_asset> acquire(const std::string& reference,
                                              const char* kind = "note") const {
        const sconce_asset_request request{.kind = kind, .reference = reference.c_str()};
        return own(assets, assets.acquire, assets.release, &request);
    }
    [[nodiscard]] std::string text(sconce_asset asset) const {
        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        return {static_cast<const char*>(info.bytes), info.byte_count};
    }
    [[nodiscard]] std::string read(const std::string& reference) const {
        return text(acquire(reference).get());
    }
    [[nodiscard]] std::string path_of(const std::string& id) const {
        std::string found;
        projects.path_of(projects.self, id.c_str(), append_to(found));
        return found;
    }

    /// Reloads until the asset has that text, or it is plain that it never will.
    [[nodiscard]] bool comes_to(sconce_asset asset, std::string_view wanted) const {
        const auto deadline = std::chrono::steady_clock::now() + 10s;
        while (text(asset) != wanted && std::chrono::steady_clock::now() < deadline) {
            check(assets.reload(assets.self, nullptr));
            std::this_thread::sleep_for(1ms);
        }
        return text(asset) == wanted;
    }

    NoteImporter importer;
    TestContext sconce;
    const sconce_assets& assets = sconce.service<sconce_assets>();
    const sconce_projects& projects = sconce.service<sconce_projects>();
};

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

TEST_CASE("only what depends on a change is cooked again") {
    Notes game;
    game.put("a.note", "read words.txt");
    game.put("b.note", "borrow a.note");
    game.put("c.note", "read ../../outside.txt");
    game.put("d.note", "refer a.note");
    game.import();

    const auto cooked_after = [&](const std::function<void()>& change) {
        change();
        return game.import().substr(0, 1);
    };
    CHECK(cooked_after([&] { game.put("words.txt", "one"); }) == "2");
    CHECK(cooked_after([&] { game.put("words.txt", "one"); }) == "0");
    CHECK(cooked_after([&] {
              const auto time = fs::last_write_time(game.path("words.txt"));
              game.put("words.txt", "two");
              fs::last_write_time(game.path("words.txt"), time);
          }) == "2");
    CHECK(game.read(game.path("b.note")) == "borrow a.note -> read words.txt -> two");

    CHECK(cooked_after([&] { game.scratch.write("outside.txt", "far"); }) == "1");
    CHECK(cooked_after([&] { game.scratch.write("outside.txt", "afar"); }) == "1");
    const std::string start = fmt::format(R"({{"id": "{}", "settings": )", game.id("d.note"));
    CHECK(cooked_after([&] { game.put("d.note.meta", start + "{ }} // Tidied"); }) == "0");
    CHECK(cooked_after([&] { game.put("d.note.meta", start + R"({"size": 1}})"); }) == "1");
    CHECK(cooked_after([&] { ++game.importer.table.version; }) == "4");
    CHECK(game.sconce.take_codes().empty());
}

TEST_CASE("a project that is moved or copied keeps its cache, and the cache keeps nothing stale") {
    Notes game;
    game.put("a.note", "first");
    game.import();
    game.put("a.note", "second");
    game.import();

    fs::copy(game.root, game.scratch.path("other"), fs::copy_options::recursive);

    CHECK(import_anew(game.sconce, game.scratch.path("other")) == "0 imported, 1 cached, 0 failed");
    CHECK(files_in(game.root + "/.cache/artifacts").size() == 1);
}

TEST_CASE("a damaged cache entry is cooked again") {
    Notes game;
    game.put("a.note", "sound");
    game.import();
    const std::string damage = GENERATE("", "sounD", "sound and more");
    const bool index_too = GENERATE(false, true);
    for (const auto& [name, bytes] : files_in(game.root + "/.cache")) {
        if (index_too || name.starts_with("artifacts")) {
            game.scratch.write("game/.cache/" + name, name == "index" ? bytes + "?" : damage);
        }
    }

    SECTION("by an import") {
        CHECK(game.import() == "1 imported, 0 cached, 0 failed");
    }
    SECTION("when it is asked for") {}

    CHECK(game.read(game.path("a.note")) == "sound");
    CHECK(game.read(game.path("a.note")) == "sound");
    CHECK(game.importer.cooks == 2);
    CHECK(game.sconce.take_codes().empty());
}

TEST_CASE("a project is still read where no cache can be written") {
    Notes game;
    game.put("a.note", "a");
    game.scratch.write("game/.cache", "a file in the way");

    CHECK(game.import() == "0 imported, 0 cached, 1 failed");
    CHECK(game.sconce.take_codes() == "AST021 AST021");
    CHECK(game.read("id:" + game.id("a.note")) == "a");
}

TEST_CASE("diagnostics come in the order of the files, from the cache too") {
    Notes game;
    std::string expected;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        game.put(
            fmt::format("{}.note", letter),
            fmt::format("{} {}{:{}}", letter == 'k' ? "fail" : "warn", letter, "", int{letter}));
        expected += letter;
    }

    for (const char* counts :
         {"25 imported, 0 cached, 1 failed", "0 imported, 25 cached, 1 failed"}) {
        CHECK(game.import() == counts);
        std::string messages;
        for (const Problem& problem : game.sconce.take()) {
            messages += problem.message;
            CHECK(problem.origin.file == game.path(problem.message + ".note"));
        }
        CHECK(messages == expected);
    }

    const std::string one = game.path("c.note");
    CHECK(game.import({.flags = SCONCE_IMPORT_FULL, .path = one.c_str()}) ==
          "1 imported, 0 cached, 0 failed");
    CHECK(game.sconce.take_one().message == "c");
}

TEST_CASE("after a failed import the last good version is given, with the error") {
    Notes game;
    game.put("a.note", "good");
    game.import();
    game.put("a.note", "fail broken");

    CHECK(game.import({.flags = SCONCE_IMPORT_QUIET}) == "0 imported, 0 cached, 1 failed");
    CHECK(game.sconce.take_codes().empty());

    CHECK(game.read(game.path("a.note")) == "good");
    CHECK(game.sconce.take_one().message == "broken");
}

TEST_CASE("files that cannot be assets are reported as what they are") {
    Notes game;
    game.put("anim.gif", "GIF89a......");
    game.put("hero.fbx", "version https://git-lfs.github.com/spec/v1\n");
    game.put("gone.note.meta", "{}");
    game.put("huge.note", "");
    fs::resize_file(game.path("huge.note"), uint64_t{SCONCE_MAX_IMAGE_BYTES} + 1);
    fs::copy(game.path("gone.note.meta"), game.path("film.mov"));
    fs::resize_file(game.path("film.mov"), uint64_t{SCONCE_MAX_IMAGE_BYTES} + 1);
    fs::create_directory_symlink("..", game.path("loop"));

    CHECK(game.import() == "0 imported, 0 cached, 2 failed");

    CHECK(game.sconce.take_codes() == "AST012 AST014 AST010 AST024");
}

TEST_CASE("a group is cooked from its members, and follows them") {
    Notes game;
    game.put("1.note", "join ui a");
    game.put("deep/2.note", "join ui b");
    game.put("3.note", "join ../world c");
    game.import();
    const std::string member = game.read(game.path("deep/2.note"));
    const auto pile = game.acquire(member.substr(member.find("id:")), "pile");
    CHECK(game.text(pile) == "ab");

    game.put("1.note", "join ui x");
    CHECK(game.comes_to(pile, "bx"));

    game.put("3.note", "join ui c");
    CHECK(game.import() == "1 imported, 2 cached, 0 failed");
    CHECK(game.comes_to(pile, "bcx"));
    CHECK(game.sconce.take_codes().empty());
}

TEST_CASE("a held asset follows its edits, its dependencies and its moves") {
    Notes game;
    game.put("a.note", "read words.txt");
    game.import();
    const auto asset = game.acquire("id:" + game.id("a.note"));

    game.put("words.txt", "one");
    CHECK(game.comes_to(asset, "read words.txt -> one"));

    game.put("deep/words.txt", "two");
    game.move("a.note", "deep/b.note");
    CHECK(game.comes_to(asset, "read words.txt -> two"));

    game.put("deep/b.note", "edited");
    CHECK(game.comes_to(asset, "edited"));
    CHECK(game.acquire(game.path("deep/b.note")).get().id == asset.get().id);
    game.sconce.take();
}

TEST_CASE("an import tells of its progress, and one that is stopped keeps what it has cooked") {
    Notes game;
    for (int number = 0; number < 40; ++number) {
        game.put(fmt::format("{}.note", number), std::to_string(number));
    }
    const auto& tasks = game.sconce.service<sconce_tasks>();
    const sconce_scheduler alone{.run = [](void*, sconce_task task, void* job, uint32_t count) {
        for (uint32_t index = 0; index < count; ++index) {
            task(job, index);
        }
    }};
    check(tasks.set_scheduler(tasks.self, &alone));

    using Steps = std::vector<std::pair<uint32_t, uint32_t>>;
    Steps steps{{0, 0}};
    const sconce_progress progress{
        .self = &steps,
        .cancelled = [](void* self) -> uint32_t {
            return static_cast<Steps*>(self)->back().first >= 10 ? 1 : 0;
        },
        .advance = [](void* self, uint32_t done,
                      uint32_t total) { static_cast<Steps*>(self)->emplace_back(done, total); }};
    game.import({.progress = progress});

    CHECK(game.sconce.take_codes() == "AST029");
    CHECK(std::is_sorted(steps.begin(), steps.end()));
    CHECK(steps.back() == std::pair(10U, 40U));
    CHECK(game.import() == "30 imported, 10 cached, 0 failed");
}

} // namespace sconce::test
