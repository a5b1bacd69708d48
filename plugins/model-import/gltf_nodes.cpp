#include "gltf.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace sconce::model_import {
namespace {

/// Below a scene's own limits, with room to be instanced.
constexpr size_t max_depth = 400;

glm::quat rotation_of(const float* numbers) {
    const glm::dquat given(numbers[3], numbers[0], numbers[1], numbers[2]);
    return glm::normalize(given);
}

/// The specification allows no shear. An axis of no length is made up from the others.
void decompose(const glm::mat4& matrix, Node& node) {
    glm::dmat3 axes(matrix);
    node.position = matrix[3];
    for (int axis = 0; axis < 3; ++axis) {
        const double mirror = axis == 0 && glm::determinant(axes) < 0 ? -1 : 1;
        node.scale[axis] = static_cast<float>(
            std::min<double>(glm::length(axes[axis]), std::numeric_limits<float>::max()) * mirror);
        axes[axis] = direction_of(axes[axis] * mirror, {});
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (node.scale[axis] == 0) {
            axes[axis] = direction_of(glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]),
                                      glm::mat3(1)[axis]);
        }
    }
    node.rotation = glm::normalize(glm::quat_cast(axes));
}

void read_pose(const Json& given, Node& node) {
    if (const Json* numbers = member(given, "matrix")) {
        glm::mat4 matrix;
        numbers->reals({glm::value_ptr(matrix), 16});
        decompose(matrix, node);
    }
    if (const Json* numbers = member(given, "translation")) {
        numbers->reals({glm::value_ptr(node.position), 3});
    }
    if (const Json* numbers = member(given, "rotation")) {
        std::array<float, 4> turn{};
        numbers->reals(turn);
        node.rotation = rotation_of(turn.data());
    }
    if (const Json* numbers = member(given, "scale")) {
        numbers->reals({glm::value_ptr(node.scale), 3});
    }
}

/// It is not active, so that instancing a model never takes over a scene's view.
Json camera_of(const Json& camera) {
    constexpr std::string_view types[] = {"perspective", "orthographic"};
    const size_t type = camera.at("type").choice(types);
    const Json& lens = camera.at(types[type]);

    Json fields = Json::object();
    if (type == 0) {
        fields.set("fovDegrees", glm::degrees(std::clamp(lens.at("yfov").real(), 1e-3F, 3.12F)));
    } else {
        fields.set("orthographicHeight", 2 * std::min(std::abs(lens.at("ymag").real()), 1e30F));
    }
    fields.set("near", lens.at("znear").real());
    if (const Json* far = member(lens, "zfar")) {
        fields.set("far", far->real());
    }
    fields.set("active", false);
    return fields;
}

Json light_of(const Json& light) {
    constexpr std::string_view kinds[] = {"point", "spot", "directional"};
    const std::string_view kind = kinds[light.at("type").choice(kinds)];
    std::array<float, 3> color{1, 1, 1};
    if (const Json* given = member(light, "color")) {
        given->reals(color);
    }

    Json fields = Json::object({{"kind", std::string(kind)},
                                {"color", Json::array_of(color)},
                                {"intensity", real_or(&light, "intensity", 1)}});
    if (const float range = real_or(&light, "range", 0); range > 0) {
        fields.set("range", range);
    }
    if (kind == "spot") {
        const auto angle = [&](std::string_view key, float usual) {
            const float radians = real_or(member(light, "spot"), key, usual);
            return std::min(glm::degrees(std::clamp(radians, 0.0F, 2.0F)), 90.0F);
        };
        fields.set("innerDegrees", angle("innerConeAngle", 0));
        fields.set("outerDegrees", angle("outerConeAngle", glm::quarter_pi<float>()));
    }
    return fields;
}

