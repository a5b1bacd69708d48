#include "support/process.hpp"
#include "workshop.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <set>

namespace sconce::test {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

struct Commands : Workshop {
    Outcome succeed(const std::vector<std::string>& arguments) const {
        Outcome outcome = launch(arguments);
        INFO(outcome.err);
        REQUIRE(outcome.exit_code == 0);
        return outcome;
    }

    /// A mesh, seen from +Z and lit from above. With no material it has its own.
    [[nodiscard]] Picture draw(const std::string& mesh, const std::string& material,
                               double height = 1.2) const {
        const std::string scene = files.write(
            "look.scene", fmt::format(R"({{"format": 1, "nodes": [
            {{"position": [0, 0, 3], "components": {{"Camera3D": {{"orthographicHeight": {}}}}}}},
            {{"components": {{"Sun": {{"direction": [0, -1, -0.6]}}}}}},
            {{"components": {{"MeshRenderer": {{"mesh": "{}", "materials": [{}]}}}}}}]}})",
                                      height, mesh, material.empty() ? "" : Json(material).dump()));
        const Outcome outcome =
            succeed({"render", scene, "-o", files.path("look.png"), "--size", "96x96"});
        CHECK(outcome.err.empty());
        return Picture::load(files.path("look.png"));
    }

    /// A square that faces +Z, with the top of its textures up.
    [[nodiscard]] std::string square() const {
        return files.write("square.obj", "v -.6 -.6 0\nv .6 -.6 0\nv .6 .6 0\nv -.6 .6 0\n"
                                         "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    }

    void write_model(const std::string& more = {}) const {
        files.write("m.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}}, {}
          "extensionsUsed": ["KHR_materials_sheen", "KHR_texture_transform"],
          "images": [{{"uri": "my%20orm.png"}}, {{"uri": "my orm.png"}}, {{"uri": "absent.png"}}],
          "textures": [{{"source": 0}}, {{"source": 1}}, {{"source": 2}}],
          "materials": [{{"name": "Broken", "normalTexture": {{"index": 2}}}},
            {{"name": "Hull", "alphaMode": "MASK", "alphaCutoff": 0.25,
              "occlusionTexture": {{"index": 1}}, "emissiveTexture": {{"index": 2, "texCoord": 2}},
              "pbrMetallicRoughness": {{"metallicRoughnessTexture": {{"index": 0, "extensions": {{
                "KHR_texture_transform": {{"rotation": 0.1234567, "texCoord": 1}}}}}}}}}}],
          "meshes": [{{"name": "Ship", "primitives": [{{"material": 0}}, {{"material": 1}}]}}]}})",
                                          more));
    }
};

TEST_CASE_METHOD(Commands, "a bump faces the light, whichever convention came in") {
    const auto [name, directx] = GENERATE(table<std::string, bool>(
        {{"a_NormalGL", false}, {"a_nor_dx_1k", true}, {"a_normal", false}, {"a_normal", true}}));
    Picture dome = dome_normals(64);
    for (size_t at = 1; directx && at < dome.pixels.size(); at += 4) {
        dome.pixels[at] ^= 255;
    }
    files.write("set/" + name + ".png", dome.png());

    succeed({"material", "from-textures", files.path("set"), "-o", files.path("a.material")});

    const Picture picture = draw(square(), "a.material");
    CHECK(picture.linear(48, 24) > 4 * picture.linear(48, 72));
    CHECK(names_in(files.path("tmp")).empty());
}

TEST_CASE_METHOD(Commands, "the one-step command says what it chose, and refuses to guess a set") {
    for (const char* name : {"a_color", "a_arm", "a_rough", "a_refl", "b_color"}) {
        noise(fmt::format("set/{}.png", name));
    }
    std::vector<std::string> command{"material", "from-textures", files.path("set"), "-o",
                                     files.path("out/a.material")};

    const Outcome both = launch(command);
    CHECK(both.exit_code == 1);
    CHECK_THAT(both.err, Contains("AUT002") && Contains("a_color.png") && Contains("b_color.png"));
    CHECK_FALSE(fs::exists(files.path("out")));

    command.insert(command.end(), {"--match", "8k"});
    CHECK_THAT(launch(command).err, Contains("no image has '8k' in its name"));

    command.back() = "A_";
    CHECK_THAT(succeed(command).err, Contains("in place of 'a_arm.png'") && Contains("a_refl.png"));
}

