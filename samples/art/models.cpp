#include "models.hpp"

#include <fmt/format.h>
#include <glm/glm.hpp>

#include <fstream>
#include <sstream>
#include <vector>

namespace sconce::art {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr double turn = 6.283185307179586;

/// Rounding hides the last bits of sines, so every machine writes the same bytes.
glm::vec3 settled(dvec3 vector) {
    return glm::round(vector * 65536.0) / 65536.0 + 0.0;
}

void write_file(const std::filesystem::path& path, const std::string& bytes) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes << std::flush)) {
        throw std::runtime_error(path.string() + " cannot be written");
    }
}

template <class Item>
std::string bytes_of(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<uint16_t> indices;

    /// Turns a profile of radii and heights about an upright axis. It runs upward on the outside,
    /// and a repeated point makes a sharp edge.
    Mesh& lathe(const std::vector<dvec2>& profile, int sides, dvec3 axis = {}) {
        const int rings = static_cast<int>(profile.size());
        for (int ring = 0; ring < rings; ++ring) {
            const dvec2 at = profile[ring];
            const dvec2 along = glm::normalize(profile[std::min(ring + 1, rings - 1)] -
                                               profile[std::max(ring - 1, 0)]);
            for (int side = 0; side <= sides; ++side) {
                const int here = static_cast<int>(positions.size());
                const dvec3 out(std::sin(turn * side / sides), 0, std::cos(turn * side / sides));
                positions.push_back(settled(axis + at.x * out + dvec3(0, at.y, 0)));
                normals.push_back(settled(along.y * out - dvec3(0, along.x, 0)));
                uvs.emplace_back(1.0 * side / sides, 1 - ring / (rings - 1.0));

                if (ring > 0 && side > 0 && at != profile[ring - 1]) {
                    const int below = here - sides - 1;
                    for (const int corner : {below - 1, below, here, below - 1, here, here - 1}) {
                        indices.push_back(static_cast<uint16_t>(corner));
                    }
                }
            }
        }
        return *this;
    }
};

/// Part of an ellipse, between two fractions of a turn.
std::vector<dvec2> arc(dvec2 centre, dvec2 radii, double from, double to, int steps) {
    std::vector<dvec2> points;
    for (int step = 0; step <= steps; ++step) {
        const double angle = turn * glm::mix(from, to, 1.0 * step / steps);
        points.push_back(centre + radii * dvec2(std::cos(angle), std::sin(angle)));
    }
    return points;
}

std::vector<dvec2> bead(dvec2 centre, double radius) {
    return arc(centre, dvec2(radius), -0.5, 0.5, 10);
}

Mesh lantern_frame() {
    Mesh frame;
    frame.lathe(bead({0.4, 0.035}, 0.035), 40)
        .lathe(arc({0.41, 0.16}, {0.12, 0.1}, 0.75, 0.5, 5), 40)
        .lathe(bead({0.33, 0.165}, 0.03), 40)
        .lathe(bead({0.33, 0.355}, 0.03), 40)
        .lathe({{0.33, 0.37}, {0.09, 0.39}, {0.06, 0.42}, {0.1, 0.46}, {0, 0.46}}, 24)
        .lathe({{0, 1.12}, {0.37, 1.12}}, 40)
        .lathe(bead({0.37, 1.14}, 0.028), 40)
        .lathe(arc({0.38, 1.42}, {0.29, 0.26}, 0.75, 0.5, 8), 40)
        .lathe(arc({0, 1.43}, {0.14, 0.07}, -0.25, 0.25, 8), 24)
        .lathe(arc({0, 1.53}, {0.05, 0.05}, -0.25, 0.25, 8), 16);

    for (int post = 0; post < 6; ++post) {
        const double angle = turn * (post + 0.5) / 6;
        frame.lathe({{0.035, 0.37},
                     {0.016, 0.45},
                     {0.014, 0.7},
                     {0.026, 0.745},
                     {0.014, 0.79},
                     {0.016, 1.04},
                     {0.035, 1.12}},
                    10, 0.32 * dvec3(std::sin(angle), 0, std::cos(angle)));
    }
    return frame;
}