Skin read_skin(GltfFile& file, Accessors& accessors, const Json& given) {
    Skin skin;
    const std::vector<Json>& joints = given.at("joints").items();
    skin.joints.reserve(joints.size());
    for (const Json& joint : joints) {
        skin.joints.push_back(file.index(joint, "nodes"));
    }

    skin.inverse_binds.resize(joints.size(), glm::mat4(1));
    if (const Json* matrices = member(given, "inverseBindMatrices")) {
        const Numbers numbers = accessors.numbers(*matrices, 16);
        if (numbers.count() < joints.size()) {
            matrices->refuse(fmt::format("it has {} joints, and {} inverse bind matrices",
                                         joints.size(), numbers.count()));
        }
        for (size_t joint = 0; joint < joints.size(); ++joint) {
            skin.inverse_binds[joint] = glm::make_mat4(&(*numbers.values)[joint * 16]);
        }
    }
    return skin;
}

class NodeReader {
public:
    NodeReader(GltfFile& file, Accessors& accessors, Model& model)
        : _file(file), _accessors(accessors), _model(model), _nodes(model.nodes) {}

    void read_all() {
        _model.source_node_count = _file.list("nodes").size();
        make_room(_model.source_node_count);
        for (size_t place = 0; place < _model.source_node_count; ++place) {
            _file.with("nodes", place, [&](const Json& node) { read(node, place); });
        }
        check_depths();
        choose_roots();
    }

private:
    void make_room(size_t count) {
        _file.source().check_count(_nodes.size() + count, max_items, "nodes");
        _nodes.resize(_nodes.size() + count);
    }

    void read(const Json& given, size_t place) {
        Node& node = _nodes[place];
        node.name = name_of(given);
        read_pose(given, node);
        for (const Json& value : items_of(&given, "children")) {
            const size_t child = _file.index(value, "nodes");
            if (const std::optional<size_t> other = _nodes[child].parent) {
                value.refuse(fmt::format("its child nodes[{}] is a child of nodes[{}] too, which "
                                         "makes a cycle or a second parent",
                                         child, *other));
            }
            _nodes[child].parent = place;
            node.children.push_back(child);
        }

        if (const Json* camera = member(given, "camera")) {
            node.camera = std::make_shared<const Json>(
                _file.with("cameras", _file.index(*camera, "cameras"), camera_of));
        }
        if (const Json* light = member(extension(given, "KHR_lights_punctual"), "light")) {
            const auto lights = items_of(extension(_file.root(), "KHR_lights_punctual"), "lights");
            const auto index = static_cast<size_t>(light->integer(0, UINT32_MAX));
            if (index >= lights.size()) {
                light->refuse(fmt::format("lights[{}] is out of range: the file has {}", index,
                                          lights.size()));
            }
            node.light = std::make_shared<const Json>(light_of(lights[index]));
        }
        if (member(given, "mesh") != nullptr) {
            read_mesh(given, node);
        }
        if (const Json* copies = member(extension(given, "EXT_mesh_gpu_instancing"), "attributes");
            copies != nullptr && node.mesh) {
            add_copies(*copies, place);
        }
    }

    void read_mesh(const Json& given, Node& node) {
        node.mesh = _file.index(given.at("mesh"), "meshes");
        const Mesh& mesh = _model.meshes[*node.mesh];
        _file.source().spend(mesh.weights.size() * sizeof(Json));
        node.weights = mesh.weights;
        const std::span<const Json> weights = items_of(&given, "weights");
        for (size_t place = 0; place < std::min(weights.size(), node.weights.size()); ++place) {
            node.weights[place] = weights[place].real();
        }

        if (const Json* skin = member(given, "skin")) {
            const size_t index = _file.index(*skin, "skins");
            const size_t joints = _model.skins[index].joints.size();
            if (mesh.joint_count > joints) {
                skin->refuse(fmt::format("its mesh's joint {} is out of range: skins[{}] has {}",
                                         mesh.joint_count - 1, index, joints));
            }
            node.skin = mesh.joint_count > 0 ? std::optional(index) : std::nullopt;
        }
    }

