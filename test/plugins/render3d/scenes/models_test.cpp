// The launcher, as it shows models and 3D projects.
#include "puppet.hpp"
#include "support/process.hpp"

#include <fstream>
#include <future>

using namespace sconce;
using namespace sconce::test;
using Catch::Contains;
using Words = std::vector<std::string>;

namespace {

class Desk {
public:
    Desk() { write_puppet(folder); }

    Outcome sconce(Words words) const {
        words.insert(words.begin(), {"env", "-C", folder.path(), build_path("bin/sconce")});
        return run(words);
    }

    /// A later `--size` wins.
    Outcome render(const std::string& input, Words options = {}) const {
        options.insert(options.begin(), {"render", input, "--size", "48x48", "-o", "out.png"});
        return sconce(options);
    }

    [[nodiscard]] Picture picture(const std::string& input, const Words& options = {}) const {
        const Outcome outcome = render(input, options);
        CHECK(outcome.err.empty());
        REQUIRE(outcome.exit_code == 0);
        return Picture::load(folder.path("out.png"));
    }

    [[nodiscard]] bool wrote() const { return std::filesystem::exists(folder.path("out.png")); }

    Scratch folder;
};

/// Around the pixels that are not clear: left, top, right and bottom, the last two exclusive.
std::array<int, 4> extent_of(const Picture& picture, int least_alpha = 1) {
    std::array<int, 4> box{picture.width, picture.height, 0, 0};
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (picture.at(x, y)[3] >= least_alpha) {
                box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x + 1),
                       std::max(box[3], y + 1)};
            }
        }
    }
    return box;
}

/// Why the model's picture is not a good one, or nothing.
std::string fault_in_picture_of(const std::string& model) {
    const Scratch folder;
    const Outcome outcome =
        launch({"render", corpus_path(model), "--size", "64x64", "-o", folder.path("out.png")});
    if (outcome.exit_code != 0) {
        return model + ": " + outcome.err;
    }

    const Picture picture = Picture::load(folder.path("out.png"));
    const auto [left, top, right, bottom] = extent_of(picture);
    if (std::max(right - left, bottom - top) < 28 || std::min(left, top) == 0 ||
        std::max(right, bottom) == 64) {
        return model + " is not framed\n";
    }
    for (size_t byte = 0; byte < picture.pixels.size(); byte += 4) {
        if (std::max({picture.pixels[byte], picture.pixels[byte + 1], picture.pixels[byte + 2]}) >
            60) {
            return "";
        }
    }
    return model + " is dark\n";
}

/// A unit is 6 pixels at z = 0, with the origin at the centre: 8 units span 45 degrees.
const Words straight_on = {"--target", "0,0,0", "--orbit", "0,90,9.65685", "--tone-map", "none"};

Words with(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

} // namespace

TEST_CASE("every model of the corpus is drawn, framed and lit") {
    if (skip_without_corpus()) {
        return;
    }
    std::ifstream table(corpus_path("models.tsv"));
    Words models;
    for (std::string line; std::getline(table, line);) {
        models.push_back(line.substr(0, line.find('\t')));
    }
    REQUIRE(models.size() > 1);

    const auto every_other = [&](size_t first) {
        std::string faults;
        for (size_t index = first; index < models.size(); index += 2) {
            faults += fault_in_picture_of(models[index]);
        }
        return faults;
    };
    auto half = std::async(std::launch::async, every_other, 1);
    const std::string faults = every_other(2) + half.get();
    CHECK_THAT(faults, Catch::Equals(""));
}

TEST_CASE("a model is framed the same at any scale and place, and in any shape of picture") {
    const Desk desk;
    const auto picture = [&](double size, double offset, const char* shape) {
        std::ostringstream text;
        text << "v " << offset << " 0 0\nv " << offset + size << " 0 0\nv " << offset << ' ' << size
             << " 0\nf 1 2 3\n";
        desk.folder.write("a #1.obj", text.str());
        return desk.picture("a #1.obj", {"--size", shape});
    };

    const Picture plain = picture(1, 0, "48x48");
    CHECK(plain.at(0, 0) == Rgba{0, 0, 0, 0});
    CHECK(plain.at(16, 28)[3] == 255);
    CHECK(extent_of(picture(1e-5, 0, "48x48"), 128) == extent_of(plain, 128));
    CHECK(extent_of(picture(1e7, -3e7, "48x48"), 128) == extent_of(plain, 128));

    const auto [left, top, right, bottom] = extent_of(picture(1, 0, "48x200"));
    CHECK((left > 0 && right < 48 && right - left > 36));
}

TEST_CASE("the options --target and --orbit place the camera on a sphere, with 45 degrees from top "
          "to bottom") {
    const Desk desk;
    desk.folder.write("square.obj", "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nf 1 2 3 4\n"
                                    "v 0 0 -3\nv 0 2 -3\nf 1 5 6 4\nv 1 0 -3\nf 1 2 7 5\n");
    const auto extent = [&](const char* target, const char* orbit) {
        return extent_of(desk.picture("square.obj", {"--target", target, "--orbit", orbit}), 128);
    };

    CHECK(extent("0,0,0", "0,90,9.65685") == std::array{24, 12, 30, 24});
    CHECK(extent("-1, +1, 0", "0,90,9.65685")[2] == 36);
    CHECK(extent("0,0,9.65685", "0,90,0") == std::array{24, 12, 30, 24});
    // From +X, -Z is to the right; from above, it is up.
    CHECK(extent("0,0,0", "90,90,9.65685")[2] == 42);
    CHECK(extent("0,0,0", "0,0,9.65685") == std::array{24, 6, 30, 24});
}

