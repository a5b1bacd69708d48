#include "triangles.hpp"

#include <sconce/cpp/values.hpp>

#include <cmath>

namespace sconce::render2d {
namespace {

std::span<const float> lanes_of(const float* values, size_t count) {
    return {values, values != nullptr ? count : 0};
}

} // namespace

size_t triangle_count(const sconce_mesh2d& mesh) {
    return (mesh.indices != nullptr ? mesh.index_count : mesh.vertex_count) / 3;
}

std::pair<const char*, const char*> judge(const sconce_mesh2d& mesh) {
    const size_t count = mesh.vertex_count;
    if (mesh.positions == nullptr && count > 0) {
        return {"positions", "are missing"};
    }
    if (!all_finite(lanes_of(mesh.uvs, 2 * count))) {
        return {"uvs", "must be finite"};
    }
    if (!all_finite(lanes_of(mesh.colors, 4 * count))) {
        return {"colors", "must be finite"};
    }
    if (mesh.indices == nullptr) {
        return count % 3 == 0
                   ? std::pair<const char*, const char*>{}
                   : std::pair{"positions",
                               "must be three for each triangle where there are no indices"};
    }

    if (mesh.index_count % 3 != 0) {
        return {"indices", "must be three for each triangle"};
    }
    if (std::any_of(mesh.indices, mesh.indices + mesh.index_count,
                    [count](uint32_t index) { return index >= count; })) {
        return {"indices", "must each be less than the number of positions"};
    }
    return {};
}

bool pack_triangle(const sconce_mesh2d& mesh, size_t triangle, const std::array<float, 4>& bounds,
                   SpriteRecord& record, TriangleShape& shape) {
    const float* matrix = mesh.transform;
    std::array<size_t, 3> vertices{};
    std::array<float, 3> x{};
    std::array<float, 3> y{};
    for (size_t point = 0; point < 3; ++point) {
        vertices[point] =
            mesh.indices != nullptr ? mesh.indices[3 * triangle + point] : 3 * triangle + point;
        const float* position = mesh.positions + 2 * vertices[point];
        x[point] = matrix[0] * position[0] + matrix[2] * position[1] + matrix[4];
        y[point] = matrix[1] * position[0] + matrix[3] * position[1] + matrix[5];
    }

    const auto [left, right] = std::minmax({x[0], x[1], x[2]});
    const auto [bottom, top] = std::minmax({y[0], y[1], y[2]});
    if (!all_finite(x) || !all_finite(y) || !overlap({left, bottom, right, top}, bounds)) {
        return false;
    }

    record.corner = {x[0], y[0]};
    record.axes = {x[1], y[1], x[2], y[2]};
    for (size_t point = 0; point < 3; ++point) {
        for (size_t lane = 0; lane < 2; ++lane) {
            shape[2 * point + lane] =
                mesh.uvs != nullptr ? mesh.uvs[2 * vertices[point] + lane] : 0;
        }
        for (size_t lane = 0; lane < 4; ++lane) {
            const float given =
                mesh.colors != nullptr ? mesh.colors[4 * vertices[point] + lane] : 1;
            shape[6 + 4 * point + lane] = std::clamp(given, 0.0F, lane < 3 ? 65504.0F : 1.0F);
        }
    }
    return true;
}

} // namespace sconce::render2d
