#include "hierarchy.hpp"

#include "merging.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace sconce::model_import {
namespace {

float scaled(float length, float scale) {
    constexpr float huge = std::numeric_limits<float>::max();
    return std::clamp(length * scale, -huge, huge);
}

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items, std::string_view unnamed) {
    std::vector<std::string> names(items.size());
    std::transform(items.begin(), items.end(), names.begin(),
                   [](const Item& item) { return item.name; });
    return unique_names(std::move(names), unnamed);
}

/// A node's id is its name where it can be, as that is what lasts from one export to the next.
std::vector<std::string> node_ids(const Model& model) {
    return names_of(model.nodes, "node");
}

class HierarchyWriter {
public:
    HierarchyWriter(Source& source, const Model& model, const Parts& parts, float scale)
        : _source(source), _model(model), _parts(parts), _scale(scale), _ids(node_ids(model)) {}

    /// Each node is written as soon as it is made, since a `Json` is large.
    void add_nodes(std::span<const size_t> nodes, std::string& text) const {
        text += R"(:[)";
        for (const size_t& place : nodes) {
            const std::string node = describe(place).dump();
            _source.spend(node.size());
            text.append(&place != nodes.data() ? ",\n" : "\n").append(node, 0, node.size() - 1);
            if (!_model.nodes[place].children.empty()) {
                add_nodes(_model.nodes[place].children, text += R"(,"children")");
            }
            text += '}';
        }
        text += ']';
    }

private:
    [[nodiscard]] Json describe(size_t place) const {
        const Node& node = _model.nodes[place];
        Json json = Json::object({{"id", _ids[place]}});
        if (!node.name.empty()) {
            json.set("name", node.name);
        }
        if (node.position != glm::vec3(0)) {
            json.set("position",
                     Json::array({scaled(node.position.x, _scale), scaled(node.position.y, _scale),
                                  scaled(node.position.z, _scale)}));
        }
        if (const glm::quat turn = node.rotation; turn != glm::quat(1, 0, 0, 0)) {
            json.set("rotation", Json::array({turn.x, turn.y, turn.z, turn.w}));
        }
        if (node.scale != glm::vec3(1)) {
            json.set("scale", Json::array_of({glm::value_ptr(node.scale), 3}));
        }

        Json components = Json::object();
        if (node.mesh && !_model.meshes[*node.mesh].primitives.empty()) {
            components.set("MeshRenderer", renderer_of(node));
        }
        if (node.camera) {
            components.set("Camera3D", with_lengths_scaled(*node.camera));
        }
        if (node.light) {
            components.set("PunctualLight", with_lengths_scaled(*node.light));
        }
        if (place == _model.roots.front() && !_model.animations.empty()) {
            components.set("Clips",
                           Json::object({{"source", _source.reference_to(animations_part)}}));
        }
        if (!components.members().empty()) {
            json.set("components", std::move(components));
        }
        return json;
    }

    [[nodiscard]] Json with_lengths_scaled(Json fields) const {
        for (const char* name : {"near", "far", "orthographicHeight", "range"}) {
            if (const Json* length = fields.find(name)) {
                fields.set(name, scaled(length->real(), _scale));
            }
        }
        return fields;
    }

    [[nodiscard]] Json renderer_of(const Node& node) const {
        Json fields =
            Json::object({{"mesh", _source.reference_to(_parts.meshes[*node.mesh].name)}});
        if (!node.weights.empty()) {
            fields.set("weights", Json::array_of(node.weights));
        }
        if (!node.skin) {
            return fields;
        }

        const Skin& skin = _model.skins[*node.skin];
        Json joints = Json::array();
        Floats numbers;
        for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
            glm::mat4 matrix = skin.inverse_binds[joint];
            for (int axis = 0; axis < 3; ++axis) {
                matrix[3][axis] = scaled(matrix[3][axis], _scale);
            }
            joints.items().emplace_back(_ids[skin.joints[joint]]);
            numbers.insert(numbers.end(), glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
        }
        fields.set("joints", std::move(joints));
        fields.set("inverseBinds", Json::array_of(numbers));
        return fields;
    }

    Source& _source;
    const Model& _model;
    const Parts& _parts;
    float _scale;
    std::vector<std::string> _ids;
};

} // namespace

std::vector<std::string> clip_names(const Model& model) {
    return names_of(model.animations, "");
}

std::string write_hierarchy(Source& source, const Model& model, const Parts& parts, float scale) {
    std::string text = R"({"format":1,"nodes")";
    HierarchyWriter(source, model, parts, scale).add_nodes(model.roots, text);
    return text + "}\n";
}

void write_clips(const Model& model, float scale, sconce_writer out) {
    const std::vector<std::string> ids = node_ids(model);
    const std::vector<std::string> names = clip_names(model);
    std::string text;
    const auto add_text = [&](const std::string& more) {
        text += more;
        return TextRun{static_cast<uint32_t>(text.size() - more.size()),
                       static_cast<uint32_t>(more.size())};
    };
    std::vector<std::optional<TextRun>> targets(model.nodes.size());
    for (const size_t node : nodes_in_scene(model)) {
        targets[node] = add_text(ids[node]);
    }

    // Channels mostly share their times.
    Floats numbers;
    std::map<std::pair<const Floats*, float>, uint32_t> starts;
    const auto add_numbers = [&](const Floats& more, float factor) {
        const auto [start, is_new] =
            starts.try_emplace({&more, factor}, static_cast<uint32_t>(numbers.size()));
        if (is_new) {
            std::transform(more.begin(), more.end(), std::back_inserter(numbers),
                           [&](float number) { return scaled(number, factor); });
        }
        return start->second;
    };

    std::vector<Clip> clips(names.size());
    std::vector<ClipChannel> channels;
    for (size_t place = 0; place < clips.size(); ++place) {
        Clip& clip =
            clips[place] = {add_text(names[place]), 0, static_cast<uint32_t>(channels.size())};
        for (const Channel& given : model.animations[place].channels) {
            if (targets[given.node]) {
                const float factor = given.property == ClipProperty::position ? scale : 1;
                channels.push_back({*targets[given.node], given.property, given.interpolation,
                                    given.lanes, static_cast<uint32_t>(given.times->size()),
                                    add_numbers(*given.times, 1),
                                    add_numbers(*given.values, factor)});
                clip.duration = std::max(clip.duration, given.times->back());
                ++clip.channel_count;
            }
        }
    }
    write_clips_artifact({clips, channels, numbers, text}, out);
}

} // namespace sconce::model_import
