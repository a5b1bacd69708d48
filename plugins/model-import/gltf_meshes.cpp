#include "draco_mesh.hpp"
#include "gltf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace sconce::model_import {
namespace {

enum class Topology : uint8_t { points, lines, line_loop, line_strip, triangles, strip, fan };

constexpr uint32_t unused = UINT32_MAX;

/// By `MeshStream`, as far as each is one attribute as it is.
constexpr std::string_view plain_attributes[] = {"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0",
                                                 "TEXCOORD_1"};

MeshMode mode_of(Topology topology) {
    if (topology == Topology::points) {
        return MeshMode::points;
    }
    return topology < Topology::triangles ? MeshMode::lines : MeshMode::triangles;
}

std::vector<uint32_t> as_list(Topology topology, std::vector<uint32_t> run) {
    std::vector<uint32_t> list;
    if (topology == Topology::line_loop || topology == Topology::line_strip) {
        if (topology == Topology::line_loop && run.size() > 1) {
            run.push_back(run.front());
        }
        for (size_t last = 1; last < run.size(); ++last) {
            list.insert(list.end(), {run[last - 1], run[last]});
        }
    } else if (topology == Topology::strip) {
        for (size_t first = 0; first + 2 < run.size(); ++first) {
            const size_t odd = first % 2;
            list.insert(list.end(), {run[first], run[first + 1 + odd], run[first + 2 - odd]});
        }
    } else if (topology == Topology::fan) {
        for (size_t last = 2; last < run.size(); ++last) {
            list.insert(list.end(), {run[last - 1], run[last], run[0]});
        }
    } else {
        list = std::move(run);
        list.resize(list.size() - list.size() % corners_of(mode_of(topology)));
    }
    return list;
}

void normalise(Floats& vectors, size_t lanes) {
    for (size_t item = 0; item < vectors.size() / lanes; ++item) {
        put_vector(vectors, item, direction_of(vector_at(vectors, item, lanes)), lanes);
        if (lanes == 4) {
            vectors[item * 4 + 3] = vectors[item * 4 + 3] < 0 ? -1 : 1;
        }
    }
}

/// Reads one primitive. Only the vertices that it uses are kept, since many primitives may share
/// one large accessor.
class PrimitiveReader {
public:
    /// `places` is scratch memory, and is all `unused` before and after.
    PrimitiveReader(GltfFile& file, Accessors& accessors, const Json& primitive,
                    std::vector<uint32_t>& places)
        : _file(file), _accessors(accessors), _primitive(primitive),
          _attributes(primitive.at("attributes")), _places(places) {}

    Geometry read(std::optional<uint32_t> tangent_uvs) {
        if (const Json* compression = extension(_primitive, "KHR_draco_mesh_compression")) {
            _draco = decode_draco(_file, _primitive, *compression);
        }
        _count = find(_attributes.at("POSITION")).count();
        read_indices();
        if (_geometry.indices.empty()) {
            return {};
        }

        for (size_t stream = 0; stream < std::size(plain_attributes); ++stream) {
            _geometry.streams[stream] =
                take(member(_attributes, plain_attributes[stream]), stream_lanes[stream]);
        }
        read_colors();
        read_influences();
        for (const Json& target : items_of(&_primitive, "targets")) {
            Geometry::Target& differences = _geometry.targets.emplace_back();
            for (size_t stream = 0; stream < morphed_stream_count; ++stream) {
                if (const Json* accessor = member(target, plain_attributes[stream])) {
                    differences[stream] = pick(*accessor, _accessors.numbers(*accessor), 3);
                }
            }
        }
        complete(tangent_uvs);
        return std::move(_geometry);
    }

private:
    Numbers find(const Json& attribute) {
        const auto packed = _draco.attributes.find(attribute.key());
        return packed != _draco.attributes.end() ? packed->second : _accessors.numbers(attribute);
    }

    Floats pick(const Json& attribute, const Numbers& numbers, size_t lanes) {
        if (numbers.lanes != lanes || numbers.count() != _count) {
            attribute.refuse(fmt::format("{} needs {} items of {} numbers, and accessors[{}] has "
                                         "{} of {}",
                                         attribute.key(), _count, lanes, attribute.dump(),
                                         numbers.count(), numbers.lanes));
        }
        _file.source().spend(_picks.size() * lanes * sizeof(float));
        return gather(*numbers.values, lanes, _picks);
    }

    Floats take(const Json* attribute, size_t lanes) {
        return attribute != nullptr ? pick(*attribute, find(*attribute), lanes) : Floats();
    }