TEST_CASE_METHOD(Commands, "a folder with a damaged map, or with none, gives no material") {
    const auto [file, code] = GENERATE(table<std::string, std::string>(
        {{"set/a_normal.png", "TEX003"}, {"set/notes.txt", "AUT008"}, {"elsewhere", "AUT008"}}));
    files.write(file, "no image");

    const Outcome outcome =
        launch({"material", "from-textures", files.path("set"), "-o", files.path("a.material")});

    CHECK(outcome.exit_code == 1);
    CHECK_THAT(outcome.err, Contains(code) && Contains(files.path("set")));
    CHECK_FALSE(fs::exists(files.path("a.textures")));
}

TEST_CASE_METHOD(Commands, "in a project a material's images get ids, and its inputs do not ship") {
    noise("set/a_rough.png");
    succeed({"new", files.path("game")});
    const std::string material = files.path("game/assets/walls/a.material");

    CHECK(succeed({"material", "from-textures", files.path("set"), "-o", material}).err.empty());

    const Json resource = parse(contents_of(material));
    const Json& texture = resource.at("parameters").at("MetallicRoughnessMap").at("texture");
    CHECK(texture.find("id") != nullptr);
    CHECK(succeed({"export", files.path("game"), "-o", files.path("a.pack")}).err.empty());
    CHECK_THAT(succeed({"inspect", files.path("a.pack")}).out,
               Contains("a_metallicRoughness.png") && !Contains("a_rough.png"));

    // The id finds the image after a move.
    const std::string image = files.path("game/assets/walls/" + texture.at("path").string());
    fs::rename(image, files.path("game/assets/moved.png"));
    fs::rename(image + ".meta", files.path("game/assets/moved.png.meta"));
    succeed({"material", "job",
             files.write("job.json", Json::object({{"operation", "prepareTextures"},
                                                   {"resource", resource},
                                                   {"baseDirectory", "game/assets/walls"},
                                                   {"removeRoles", Json::array({"metallic"})}})
                                         .dump())});
}

TEST_CASE_METHOD(Commands, "a job with roles of the user's own is published as a material") {
    const Picture source = noise("scan.png");
    const std::string material = files.path("a.material");
    const std::string prepare = files.write("prepare.json", R"({"operation": "prepareTextures",
        "maps": [{"role": "metallic", "path": "scan.png", "channel": "g"}]})");
    const std::string inspect =
        files.write("inspect.json", R"({"operation": "inspect", "path": "scan.png"})");

    CHECK(launch({"material", "job", inspect, "-o", material}).exit_code == 2);
    succeed({"material", "job", prepare, "-o", material});

    const Json resource = parse(contents_of(material));
    const Json& texture = resource.at("parameters").at("MetallicRoughnessMap").at("texture");
    CHECK_THAT(texture.string(), Catch::StartsWith("a.textures/"));
    CHECK(Picture::load(files.path(texture.string())).at(1, 1)[2] == source.at(1, 1)[1]);
}

TEST_CASE_METHOD(Commands, "a new material is its preset, and replaces no file") {
    const std::string material = files.path("a.material");
    succeed({"material", "new", "metal", "-o", material});
    CHECK(difference(draw("builtin:Sphere", "a.material"),
                     draw("builtin:Sphere", "builtin:Metal")) == 0);

    CHECK(launch({"material", "new", "Default", "-o", material}).exit_code == 1);
    CHECK_THAT(contents_of(material), Contains("0.15"));
    const Outcome typo = launch({"material", "new", "Glas", "-o", files.path("b.material")});
    CHECK(typo.exit_code == 2);
    CHECK_THAT(typo.err, Contains("Glass"));
}

TEST_CASE_METHOD(Commands, "extraction writes an image once, and lists what it leaves out") {
    const Picture orm = noise("my orm.png", 9, 5, -1);
    write_model();

    const Json listed = result_of(R"({"operation": "analyzeModel", "path": "m.gltf"})");
    const Json result =
        result_of(R"({"operation": "extractModel", "path": "m.gltf", "material": 1})");

    CHECK(
        listed.at("materials").items().at(1).dump() ==
        R"({"index": 1, "name": "Hull", "parts": [{"mesh": 0, "name": "Ship", "primitive": 1}]})");
    CHECK(result.at("parts").dump() == listed.at("materials").items()[1].at("parts").dump());
    CHECK_THAT(result.at("warnings").dump(),
               Contains("KHR_materials_sheen") && Contains("EmissiveMap"));

    const Json& parameters = result.at("resource").at("parameters");
    CHECK(result.at("resource").at("alphaMode").string() == "mask");
    CHECK(parameters.at("AlphaCutoff").real() == 0.25F);
    CHECK(parameters.at("MetallicRoughnessMap").at("rotation").real() == 0.1234567F);
    CHECK(parameters.at("MetallicRoughnessMap").at("uvSet").number() == 1);
    CHECK(file_of(result, "OcclusionMap") == file_of(result, "MetallicRoughnessMap"));
    CHECK(difference(Picture::load(file_of(result, "OcclusionMap")), orm) == 0);
    CHECK(names_in(result.at("directory").string()).size() == 2);
}

