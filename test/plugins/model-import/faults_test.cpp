// Models that are damaged, hostile or incomplete.
#include "rig.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/writer.hpp>

#include <catch2/catch.hpp>

#include <random>

namespace sconce::test {
namespace {

using Catch::Contains;

/// Has some of everything.
Gltf sample_data() {
    Gltf file;
    file.add(one_triangle, 3)
        .add(std::vector<uint16_t>{0, 1, 2}, 1)
        .add(std::vector<uint16_t>{0, 1, 3}, 1)
        .add(Floats{0, 0, 1, 0, 0, 1}, 2)
        .add(std::vector<uint8_t>{0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0}, 4)
        .add(Floats{1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4)
        .add(Floats{0, 1, 2}, 1)
        .view(Picture::filled(2, 2, red).png())
        .accessor(R"({"componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"count": 2,
            "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}}})");
    return file;
}

constexpr const char* sample_members = R"("extensionsUsed": ["KHR_lights_punctual"],
    "extensionsRequired": [], "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "Top", "children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]},
              {"mesh": 0, "skin": 0, "children": [2], "weights": [0.5]},
              {"name": "Tip", "camera": 0, "rotation": [0, 0, 0, 1], "children": [], "mesh": 0,
               "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}],
    "meshes": [{"name": "Hull", "primitives": [{"mode": 4, "indices": 1, "material": 0,
        "attributes": {"POSITION": 0, "TEXCOORD_0": 3, "JOINTS_0": 4, "WEIGHTS_0": 5},
        "targets": [{"POSITION": 7}]}]}],
    "skins": [{"joints": [0, 2]}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
    "animations": [{"samplers": [{"input": 6, "output": 0}],
                    "channels": [{"sampler": 0, "target": {"node": 2, "path": "scale"}}]}],
    "materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}],
    "images": [{"bufferView": 7}])";

/// The sample, with the first `from` replaced.
std::string write_sample(const Rig& rig, std::string_view from, std::string_view to) {
    const Gltf file = sample_data();
    std::string text = file.text(sample_members, "m.bin");
    REQUIRE_THAT(text, Contains(std::string(from)));
    rig.scratch.write("m.bin", file.buffer);
    return rig.scratch.write("m.gltf", text.replace(text.find(from), from.size(), to));
}

TEST_CASE("a bad glTF fails by name") {
    using Text = const char*;
    const auto [from, to, code, message] = GENERATE(table<Text, Text, Text, Text>({
        {R"("indices": 1)", R"("indices": 2)", "MDL001",
         "meshes[0] 'Hull': primitives[0]: the index 3 is out of range: there are 3 vertices"},
        {R"("POSITION": 0)", R"("POSITION": 80)", "MDL001", "accessors[80] is out of range"},
        {R"("material": 0)", R"("material": 1)", "MDL001", "materials[1] is out of range"},
        {R"("count": 3)", R"("count": 4)", "MDL001", "accessors[0]: its 4 items end at byte 48"},
        {R"("count": 3)", R"("count": 4000000000)", "MDL001", "its 4000000000 items end at"},
        {R"("count": 3, "sparse")", R"("count": 4000000000, "sparse")", "MDL006", "claims"},
        {R"("count": 3, "sparse")", R"("count": 1, "sparse")", "MDL001", "the sparse index 1"},
        {R"("byteLength": 36)", R"("byteLength": 3600)", "MDL001", "bufferViews[0]: it ends at"},
        {R"("byteLength": 36,)", R"("extensions": {"EXT_meshopt_compression": {"buffer": 0,
            "byteLength": 36, "byteStride": 256, "count": 4000000, "mode": "ATTRIBUTES"}})",
         "MDL001", "cannot hold 4000000 items"},
        {R"("mode": 4)", R"("extensions": {"KHR_draco_mesh_compression": {"bufferView": 0}})",
         "MDL001", "its Draco data is damaged"},
        {R"("TEXCOORD_0": 3)", R"("TEXCOORD_0": 0)", "MDL001", "TEXCOORD_0 needs 3 items of 2"},
        {R"("children": [])", R"("children": [0])", "MDL001", "'Top': it is its own ancestor"},
        {R"("children": [])", R"("children": [1])", "MDL001", "a cycle or a second parent"},
        {R"("joints": [0, 2])", R"("joints": [0])", "MDL001", "joint 1 is out of range"},
        {R"("output": 0)", R"("output": 3)", "MDL001", "animations[0]: 'output' needs 3"},
        {"m.bin", "gone.bin", "MDL002", "buffers[0]: the file 'gone.bin' is missing"},
        {"m.bin", "data:;base64,AAAA", "MDL002", "it has 3 bytes"},
        {"m.bin", "https://host.invalid/m.bin", "MDL007", "nothing is fetched"},
        {"m.bin", "%2F/host.invalid/m.bin", "MDL007", "nothing is fetched"},
        {R"(Required": [])", R"(Required": ["ACME_fur"])", "MDL003", "ACME_fur"},
        {"2.0", "1.0", "MDL001", "this is glTF 1.0"},
    }));
    Rig rig;
    const std::string path = write_sample(rig, from, to);

    CHECK_THROWS(rig.mesh(path));
    const Problem problem = rig.take_one();
    CHECK(problem.code == code);
    CHECK(problem.origin.file == path);
    CHECK_THAT(problem.message, Contains(message));
}

