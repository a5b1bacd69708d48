#include "geometry.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sconce::model_import {
namespace {

constexpr uint32_t unset = UINT32_MAX;

void keep_vertices(Geometry& geometry, std::span<const uint32_t> picks) {
    for (size_t stream = 0; stream < mesh_stream_count; ++stream) {
        geometry.streams[stream] = gather(geometry.streams[stream], stream_lanes[stream], picks);
    }
    for (Geometry::Target& target : geometry.targets) {
        for (Floats& differences : target) {
            differences = gather(differences, 3, picks);
        }
    }
}

Floats face_normals(const Floats& positions) {
    Floats normals(positions.size());
    for (size_t first = 0; first < positions.size() / 3; first += 3) {
        const glm::dvec3 origin = vector_at(positions, first);
        const glm::vec3 normal =
            direction_of(glm::cross(glm::dvec3(vector_at(positions, first + 1)) - origin,
                                    glm::dvec3(vector_at(positions, first + 2)) - origin));
        for (size_t corner = 0; corner < 3; ++corner) {
            put_vector(normals, first + corner, normal);
        }
    }
    return normals;
}

/// Numbers the vertices so that those which are the same in `streams` get one number.
std::vector<uint32_t> classes_of(const Geometry& geometry, std::span<const MeshStream> streams,
                                 size_t& count) {
    std::vector<meshopt_Stream> views;
    for (const MeshStream stream : streams) {
        const size_t stride = stream_lanes[static_cast<size_t>(stream)] * sizeof(float);
        if (geometry.has(stream)) {
            views.push_back({geometry[stream].data(), stride, stride});
        }
    }
    std::vector<uint32_t> classes(geometry.vertex_count());

    // The library takes only whole triangles.
    std::vector<uint32_t> all((classes.size() + 2) / 3 * 3);
    std::iota(all.data(), all.data() + classes.size(), 0);
    count = meshopt_generateVertexRemapMulti(classes.data(), all.data(), all.size(), classes.size(),
                                             views.data(), views.size());
    return classes;
}

glm::vec3 along_surface(glm::dvec3 vector, glm::dvec3 normal) {
    return direction_of(vector - normal * glm::dot(normal, vector), {});
}

struct FaceTangent {
    glm::dvec3 direction; ///< In which U grows. Zero where the UVs have no area.
    bool mirrored = false;
};

FaceTangent face_tangent(const Floats& positions, const Floats& uvs, const uint32_t* corners) {
    const auto uv = [&](size_t corner) {
        return glm::dvec2(uvs[size_t{corners[corner]} * 2], uvs[size_t{corners[corner]} * 2 + 1]);
    };
    const auto edge = [&](size_t corner) {
        return glm::dvec3(vector_at(positions, corners[corner])) -
               glm::dvec3(vector_at(positions, corners[0]));
    };
    const glm::dvec2 first = uv(1) - uv(0);
    const glm::dvec2 second = uv(2) - uv(0);
    const double area = first.x * second.y - first.y * second.x;
    if (area == 0) {
        return {glm::dvec3(0)};
    }

    // V runs down the picture, so a triangle that is not mirrored has a negative area there.
    return {(edge(1) * second.y - edge(2) * first.y) * (area > 0 ? 1.0 : -1.0), area > 0};
}

} // namespace

size_t Geometry::vertex_bytes() const {
    size_t numbers = targets.size() * 3 * morphed_stream_count;
    for (size_t stream = 0; stream < mesh_stream_count; ++stream) {
        numbers += streams[stream].empty() ? 0 : stream_lanes[stream];
    }
    return numbers * sizeof(float);
}

Digest Geometry::digest() const {
    Digester digester;
    const auto add = [&](const auto& numbers) {
        digester.add(
            {reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes()});
    };
    add(indices);
    for (const MeshStream stream : {MeshStream::position, MeshStream::uv0, MeshStream::color}) {
        add((*this)[stream]);
    }
    return digester.digest();
}

glm::vec3 direction_of(glm::dvec3 vector, glm::vec3 fallback) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? glm::vec3(vector * (1 / length)) : fallback;
}

Floats gather(const Floats& numbers, size_t lanes, std::span<const uint32_t> picks) {
    Floats picked(numbers.empty() ? 0 : picks.size() * lanes);
    for (size_t item = 0; item * lanes < picked.size(); ++item) {
        for (size_t lane = 0; lane < lanes; ++lane) {
            picked[item * lanes + lane] = numbers[picks[item] * lanes + lane];
        }
    }
    return picked;
}