TEST_CASE("a model is at rest unless a time or a clip is asked for") {
    const Desk desk;

    CHECK(desk.picture("puppet.gltf", straight_on).at(27, 21) == red);
    CHECK(desk.picture("puppet.gltf", with(straight_on, {"--time", "2"})).at(39, 21) == red);
    CHECK(desk.picture("puppet.gltf", with(straight_on, {"--time", "1", "--clip", "Cubic"}))
              .at(45, 21) == red);
    CHECK(desk.picture("puppet.gltf", {"--camera", "Behind"}).pixels ==
          Picture::filled(48, 48, {}).pixels);
}

TEST_CASE("the option --environment lights a model, and --skybox shows it") {
    const Desk desk;
    desk.folder.write("a.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    // Two by two texels of (0, 0.5, 0).
    std::string sky = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 2\n";
    for (int texel = 0; texel < 4; ++texel) {
        sky.append("\0\x80\0\x80", 4);
    }
    desk.folder.write("sky.hdr", sky);

    const Picture lit = desk.picture("a.obj", with(straight_on, {"--environment", "sky.hdr"}));
    CHECK((lit.at(24, 24)[0] == 0 && lit.at(24, 24)[1] > 100 && lit.at(1, 1)[3] == 0));
    const Picture shown =
        desk.picture("a.obj", with(straight_on, {"--environment", "sky.hdr", "--skybox"}));
    CHECK(difference(shown.at(1, 1), {0, 188, 0, 255}) <= 1);
}

TEST_CASE("a model or an option that is no good is named, and nothing is written") {
    const auto [input, options, exit_code, words] =
        GENERATE(table<std::string, Words, int, std::string>({
            {"gone.glb", {}, 1, "gone.glb"},
            {"broken.gltf", {}, 1, "broken.gltf"},
            {"puppet.gltf", {"--environment", "gone.hdr"}, 1, "gone.hdr"},
            {"puppet.gltf", {"--without", "render3d"}, 1, "'render3d'"},
            {"puppet.gltf", {"--orbit", "1,2"}, 2, "THETA,PHI,RADIUS"},
            {"puppet.gltf", {"--orbit", "1,2,-3"}, 2, "negative"},
            {"puppet.gltf", {"--target", "1,2,3,4"}, 2, "X,Y,Z"},
            {"puppet.gltf", {"--target", "1,nan,3"}, 2, "X,Y,Z"},
            {"puppet.gltf", {"--target", "1,2,3", "--camera", "Behind"}, 2, "--camera"},
            {"main.scene", {"--skybox"}, 2, "--skybox"},
        }));
    const Desk desk;
    desk.folder.write(
        "broken.gltf",
        R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 3}], "scenes": [{"nodes": [0]}]})");

    const Outcome outcome = desk.render(input, options);

    CHECK(outcome.exit_code == exit_code);
    CHECK_THAT(outcome.err, Contains(words));
    CHECK_FALSE(desk.wrote());
}

TEST_CASE("a model's picture may not replace its texture") {
    const Desk desk;
    const std::string png = Picture::filled(2, 2, red).png();
    desk.folder.write("out.png", png);
    desk.folder.write("a.mtl", "newmtl Paint\nmap_Kd out.png\n");
    desk.folder.write(
        "a.obj", "mtllib a.mtl\nusemtl Paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");

    CHECK_THAT(desk.render("a.obj").err, Contains("SCN032"));
    CHECK(contents_of(desk.folder.path("out.png")) == png);
}

TEST_CASE("a 3D project draws the same from its folder, and from its pack with no importer") {
    const Desk desk;
    write_puppet(desk.folder, "game/assets/models/puppet");
    desk.folder.write("game/sconce.json", R"({"format": 1, "scene": "assets/main.scene"})");
    desk.folder.write("game/assets/sky.png", Random(1).noise(8, 4).png());
    desk.folder.write("game/assets/paint.png", Picture::filled(2, 2, yellow).png());
    desk.folder.write("game/assets/a.mtl", "newmtl Paint\nKd 1 1 1\nmap_Kd paint.png\n");
    desk.folder.write(
        "game/assets/a.obj",
        "mtllib a.mtl\nusemtl Paint\nv -3 1 0\nv -1 1 0\nv -3 3 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    desk.folder.write("game/assets/rough.material",
                      R"({"shader": "builtin:PBR", "parameters": {"BaseColorMap": "paint.png"}})");
    desk.folder.write("game/assets/main.scene", R"({"format": 1, "nodes": [)" + front_camera + R"(
        {"components": {"Environment3D": {"map": "sky.png", "skybox": true}, "MeshRenderer": {"mesh": "a.obj"}}},
        {"instance": "models/puppet.gltf#hierarchy", "components": {"Animator": {"clip": "Bend"}}},
        {"position": [-2, -2], "components": {"MeshRenderer": {"mesh": "builtin:Sphere", "materials": ["rough.material"]}}},
        {"position": [2, -2], "components": {"MeshRenderer": {"mesh": "models/puppet.gltf",
            "materials": ["models/puppet.gltf#material/Blue", null, {"shader": "builtin:PBR", "alphaMode": "blend"}]}}}]})");
    const Words options = {"--size", "32x32", "--time", "1.9"};

    const Picture from_folder = desk.picture("game", options);
    REQUIRE(desk.sconce({"export", "game", "-o", "game.pack"}).err.empty());
    std::filesystem::remove_all(desk.folder.path("game"));
    const Picture from_pack = desk.picture(
        "game.pack", with(options, {"--without", "import", "--without", "project", "--without",
                                    "model-import", "--without", "shader-compiler"}));

    CHECK(seen_at(from_folder, 0.1, 2.1) == green);
    CHECK(seen_at(from_folder, 2.5, -1.5) == blue);
    CHECK(difference(from_pack, from_folder) == 0);
}
