// Models over time: ids, slots and edits in a project, packs, and reloading.
#include "../project/game.hpp"
#include "rig.hpp"
#include "support/process.hpp"

#include <sconce/cpp/projects.hpp>

#include <catch2/catch.hpp>

#include <thread>

namespace sconce::test {
namespace {

using Catch::Contains;

struct Item {
    std::string name; ///< Of a mesh, and of its material.
    float size = 1;   ///< Of the mesh.
    float roughness = 1;
    float metallic = 0;
};

/// A node, a mesh and a material for each item. All have one embedded image.
std::string model_of(const std::vector<Item>& items) {
    Gltf file;
    file.view(Picture::filled(2, 2, red).png());
    std::string nodes;
    std::string meshes;
    std::string materials;
    for (size_t place = 0; place < items.size(); ++place) {
        const auto& [name, size, roughness, metallic] = items[place];
        file.add(Floats{0, 0, 0, size, 0, 0, 0, 1, 0}, 3);
        nodes += fmt::format(R"({{"mesh": {}}},)", place);
        meshes += fmt::format(R"({{"name": "{0}", "primitives": [
            {{"attributes": {{"POSITION": {1}}}, "material": {1}}}]}},)",
                              name, place);
        materials += fmt::format(R"({{"name": "{}", "pbrMetallicRoughness": {{
            "roughnessFactor": {}, "metallicFactor": {}, "baseColorTexture": {{"index": 0}}}}}},)",
                                 name, roughness, metallic);
    }
    return file.glb(fmt::format(R"("nodes": [{}], "meshes": [{}], "materials": [{}],
        "textures": [{{"source": 0}}], "images": [{{"bufferView": 0}}])",
                                nodes, meshes, materials));
}

struct Studio : Rig {
    void import(std::string_view counts = "0 failed") {
        REQUIRE_THAT(import_anew(*this, game.root), Catch::EndsWith(std::string(counts)));
    }
    void export_again(const std::vector<Item>& items) {
        game.put("m.glb", model_of(items));
        import();
    }

    [[nodiscard]] std::map<std::string, std::string> ids() const { return game.part_ids("m.glb"); }
    [[nodiscard]] std::string part(std::string_view name) const {
        return fmt::format("{}#{}", game.path("m.glb"), name);
    }
    [[nodiscard]] float size_of(const std::string& id) const {
        return mesh("id:" + id).header.bounds.max[0];
    }
    [[nodiscard]] float value_of(const std::string& reference, const char* parameter) const {
        return parameters(reference).at(parameter).real();
    }

    Game game;
};

TEST_CASE("a GLB has the same ids after a vertex moves, and after the cache is deleted") {
    const std::string name = GENERATE("Hull", "");
    Studio studio;
    studio.export_again({{name}});
    const auto first = studio.ids();
    const std::string id = studio.game.id("m.glb");
    CHECK(first.size() == 4);

    studio.export_again({{name, 2}});
    CHECK(studio.ids() == first);
    CHECK(studio.size_of(first.at(name.empty() ? "mesh/0" : "mesh/Hull")) == 2);

    const std::string meta = contents_of(studio.game.path("m.glb.meta"));
    studio.game.drop_cache();
    studio.import();
    CHECK(contents_of(studio.game.path("m.glb.meta")) == meta);
    CHECK(studio.game.id("m.glb") == id);
    CHECK(studio.take_codes().empty());
}

TEST_CASE("parts and slots follow their content, whether names are own, missing or repeated") {
    const auto names = GENERATE(values<std::array<const char*, 4>>(
        {{"A", "B", "C", "D"}, {"", "", "", ""}, {"A", "A", "A", "A"}}));
    const std::array<Item, 4> items = {
        {{names[0], 1, 0.125F}, {names[1], 2, 0.25F}, {names[2], 3, 0.5F}, {names[3], 4, 0.75F}}};
    Studio studio;
    studio.export_again({items[0], items[1], items[2]});
    const auto first = studio.ids();
    std::map<std::string, float> before;
    const auto measure = [&](const std::string& name) {
        return name.starts_with("mesh/") ? studio.size_of(first.at(name))
               : name.starts_with("material/")
                   ? studio.value_of("id:" + first.at(name), "Roughness")
                   : 0;
    };
    for (const auto& [name, id] : first) {
        before[name] = measure(name);
    }

    studio.export_again({items[3], items[2], items[0], items[1]});
    studio.export_again({items[2], items[3], items[1]});
    const LoadedMesh merged = studio.mesh(studio.game.path("m.glb"));
    Floats slots;
    for (const MeshSlot& slot : merged.slots) {
        slots.insert(slots.end(), {static_cast<float>(slot.number), slot.bounds.max[0]});
    }
    CHECK(slots == Floats{2, 2, 3, 3, 4, 4});

    studio.export_again({items[1], items[0], items[3], items[2]});
    for (const auto& [name, id] : first) {
        INFO(name);
        CHECK(studio.ids().at(name) == id);
        CHECK(measure(name) == before[name]);
    }
}