    void read_indices() {
        const Json* mode = member(_primitive, "mode");
        auto topology = mode != nullptr
                            ? static_cast<Topology>(mode->integer(0, int64_t(Topology::fan)))
                            : Topology::triangles;
        std::vector<uint32_t> run;
        if (_draco.triangles) {
            topology = Topology::triangles;
            run = std::move(*_draco.triangles);
        } else if (const Json* indices = member(_primitive, "indices")) {
            run = _accessors.indices(*indices);
        } else {
            _file.source().spend(_count * sizeof(uint32_t));
            run.resize(_count);
            std::iota(run.begin(), run.end(), 0);
        }

        if (const auto most = std::max_element(run.begin(), run.end());
            most != run.end() && *most >= _count) {
            _primitive.refuse(
                fmt::format("the index {} is out of range: there are {} vertices", *most, _count));
        }
        _geometry.mode = mode_of(topology);
        _geometry.indices = as_list(topology, std::move(run));

        _places.resize(std::max(_places.size(), _count), unused);
        for (uint32_t& index : _geometry.indices) {
            if (_places[index] == unused) {
                _places[index] = static_cast<uint32_t>(_picks.size());
                _picks.push_back(index);
            }
            index = _places[index];
        }
        for (const uint32_t vertex : _picks) {
            _places[vertex] = unused;
        }
    }

    void read_colors() {
        const Json* attribute = member(_attributes, "COLOR_0");
        Floats& colors = _geometry[MeshStream::color];
        if (attribute == nullptr || find(*attribute).lanes == 4) {
            colors = take(attribute, 4);
            return;
        }
        const Floats opaque = take(attribute, 3);
        colors.assign(_picks.size() * 4, 1);
        for (size_t vertex = 0; vertex < _picks.size(); ++vertex) {
            put_vector(colors, vertex, vector_at(opaque, vertex), 4);
        }
    }

    /// Keeps the four strongest of each vertex.
    void read_influences() {
        std::vector<std::pair<Floats, Floats>> sets;
        while (const Json* joints = member(_attributes, fmt::format("JOINTS_{}", sets.size()))) {
            Floats weights = take(&_attributes.at(fmt::format("WEIGHTS_{}", sets.size())), 4);
            sets.emplace_back(std::move(weights), take(joints, 4));
        }

        std::vector<std::pair<float, float>> all(sets.size() * 4);
        for (size_t vertex = 0; vertex < _picks.size() && !sets.empty(); ++vertex) {
            for (size_t place = 0; place < all.size(); ++place) {
                const auto& [weights, joints] = sets[place / 4];
                const float weight = std::clamp(weights[vertex * 4 + place % 4], 0.0F, 65535.0F);
                all[place] = {weight, weight > 0 ? joints[vertex * 4 + place % 4] : 0};
            }
            std::sort(all.begin(), all.end(), std::greater());
            add_influences(std::span(all).first<4>());
        }
    }

    void add_influences(std::span<std::pair<float, float>, 4> strongest) {
        strongest[0].first = strongest[0].first > 0 ? strongest[0].first : 1;
        const float sum =
            strongest[0].first + strongest[1].first + strongest[2].first + strongest[3].first;
        for (const auto& [weight, joint] : strongest) {
            if (joint < 0 || joint > UINT16_MAX) {
                _primitive.refuse(fmt::format("the joint {} is out of range", joint));
            }
            _geometry[MeshStream::weights].push_back(weight / sum);
            _geometry[MeshStream::joints].push_back(joint);
        }
    }

    void drop_differences(MeshStream stream) {
        for (Geometry::Target& target : _geometry.targets) {
            target[static_cast<size_t>(stream)].clear();
        }
    }

    void complete(std::optional<uint32_t> tangent_uvs) {
        // Tangents that come with no normals are to be ignored.
        if (!_geometry.has(MeshStream::normal)) {
            _geometry[MeshStream::tangent].clear();
            drop_differences(MeshStream::normal);
        }
        if (!_geometry.has(MeshStream::tangent)) {
            drop_differences(MeshStream::tangent);
        }
        normalise(_geometry[MeshStream::normal], 3);
        normalise(_geometry[MeshStream::tangent], 4);
        if (_geometry.mode != MeshMode::triangles) {
            return;
        }

        if (!_geometry.has(MeshStream::normal)) {
            _file.source().spend(_geometry.indices.size() *
                                 (_geometry.vertex_bytes() + sizeof(glm::vec3)));
            add_flat_normals(_geometry);
        }
        const MeshStream uvs = tangent_uvs == 1U ? MeshStream::uv1 : MeshStream::uv0;
        if (tangent_uvs && _geometry.has(uvs) && !_geometry.has(MeshStream::tangent)) {
            _file.source().spend(_geometry.vertex_count() * _geometry.vertex_bytes());
            add_tangents(_geometry, uvs);
        }
    }