void add_flat_normals(Geometry& geometry) {
    keep_vertices(geometry, geometry.indices);
    std::iota(geometry.indices.begin(), geometry.indices.end(), 0);

    const Floats& positions = geometry[MeshStream::position];
    const Floats& normals = geometry[MeshStream::normal] = face_normals(positions);
    for (auto& [moves, turns, tangents] : geometry.targets) {
        turns = moves;
        if (!moves.empty()) {
            std::transform(turns.begin(), turns.end(), positions.begin(), turns.begin(),
                           std::plus());
            turns = face_normals(turns);
            std::transform(turns.begin(), turns.end(), normals.begin(), turns.begin(),
                           std::minus());
        }
    }
}

void add_tangents(Geometry& geometry, MeshStream uvs) {
    size_t class_count = 0;
    const std::vector<uint32_t> classes = classes_of(
        geometry, std::array{MeshStream::position, MeshStream::normal, uvs}, class_count);
    const Floats& positions = geometry[MeshStream::position];
    const Floats& normals = geometry[MeshStream::normal];
    std::vector<uint32_t>& indices = geometry.indices;

    // Each class and each vertex has two places: as it is, and mirrored.
    std::vector<glm::vec3> sums(class_count * 2, glm::vec3(0));
    std::vector<uint8_t> mirrored(indices.size() / 3);
    for (size_t face = 0; face < mirrored.size(); ++face) {
        const uint32_t* corners = &indices[face * 3];
        const FaceTangent tangent = face_tangent(positions, geometry[uvs], corners);
        mirrored[face] = tangent.mirrored ? 1 : 0;
        for (size_t corner = 0; corner < 3; ++corner) {
            const glm::dvec3 normal = vector_at(normals, corners[corner]);
            const auto toward = [&](size_t step) {
                return along_surface(
                    glm::dvec3(vector_at(positions, corners[(corner + step) % 3])) -
                        glm::dvec3(vector_at(positions, corners[corner])),
                    normal);
            };
            const float angle = std::acos(std::clamp(glm::dot(toward(1), toward(2)), -1.0F, 1.0F));
            sums[size_t{classes[corners[corner]]} * 2 + mirrored[face]] +=
                along_surface(tangent.direction, normal) * angle;
        }
    }

    std::vector<uint32_t> made(classes.size() * 2, unset);
    std::vector<uint32_t> picks;
    Floats tangents;
    for (size_t corner = 0; corner < indices.size(); ++corner) {
        const uint32_t vertex = indices[corner];
        const glm::vec3* both = &sums[size_t{classes[vertex]} * 2];
        size_t side = mirrored[corner / 3];
        side = both[side] == glm::vec3(0) && both[1 - side] != glm::vec3(0) ? 1 - side : side;

        uint32_t& place = made[size_t{vertex} * 2 + side];
        if (place == unset) {
            const glm::vec3 normal = vector_at(normals, vertex);
            const glm::dvec3 any =
                std::abs(normal.x) < 0.9F ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
            const glm::vec3 tangent = direction_of(both[side], along_surface(any, normal));
            place = static_cast<uint32_t>(picks.size());
            picks.push_back(vertex);
            tangents.insert(tangents.end(),
                            {tangent.x, tangent.y, tangent.z, side == 0 ? 1.0F : -1.0F});
        }
        indices[corner] = place;
    }
    keep_vertices(geometry, picks);
    geometry[MeshStream::tangent] = std::move(tangents);
}

void weld(Geometry& geometry) {
    std::array<MeshStream, mesh_stream_count> all{};
    for (size_t stream = 0; stream < all.size(); ++stream) {
        all[stream] = static_cast<MeshStream>(stream);
    }

    size_t count = 0;
    const std::vector<uint32_t> classes = classes_of(geometry, all, count);
    std::vector<uint32_t> picks(count);
    for (uint32_t vertex = 0; vertex < classes.size(); ++vertex) {
        picks[classes[vertex]] = vertex;
    }
    for (uint32_t& index : geometry.indices) {
        index = classes[index];
    }
    keep_vertices(geometry, picks);
}

} // namespace sconce::model_import