TEST_CASE("an edit of a generated material and a swapped slot survive two reimports") {
    Studio studio;
    studio.export_again({{"Body", 1, 0.5F}, {"Trim", 2, 0.25F}});
    REQUIRE(launch({"doc", "set", studio.part("material/Trim"), "/parameters/Roughness", "0.75"})
                .exit_code == 0);
    REQUIRE(
        launch({"doc", "set", studio.part("material/Trim"), "/parameters/BaseColorMap/uvSet", "1"})
            .exit_code == 0);
    const std::string trim = "id:" + studio.ids().at("material/Trim");

    // The camera sees only the trim, which is slot 2.
    studio.game.put("a.scene", R"({"nodes": [
        {"position": [1.4, 0.1, 5], "components": {"Camera3D": {"orthographicHeight": 0.1}}},
        {"components": {"MeshRenderer": {"mesh": "m.glb", "materials": [null,
            {"shader": "builtin:PBR", "parameters": {"Unlit": true, "BaseColor": "#00ff00"}}]}}}]})");

    studio.export_again({{"New", 3}, {"Trim", 2, 0.125F, 1}, {"Body", 1, 0.5F}});
    studio.export_again({{"Chrome", 2, 0.125F, 1}, {"Body", 1, 0.5F}});
    REQUIRE(launch({"import", studio.game.root, "--full"}).exit_code == 0);
    CHECK(studio.mesh(studio.game.path("m.glb")).slot_list() == "1 Body, 2 Chrome");
    CHECK(studio.value_of(trim, "Roughness") == 0.75F);
    CHECK(studio.value_of(trim, "Metallic") == 1);
    CHECK(studio.parameters(trim).at("BaseColorMap").at("uvSet").number() == 1);
    CHECK(launch({"doc", "get", studio.part("material/Chrome"), "/parameters/Roughness"}).out ==
          "0.75\n");

    const std::string shot = studio.scratch.path("shot.png");
    REQUIRE(
        launch({"render", studio.game.path("a.scene"), "-o", shot, "--size", "4x4"}).exit_code ==
        0);
    CHECK(Picture::load(shot).at(2, 2) == green);

    studio.game.copy("m.glb", "copy.glb");
    studio.import();
    CHECK(studio.value_of(studio.game.path("copy.glb#material/Chrome"), "Roughness") == 0.75F);
    const auto reset = [&](const std::string& path) {
        return launch({"import", studio.game.root, "--reset-edits", path}).exit_code;
    };
    const std::string copied = studio.game.path("copy.glb#material/Chrome");
    CHECK(reset(studio.game.path("n.glb")) == 1);
    REQUIRE(reset(studio.game.path("m.glb")) == 0);
    CHECK(studio.value_of(trim, "Roughness") == 0.125F);
    CHECK(studio.value_of(copied, "Roughness") == 0.75F);
    REQUIRE(reset("assets/") == 0);
    CHECK(studio.value_of(copied, "Roughness") == 0.125F);
}

TEST_CASE("an opaque material shows the transparent texels of an image that was imported first") {
    Studio studio;
    studio.game.put("map.png", Picture::filled(1, 1, {0, 255, 0, 0}).png());
    studio.import();
    studio.game.scratch.write("game/sconce.json", R"({"format": 1, "scene": "assets/main.scene"})");
    studio.game.put("main.scene", R"({"nodes": [
        {"position": [0, 0, 5], "components": {"Camera3D": {"orthographicHeight": 0.1}}},
        {"components": {"MeshRenderer": {"mesh": "builtin:Cube", "materials": [
            {"shader": "builtin:PBR", "parameters": {"Unlit": true, "BaseColorMap": "map.png"}}]}}}]})");
    const std::string pack = studio.scratch.path("game.pack");
    REQUIRE(launch({"export", studio.game.root, "-o", pack}).exit_code == 0);

    const std::string shot = studio.scratch.path("shot.png");
    for (const std::string& input : {studio.game.path("main.scene"), pack}) {
        REQUIRE(launch({"render", input, "-o", shot, "--size", "4x4"}).exit_code == 0);
        CHECK(Picture::load(shot).at(2, 2) == green);
    }
}

