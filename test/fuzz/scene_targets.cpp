/// Scenes and materials.
#include "target.hpp"

#include <fmt/core.h>

namespace sconce::fuzz {
namespace {

/// Keeps all that the seeds use loaded, so that an input does not cook and link it again.
class WithAssets : public Target {
protected:
    WithAssets() { write_sample_assets(folder); }

    void keep(const std::string& scene) { show(_kept.emplace_back(parse(scene))); }

    [[nodiscard]] Scene parse(const std::string& text) const {
        return renderer.parse_scene(text.c_str(), folder.path("main.scene").c_str());
    }

private:
    std::vector<Scene> _kept;
};

class Scenes : public WithAssets {
public:
    Scenes() {
        add_seeds("test/fuzz/seeds/scene", ".scene");
        for (const std::string& seed : seeds) {
            keep(seed);
        }
        folder.write("saved/.keep", "");
    }

private:
    void load(std::string_view input) override {
        static_cast<void>(cook("scene", "main.scene", input));
        const Scene scene = parse(std::string(input));
        show(scene.copy());

        const std::string saved = folder.path("saved/main.scene");
        scene.save(saved.c_str());
        insist("a saved scene loads", [&] { return renderer.load_scene(saved.c_str()); });
    }
};

class Materials : public WithAssets {
public:
    Materials() {
        add_seeds("test/fuzz/seeds/material", ".material");
        for (const std::string& seed : seeds) {
            for (const std::string& scene : scenes_with(seed)) {
                context().guard([&] { keep(scene); });
            }
        }
        take();
    }

private:
    /// One of the three takes it, whatever its domain, and the others refuse it.
    static std::array<std::string, 3> scenes_with(std::string_view material) {
        return {fmt::format(R"({{"nodes": [{{"position": [0, 0, 3], "components": {{
                    "Camera3D": {{}}, "Environment3D": {{}}}}}}, {{"components": {{
                    "MeshRenderer": {{"mesh": "builtin:Cube", "materials": [{}]}}}}}}]}})",
                            material),
                fmt::format(R"({{"nodes": [{{"components": {{"Camera2D": {{}},
                    "Sprite": {{"size": [1, 1], "material": {}}}}}}}]}})",
                            material),
                fmt::format(R"({{"nodes": [{{"components": {{"Camera2D": {{}},
                    "PostProcess": {{"effects": [{{"effect": {}}}]}}}}}}]}})",
                            material)};
    }

    void load(std::string_view input) override {
        const std::string path = folder.write("input.material", input);
        const Material material = renderer.load_material(path.c_str());

        bool shown = false;
        for (const std::string& scene : scenes_with(R"("input.material")")) {
            context().guard([&] {
                show(parse(scene));
                shown = true;
            });
        }
        if (!shown) {
            break_promise("a material that loads can be drawn");
        }
    }
};

} // namespace

std::vector<TargetType> scene_targets() {
    return {{"scene", make_target<Scenes>}, {"material", make_target<Materials>}};
}

} // namespace sconce::fuzz