    /// The node's mesh moves to a new child for each instance.
    void add_copies(const Json& attributes, size_t parent) {
        std::optional<size_t> count;
        const auto take = [&](std::string_view name, size_t lanes) -> const float* {
            const Json* attribute = member(attributes, name);
            if (attribute == nullptr) {
                return nullptr;
            }
            const Numbers numbers = _accessors.numbers(*attribute, lanes);
            if (count && numbers.count() != *count) {
                attribute->refuse("its instances' attributes differ in their counts");
            }
            count = numbers.count();
            return numbers.values->data();
        };
        const float* positions = take("TRANSLATION", 3);
        const float* rotations = take("ROTATION", 4);
        const float* scales = take("SCALE", 3);
        if (!count) {
            return;
        }

        const size_t first = _nodes.size();
        _file.source().spend(*count * _nodes[parent].weights.size() * sizeof(Json));
        make_room(*count);
        for (size_t index = 0; index < *count; ++index) {
            Node& copy = _nodes[first + index];
            copy = {
                .parent = parent, .mesh = _nodes[parent].mesh, .weights = _nodes[parent].weights};
            copy.position =
                positions != nullptr ? glm::make_vec3(positions + index * 3) : copy.position;
            copy.rotation =
                rotations != nullptr ? rotation_of(rotations + index * 4) : copy.rotation;
            copy.scale = scales != nullptr ? glm::make_vec3(scales + index * 3) : copy.scale;
            _nodes[parent].children.push_back(first + index);
        }
        _nodes[parent].mesh.reset();
    }

    /// No node has two parents, so one that no root leads to is in a cycle, or below one.
    void check_depths() {
        std::vector<size_t> depths(_nodes.size());
        std::vector<size_t> open;
        _tops.resize(_nodes.size());
        for (size_t place = 0; place < _nodes.size(); ++place) {
            if (!_nodes[place].parent) {
                open.push_back(place);
            }
        }
        for (size_t next = 0; next < open.size(); ++next) {
            const size_t place = open[next];
            const Node& node = _nodes[place];
            depths[place] = node.parent ? depths[*node.parent] + 1 : 1;
            _tops[place] = node.parent ? _tops[*node.parent] : place;
            if (depths[place] > max_depth) {
                _file.source().refuse("MDL006",
                                      fmt::format("its nodes are more than {} deep", max_depth));
            }
            open.insert(open.end(), node.children.begin(), node.children.end());
        }

        if (open.size() < _nodes.size()) {
            auto place =
                static_cast<size_t>(std::find(depths.begin(), depths.end(), 0) - depths.begin());
            for (; depths[place] == 0; place = *_nodes[place].parent) {
                depths[place] = 1;
            }
            _file.with("nodes", place,
                       [](const Json& node) { node.refuse("it is its own ancestor, in a cycle"); });
        }
    }

    void choose_roots() {
        std::vector<bool> chosen(_nodes.size());
        const auto choose = [&](size_t node) {
            if (!chosen[_tops[node]]) {
                chosen[_tops[node]] = true;
                _model.roots.push_back(_tops[node]);
            }
        };

        if (_file.list("scenes").empty()) {
            for (size_t place = 0; place < _nodes.size(); ++place) {
                choose(place);
            }
            return;
        }
        const Json* named = member(_file.root(), "scene");
        _file.with("scenes", named != nullptr ? _file.index(*named, "scenes") : 0,
                   [&](const Json& scene) {
                       for (const Json& node : items_of(&scene, "nodes")) {
                           choose(_file.index(node, "nodes"));
                       }
                   });

        // Some writers leave a skeleton out of the scene.
        std::vector<bool> seen(_model.skins.size());
        for (size_t place = 0; place < _nodes.size(); ++place) {
            const std::optional<size_t> skin = _nodes[place].skin;
            if (skin && chosen[_tops[place]] && !seen[*skin]) {
                seen[*skin] = true;
                const std::vector<size_t>& joints = _model.skins[*skin].joints;
                std::for_each(joints.begin(), joints.end(), choose);
            }
        }
    }

    GltfFile& _file;
    Accessors& _accessors;
    Model& _model;
    std::vector<Node>& _nodes;
    std::vector<size_t> _tops; ///< The root above each node.
};

} // namespace

void read_gltf_nodes(GltfFile& file, Accessors& accessors, Model& model) {
    model.has_hierarchy = true;
    model.skins.resize(file.list("skins").size());
    for (size_t place = 0; place < model.skins.size(); ++place) {
        model.skins[place] = file.with(
            "skins", place, [&](const Json& skin) { return read_skin(file, accessors, skin); });
    }
    NodeReader(file, accessors, model).read_all();
}

} // namespace sconce::model_import
