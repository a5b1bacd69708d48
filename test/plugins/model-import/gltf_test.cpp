// What glTF files are cooked to.
#include "rig.hpp"

#include <sconce/texels.h>

#include <catch2/catch.hpp>
#include <meshoptimizer.h>

namespace sconce::test {
namespace {

using enum MeshStream;

constexpr const char* positions_only = R"("attributes": {"POSITION": 0})";

auto near(const Floats& expected) {
    return Catch::Approx(expected).margin(1e-5F);
}

Floats thrice(const Floats& one) {
    Floats all;
    for (int corner = 0; corner < 3; ++corner) {
        all.insert(all.end(), one.begin(), one.end());
    }
    return all;
}

TEST_CASE("strips, fans and loops become lists, in the order that glTF gives") {
    const auto [mode, ours, order] =
        GENERATE(table<int, MeshMode, Floats>({{0, MeshMode::points, {0, 1, 2, 3}},
                                               {1, MeshMode::lines, {0, 1, 2, 3}},
                                               {2, MeshMode::lines, {0, 1, 1, 2, 2, 3, 3, 0}},
                                               {3, MeshMode::lines, {0, 1, 1, 2, 2, 3}},
                                               {4, MeshMode::triangles, {0, 1, 2}},
                                               {5, MeshMode::triangles, {0, 1, 2, 1, 3, 2}},
                                               {6, MeshMode::triangles, {1, 2, 0, 2, 3, 0}}}));
    const Rig rig;
    const LoadedMesh mesh = rig.mesh(rig.scratch.write(
        "m.glb", Gltf()
                     .add(Floats{0, 0, 0, 1, 0, 1, 0, 1, 2, 1, 1, 3}, 3)
                     .glb(one_primitive(fmt::format(R"({}, "mode": {})", positions_only, mode)))));

    Floats depths;
    const Floats corners = mesh.corners(position);
    for (size_t at = 2; at < corners.size(); at += 3) {
        depths.push_back(corners[at]);
    }
    CHECK(depths == order);
    CHECK(mesh.batches[0].mode == ours);
    CHECK(mesh.batches[0].has(normal) == (ours == MeshMode::triangles));
}

TEST_CASE("quantized, interleaved, sparse and meshopt accessors give their plain values") {
    const std::vector<int16_t> mixed = {0, 0, 0, 7, 32767, 0, 0, 7, 0, -32768, 0, 7};
    std::vector<uint8_t> packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(
        meshopt_encodeVertexBuffer(packed.data(), packed.size(), one_triangle.data(), 3, 12));

    Gltf file;
    file.view(Gltf::bytes_of(packed), fmt::format(R"("extensions": {{"EXT_meshopt_compression": {{
        "buffer": 0, "byteLength": {}, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}})",
                                                  packed.size()))
        .accessor(R"({"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3})")
        .view(Gltf::bytes_of(mixed), R"("byteStride": 8)")
        .accessor(R"({"bufferView": 1, "componentType": 5122, "normalized": true, "type": "VEC2",
                      "count": 3})")
        .add(std::vector<uint8_t>{255, 0, 0, 0, 255, 0, 0, 0, 51}, 3, R"("normalized": true)")
        .view("\x01")
        .view(Gltf::bytes_of(Floats{5, 6}))
        .accessor(R"({"componentType": 5126, "type": "VEC2", "count": 3, "sparse": {"count": 1,
            "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4}}})");

    const Rig rig;
    const LoadedMesh mesh = rig.mesh(rig.scratch.write(
        "m.glb",
        file.glb(one_primitive(
            R"("attributes": {"POSITION": 0, "TEXCOORD_0": 1, "COLOR_0": 2, "TEXCOORD_1": 3})"))));

    CHECK(mesh.corners(position) == one_triangle);
    CHECK(mesh.corners(normal) == thrice({0, 0, 1}));
    CHECK(mesh.corners(uv0) == Floats{0, 0, 1, 0, 0, -1});
    CHECK(mesh.corners(uv1) == Floats{0, 0, 5, 6, 0, 0});
    CHECK_THAT(mesh.corners(color), near({1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0.2F, 1}));
}