TEST_CASE("what a model can do without is a warning") {
    using Text = const char*;
    const auto [from, to, code, message] = GENERATE(table<Text, Text, Text, Text>({
        {"KHR_lights_punctual", "ACME_fur", "MDL004", "ACME_fur"},
        {R"({"bufferView": 7})", R"({"uri": "gone.png"})", "MDL005", "'gone.png' is missing"},
        {R"({"bufferView": 7})", R"({"uri": "http://host.invalid/a.png"})", "MDL005", "fetched"},
        {R"({"source": 0})", "{}", "MDL005", "has no image"},
    }));
    Rig rig;
    const std::string path = write_sample(rig, from, to);

    CHECK(rig.mesh(path).batches[0].index_count == 12);
    static_cast<void>(rig.parameters(path + "#material/0"));
    const Problem problem = rig.take_one();
    CHECK(problem.code == code);
    CHECK(problem.severity == SCONCE_WARNING);
    CHECK_THAT(problem.message, Contains(message));
}

TEST_CASE("a material whose embedded image is damaged loads without it") {
    Rig rig;
    const std::string path = write_sample(rig, R"({"bufferView": 7})", R"({"bufferView": 0})");

    const auto& materials = rig.service<sconce_materials>();
    own(materials, materials.load, materials.release, (path + "#material/0").c_str(), nullptr);
    const std::vector<Problem> problems = rig.take();
    REQUIRE(!problems.empty());
    CHECK_THAT(problems[0].message, Contains("'image/0' is left out"));
    CHECK(std::all_of(problems.begin(), problems.end(),
                      [](const Problem& problem) { return problem.severity == SCONCE_WARNING; }));
}

TEST_CASE("a small file that would merge into gigabytes is refused") {
    std::string nodes;
    for (int place = 0; place < 4000; ++place) {
        nodes += R"({"mesh": 0},)";
    }
    Rig rig;
    const std::string path = rig.scratch.write(
        "m.glb",
        Gltf()
            .add(Floats(180000), 3)
            .glb(fmt::format(
                R"("nodes": [{}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}])",
                nodes)));

    CHECK_THROWS(rig.mesh(path));
    CHECK(rig.take_codes() == "MDL006");
}

TEST_CASE("a bad OBJ fails at its line") {
    const auto [line, message] =
        GENERATE(table<std::string, std::string>({{"f 1 2 4", "the vertex '4' is out of range"},
                                                  {"f 0 1 2", "the vertex '0'"},
                                                  {"f 1/1 2/1 3/1", "the UV '1'"},
                                                  {"v 1,5 0 0", "'1,5' is not a finite number"},
                                                  {"v 1e99 0 nan", "'1e99'"},
                                                  {"vn 1 0", "has 2 numbers, and needs 3"}}));
    Rig rig;

    CHECK_THROWS(rig.mesh(rig.scratch.write("m.obj", "v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\n" + line)));
    const Problem problem = rig.take_one();
    CHECK(problem.origin.line == 4);
    CHECK_THAT(problem.message, Contains(message));
}

std::string mutated(std::string bytes, std::mt19937& chance) {
    for (size_t count = 1 + chance() % 3; count > 0; --count) {
        const size_t at = chance() % bytes.size();
        const size_t digit = bytes.find_first_of("0123456789", at);
        if (chance() % 4 == 0 || digit == std::string::npos) {
            bytes[at] = static_cast<char>(chance());
        } else {
            bytes[digit] = static_cast<char>('0' + chance() % 10);
        }
    }
    return bytes;
}

/// Whether it cooks. What it gives must then be sound.
bool cooks(const sconce_imports& imports, const std::string& name, const std::string& file,
           const char* options) {
    const sconce_source source{
        .path = name.c_str(), .bytes = file.data(), .byte_count = file.size(), .options = options};
    std::vector<uint8_t> bytes;
    if (imports.cook(imports.self, "mesh", &source, append_to(bytes)) != SCONCE_OK) {
        return false;
    }
    if (options == nullptr) {
        read_mesh_artifact(bytes, name, "TEST");
        return true;
    }
    for (const auto& [label, part] : read_bundle(bytes, name, "TEST")) {
        if (part.kind == "mesh") {
            read_mesh_artifact(part.bytes, label, "TEST");
        } else if (part.kind == "clips") {
            read_clips_artifact(part.bytes, label, "TEST");
        } else if (part.kind != "texture") {
            Json::parse({reinterpret_cast<const char*>(part.bytes.data()), part.bytes.size()}, {},
                        "TEST");
        }
    }
    return true;
}

/// Gives how many of the mutants cook.
int try_mutants(const std::string& name, const std::string& file, int count) {
    Rig rig;
    std::mt19937 chance(6);
    int cooked = 0;
    for (int round = 0; round < count; ++round) {
        const std::string mutant = mutated(file, chance);
        const char* options =
            std::array<const char*, 3>{nullptr, shape_bundle, material_bundle}[round % 3];
        const bool sound = cooks(rig.service<sconce_imports>(), name, mutant, options);
        const std::string codes = rig.take_codes();
        INFO(round << ' ' << codes);
        REQUIRE((sound || !codes.empty()));
        REQUIRE_THAT(codes, !Contains("PLG"));
        cooked += sound ? 1 : 0;
    }
    return cooked;
}

TEST_CASE("a mutated model cooks to sound artifacts, or fails with a diagnostic of its own") {
    constexpr int mutants = 1500;
    const auto [name, file] = GENERATE(table<std::string, std::string>(
        {{"m.glb", sample_data().glb(sample_members)},
         {"m.obj",
          "v 0 0 0 1 1 1\nv 4 0 0\nv 1 1 0\nv 0 4 0\nv 5 5 5\nv 6 1 2\nvt 0 1\nvn 0 0 1\n"
          "usemtl a1\ns 1\nf 1 2 3 4 5 6\nusemtl a2\nf 1/1/1 2//1 -1/1\nl 1 2 3\np 4\n"}}));

    const int cooked = try_mutants(name, file, mutants);
    CHECK(cooked > mutants / 10);
    CHECK(cooked < mutants);
}

TEST_CASE("a mutated meshopt model cooks to sound artifacts, or fails") {
    if (!skip_without_corpus()) {
        CHECK(try_mutants("m.glb", contents_of(corpus_path("gltf/meshopt/BoxMeshopt.glb")), 600) >
              0);
    }
}

} // namespace
} // namespace sconce::test
