// The public sample models.
#include "rig.hpp"

#include <sconce/cpp/writer.hpp>

#include <catch2/catch.hpp>

#include <cmath>
#include <sstream>

namespace sconce::test {
namespace {

using enum MeshStream;

/// Loads each sub-asset as its kind, and holds them all, as a scene does.
void load_parts(const Rig& rig, const std::string& path, const Json& names) {
    std::vector<Owned<sconce_asset>> held;
    for (const Json& part : names.items()) {
        const std::string& name = part.string();
        const std::string sort = name.substr(0, name.find('/'));
        const std::string kind = sort == "image" ? "texture" : sort == "hierarchy" ? "scene" : sort;
        held.push_back(rig.acquire(sort == "animations" ? "clips" : kind.c_str(),
                                   fmt::format("{}#{}", path, name)));
        if (sort == "mesh") {
            read_mesh_artifact(rig.bytes_of(held.back()), name, "TEST");
        }
    }
}

TEST_CASE("every model of the corpus imports with its listed counts") {
    if (skip_without_corpus()) {
        return;
    }
    Rig rig;
    const auto& imports = rig.service<sconce_imports>();
    std::istringstream table(contents_of(corpus_path("models.tsv")));
    std::string line;
    std::getline(table, line);

    int models = 0;
    for (std::string name; std::getline(table, name, '\t'); std::getline(table, line), ++models) {
        INFO(name);
        std::string text;
        REQUIRE(imports.describe(imports.self, corpus_path(name).c_str(), append_to(text)) ==
                SCONCE_OK);
        const Json facts = Json::parse(text, {}, "TEST");
        for (const char* column : {"nodes", "meshes", "materials", "images", "triangles"}) {
            std::string count;
            std::getline(table, count, '\t');
            CHECK((count == "-" ? count : facts.at(column).dump()) == count);
        }

        load_parts(rig, corpus_path(name), facts.at("subAssets"));
        const bool transmits = name.ends_with("LightsPunctualLamp.gltf");
        CHECK(rig.take_codes() == (transmits ? "MDL004 MDL004" : ""));
    }
    CHECK(models == 81);
}

TEST_CASE("Draco and quantization give the duck that the plain file has") {
    if (skip_without_corpus()) {
        return;
    }
    const Rig rig;
    const auto summary = [&](std::string_view form) {
        const LoadedMesh mesh =
            rig.mesh(corpus_path(fmt::format("gltf/khronos/Duck/{}/Duck.gltf", form)));
        Floats means;
        for (const MeshStream stream : {position, normal}) {
            const Floats numbers = mesh.corners(stream);
            means.resize(means.size() + 3);
            for (size_t at = 0; at < numbers.size(); ++at) {
                means[means.size() - 3 + at % 3] += numbers[at] / (4212 * 3);
            }
        }
        return means;
    };

    CHECK_THAT(summary(GENERATE("glTF-Draco", "glTF-Quantized")),
               Catch::Approx(summary("glTF")).margin(2e-3F));
}

TEST_CASE("generated tangents agree with those that Blender's MikkTSpace wrote") {
    if (skip_without_corpus()) {
        return;
    }
    const Rig rig;
    const std::string path =
        corpus_path("gltf/khronos/NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb");
    std::string bare = contents_of(path);
    bare.replace(bare.find("\"TANGENT\""), 9, "\"_IGNORE\"");
    const Floats given = rig.mesh(path).corners(tangent);
    const Floats made = rig.mesh(rig.scratch.write("m.glb", bare)).corners(tangent);

    REQUIRE_FALSE(given.empty());
    REQUIRE(made.size() == given.size());
    size_t apart = 0;
    for (size_t at = 0; at < made.size(); ++at) {
        apart += std::abs(made[at] - given[at]) > 0.02F ? 1 : 0;
    }
    CHECK(apart == 0);
}

} // namespace
} // namespace sconce::test
