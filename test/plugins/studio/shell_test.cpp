#include "game.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/new_file.hpp>

#include <optional>
#include <thread>

namespace sconce::test {
namespace {

using Catch::Contains;

const std::string paint = "assets/paint.glsl";

/// Opens the shader, and types a comment at its start.
void edit_shader(Studio& studio, const std::string& comment = "mine") {
    studio.open_asset(paint);
    studio.key("ctrl+Home");
    studio.type("// " + comment + "\n");
    studio.wait_for("tab/" + paint, "dirty");
}

TEST_CASE("opening and closing a project changes no file") {
    const Scratch scratch;
    const std::string project = scratch.path("game");
    REQUIRE(launch({"new", project}).exit_code == 0);
    const auto before = files_of(project);

    Studio studio(project, {.arguments = {"--json"}});
    studio.wait_until_idle();
    CHECK(studio.value("tab") == "assets/main.scene");
    studio.click("panel/Profiler");
    CHECK(studio.value("profiler/Lights") == "1");
    studio.click("menu/File");
    studio.screenshot("menu");
    studio.click("menu/File/Quit");
    const Outcome outcome = studio.outcome();

    CHECK(outcome.exit_code == 0);
    CHECK(outcome.err.empty());
    CHECK(Json::parse(outcome.out, {}, "PLG010").at("frames").number() > 0);
    CHECK(files_of(project) == before);
}

TEST_CASE_METHOD(Game,
                 "with --frames it ends by itself, and with no project or display it says so") {
    const Outcome outcome =
        run({"xvfb-run", "-a", "-s", "-screen 0 640x480x24 -nolisten tcp", build_path("bin/sconce"),
             "studio", folder, "--frames", "3", "--json"});
    CHECK(outcome.exit_code == 0);
    CHECK(Json::parse(outcome.out, {}, "PLG010").at("frames").number() == 3);

    const Outcome blind = run({"env", "-u", "DISPLAY", build_path("bin/sconce"), "studio", folder});
    CHECK(blind.exit_code == 1);
    CHECK_THAT(blind.err, Contains("GPU010"));

    CHECK_THROWS_WITH(Studio(scratch.path("elsewhere")),
                      Contains("ended with 1") && Contains("AST020"));
}

TEST_CASE_METHOD(Game, "a project whose first scan fails opens, and the cause stays in Problems") {
    setenv("FAULT", "assets", 1);
    Studio studio(folder, {.arguments = {"--plugin-path", build_path("test/faulty_plugins")}});
    unsetenv("FAULT");
    studio.wait_until_idle();

    studio.click("panel/Problems");
    CHECK_THAT(studio.value("problem/0"), Contains("PLG023"));
}

TEST_CASE_METHOD(Game, "it draws nothing while nothing changes, and wakes for a new file") {
    Studio studio(folder);
    studio.open_asset(paint);
    studio.move_to(Point{400, 2});
    studio.wait_until_idle();

    // A frame that was due from before may still come, so it has a few chances.
    bool rested = false;
    for (int chance = 0; chance < 5 && !rested; ++chance) {
        const uint64_t frames = studio.frames();
        std::this_thread::sleep_for(std::chrono::milliseconds(800));
        studio.wait_until_idle();
        rested = studio.frames() == frames;
    }
    CHECK(rested);

    write("assets/late.glsl", shader);
    studio.wait_for("asset/assets/late.glsl", "shader");
}

TEST_CASE_METHOD(Game, "a clean document follows the disk, and a dirty one asks which to keep") {
    std::string in_blue = "// theirs\n" + std::string(shader);
    in_blue.replace(in_blue.find("1.0, 0.0, 0.0"), 13, "0.0, 0.0, 1.0");
    write("assets/main.scene", R"({"nodes": [{"components": {"Camera2D": {}}},
        {"components": {"Sprite": {"size": [99, 99], "material": "paint.glsl"}}}]})");
    Studio studio(folder);
    const auto await_level = [&](Rgba color) {
        studio.open_asset("assets/main.scene");
        studio.click("scene/mode/Game");
        studio.wait_until(
            [&] {
                const Picture centre = studio.picture("centre");
                return centre.at(centre.width * 2 / 3, centre.height / 2) == color;
            },
            "the level's colour");
    };
    await_level(red);

    studio.open_asset(paint);
    write(paint, in_blue);
    studio.wait_for("text/current", "    sconce_out = vec4(0.0, 0.0, 1.0, 1.0);");
    CHECK(studio.value("tab/" + paint).empty());
    CHECK(studio.value("bar/undo") == "disabled");
    await_level(blue);

    edit_shader(studio);
    write(paint, shader);
    studio.widget("conflict/" + paint + "/mine");
    studio.key("ctrl+s");
    studio.screenshot("conflict");
    CHECK(read(paint) == shader);
    CHECK_THAT(studio.value("status/notice"), Contains("not saved"));
    studio.wait_until_idle();
    await_level(blue);