/// The meshes of a glTF file, and the buffer that holds them.
struct Contents {
    std::string buffer;
    std::vector<std::string> views;
    std::vector<std::string> accessors;
    std::vector<std::string> meshes;

    size_t add_view(const std::string& bytes) {
        views.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})",
                                    buffer.size(), bytes.size()));
        buffer += bytes + std::string(-bytes.size() % 4, '\0');
        return views.size() - 1;
    }

    template <class Item>
    size_t add(const std::vector<Item>& items, const char* type, const std::string& more = {}) {
        accessors.push_back(
            fmt::format(R"({{"bufferView": {}, "componentType": {}, "count": {}, "type": "{}"{}}})",
                        add_view(bytes_of(items)), std::is_integral_v<Item> ? 5123 : 5126,
                        items.size(), type, more));
        return accessors.size() - 1;
    }

    void add_mesh(const char* name, const Mesh& mesh, int material) {
        glm::vec3 low = mesh.positions[0];
        glm::vec3 high = low;
        for (const glm::vec3& position : mesh.positions) {
            low = glm::min(low, position);
            high = glm::max(high, position);
        }

        const size_t first = add(mesh.positions, "VEC3",
                                 fmt::format(R"(, "min": [{}, {}, {}], "max": [{}, {}, {}])", low.x,
                                             low.y, low.z, high.x, high.y, high.z));
        add(mesh.normals, "VEC3");
        add(mesh.uvs, "VEC2");
        add(mesh.indices, "SCALAR");
        meshes.push_back(fmt::format(
            R"({{"name": "{}", "primitives": [{{"material": {}, "indices": {}, "attributes": )"
            R"({{"POSITION": {}, "NORMAL": {}, "TEXCOORD_0": {}}}}}]}})",
            name, material, first + 3, first, first + 1, first + 2));
    }

    /// `image` and `uri` are the members that say where those two lie.
    [[nodiscard]] std::string json(const std::string& image, const std::string& uri) const;
};

/// The animation's two accessors come first.
constexpr std::string_view lantern_members = R"(
  "asset": {"version": "2.0", "generator": "Sconce's make-art"},
  "extensionsUsed": ["KHR_materials_emissive_strength"],
  "scene": 0,
  "scenes": [{"nodes": [0]}],
  "nodes": [
    {"name": "Lantern", "mesh": 0, "children": [1, 2, 3, 4]},
    {"name": "Band", "mesh": 1},
    {"name": "Glass", "mesh": 2},
    {"name": "Flame", "mesh": 3, "translation": [0, 0.46, 0]},
    {"name": "Ring", "mesh": 4, "translation": [0, 1.69, 0], "rotation": [0.70710678, 0, 0, 0.70710678]}
  ],
  "materials": [
    {"name": "Brass", "pbrMetallicRoughness": {"baseColorFactor": [0.9, 0.58, 0.22, 1], "roughnessFactor": 0.3}},
    {"name": "Enamel", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0, "roughnessFactor": 0.2}},
    {"name": "Glass", "alphaMode": "BLEND", "doubleSided": true, "emissiveFactor": [1, 0.4, 0.03],
     "pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.4, 0.1, 0.18], "metallicFactor": 0, "roughnessFactor": 0.05}},
    {"name": "Flame", "emissiveFactor": [1, 0.62, 0.12], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
     "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0}}
  ],
  "textures": [{"source": 0}],
  "animations": [{"name": "Flicker", "samplers": [{"input": 0, "output": 1}],
                  "channels": [{"sampler": 0, "target": {"node": 3, "path": "scale"}}]}],
)";

