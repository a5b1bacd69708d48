/// glTF and OBJ.
#include "target.hpp"

#include "plugins/model-import/rig.hpp"

#include <meshoptimizer.h>

#include <cstring>

namespace sconce::fuzz {
namespace {

using test::Floats;

/// The accessors and views, each from 0 to 11, that `seeds/gltf/` refer to.
test::Gltf sample_data() {
    const Floats square{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
    test::Gltf file;
    file.add(square, 3)
        .add(std::vector<uint16_t>{0, 1, 2, 0, 2, 3}, 1)
        .add(Floats{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0}, 3)
        .add(std::vector<uint8_t>{0, 0, 255, 0, 255, 255, 0, 255}, 2, R"("normalized": true)")
        .add(std::vector<uint8_t>{0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}, 4)
        .add(Floats{1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1}, 4)
        .add(Floats{0, 1, 2, 3}, 1)
        .add(Floats{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                    1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
             16)
        .add(Floats{1}, 1)
        .add(Floats{0, 0, 0, 1, 2, 3, 0, 1, 0}, 3)
        .view(test::Picture::filled(2, 2, test::red).png());

    std::string packed(meshopt_encodeVertexBufferBound(4, 12), '\0');
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<uint8_t*>(packed.data()),
                                             packed.size(), square.data(), 4, 12));
    const std::string compression = fmt::format(
        R"("extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteOffset": {},
            "byteLength": {}, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES",
            "filter": "NONE"}}}})",
        file.buffer.size(), packed.size());
    return file.view(packed, compression)
        .accessor(R"({"bufferView": 11, "componentType": 5126, "type": "VEC3", "count": 4})")
        .accessor(R"({"componentType": 5126, "type": "VEC3", "count": 4, "sparse": {"count": 2,
            "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}}})");
}

std::string model_of(std::string_view object) {
    return sample_data().glb(object.substr(1, object.rfind('}') - 1));
}

std::string word(size_t number) {
    return std::string(test::Gltf::bytes_of(std::vector{static_cast<uint32_t>(number)}));
}

/// A GLB file's two chunks.
struct Chunks {
    explicit Chunks(std::string_view file) {
        constexpr size_t json_start = 20;
        uint32_t size = 0;
        if (file.size() >= json_start) {
            std::memcpy(&size, file.data() + 12, sizeof size);
            json = file.substr(json_start, size);
            binary = file.substr(std::min(file.size(), json_start + json.size() + 8));
        }
    }

    [[nodiscard]] std::string file() const {
        return "glTF" + word(2) + word(28 + json.size() + binary.size()) + word(json.size()) +
               "JSON" + json + word(binary.size()) + std::string("BIN\0", 4) + binary;
    }

    std::string json;
    std::string binary;
};

class Models : public Target {
protected:
    explicit Models(const std::string& nodes)
        : _scene(R"({"nodes": [{"position": [0, 0, 4],
            "components": {"Camera3D": {}, "Environment3D": {}}}, )" +
                 nodes + "]}") {}

    void load_model(const char* name, std::string_view input) {
        const std::vector<uint8_t> cooked = cook("mesh", name, input);
        insist("a cooked mesh reads", [&] { read_mesh_artifact(cooked, name, "TST001"); });

        folder.write(name, input);
        show(renderer.parse_scene(_scene.c_str(), folder.path("main.scene").c_str()));
    }

private:
    std::string _scene;
    Material _kept = renderer.load_material("builtin:PBR");
};

class Gltfs : public Models {
public:
    Gltfs()
        : Models(R"({"instance": "a.glb#hierarchy", "components": {"Animator": {}}},
                    {"components": {"MeshRenderer": {"mesh": "a.glb"}}})") {
        add_seeds("test/fuzz/seeds/gltf", ".json");
        for (std::string& seed : seeds) {
            seed = model_of(seed);
            donors.push_back(Chunks(seed).json);
        }
    }

    std::string mutate(std::string_view input, Mutator& mutator) const override {
        Chunks chunks(input);
        std::string& chunk = mutator.below(4) == 0 ? chunks.binary : chunks.json;
        chunk = mutator.change(chunk);
        return chunks.file();
    }

private:
    void load(std::string_view input) override { load_model("a.glb", input); }
};

/// One text is both the OBJ and its MTL, since each passes over the other's statements.
class Objs : public Models {
public:
    Objs() : Models(R"({"components": {"MeshRenderer": {"mesh": "a.obj"}}})") {
        add_seeds("test/fuzz/seeds/obj", ".obj");
        folder.write("wall.png", test::Picture::filled(2, 2, test::red).png());
    }

private:
    void load(std::string_view input) override {
        folder.write("a.mtl", input);
        load_model("a.obj", input);
    }
};

} // namespace

std::string sample_model() {
    return model_of(seed_file("gltf/animated.json"));
}

std::vector<TargetType> model_targets() {
    return {{"gltf", make_target<Gltfs>}, {"obj", make_target<Objs>}};
}

} // namespace sconce::fuzz