    studio.click("conflict/" + paint + "/mine");
    CHECK(read(paint) == "// mine\n" + in_blue);
    CHECK(studio.widgets("conflict/").empty());

    edit_shader(studio, "again");
    write(paint, shader);
    studio.click("conflict/" + paint + "/theirs");
    studio.click("text/area");
    studio.key("ctrl+Home");
    CHECK(studio.value("text/current") == "#pragma sconce abi 1");
    CHECK(studio.value("unsaved files").empty());
    CHECK(read(paint) == shader);
    await_level(red);
    CHECK(studio.quit().exit_code == 0);
}

TEST_CASE_METHOD(Game, "closing a tab or the window with unsaved work asks first") {
    Studio studio(folder);
    edit_shader(studio);
    CHECK_THAT(studio.value("title"), Catch::StartsWith("*game"));

    studio.key("ctrl+w");
    studio.screenshot("unsaved");
    studio.key("Escape");
    CHECK(studio.value("tab/" + paint) == "dirty");
    studio.click("tab/" + paint + "/close");
    studio.click("unsaved/discard");
    CHECK(studio.value("tab").empty());
    CHECK(read(paint) == shader);

    edit_shader(studio, "kept");
    studio.ask_to_close();
    studio.click("unsaved/cancel");
    CHECK(studio.running());
    studio.ask_to_close();
    studio.click("unsaved/save");
    CHECK(studio.outcome().exit_code == 0);
    CHECK(read(paint) == "// kept\n" + std::string(shader));
}

TEST_CASE_METHOD(Game, "broken text is listed, opens at its line, and is undone across documents") {
    write("assets/other.glsl", shader);
    Studio studio(folder);
    studio.open_asset(paint);
    studio.key("ctrl+Home Down Down Down Down End");
    studio.type(" oops;");
    studio.open_asset("assets/other.glsl");
    studio.type("// note");
    studio.key("shift+Home ctrl+x ctrl+v Return");

    studio.click("panel/Problems");
    studio.wait_until([&] { return studio.value("problem/0").ends_with(paint + ":5"); },
                      "the error");
    studio.click("problem/0");
    CHECK(studio.value("tab") == paint);
    CHECK(studio.value("text/line") == "5");
    studio.screenshot("text");

    // The new line, the paste, the cut and the typing.
    studio.key("ctrl+z ctrl+z ctrl+z");
    CHECK(studio.value("tab/assets/other.glsl") == "dirty");
    studio.key("ctrl+z");
    CHECK(studio.value("unsaved files") == paint);
    studio.key("ctrl+z");
    CHECK(studio.value("unsaved files").empty());
    studio.wait_for("status/problems", "0 errors, 0 warnings");

    studio.key("ctrl+shift+z ctrl+y ctrl+y ctrl+y ctrl+y ctrl+shift+s");
    CHECK_THAT(read(paint), Contains("1.0); oops;\n"));
    CHECK(read("assets/other.glsl") == "// note\n" + std::string(shader));
    studio.wait_until_idle();
    CHECK(studio.quit().exit_code == 1);
}

TEST_CASE_METHOD(Game, "export refuses while a document is dirty, and then writes each target") {
    Studio studio(folder);
    edit_shader(studio);
    studio.key("ctrl+e");
    studio.click("export/target/Pack");
    const Widget button = studio.widget("export/close");
    CHECK_THAT(studio.value("export/refusal"), Contains(paint));
    CHECK(studio.value("export/start") == "disabled");
    studio.screenshot("export");
    studio.key("Return");
    studio.wait_until_idle();
    CHECK_FALSE(has("game.pack"));

    studio.click("export/save");
    studio.click("export/start");
    studio.widget("export/done");
    REQUIRE(launch({"export", folder, "-o", scratch.path("twin.pack")}).exit_code == 0);
    CHECK(read("game.pack") == contents_of(scratch.path("twin.pack")));

    studio.click("export/close");
    studio.click("asset/assets/main.scene", 3);
    studio.click("asset menu/Start the game with it");
    studio.wait_for("status/notice", "The game starts with assets/main.scene");
    studio.key("ctrl+e");
    studio.click("export/target/Web");
    studio.fill("export/player", "no-player");
    CHECK_THAT(studio.value("export/failure"), Contains("no-player"));
    CHECK_FALSE(has("game-web"));

    studio.click("export/target/Desktop");
    studio.click("export/start");
    CHECK_THAT(studio.value("export/done"), Contains("run 'game'"));
    const Widget close = studio.widget("export/close");
    CHECK(close.max.y - close.min.y == button.max.y - button.min.y);
    studio.screenshot("exported");
    CHECK(has("game-linux/game"));
    CHECK(launch({"inspect", path("game-linux/game.pack")}).exit_code == 0);
}