TEST_CASE("tangents are made for a normal map, and split where its UVs are mirrored") {
    // Two triangles meet along X = 0. U grows away from there on both sides, and V downward.
    Gltf file;
    file.add(Floats{0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0}, 3)
        .add(Floats{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3)
        .add(Floats{0, 1, 1, 1, 0, 0, 1, 1}, 2)
        .add(std::vector<uint16_t>{0, 1, 2, 0, 2, 3}, 1);
    const Rig rig;
    const LoadedMesh mesh = rig.mesh(rig.scratch.write(
        "m.glb", file.glb(one_primitive(R"("attributes": {"POSITION": 0, "NORMAL": 1,
                                           "TEXCOORD_1": 2}, "indices": 3, "material": 0)") +
                          R"(, "materials": [{"normalTexture": {"index": 0, "texCoord": 1}}],
                          "textures": [{"source": 0}], "images": [{"uri": "n.png"}])")));

    Floats expected = thrice({1, 0, 0, 1});
    const Floats mirrored = thrice({-1, 0, 0, -1});
    expected.insert(expected.end(), mirrored.begin(), mirrored.end());
    CHECK_THAT(mesh.corners(tangent), near(expected));
    CHECK(mesh.batches[0].vertex_count == 6);
}

TEST_CASE("the merged mesh has each node's place, and keeps a mirrored node's front") {
    const Rig rig;
    const LoadedMesh mesh = rig.mesh(rig.scratch.write("m.glb", Gltf().add(one_triangle, 3).glb(R"(
        "scene": 1, "scenes": [{"nodes": [2]}, {"nodes": [0]}],
        "nodes": [{"translation": [0, 0, 5], "children": [1]},
                  {"mesh": 0, "matrix": [-2,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,0,1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])")));

    CHECK(areas_of(mesh.corners(position)) == std::vector{1.0});
    CHECK_THAT(mesh.corners(normal), near(thrice({0, 0, 1})));
    CHECK(mesh.header.bounds.min == std::array<float, 3>{8, 0, 5});
    CHECK(mesh.header.bounds.max == std::array<float, 3>{10, 1, 5});
}

TEST_CASE("5,000 submeshes of 100 materials are 100 batches, of only the vertices that they use") {
    std::string primitives;
    std::string materials;
    for (int place = 0; place < 5000; ++place) {
        primitives +=
            fmt::format(R"({{{}, "indices": 1, "material": {}}},)", positions_only, place % 100);
        materials += place < 100 ? "{}," : "";
    }
    const Rig rig;
    const LoadedMesh mesh = rig.mesh(rig.scratch.write(
        "m.glb", Gltf()
                     .add(Floats(30000), 3)
                     .add(std::vector<uint32_t>{7, 9999, 8}, 1)
                     .glb(fmt::format(R"("materials": [{}], "meshes": [{{"primitives": [{}]}}])",
                                      materials, primitives))));

    CHECK(mesh.batches.size() == 100);
    CHECK(mesh.slots[99].number == 100);
    CHECK(mesh.slots[99].source_material == 99);
    CHECK(mesh.slots[99].submesh_count == 50);
    CHECK(mesh.text_of(mesh.slots[99].material) == "m.glb#material/99");
    CHECK(mesh.batches[99].vertex_count == 150);
}

std::string rigged_model() {
    return Gltf()
        .add(one_triangle, 3)
        .add(std::vector<uint8_t>{1, 0, 9, 9, 1, 0, 0, 0, 1, 0, 0, 0}, 4)
        .add(thrice({2, 0, 0, 0}), 4)
        .add(thrice({0, 0, 4}), 3)
        .add(Floats{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                    1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1},
             16)
        .add(Floats{0, 1.5F}, 1)
        .add(Floats{0, 0, 0, 3, 0, 0}, 3)
        .glb(R"("nodes": [
            {"name": "Body", "mesh": 0, "skin": 0, "translation": [50, 0, 0], "weights": [0.5]},
            {"name": "Bone", "children": [2], "camera": 0},
            {"name": "Bone", "translation": [3, 0, 0],
             "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "meshes": [{"name": "Skin", "weights": [1], "extras": {"targetNames": ["Smile"]},
                    "primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2},
                                    "targets": [{"POSITION": 3}]}]}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": 4}],
        "cameras": [{"type": "orthographic",
                     "orthographic": {"xmag": 1, "ymag": 2, "znear": 1, "zfar": 9}}],
        "extensions": {"KHR_lights_punctual": {"lights": [
            {"type": "spot", "intensity": 7, "range": 4, "spot": {}}]}},
        "animations": [{"name": "Wave",
            "samplers": [{"input": 5, "output": 6, "interpolation": "STEP"},
                         {"input": 5, "output": 5}],
            "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}},
                         {"sampler": 1, "target": {"node": 0, "path": "weights"}}]}])");
}

TEST_CASE("a rig keeps its skin, morphs, clips, camera and light, all at the model's scale") {
    const Rig rig;
    const std::string path = rig.scratch.write("m.glb", rigged_model());
    rig.scratch.write("m.glb.meta", R"({"settings": {"scale": 2}})");

    CHECK(rig.json("scene", path + "#hierarchy").dump() == tidy(R"({"format": 1, "nodes": [
        {"id": "Body", "name": "Body", "position": [100, 0, 0], "components": {
            "MeshRenderer": {"mesh": "m.glb#mesh/Skin", "weights": [0.5],
                "joints": ["Bone", "Bone.2"],
                "inverseBinds": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1,
                                 1,0,0,0, 0,1,0,0, 0,0,1,0, -2,0,0,1]},
            "Clips": {"source": "m.glb#animations"}}},
        {"id": "Bone", "name": "Bone", "components": {
            "Camera3D": {"orthographicHeight": 8, "near": 2, "far": 18, "active": false}},
         "children": [{"id": "Bone.2", "name": "Bone", "position": [6, 0, 0], "components": {
            "PunctualLight": {"kind": "spot", "color": [1, 1, 1], "intensity": 7, "range": 8,
                              "innerDegrees": 0, "outerDegrees": 45}}}]}]})"));

    const LoadedMesh skin = rig.mesh(path + "#mesh/Skin");
    CHECK(skin.header.joint_count == 2);
    CHECK(skin.corners(weights) == thrice({1, 0, 0, 0}));
    CHECK(skin.stream<uint16_t>(skin.batches[0], joints)[0] == 1);
    CHECK(skin.joint_bounds[1].max == std::array<float, 3>{2, 2, 0});
    CHECK(skin.text_of(skin.targets[0].name) == "Smile");
    CHECK(skin.morphs[skin.batches[0].morphs[0] + 2] == 8);

    // Half the morph, then the joint's 3 less the bind's 1. The mesh's own node has no part.
    CHECK(rig.mesh(path).corners(position) == Floats{4, 0, 4, 6, 0, 4, 4, 2, 4});

    const std::vector<uint8_t> bytes = rig.load("clips", path + "#animations");
    const ClipsArtifact all = read_clips_artifact(bytes, path, "TEST");
    CHECK(all.text_of(all.clips[0].name) == "Wave");
    CHECK(all.clips[0].duration == 1.5F);
    CHECK(all.text_of(all.channels[0].node) == "Bone.2");
    CHECK(all.channels[0].interpolation == ClipInterpolation::step);
    CHECK(all.values_of(all.channels[0])[3] == 6);
    CHECK(all.channels[1].property == ClipProperty::weights);
    CHECK(all.values_of(all.channels[1])[1] == 1.5F);
}

TEST_CASE("a clip of the weights of a node with instances goes to each instance") {
    const Rig rig;
    Gltf file;
    file.add(one_triangle, 3).add(Floats{0, 0, 0, 5, 0, 0}, 3).add(Floats{0, 1.5F}, 1);
    const std::string path = rig.scratch.write("m.glb", file.glb(R"(
        "nodes": [{"name": "Crowd", "mesh": 0, "children": [1], "extensions": {
                       "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}},
                  {"name": "Other", "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}],
        "animations": [{"samplers": [{"input": 2, "output": 2}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}])"));

    const Json hierarchy = rig.json("scene", path + "#hierarchy");
    const std::vector<Json>& children = hierarchy.at("nodes").items()[0].at("children").items();
    const std::vector<uint8_t> bytes = rig.load("clips", path + "#animations");
    const ClipsArtifact all = read_clips_artifact(bytes, path, "TEST");

    REQUIRE(children.size() == 3);
    REQUIRE(all.channels.size() == 2);
    for (size_t place = 0; place < 2; ++place) {
        CHECK(all.text_of(all.channels[place].node) == children[place + 1].at("id").string());
        CHECK(all.channels[place].property == ClipProperty::weights);
        CHECK(all.values_of(all.channels[place])[1] == 1.5F);
    }
}

TEST_CASE("the settings leave out materials and animations") {
    Rig rig;
    const std::string path = rig.scratch.write("m.glb", rigged_model());
    rig.scratch.write("m.glb.meta",
                      R"({"settings": {"importMaterials": false, "importAnimations": false}})");

    CHECK(rig.mesh(path).slots[0].material.length == 0);
    CHECK_THAT(rig.json("scene", path + "#hierarchy").dump(), !Catch::Contains("Clips"));
    CHECK_THROWS(rig.load("clips", path + "#animations"));
    CHECK(rig.take_codes() == "AST009");
}

TEST_CASE("a material has glTF's values, and an embedded image has the role of each use") {
    const std::string png = Picture::filled(1, 1, {128, 128, 128, 128}).png();
    Rig rig;
    const std::string path = rig.scratch.write("m.glb", Gltf().view(png).glb(R"(
        "images": [{"name": "Grey", "bufferView": 0},
          {"uri": "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA=="}],
        "samplers": [{"wrapS": 33648, "wrapT": 33071, "magFilter": 9728, "minFilter": 9729}],
        "textures": [{"source": 0, "sampler": 0},
                     {"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}],
        "materials": [{"name": "Paint", "alphaMode": "MASK", "doubleSided": true,
            "pbrMetallicRoughness": {"metallicFactor": 0.25, "baseColorTexture": {"index": 0,
                "extensions": {"KHR_texture_transform": {"rotation": 1, "texCoord": 1}}}},
            "occlusionTexture": {"index": 0, "strength": 0.5}, "emissiveTexture": {"index": 1},
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4},
                           "KHR_materials_clearcoat": {"clearcoatFactor": 0.75}}}])"));

    const Json material = rig.json("material", path + "#material/Paint");
    const Json& values = material.at("parameters");
    CHECK(material.at("alphaMode").string() == "mask");
    CHECK(material.at("doubleSided").boolean());
    CHECK(Floats{values.at("Metallic").real(), values.at("Roughness").real(),
                 values.at("OcclusionStrength").real(), values.at("EmissiveStrength").real(),
                 values.at("Clearcoat").real()} == Floats{0.25F, 1, 0.5F, 4, 0.75F});
    CHECK(values.at("BaseColorMap").dump() == tidy(R"({"texture": "m.glb#image/Grey", "uvSet": 1,
        "offset": [0, 0], "rotation": 1, "scale": [1, 1], "wrap": ["mirror", "clamp"],
        "filter": "nearest", "mipmaps": false})"));
    CHECK(values.at("OcclusionMap").at("texture").string() == "m.glb#image/Grey as data");
    CHECK(values.at("EmissiveMap").at("texture").string() == "m.glb#image/2");

    const std::vector<uint8_t> bytes = rig.load("texture", path + "#image/Grey");
    const TextureArtifact grey = read_texture_artifact(bytes, path, "TEST");
    CHECK(grey.straight);
    CHECK(grey.format == SCONCE_FORMAT_SRGBA8);
    CHECK(grey.texels[0] == 128);
    CHECK(read_texture_header(rig.load("texture", path + "#image/Grey as data"), path, "TEST")
              .format == SCONCE_FORMAT_RGBA8);

    const auto& materials = rig.service<sconce_materials>();
    own(materials, materials.load, materials.release, (path + "#material/Paint").c_str(), nullptr);
    CHECK(rig.take_codes().empty());
}

TEST_CASE("a glTF whose image and buffer URIs contain %20 loads both, and its colour is straight") {
    Rig rig;
    Gltf file;
    file.add(one_triangle, 3);
    rig.scratch.write("my data.bin", file.buffer);
    rig.scratch.write("100% red.png", Picture::filled(1, 1, {255, 0, 0, 128}).png());
    const std::string path =
        rig.scratch.write("m.gltf", "\xEF\xBB\xBF" + file.text(one_primitive(positions_only) + R"(,
        "images": [{"uri": "100%%20red.png"}], "textures": [{"source": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])",
                                                               "my%20data.bin"));

    CHECK(rig.mesh(path).corners(position) == one_triangle);
    const Json map = rig.parameters(path + "#material/0").at("BaseColorMap");
    const auto& textures = rig.service<sconce_textures>();
    const sconce_origin origin{.file = path.c_str()};
    const auto texture =
        own(textures, textures.load, textures.release, map.at("texture").string().c_str(),
            uint32_t{SCONCE_ROLE_COLOR}, &origin);
    const auto& texels = rig.service<sconce_texels>();
    sconce_texel_info info;
    check(texels.describe(texels.self, texture, &info));
    CHECK((info.desc.flags & SCONCE_TEXTURE_PREMULTIPLIED) == 0);
    CHECK(info.pixels[0] == 255);
    CHECK(rig.take_codes().empty());
}

} // namespace
} // namespace sconce::test
