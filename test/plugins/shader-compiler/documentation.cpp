// The examples in the documentation, taken from the pages themselves. A block whose first line is
// a comment that holds only a file's name is that file, until a later block replaces it.
#include "support/process.hpp"
#include "support/stage.hpp"
#include "workbench.hpp"

#include <iterator>
#include <regex>
#include <sstream>
#include <thread>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;

namespace {

namespace fs = std::filesystem;

struct Block {
    std::string language;
    std::string file; ///< Empty where it names none.
    std::string text;
};

std::vector<Block> blocks_of(const std::string& page) {
    static const std::regex named(R"(// ([\w/-]+\.\w+))");

    std::vector<Block> blocks;
    bool open = false;
    std::istringstream lines(contents_of(page));
    for (std::string line; std::getline(lines, line);) {
        if (const size_t fence = line.find_first_not_of(' ');
            fence != std::string::npos && line.compare(fence, 3, "```") == 0) {
            open = !open;
            if (open) {
                blocks.push_back({.language = line.substr(fence + 3)});
            }
        } else if (open) {
            std::smatch name;
            if (blocks.back().text.empty() && std::regex_match(line, name, named)) {
                blocks.back().file = name[1];
            }
            blocks.back().text += line + '\n';
        }
    }
    return blocks;
}

std::vector<std::string> all_pages() {
    std::vector<std::string> pages;
    for (const fs::path& folder : {fs::path(source_path("")), fs::path(source_path("docs"))}) {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (entry.path().extension() == ".md") {
                pages.push_back(entry.path().string());
            }
        }
    }
    return pages;
}

/// An example that is only a part of a shader is given the rest.
std::string completed(const std::string& text) {
    const auto lacks = [&](const char* part) { return text.find(part) == std::string::npos; };
    if (!lacks("#pragma domain")) {
        return text;
    }
    return sprite_head + text + (lacks("void fragment(") ? plain_fragment : "");
}