TEST_CASE_METHOD(Game, "a project that is opened next gets none of the first one's plugins") {
    // Both list the same folder, so a warning says whether its plugins are running.
    std::filesystem::copy(build_path("test/launcher_plugins"), scratch.path("code"),
                          std::filesystem::copy_options::recursive);
    const std::string_view manifest = R"({"format": 1, "plugins": ["../code"]})";
    write("sconce.json", manifest);
    scratch.write("other/sconce.json", manifest);
    scratch.write("other/assets/notes.txt", "");

    Studio studio(folder, {.width = 900, .height = 640, .arguments = {"--trust-project"}});
    studio.wait_for("status/problems", "0 errors, 0 warnings");
    studio.key("ctrl+o");
    studio.click("project/folder");
    studio.key("ctrl+a");
    studio.type(scratch.path("other"));
    studio.key_to_new_window("Return", "other \u2013 Sconce");
    studio.wait_for("status/problems", "0 errors, 1 warnings");
    CHECK_THAT(studio.quit().err, Contains("AST028"));
}

TEST_CASE_METHOD(Game, "text and Inspector edits share one history") {
    const std::string scene = "assets/main.scene";
    const std::string before = read(scene);
    Studio studio(folder);
    studio.open_asset(scene);
    studio.click("scene/node/Tile");
    studio.key("ctrl+shift+s");
    studio.wait_for("status/notice", "Everything is saved");
    studio.fill("inspector/name", "Moss");
    studio.widget("scene/node/Moss");
    CHECK(studio.value("status/notice").empty());

    studio.click(studio.find_asset(scene), 3);
    studio.click("asset menu/Open as Text");
    studio.key("ctrl+f");
    studio.type("Moss");
    studio.key("Escape");
    studio.type("Fern");
    CHECK_THAT(studio.value("text/current"), Contains(R"("Fern")"));

    studio.key("ctrl+z");
    CHECK_THAT(studio.value("text/current"), Contains(R"("Moss")"));
    studio.key("ctrl+z");
    CHECK(studio.value("unsaved files").empty());
    studio.key("ctrl+y ctrl+y ctrl+Tab");
    studio.widget("scene/node/Fern");
    CHECK(read(scene) == before);
}

TEST_CASE_METHOD(Game, "frames, edits and saves go on while an import cannot end") {
    std::optional<FolderLock> held(std::in_place, folder, "AST022");
    Studio studio(folder, {.wait = false});
    studio.widget("status/activity");
    studio.screenshot("opening");
    held.reset();
    studio.wait_for("ready", "yes");
    studio.open_asset("assets/main.scene");
    studio.wait_until_idle();

    // An import waits for this lock, as it would for a slow file.
    held.emplace(folder, "AST022");
    write("assets/art/tile.png", Picture::filled(8, 8, blue).png());
    write("assets/new.png", Picture::filled(8, 8, red).png());
    CHECK_THAT(studio.value("status/activity"), Contains("Importing"));
    edit_shader(studio);
    studio.key("ctrl+s");
    studio.type("// more\n");
    CHECK(read(paint) == "// mine\n" + std::string(shader));
    CHECK_FALSE(studio.has("asset/assets/new.png"));

    held.reset();
    studio.wait_for("asset/assets/new.png", "texture");
    studio.wait_until_gone("status/activity");
    CHECK(studio.quit().exit_code == 0);
}

TEST_CASE("the start screen starts a project, and remembers it and the layout at any scale") {
    const Scratch scratch;
    const std::string home = scratch.path("home");
    int splitter = 0;
    {
        Studio studio("", {.home = home});
        studio.click("start/new");
        studio.click("project/folder");
        studio.key("ctrl+a");
        studio.type(scratch.path());
        studio.click("project/name");
        studio.type("castle");
        studio.click("project/template/Empty");
        studio.screenshot("new-project");
        studio.click("project/ok");
        studio.wait_for("asset/assets/main.scene", "scene");
        CHECK(std::filesystem::exists(scratch.path("castle/sconce.json")));

        const Point before = studio.widget("splitter/bottom").centre();
        studio.drag(before, before + Point{0, 100});
        splitter = studio.widget("splitter/bottom").centre().y;
        CHECK(splitter == before.y + 100);

        studio.click("menu/File");
        studio.click("menu/File/Close project");
        studio.widget("start/recent/castle");
        studio.screenshot("start");
        CHECK(studio.quit().exit_code == 0);
    }

    Studio studio("", {.scale = 2, .home = home});
    studio.click("start/recent/castle");
    CHECK(800 - studio.widget("splitter/bottom").centre().y == 2 * (800 - splitter));
    studio.screenshot("double-scale");
}

} // namespace
} // namespace sconce::test
