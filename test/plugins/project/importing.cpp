// What an import cooks, caches, reports and watches.
#include "notes.hpp"

#include <catch2/catch.hpp>

namespace sconce::test {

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