TEST_CASE("an edit that a material would not take is refused, and a loose model takes edits too") {
    const Rig rig;
    const std::string material =
        rig.scratch.write("m.glb", model_of({{"Body"}})) + "#material/Body";

    const Outcome typo = launch({"doc", "set", material, "/parameters/Roughnes", "0.5"});
    CHECK(typo.exit_code != 0);
    CHECK_THAT(typo.err, Contains("Did you mean 'Roughness'?"));
    CHECK(launch({"doc", "set", material, "/alphaMode", "foggy"}).exit_code != 0);
    CHECK(!fs::exists(rig.scratch.path("m.glb.meta")));

    CHECK(launch({"doc", "set", material, "/parameters/BaseColor/1", "0.5"}).exit_code == 0);
    CHECK(launch({"doc", "remove", material, "/parameters/BaseColorMap"}).exit_code == 0);
    CHECK(rig.parameters(material).at("BaseColor").color() == std::array<float, 4>{1, 0.5F, 1, 1});
    CHECK(rig.parameters(material).find("BaseColorMap") == nullptr);
}

TEST_CASE("a texture that an edit names is followed when it moves") {
    Studio studio;
    studio.game.put("rust.png", Picture::filled(2, 2, red).png());
    studio.export_again({{"Body"}});
    const std::string material = studio.part("material/Body");
    REQUIRE(launch({"doc", "set", material, "/parameters/BaseColorMap/texture", "rust.png"})
                .exit_code == 0);

    studio.game.move("rust.png", "art/rust.png");
    studio.import();
    CHECK(studio.take_codes().empty());
    CHECK(studio.parameters(material).at("BaseColorMap").at("texture").at("id").string() ==
          studio.game.id("art/rust.png"));
}

TEST_CASE("a model that fails leaves all of its last good import") {
    Studio studio;
    studio.export_again({{"Body", 2, 0.5F}});
    const auto first = studio.ids();

    // Its materials could be read, and only its mesh is bad.
    studio.game.put("m.glb", Gltf()
                                 .add(one_triangle, 3)
                                 .glb(one_primitive(R"("attributes": {"POSITION": 5})") +
                                      R"(, "materials": [{"name": "Other"}])"));
    studio.import("1 failed");
    CHECK_THAT(studio.take_one().message, Contains("accessors[5] is out of range"));
    CHECK(studio.ids() == first);
    CHECK(studio.size_of(first.at("mesh/Body")) == 2);
    CHECK(studio.value_of(studio.part("material/Body"), "Roughness") == 0.5F);
    CHECK(studio.take_codes() == "MDL001 MDL001");

    studio.export_again({{"Body", 3, 0.25F}});
    CHECK(studio.value_of(studio.part("material/Body"), "Roughness") == 0.25F);
}

void put_gltf(const Game& game, std::string_view buffer, std::string_view color_image) {
    Gltf file;
    file.add(one_triangle, 3);
    game.put(buffer, file.buffer);
    game.put("bumps.png", dome_normals(4).png());
    game.put("rough.png", Picture::filled(2, 2, green).png());
    game.put("m.gltf",
             file.text(one_primitive(R"("attributes": {"POSITION": 0}, "material": 0)") +
                           fmt::format(
                               R"(, "textures": [{{"source": 0}}, {{"source": 1}}, {{"source": 2}}],
        "images": [{{"uri": "{}"}}, {{"uri": "bumps.png"}}, {{"uri": "rough.png"}}],
        "materials": [{{"normalTexture": {{"index": 1}}, "pbrMetallicRoughness": {{
          "baseColorTexture": {{"index": 0}}, "metallicRoughnessTexture": {{"index": 2}}}}}}])",
                               color_image),
                       buffer));
}

TEST_CASE("an external image takes its role from its use, and is found once it is there") {
    Studio studio;
    const Game& game = studio.game;
    put_gltf(game, "m.bin", "paint.png");
    studio.import();
    CHECK(studio.take_codes() == "MDL005");
    CHECK(game.meta("bumps.png").at("settings").dump() == R"({"role": "normal", "normalY": "up"})");
    CHECK(game.meta("rough.png").at("settings").dump() == R"({"role": "data"})");

    game.put("paint.png", Picture::filled(2, 2, red).png());
    studio.import();
    CHECK(studio.take_codes().empty());
    CHECK(game.meta("paint.png").at("settings").dump() ==
          R"({"role": "color", "alpha": "straight"})");
    CHECK_THAT(studio.parameters(game.path("m.gltf#material/0")).at("BaseColorMap").dump(),
               Contains(game.id("paint.png")));
}