TEST_CASE_METHOD(Commands,
                 "extraction fails for an image, a material or an extension that is lacking") {
    noise("my orm.png");
    const auto [more, index, words] = GENERATE(table<std::string, int, std::string>(
        {{"", 0, "absent.png"},
         {"", 2, "no material 2"},
         {R"("extensionsRequired": ["KHR_materials_sheen"],)", 1, "KHR_materials_sheen"}}));
    write_model(more);

    const Problem error = error_of(
        fmt::format(R"({{"operation": "extractModel", "path": "m.gltf", "material": {}}})", index));

    CHECK_THAT(error.message, Contains(words));
    CHECK(error.origin.file == files.path("m.gltf"));
}

TEST_CASE_METHOD(Commands, "an image that serves two roles keeps both in a project") {
    noise("both.png", 16, 16);
    const std::string model = files.write("m.gltf", R"({"asset": {"version": "2.0"},
        "images": [{"uri": "both.png"}], "textures": [{"source": 0}],
        "materials": [{"normalTexture": {"index": 0}, "pbrMetallicRoughness": {
          "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}}}]})");
    succeed({"material", "from-model", model, "0", "-o", files.path("assets/a.material")});
    const Picture outside = draw("builtin:Sphere", "assets/a.material");

    files.write("sconce.json", R"({"format": 1})");
    succeed({"import", files.path()});
    succeed({"material", "from-model", model, "0", "-o", files.path("assets/b.material")});

    CHECK(difference(draw("builtin:Sphere", "assets/b.material"), outside) == 0);
    CHECK(difference(draw("builtin:Sphere", "assets/a.material"), outside) == 0);
}

TEST_CASE_METHOD(Commands, "an extracted material draws as its model's, wherever it goes") {
    if (skip_without_corpus()) {
        return;
    }
    const std::string source = corpus_path("gltf/khronos/WaterBottle/glTF");
    fs::create_directory(files.path("model"));
    fs::copy(source, files.path("model"));
    succeed({"material", "from-model", files.path("model/WaterBottle.gltf"), "0", "-o",
             files.path("made/bottle.material")});

    fs::remove_all(files.path("model"));
    fs::rename(files.path("made"), files.path("moved"));

    const std::string mesh = source + "/WaterBottle.gltf";
    const Picture own = draw(mesh, "", 0.3);
    CHECK(difference(draw(mesh, "moved/bottle.material", 0.3), own) == 0);
    CHECK(difference(draw(mesh, "builtin:Plastic", 0.3), own) > 100);
}

TEST_CASE_METHOD(Commands, "each downloaded set becomes a material") {
    if (skip_without_corpus()) {
        return;
    }
    const auto [folder, maps] = GENERATE(table<std::string, std::set<std::string>>({
        {"pbr/Bricks102_1K-JPG",
         {"BaseColor", "Displacement", "MetallicRoughness", "Normal", "Occlusion"}},
        {"pbr/Metal049A_1K-JPG", {"BaseColor", "Displacement", "MetallicRoughness", "Normal"}},
        {"pbr/scifi-decal", {"BaseColor", "Normal"}},
        {"gltf/polyhaven-chair/textures",
         {"BaseColor", "MetallicRoughness", "Normal", "Occlusion"}},
    }));

    succeed({"material", "from-textures", corpus_path(folder), "-o", files.path("a.material")});

    std::set<std::string> found;
    const Json material = parse(contents_of(files.path("a.material")));
    for (const Json& value : material.at("parameters").members()) {
        if (value.key().ends_with("Map")) {
            found.insert(value.key().substr(0, value.key().size() - 3));
        }
    }
    CHECK(found == maps);
    CHECK(difference(draw("builtin:Sphere", "a.material"),
                     draw("builtin:Sphere", "builtin:Plastic")) > 30);
}

} // namespace
} // namespace sconce::test
