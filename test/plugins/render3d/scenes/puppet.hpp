/// A small glTF model whose poses can be worked out on paper.
#pragma once

#include "support/folders.hpp"
#include "support/stage.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/sconce3d.hpp>

#include <catch2/catch.hpp>

namespace sconce::test {

class GltfData {
public:
    /// Gives the accessor's number.
    template <class Number = float>
    size_t add(const char* type, size_t lanes, const std::vector<Number>& numbers) {
        std::vector<float> least(numbers.begin(), numbers.begin() + static_cast<ptrdiff_t>(lanes));
        std::vector<float> most = least;
        for (size_t index = 0; index < numbers.size(); ++index) {
            least[index % lanes] = std::min<float>(least[index % lanes], numbers[index]);
            most[index % lanes] = std::max<float>(most[index % lanes], numbers[index]);
        }

        const size_t size = numbers.size() * sizeof(Number);
        _accessors.push_back(Json::object({{"bufferView", _views.size()},
                                           {"componentType", sizeof(Number) == 4 ? 5126 : 5123},
                                           {"count", numbers.size() / lanes},
                                           {"type", type},
                                           {"min", Json::array_of(least)},
                                           {"max", Json::array_of(most)}}));
        _views.push_back(
            Json::object({{"buffer", 0}, {"byteOffset", _bytes.size()}, {"byteLength", size}}));
        _bytes.append(reinterpret_cast<const char*>(numbers.data()), size);
        return _views.size() - 1;
    }

    /// Writes `<stem>.gltf` with the members of `rest`, and `<stem>.bin`.
    void write(const Scratch& folder, const std::string& stem, std::string_view rest) const {
        const std::string uri = stem.substr(stem.rfind('/') + 1) + ".bin";
        Json document = Json::parse(rest, {}, "TST001");
        document.set("asset", Json::object({{"version", "2.0"}}));
        document.set("accessors", Json::array(_accessors));
        document.set("bufferViews", Json::array(_views));
        document.set("buffers",
                     Json::array({Json::object({{"uri", uri}, {"byteLength", _bytes.size()}})}));
        folder.write(stem + ".bin", _bytes);
        folder.write(stem + ".gltf", document.dump());
    }

private:
    std::vector<Json> _accessors;
    std::vector<Json> _views;
    std::string _bytes;
};

/// Each mesh is an unlit square from (0, 0) to (1, 1) that faces +Z.
/// - "Slider" is red, and has the clips that move, turn and scale a node.
/// - "Skin" is green, at z = -1. Its top edge follows "Tip", which "Bend" moves and turns.
/// - "Blob" is blue, at z = -2. Its targets move its right edge by 1 and its top by 2.
inline void write_puppet(const Scratch& folder, const std::string& stem = "puppet",
                         float reach = 4) {
    const float half = std::sqrt(0.5F);
    GltfData data;
    data.add("VEC3", 3, {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});                       // 0
    data.add<uint16_t>("SCALAR", 1, {0, 1, 2, 0, 2, 3});                             // 1
    data.add<uint16_t>("VEC4", 4, {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}); // 2
    data.add("VEC4", 4, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});           // 3
    data.add("MAT4", 16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                          1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});      // 4
    data.add("VEC3", 3, {0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0});                    // 5
    data.add("VEC3", 3, {0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 2, 0});                    // 6
    data.add("SCALAR", 1, {1, 3, 4});                                             // 7
    data.add("VEC3", 3, {0, 0, 0, reach, 0, 0, reach, 2, 0});                     // 8
    data.add("SCALAR", 1, {0, 2});                                                // 9
    data.add("VEC3", 3, {9, 9, 9, 0, 0, 0, 3, 0, 0, -1, 0, 0, 4, 0, 0, 9, 9, 9}); // 10
    data.add("VEC4", 4, {0, 0, 0, 1, 0, 0, -half, -half});                        // 11
    data.add("VEC3", 3, {1, 1, 1, 3, 3, 3});                                      // 12
    data.add("VEC3", 3, {0, 1, 0, 0, 3, 0});                                      // 13
    data.add("SCALAR", 1, {0, 0, 1, 0.5F});                                       // 14
    data.write(folder, stem, R"({
      "extensionsUsed": ["KHR_materials_unlit"], "scene": 0, "scenes": [{"nodes": [0, 1, 3, 4, 5]}],
      "nodes": [
        {"name": "Slider", "mesh": 0}, {"name": "Root", "translation": [0, 0, -1], "children": [2]},
        {"name": "Tip", "translation": [0, 1, 0]},
        {"name": "Skin", "mesh": 1, "skin": 0, "translation": [50, 0, 0]},
        {"name": "Blob", "mesh": 2, "translation": [0, 0, -2]},
        {"name": "Behind", "camera": 0, "translation": [0, 0, -9]}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
      "skins": [{"joints": [1, 2], "inverseBindMatrices": 4}],
      "materials": [
        {"name": "Red", "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}},
        {"name": "Green", "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}},
        {"name": "Blue", "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
      "meshes": [
        {"name": "Square", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]},
        {"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}, "indices": 1, "material": 1}]},
        {"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 2,
                         "targets": [{"POSITION": 5}, {"POSITION": 6}]}], "weights": [0.25, 0]}],
      "animations": [
        {"name": "Linear", "samplers": [{"input": 7, "output": 8}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "Step", "samplers": [{"input": 7, "output": 8, "interpolation": "STEP"}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "Cubic", "samplers": [{"input": 9, "output": 10, "interpolation": "CUBICSPLINE"}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "Turn", "samplers": [{"input": 9, "output": 11}, {"input": 9, "output": 12}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}},
                      {"sampler": 1, "target": {"node": 0, "path": "scale"}}]},
        {"name": "Bend", "samplers": [{"input": 9, "output": 13}, {"input": 9, "output": 11}],
         "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}},
                      {"sampler": 1, "target": {"node": 2, "path": "rotation"}}]},
        {"name": "Swell", "samplers": [{"input": 9, "output": 14}],
         "channels": [{"sampler": 0, "target": {"node": 4, "path": "weights"}}]}]})");
}

/// A context, and a folder with the puppet in it.
class Theatre : public Stage {
public:
    Theatre() { write_puppet(folder); }

    /// The first node is on line 2.
    [[nodiscard]] Scene load(const std::string& nodes) const {
        return space.load_scene(
            folder.write("main.scene", "{\"nodes\": [\n" + nodes + "]}").c_str());
    }

    [[nodiscard]] Picture shoot(const Scene& scene) const {
        scene.draw(view);
        return picture_of(view);
    }

    Scratch folder;
    Renderer3D space{renderer};
    View view = renderer.create_view({32, 32});
};

/// Sees from -4 to 4 each way, at 4 pixels for a unit.
inline const std::string front_camera =
    R"({"name": "Eye", "position": [0, 0, 10], "components": {"Camera3D": {"orthographicHeight": 8}}},)";

/// What `front_camera` shows at a point of the world.
inline Rgba seen_at(const Picture& picture, double x, double y) {
    return picture.at(static_cast<int>(16 + 4 * x), static_cast<int>(16 - 4 * y));
}

inline auto near(const std::vector<float>& expected) {
    // The matcher keeps a reference, which lasts to the end of the assertion.
    return Catch::Approx(expected).margin(1e-4F);
}

inline std::vector<float> listed(std::span<const float> numbers) {
    return {numbers.begin(), numbers.end()};
}

} // namespace sconce::test