TEST_CASE("a URI that leaves the project's folder is refused on export") {
    const auto [buffer, image] = GENERATE(table<std::string, std::string>(
        {{"../../m.bin", "paint.png"}, {"m.bin", "../../paint.png"}}));
    const Game game;
    game.put("m.gltf", "");
    game.put(image, Picture::filled(2, 2, red).png());
    put_gltf(game, buffer, image);

    CHECK(launch({"import", game.root}).exit_code == 0);
    const Outcome exported = launch({"export", game.root, "-o", game.scratch.path("game.pack")});
    CHECK_THAT(exported.err, Contains("error AST025") && Contains("../../"));
    CHECK(!fs::exists(game.scratch.path("game.pack")));
}

TEST_CASE("a pack has every sub-asset, by path and by id, and needs no importer") {
    Studio studio;
    studio.game.put("paint.png", Picture::filled(2, 2, red).png());
    put_gltf(studio.game, "m.bin", "paint.png");
    studio.export_again({{"Body", 2}});
    const std::string pack = studio.scratch.path("game.pack");
    OpenProject(studio.context(), studio.game.root.c_str()).export_pack(pack.c_str());

    Rig player(
        {.without = {"import", "project", "model-import", "texture-import", "material-authoring"}});
    const MountedPack mounted(player.context(), pack.c_str(), "shipped");
    const Json meta = studio.game.meta("m.glb");
    for (const Json& part : meta.at("subAssets").items()) {
        const char* kind = part.at("kind").string().c_str();
        const std::vector<uint8_t> bytes = studio.load(kind, studio.part(part.at("name").string()));
        CHECK(player.load(kind, "id:" + part.at("id").string()) == bytes);
        CHECK(player.load(kind, "shipped/assets/m.glb#" + part.at("name").string()) == bytes);
    }

    const auto& materials = player.service<sconce_materials>();
    for (const char* name :
         {"shipped/assets/m.glb#material/Body", "shipped/assets/m.gltf#material/0"}) {
        own(materials, materials.load, materials.release, name, nullptr);
    }
    CHECK(player.mesh("shipped/assets/m.glb").slot_list() == "1 Body");
    CHECK(player.take_codes().empty());
}

TEST_CASE("a scene's reference to a sub-asset is checked for its name and its kind") {
    const auto [part, code] = GENERATE(table<std::string, std::string>(
        {{"hierarchy", ""}, {"mesh/Body", "AST013"}, {"hierachy", "AST026"}}));
    Studio studio;
    studio.game.put("a.scene", fmt::format(R"({{"nodes": [{{"instance": "m.glb#{}"}}]}})", part));
    studio.export_again({{"Body"}});
    CHECK(studio.take_codes() == code);
}

TEST_CASE("held sub-assets follow their model, and stay as they are while it is broken") {
    Rig rig;
    const std::string path = rig.scratch.write("m.glb", model_of({{"A", 1}, {"B", 2}}));
    const std::array held = {rig.acquire("mesh", path + "#mesh/A"),
                             rig.acquire("mesh", path + "#mesh/B")};
    const auto size_of = [&](sconce_asset asset) {
        return read_mesh_artifact(rig.bytes_of(asset), path, "TEST").header.bounds.max[0];
    };
    const auto& assets = rig.service<sconce_assets>();
    std::string codes;
    const auto reload_until = [&](const auto& done) {
        for (int tries = 0; tries < 1000 && !done(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            check(assets.reload(assets.self, nullptr));
            codes += rig.take_codes();
        }
    };

    rig.scratch.write("m.glb", "glTF");
    reload_until([&] { return !codes.empty(); });
    CHECK_THAT(codes, Contains("MDL001"));
    CHECK(size_of(held[1]) == 2);

    rig.scratch.write("m.glb", model_of({{"B", 4}, {"A", 3}}));
    reload_until([&] { return size_of(held[0]) != 1; });
    CHECK(size_of(held[0]) == 3);
    CHECK(size_of(held[1]) == 4);
}

} // namespace
} // namespace sconce::test
