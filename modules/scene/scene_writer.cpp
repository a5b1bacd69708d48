// A scene is put together as text, since `Json::set` takes time for each member that is there.
#include "scene_writer.hpp"

#include "file_format.hpp"
#include "node_fields.hpp"
#include "rebaser.hpp"

#include <sconce/cpp/files.hpp>

#include <fmt/core.h>

namespace sconce::scene {
namespace {

/// Each member and item is followed by a comma, which `close` takes back from the last.
void add_member(std::string& out, std::string_view name, std::string_view text) {
    out.append(Json(std::string(name)).dump()).append(": ").append(text).append(", ");
}

void close(std::string& out, char bracket) {
    if (out.ends_with(", ")) {
        out.resize(out.size() - 2);
    }
    out += bracket;
}

Json parse_kept(const Setting& setting) {
    return Json::parse(setting.written.text, {}, "SCN010");
}

std::string rebased_text(const Setting& setting, const Rebaser* rebaser) {
    const auto holds = [&](uint32_t type) {
        return setting.field != nullptr && setting.field->type == type;
    };
    if (rebaser == nullptr || setting.target ||
        !(holds(SCONCE_FIELD_TEXTURE) || holds(SCONCE_FIELD_MATERIAL))) {
        return setting.written.text;
    }

    Json value = parse_kept(setting);
    if (holds(SCONCE_FIELD_TEXTURE)) {
        rebaser->rebase_reference(value);
    } else {
        rebaser->rebase_material(value);
    }
    return value.dump();
}

/// `rebaser` may be null.
std::string text_of(const Component& component, const Rebaser* rebaser) {
    if (!component.unread.empty()) {
        return component.unread;
    }

    std::string out = "{";
    for (const Setting& setting : component.settings) {
        add_member(out, setting.written.name, rebased_text(setting, rebaser));
    }
    close(out, '}');
    return out;
}

/// Nodes that were added since a reference was written may have changed what it means.
void renew_node_references(Scene& scene, Component& component) {
    for (Setting& setting : component.settings) {
        if (setting.field == nullptr || setting.field->type != SCONCE_FIELD_NODE ||
            !setting.usable) {
            continue;
        }
        const auto target = component.load<sconce_node>(*setting.field);
        if (target.id == 0) {
            continue;
        }

        const Node* found = scene.index().find(parse_kept(setting).string());
        if (found == nullptr || found->handle.id != target.id) {
            setting.written.text = Json(scene.reference_to(target)).dump();
        }
    }
}

class SceneWriter {
public:
    explicit SceneWriter(const Rebaser* rebaser) : _rebaser(rebaser) {
        for (const std::string_view name : node_fields) {
            _defaults.push_back({std::string(name), node_field_text(Node{}, name)});
        }
    }

    std::string write(Scene& scene) {
        _out += '{';
        add_member(_out, "format", Json(newest_format).dump());
        write_children("nodes", scene.root());
        for (const Written& extra : scene.extras) {
            add_member(_out, extra.name, extra.text);
        }
        close(_out, '}');
        return std::move(_out);
    }

private:
    void write_children(std::string_view name, const Node& parent) {
        _out += fmt::format("\"{}\": [", name);
        for (const Node* child = parent.first_child; child != nullptr; child = child->next) {
            write_node(*child);
            _out += ", ";
        }
        close(_out, ']');
        _out += ", ";
    }

    void write_node(const Node& node) {
        if (!node.unread.empty()) {
            _out += node.unread;
            return;
        }

        _out += '{';
        if (!node.name.empty()) {
            add_member(_out, "name", Json(node.name).dump());
        }
        if (!node.id.empty()) {
            add_member(_out, "id", Json(node.id).dump());
        }
        for (const Written& usual : _defaults) {
            if (const std::string text = node_field_text(node, usual.name); text != usual.text) {
                add_member(_out, usual.name, text);
            }
        }
        write_extras(node);
        write_components(node);
        if (node.first_child != nullptr) {
            write_children("children", node);
        }
        close(_out, '}');
    }

    /// A member of the wrong type gives way to a real one that was made later.
    void write_extras(const Node& node) {
        for (const Written& extra : node.extras) {
            const bool replaced = (extra.name == "id" && !node.id.empty()) ||
                                  (extra.name == "components" && !node.components.empty()) ||
                                  (extra.name == "children" && node.first_child != nullptr);
            if (!replaced) {
                add_member(_out, extra.name, extra.text);
            }
        }
    }

    void write_components(const Node& node) {
        if (node.components.empty()) {
            return;
        }

        std::string components = "{";
        for (const Component& component : node.components) {
            add_member(components, component.name, text_of(component, _rebaser));
        }
        close(components, '}');
        add_member(_out, "components", components);
    }

    const Rebaser* _rebaser;
    std::vector<Written> _defaults;
    std::string _out;
};

[[noreturn]] void refuse_as_too_large(std::string_view reason, Origin origin) {
    fail({.code = "SCN010",
          .message = fmt::format("the scene cannot be saved: {}", reason),
          .origin = std::move(origin),
          .status = SCONCE_TOO_LARGE});
}

/// Indents the text. Parsing it also proves that the file can be read again.
std::string formatted(const std::string& text, const std::string& path) {
    std::string indented;
    try {
        indented = Json::parse(text, {}, "SCN010").pretty();
    } catch (const Error& error) {
        refuse_as_too_large(error.problem().message, {.file = path});
    }

    if (indented.size() > Json::max_bytes) {
        refuse_as_too_large(
            fmt::format("it takes {} bytes, and the limit is {}", indented.size(), Json::max_bytes),
            {.file = path});
    }
    return indented;
}

} // namespace

void save_scene(Scene& scene, const std::string& path) {
    scene.find_lost_targets();

    const Node& root = scene.root();
    for (Node* node = root.first_child; node != nullptr; node = node->following(root)) {
        if (node->depth > max_file_depth) {
            refuse_as_too_large(
                fmt::format("its nodes are nested deeper than the limit of {}", max_file_depth),
                {.file = path, .node = node->path});
        }
        for (Component& component : node->components) {
            renew_node_references(scene, component);
        }
    }

    const Rebaser rebaser(scene.absolute_file(), path);
    SceneWriter writer(rebaser.changes_anything() ? &rebaser : nullptr);
    write_file(path, formatted(writer.write(scene), path), "SCN009");
}

std::string component_text(const Component& component) {
    return text_of(component, nullptr);
}

} // namespace sconce::scene
