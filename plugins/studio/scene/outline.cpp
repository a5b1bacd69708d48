#include "scene/outline.hpp"

#include "ui/icons.hpp"

#include <sconce/cpp/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace sconce::studio::scene {

Role role_of(std::string_view component) {
    constexpr std::pair<std::string_view, Role> roles[] = {
        {"Sprite", Role::flat},
        {"Mesh2D", Role::flat},
        {"Text", Role::text},
        {"MeshRenderer", Role::mesh},
        {"Light2D", Role::light2d},
        {"LightOccluder2D", Role::occluder},
        {"Lights", Role::light3d},
        {"Sun", Role::light3d},
        {"PunctualLight", Role::light3d},
        {"Camera2D", Role::camera},
        {"Camera3D", Role::camera},
        {"LightingEnvironment2D", Role::environment},
        {"Environment3D", Role::environment}};
    for (const auto& [name, role] : roles) {
        if (name == component) {
            return role;
        }
    }
    return Role::other;
}

const char* icon_of(Role role) {
    constexpr const char* icons[] = {icon::camera,   icon::image, icon::font,
                                     icon::cube,     icon::light, icon::light,
                                     icon::occluder, icon::globe, icon::settings};
    return icons[static_cast<size_t>(role)];
}

const char* Outline::Row::icon() const {
    if ((flags & SCONCE_NODE_INSTANCES) != 0) {
        return icon::cubes;
    }
    return roles != 0 ? icon_of(static_cast<Role>(std::countr_zero(roles))) : icon::node;
}

Outline::Outline(const sconce_scene_trees& trees, sconce_node first) {
    // Those whose children are being listed, each with the row of its own next sibling to come.
    std::vector<std::pair<Row, sconce_node>> open;
    for (Row row{.node = first}; row.node.id != 0 || !open.empty();) {
        if (row.node.id == 0) {
            Row& done = _rows[row.parent];
            done.end = _rows.size();
            if (done.parent != none) {
                _rows[done.parent].layers |= done.layers;
            }
            row = open.back().first;
            row.node = open.back().second;
            open.pop_back();
            continue;
        }

        sconce_node_info info;
        check(trees.describe(trees.self, row.node, &info));
        row.flags = info.flags;
        row.name_hash = std::hash<std::string_view>()(info.name);
        row.layers = info.layers;
        row.roles = 0;
        const char* name = nullptr;
        for (uint32_t index = 0, valid = 0;
             trees.component(trees.self, row.node, index, &name, &valid) == SCONCE_OK; ++index) {
            row.roles |= 1U << static_cast<int>(role_of(name));
        }

        _by_node[row.node.id] = _rows.size();
        _rows.push_back(row);
        row.index += row.instanced() ? 0 : 1;
        open.emplace_back(row, info.next);
        row = {.node = info.first_child, .parent = _rows.size() - 1, .depth = row.depth + 1};
    }
}

size_t Outline::row_of(sconce_node node) const {
    const auto found = _by_node.find(node.id);
    return found != _by_node.end() ? found->second : none;
}

size_t Outline::written(size_t row) const {
    while (_rows[row].instanced()) {
        row = _rows[row].parent;
    }
    return row;
}

std::string Outline::pointer(size_t row) const {
    const size_t own = written(row);
    std::string text = own != row ? fmt::format("{}{}", instance_token, row - own) : "";
    for (size_t step = own; step != none; step = _rows[step].parent) {
        text.insert(0, fmt::format("/{}/{}", _rows[step].depth == 0 ? "nodes" : "children",
                                   _rows[step].index));
    }
    return text;
}

std::vector<sconce_node> Outline::successors(const Outline& before,
                                             const std::vector<sconce_node>& nodes) const {
    const auto is_new = [&](const Row& row) { return before.row_of(row.node) == none; };
    const auto remains = [&](sconce_node node) { return row_of(node) != none; };
    if (std::all_of(nodes.begin(), nodes.end(), remains)) {
        return nodes;
    }

    std::unordered_map<size_t, sconce_node> first_new_by_name;
    for (const Row& row : _rows) {
        if (is_new(row)) {
            first_new_by_name.try_emplace(row.name_hash, row.node);
        }
    }

    const auto successor = [&](sconce_node node) {
        const size_t was = before.row_of(node);
        if (remains(node) || was == none) {
            return remains(node) ? node : sconce_node{};
        }

        const bool replaced = was < _rows.size() && is_new(_rows[was]);
        if (replaced && _rows[was].name_hash == before[was].name_hash) {
            return _rows[was].node;
        }
        if (const auto namesake = first_new_by_name.find(before[was].name_hash);
            namesake != first_new_by_name.end()) {
            return namesake->second;
        }
        return replaced && _rows.size() == before._rows.size() ? _rows[was].node : sconce_node{};
    };
    std::vector<sconce_node> found(nodes.size());
    std::transform(nodes.begin(), nodes.end(), found.begin(), successor);
    return found;
}

} // namespace sconce::studio::scene