    GltfFile& _file;
    Accessors& _accessors;
    const Json& _primitive;
    const Json& _attributes;
    std::vector<uint32_t>& _places;
    DracoMesh _draco;
    size_t _count = 0;            ///< Of the accessors' vertices.
    std::vector<uint32_t> _picks; ///< Those that are used.
    Geometry _geometry;
};

class MeshReader {
public:
    MeshReader(GltfFile& file, Accessors& accessors, const Library& library)
        : _file(file), _accessors(accessors), _library(library) {}

    Mesh read(const Json& given) {
        Mesh mesh{.name = name_of(given)};
        const std::span<const Json> primitives = items_of(&given, "primitives");
        for (size_t place = 0; place < primitives.size(); ++place) {
            about([&] { return fmt::format("primitives[{}]", place); },
                  [&] { add(primitives[place], mesh); });
        }

        const std::span<const Json> weights = items_of(&given, "weights");
        for (size_t place = 0; place < std::min(weights.size(), mesh.weights.size()); ++place) {
            mesh.weights[place] = weights[place].real();
        }
        read_target_names(given, mesh);
        return mesh;
    }

private:
    struct Shared {
        std::shared_ptr<const Geometry> geometry;
        uint32_t joint_count = 0;
    };

    /// They are a convention within "extras", which may hold anything.
    static void read_target_names(const Json& given, Mesh& mesh) {
        mesh.target_names.resize(mesh.weights.size());
        const Json* extras = member(given, "extras");
        const Json* names =
            extras != nullptr ? extras->find("targetNames", Json::Type::array) : nullptr;
        if (names == nullptr) {
            return;
        }
        const size_t count = names->items().size();
        for (size_t place = 0; place < std::min(count, mesh.weights.size()); ++place) {
            if (const Json& name = names->items()[place]; name.is(Json::Type::string)) {
                mesh.target_names[place] = clean_name(name.string());
            }
        }
    }

    void add(const Json& given, Mesh& mesh) {
        Primitive primitive;
        std::optional<uint32_t> tangent_uvs;
        if (const Json* material = member(given, "material")) {
            primitive.material = static_cast<int32_t>(_file.index(*material, "materials"));
            tangent_uvs = _library.materials[primitive.material].tangent_uvs();
        }
        if (member(given.at("attributes"), "POSITION") == nullptr) {
            return;
        }

        std::string key = tangent_uvs ? std::to_string(*tangent_uvs) : "";
        for (const char* name : {"attributes", "indices", "mode", "targets"}) {
            key += '|' + (member(given, name) != nullptr ? given.at(name).dump() : "");
        }
        const Json* compression = extension(given, "KHR_draco_mesh_compression");
        Shared& shared = _known[key + (compression != nullptr ? compression->dump() : "")];
        if (!shared.geometry) {
            shared.geometry = std::make_shared<const Geometry>(
                PrimitiveReader(_file, _accessors, given, _places).read(tangent_uvs));
            for (const float joint : (*shared.geometry)[MeshStream::joints]) {
                shared.joint_count = std::max(shared.joint_count, static_cast<uint32_t>(joint) + 1);
            }
        }
        if (shared.geometry->indices.empty()) {
            return;
        }

        mesh.weights.resize(std::max(mesh.weights.size(), shared.geometry->targets.size()));
        mesh.joint_count = std::max(mesh.joint_count, shared.joint_count);
        primitive.geometry = shared.geometry;
        mesh.primitives.push_back(std::move(primitive));
    }

    GltfFile& _file;
    Accessors& _accessors;
    const Library& _library;
    std::vector<uint32_t> _places;
    std::map<std::string, Shared> _known; ///< By all in a primitive that decides its geometry.
};

} // namespace

std::vector<Mesh> read_gltf_meshes(GltfFile& file, Accessors& accessors, const Library& library) {
    MeshReader reader(file, accessors, library);
    std::vector<Mesh> meshes(file.list("meshes").size());
    for (size_t place = 0; place < meshes.size(); ++place) {
        meshes[place] =
            file.with("meshes", place, [&](const Json& mesh) { return reader.read(mesh); });
    }
    return meshes;
}

} // namespace sconce::model_import
