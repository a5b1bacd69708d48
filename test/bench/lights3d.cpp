// lights3d.gd builds the same field for Godot.
#include "clusters.hpp"
#include "workloads.hpp"

#include <sconce/lights3d.h>
#include <sconce/sconce3d.hpp>

#include <random>

namespace sconce::bench {
namespace {

constexpr int columns = 32;
constexpr int rows = 18;

std::vector<sconce_mesh_instance> field_of(sconce_mesh cube, const sconce_material* material) {
    std::vector<sconce_mesh_instance> blocks;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const float x = static_cast<float>(column) + 0.5F - columns / 2.0F;
            const float y = -0.5F - 0.03F * static_cast<float>((column * 7 + row * 3) % 5);
            const float z = static_cast<float>(row) + 0.5F - rows / 2.0F;
            blocks.push_back({.mesh = cube,
                              .world = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1},
                              .material_count = 1,
                              .materials = material});
        }
    }
    return blocks;
}

/// They lie evenly over the field, and at any count two reach each point of it on average.
void place_lights(std::span<sconce_light3d> lights, int frame) {
    const auto count = static_cast<double>(lights.size());
    const double range = 0.85 * std::sqrt(columns * rows / count);
    for (size_t index = 0; index < lights.size(); ++index) {
        const auto number = static_cast<double>(index);
        const double turn = 0.1 * frame + number;
        const double x = ((number + 0.5) / count - 0.5) * columns + 0.1 * range * std::cos(turn);
        const double z =
            (std::fmod(number * 0.6180339887, 1) - 0.5) * rows + 0.1 * range * std::sin(turn);
        lights[index] = {.position = {static_cast<float>(x), static_cast<float>(0.35 * range),
                                      static_cast<float>(z)},
                         .color = {0.2F, 0.2F, 0.2F},
                         .intensity = 2,
                         .range = static_cast<float>(range)};
        lights[index].color[index % 3] = 1;
    }
}

} // namespace

Workload lit_field(const Renderer& renderer, size_t count, bool clustered) {
    struct State {
        Renderer3D renderer;
        Mesh cube = renderer.load_mesh("builtin:Cube");
        Material material =
            renderer.create_material(R"({"shader": "builtin:PBR", "parameters": {"Metallic": 0}})");
        sconce_material handle = material;
        std::vector<sconce_mesh_instance> blocks;
        std::vector<sconce_light3d> lights;
        int frame = 0;
    };
    const auto state = std::make_shared<State>(State{Renderer3D(renderer)});
    state->blocks = field_of(state->cube, &state->handle);
    state->lights.resize(count);

    return [state, clustered](const View& view) {
        const auto& table = state->renderer.context().require<sconce_lights3d>();
        const sconce_lighting3d lighting{.flags = clustered ? 0 : SCONCE_LIGHTING3D_UNCLUSTERED};
        place_lights(state->lights, state->frame++);
        state->renderer.set_environment(view, {});
        state->renderer.draw(view, state->blocks);
        check(table.configure(table.self, view, &lighting));
        check(table.submit(table.self, view, state->lights.data(), state->lights.size(),
                           sizeof(sconce_light3d)));
    };
}

std::function<void()> cluster_building(size_t count) {
    std::mt19937 engine(1);
    std::uniform_real_distribution<float> across(-1, 1);
    lighting3d::Spheres spheres;
    for (size_t index = 0; index < count; ++index) {
        const float depth = 25 + 15 * across(engine);
        const float x = 0.73F * depth * across(engine);
        spheres.add(x, 0.41F * depth * across(engine), depth, 0.6F);
    }
    return [spheres, clusters = lighting3d::Clusters()]() mutable {
        clusters.build(spheres, {screen.width, screen.height, 1.358F, -2.414F, 0.05F, 1000});
    };
}

} // namespace sconce::bench