std::string Contents::json(const std::string& image, const std::string& uri) const {
    const auto list = [](const char* name, const std::vector<std::string>& items) {
        return fmt::format("  \"{}\": [\n    {}\n  ]", name, fmt::join(items, ",\n    "));
    };
    return fmt::format(
        "{{{}{},\n{},\n{},\n{},\n{}\n}}\n", lantern_members,
        list("images", {fmt::format(R"({{"name": "Enamel", {}}})", image)}), list("meshes", meshes),
        list("accessors", accessors), list("bufferViews", views),
        list("buffers", {fmt::format(R"({{{}"byteLength": {}}})", uri, buffer.size())}));
}

} // namespace

void write_lantern(const std::filesystem::path& folder) {
    Contents contents;
    contents.add<float>({0, 0.25, 0.5, 0.75, 1}, "SCALAR", R"(, "min": [0], "max": [1])");
    contents.add<glm::vec3>(
        {{1, 1, 1}, {0.9, 1.15, 0.9}, {1, 0.95, 1}, {0.95, 1.1, 0.95}, {1, 1, 1}}, "VEC3");

    const std::vector<dvec2> flame = {{0, 0},        {0.05, 0.02}, {0.08, 0.07}, {0.085, 0.13},
                                      {0.065, 0.21}, {0.03, 0.3},  {0, 0.4}};
    contents.add_mesh("Frame", lantern_frame(), 0);
    contents.add_mesh("Band", Mesh().lathe(arc({0.3, 0.26}, {0.05, 0.11}, -0.15, 0.15, 4), 40), 1);
    contents.add_mesh("Glass", Mesh().lathe(arc({0.1, 0.75}, {0.19, 0.46}, -0.15, 0.15, 10), 32),
                      2);
    contents.add_mesh("Flame", Mesh().lathe(flame, 16), 3);
    contents.add_mesh("Ring", Mesh().lathe(bead({0.15, 0}, 0.018), 32), 0);

    write_file(folder / "lantern.bin", contents.buffer);
    write_file(folder / "lantern.gltf",
               contents.json(R"("uri": "enamel.png")", R"("uri": "lantern.bin", )"));

    std::stringstream image;
    image << std::ifstream(folder / "enamel.png", std::ios::binary).rdbuf();
    const size_t view = contents.add_view(image.str());
    std::string json =
        contents.json(fmt::format(R"("mimeType": "image/png", "bufferView": {})", view), "");
    json.append(-json.size() % 4, ' ');

    const auto word = [](size_t value) {
        return bytes_of<uint32_t>({static_cast<uint32_t>(value)});
    };
    const std::string chunks = word(json.size()) + "JSON" + json + word(contents.buffer.size()) +
                               "BIN" + '\0' + contents.buffer;
    write_file(folder / "lantern.glb", "glTF" + word(2) + word(12 + chunks.size()) + chunks);
}

void write_cube(const std::filesystem::path& folder) {
    constexpr double flat = 0.42; // Half the side of a face's flat part.
    constexpr double lines[] = {-0.5, -0.467, -0.442, -flat, flat, 0.442, 0.467, 0.5};
    constexpr int count = std::size(lines);

    std::string text = "o Cube\n";
    for (int vertex = 0; vertex < 6 * count * count; ++vertex) {
        const int face = vertex / (count * count);
        const int row = vertex / count % count;
        const int column = vertex % count;
        const double sign = face < 3 ? 1 : -1;

        dvec3 on_cube(0);
        on_cube[face % 3] = sign / 2;
        on_cube[(face + 1) % 3] = sign * lines[column];
        on_cube[(face + 2) % 3] = lines[row];
        const dvec3 core = glm::clamp(on_cube, -flat, flat);
        const dvec3 normal = glm::normalize(on_cube - core);
        const dvec3 position = core + (0.5 - flat) * normal;

        text += fmt::format("v {:.4f} {:.4f} {:.4f}\nvn {:.4f} {:.4f} {:.4f}\n", position.x,
                            position.y, position.z, normal.x, normal.y, normal.z);
        if (row > 0 && column > 0) {
            text += fmt::format("f {0}//{0} {1}//{1} {2}//{2} {3}//{3}\n", vertex - count,
                                vertex - count + 1, vertex + 1, vertex);
        }
    }
    write_file(folder / "cube.obj", text);
}

} // namespace sconce::art