/// A reader's folder, as they work down a page.
class Reader {
public:
    explicit Reader(const std::string& page) : _blocks(blocks_of(source_path(page))) {
        fs::current_path(folder.path());
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() {
        std::error_code ignored;
        fs::current_path(_started_in, ignored);
    }

    /// Saves each file up to the next version of `name`, and that.
    void save_through(std::string_view name) {
        for (bool reached = false; !reached; ++_next) {
            const Block& block = _blocks.at(_next);
            if (!block.file.empty()) {
                folder.write(block.file, block.text);
            }
            reached = block.file == name;
        }
    }

    /// The next block in this language that is not a file.
    [[nodiscard]] std::string shown(std::string_view language) const {
        size_t index = _next;
        while (_blocks.at(index).language != language || !_blocks[index].file.empty()) {
            ++index;
        }
        return _blocks[index].text;
    }

    /// Runs the first line of the next block of commands.
    [[nodiscard]] Outcome run_shown() const {
        const std::string commands = shown("sh");
        std::istringstream words(commands.substr(0, commands.find('\n')));
        const std::vector<std::string> arguments{std::istream_iterator<std::string>(words), {}};
        REQUIRE(arguments.at(0) == "sconce");
        return launch({arguments.begin() + 1, arguments.end()});
    }

    Scratch folder;

private:
    std::vector<Block> _blocks;
    size_t _next = 0;
    fs::path _started_in = fs::current_path();
};

constexpr Size bars_size{256, 128};

/// The tutorial's bars are 192 pixels long, and start 32 from the left.
void check_bar(const Picture& picture, int row, double fill, const Rgba& color) {
    CAPTURE(row, fill);
    const int grey = encode_srgb(0.05);
    const int end = 32 + static_cast<int>(192 * fill);

    CHECK(difference(picture.at(33, row), color) <= 1);
    CHECK(difference(picture.at(end - 1, row), color) <= 1);
    CHECK(difference(picture.at(end, row),
                     fill < 1 ? Rgba{grey, grey, grey, 255} : Rgba{0, 0, 0, 255}) <= 1);
}

Picture rendered_by_command(const Reader& reader) {
    const Outcome outcome = reader.run_shown();
    INFO(outcome.err);
    CHECK(outcome.err.empty());
    REQUIRE(outcome.exit_code == 0);
    return Picture::load("bars.png");
}

/// Reloads until something is swapped or reported, and gives what was reported.
std::vector<Problem> reload_until_news(Stage& stage) {
    for (int attempt = 0; attempt < 20'000; ++attempt) {
        const uint32_t swapped = stage.renderer.reload();
        if (std::vector<Problem> problems = stage.take(); swapped > 0 || !problems.empty()) {
            return problems;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    throw std::runtime_error("the save was not noticed");
}

} // namespace

TEST_CASE("every GLSL example in the documentation compiles, with each of its variants") {
    size_t count = 0;
    for (const std::string& page : all_pages()) {
        const Scratch folder;
        for (const Block& block : blocks_of(page)) {
            if (!block.file.empty()) {
                folder.write(block.file, block.text);
            }
            if (block.language != "glsl") {
                continue;
            }

            const Outcome outcome =
                launch({"shader", "compile", folder.write("example.glsl", completed(block.text))});
            CAPTURE(page, block.text, outcome.err);
            CHECK(outcome.exit_code == 0);
            ++count;
        }
    }
    CHECK(count >= 7);
}

TEST_CASE("each step of the tutorial draws what it says") {
    Reader reader("docs/first-shader.md");
    Stage stage(GENERATE(from_range(apis)));

    reader.save_through("bars.scene");
    check_bar(rendered_by_command(reader), 64, 0.5, {0, 255, 0, 255});

    reader.save_through("bar.glsl");
    CHECK(launch({"shader", "compile", "bar.glsl"}).out == reader.shown("text"));
    reader.save_through("bars.scene");
    check_bar(stage.render_scene(bars_size, "bars.scene"), 64, 0.75, red);

    reader.save_through("bars.scene");
    const Picture three = stage.render_scene(bars_size, "bars.scene");
    check_bar(three, 32, 0.75, red);
    check_bar(three, 64, 0.25, red);
    check_bar(three, 96, 1, {0, 0, 255, 255});
    CHECK(stage.stats.draw_calls == 1);

    reader.save_through("bars.scene");
    check_bar(rendered_by_command(reader), 64, 0.25, red);
    CHECK(stage.take_codes().empty());
}

TEST_CASE("the tutorial's shader is edited, broken and mended while it runs") {
    Reader reader("docs/first-shader.md");
    for (int step = 0; step < 4; ++step) {
        reader.save_through("bars.scene");
    }

    Stage stage;
    const View view = stage.renderer.create_view(bars_size);
    const Scene scene = stage.renderer.load_scene("bars.scene");
    scene.set_time(1.5);
    const auto frame = [&] {
        scene.draw(view);
        return picture_of(view);
    };
    check_bar(frame(), 64, 0.25, red);

    const Rgba dimmed{encode_srgb(0.5), 0, 0, 255};
    reader.save_through("bar.glsl");
    CHECK(reload_until_news(stage).empty());
    check_bar(frame(), 64, 0.25, dimmed);

    const std::string good = contents_of("bar.glsl");
    reader.folder.write("bar.glsl", std::regex_replace(good, std::regex(R"(\* glow)"), "* gloww"));
    const Problem problem = reload_until_news(stage).at(0);
    check_bar(frame(), 64, 0.25, dimmed);
    CHECK(problem.origin.file + ":" + std::to_string(problem.origin.line) + ": error " +
              problem.code + ": " + problem.message + "\n" ==
          reader.shown("text"));

    reader.folder.write("bar.glsl", good);
    CHECK(reload_until_news(stage).at(0).severity == SCONCE_CLEARED);
    check_bar(frame(), 64, 0.25, dimmed);
}

TEST_CASE("the reference's scene, calls and command do what it says") {
    Reader reader("docs/shaders.md");
    reader.save_through("ghost.scene");
    Stage stage;
    const Renderer& renderer = stage.renderer;

    // The ghost is white at a quarter opacity, and the vignette leaves the centre alone.
    CHECK(stage.render_scene({255, 255}, "ghost.scene").linear(127, 127) ==
          Approx(0.25).margin(0.01));

    // These lines are those of the page, as the last check shows.
    const sconce::Material material = renderer.load_material("fade.material");
    material.set("Fade", 0.75);

    const sconce::Scene scene = renderer.load_scene("ghost.scene");
    const sconce_node ghost = scene.find("Ghost");
    scene.set_override(ghost, "Glow", sconce::Color{1, 0, 0, 1});
    const bool had_entry = scene.reset_override(ghost, "Fade");
    const auto fade = scene.get_override<float>(ghost, "Fade"); // 0.75, from the material

    CHECK((had_entry && fade == 0.75F));
    CHECK(stage.take_codes().empty());
    CHECK(reader.run_shown().exit_code == 0);

    const std::string own_text =
        contents_of(source_path("test/plugins/shader-compiler/documentation.cpp"));
    CHECK_THAT(std::regex_replace(own_text, std::regex("\n +"), "\n"),
               Contains(reader.shown("cpp")));
}
