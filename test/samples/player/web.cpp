#include "../projects/sample.hpp"
#include "browser.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/play.hpp>
#include <sconce/cpp/projects.hpp>

#include <catch2/catch.hpp>

#include <fstream>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

const char* const platformer_player = "samples/platformer/web/player";

bool skip_without_web_players() {
    const bool built = std::filesystem::exists(build_path(platformer_player) + "/player.wasm");
    if (!built) {
        std::puts("SKIPPED: the web players are not built; `./dev test` builds them");
    }
    return !built;
}

/// An export's pack, played natively.
struct Twin {
    explicit Twin(const std::string& folder, const ContextSetup& setup = {})
        : stage(SCONCE_API_GL, 0, setup), pack(stage.context(), (folder + "/game.pack").c_str()),
          scene(stage.renderer.load_scene(pack.main_scene().c_str())),
          play(stage.context(), scene) {}

    [[nodiscard]] Picture picture(Size size) const {
        const View view = stage.renderer.create_view(size);
        const sconce_scene_draw options{.blend = play.blend(),
                                        .scale = static_cast<float>(size.width) / 1280};
        const auto& scenes = stage.service<sconce_scenes>();
        check(scenes.draw(scenes.self, play.scene(), view, &options));
        return picture_of(view);
    }

    Stage stage;
    MountedPack pack;
    Scene scene;
    Play play;
};

/// The share of pixels that differ visibly. Two drivers round and filter differently at edges.
double unlikeness(const Picture& a, const Picture& b) {
    REQUIRE(std::pair(a.width, a.height) == std::pair(b.width, b.height));
    int unlike = 0;
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0; x < a.width; ++x) {
            unlike += difference(a.at(x, y), b.at(x, y)) > 8 ? 1 : 0;
        }
    }
    return static_cast<double>(unlike) / (a.width * a.height);
}

constexpr double alike = 0.002;

} // namespace

TEST_CASE("in a browser the platformer takes keys, and draws what it does natively") {
    if (skip_without_web_players()) {
        return;
    }
    const Sample sample("platformer");
    sample.command({"export", sample.path(), "-o", sample.path("web"), "--target", "web",
                    "--player", build_path(platformer_player)});
    Twin twin(sample.path("web"), {.plugin_paths = {sample.path("build/plugins")}});
    const Server server(sample.path());
    Browser browser;
    browser.resize(640, 360);
    browser.open(server.url("web/"));

    double now = 1;
    const auto advance = [&] {
        browser.frame(now += 0.25);
        twin.play.advance(0.25);
    };
    const auto key = [&](const char* name, uint32_t code, bool pressed) {
        browser.key(name, pressed);
        twin.play.take({.type = SCONCE_EVENT_KEY, .code = code, .pressed = pressed ? 1U : 0U});
    };

    browser.frame(now);
    INFO(browser.console);
    REQUIRE(browser.evaluate("document.body.dataset.state") == "running");
    CHECK(unlikeness(browser.picture(), twin.picture({640, 360})) < alike);

    // The same half second with no key is another picture.
    Twin idle(sample.path("web"), {.plugin_paths = {sample.path("build/plugins")}});
    key("ArrowRight", SCONCE_KEY_RIGHT, true);
    advance();
    key("Space", ' ', true);
    advance();
    idle.play.advance(0.25);
    idle.play.advance(0.25);
    const Picture jumping = browser.picture();
    CHECK(unlikeness(jumping, twin.picture({640, 360})) < alike);
    CHECK(unlikeness(jumping, idle.picture({640, 360})) > 5 * alike);

    // A key is let go when the focus leaves.
    browser.evaluate("document.activeElement.blur()");
    for (const uint32_t code : {uint32_t{SCONCE_KEY_RIGHT}, uint32_t{' '}}) {
        twin.play.take({.type = SCONCE_EVENT_KEY, .code = code});
    }
    browser.resize(400, 225, 2);
    advance();
    CHECK(unlikeness(browser.picture(), twin.picture({800, 450})) < alike);
    CHECK(browser.console.empty());

    // The game stands still while the context is lost.
    browser.evaluate(R"(new Promise((done) => {
        window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        canvas.addEventListener("webglcontextlost", () => setTimeout(done));
        loser.loseContext();
    }))");
    browser.frame(now += 60);
    CHECK(browser.evaluate("document.body.dataset.state") == "lost");
    browser.evaluate(R"(new Promise((done) => {
        canvas.addEventListener("webglcontextrestored", done);
        loser.restoreContext();
    }))");
    advance();
    CHECK(browser.evaluate("document.body.dataset.state") == "running");
    CHECK(unlikeness(browser.picture(), twin.picture({800, 450})) < alike);
    CHECK_THAT(browser.console, !Contains("INVALID") && !Contains("GPU0"));
}

TEST_CASE("Sconce's own web player draws 3D as it is drawn natively, and tells of what is wrong") {
    if (skip_without_web_players()) {
        return;
    }
    const Sample sample("headlights");
    const std::string title = R"(</title><script>alert("é & {{version}}")</script>)";
    std::ofstream(sample.path("sconce.json"))
        << Json::object({{"scene", "assets/main.scene"}, {"title", title}}).dump();
    const std::string folder = sample.path("web");
    sample.command({"export", sample.path(), "-o", folder, "--target", "web"});

    const Server server(folder);
    Browser browser;
    browser.resize(320, 180);
    browser.open(server.url(""));
    CHECK(browser.evaluate("document.querySelector('h1').textContent") == title);
    CHECK(browser.evaluate("document.scripts.length") == "2");
    browser.frame(1);
    CHECK(browser.evaluate("document.title") == title);
    CHECK(unlikeness(browser.picture(), Twin(folder).picture({320, 180})) < 3 * alike);
    CHECK(browser.console.empty());

    const auto complaint = [&](const std::string& url) {
        browser.call("Network.clearBrowserCache");
        browser.open(url);
        CHECK(browser.evaluate("document.body.dataset.state") == "failed");
        return browser.evaluate("document.body.innerText");
    };
    CHECK_THAT(complaint("file://" + folder + "/index.html"), Contains("needs a web server"));

    std::filesystem::resize_file(folder + "/game.pack", 100);
    CHECK_THAT(complaint(server.url("")), Contains("cannot start") && Contains("AST007"));

    std::filesystem::remove(folder + "/player.wasm");
    CHECK_THAT(complaint(server.url("")), Contains("player.wasm: the server answers 404"));
}

TEST_CASE("the project of a new plugin in C can be set up for a web player") {
    if (skip_without_web_players()) {
        return;
    }
    const Scratch scratch;
    const std::string folder = scratch.path("mine");
    REQUIRE(launch({"plugin", "new", "mine", folder, "--language=c"}).exit_code == 0);
    std::ofstream(folder + "/CMakeLists.txt", std::ios::app)
        << "sconce_add_web_player(player PLUGINS mine-plugin)\n";

    const Outcome outcome = run({"emcmake", "cmake", "-S", folder, "-B", scratch.path("out"),
                                 "-DSconce_DIR=" + build_path("lib/sconce/web")});

    CAPTURE(outcome.err);
    CHECK(outcome.exit_code == 0);
}

TEST_CASE("a web export refuses by name a plugin that its player was not built with") {
    if (skip_without_web_players()) {
        return;
    }
    const Sample sample("platformer");

    const Outcome outcome = launch(
        {"export", sample.path(), "-o", sample.path("web"), "--target", "web", "--trust-project"});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains("AST033") && Contains("the plugin 'platformer'"));
    CHECK_FALSE(std::filesystem::exists(sample.path("web")));
}
