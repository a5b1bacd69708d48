#include "scene_writer.hpp"

#include "field_lists.hpp"
#include "file_format.hpp"
#include "node_fields.hpp"
#include "object_text.hpp"
#include "overrides.hpp"
#include "post_process.hpp"
#include "rebaser.hpp"
#include "track_values.hpp"

#include <sconce/cpp/files.hpp>

#include <fmt/core.h>

namespace sconce::scene {
namespace {

Json parse_kept(const Setting& setting) {
    return Json::parse(setting.written.text, {}, "SCN010");
}

std::string rebased_text(const Setting& setting, const Rebaser* rebaser) {
    const auto holds = [&](uint32_t type) {
        return setting.field != nullptr && setting.field->type == type;
    };
    if (rebaser == nullptr || setting.target ||
        !(holds(SCONCE_FIELD_TEXTURE) || holds(SCONCE_FIELD_MATERIAL) ||
          holds(SCONCE_FIELD_ASSET) || holds(SCONCE_FIELD_FRAME_LIST) ||
          holds(SCONCE_FIELD_MATERIAL_LIST))) {
        return setting.written.text;
    }

    Json value = parse_kept(setting);
    if (holds(SCONCE_FIELD_MATERIAL)) {
        rebaser->rebase_material(value);
    } else if (holds(SCONCE_FIELD_MATERIAL_LIST) && value.is(Json::Type::array)) {
        for (Json& item : value.items()) {
            rebaser->rebase_material(item);
        }
    } else if (holds(SCONCE_FIELD_FRAME_LIST) && value.is(Json::Type::array)) {
        for (Json& item : value.items()) {
            if (!item.is(Json::Type::number) && !frame_name_of(item)) {
                rebaser->rebase_reference(item);
            }
        }
    } else {
        rebaser->rebase_reference(value);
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

/// A reference to the animated node: the one that was written, if it still holds.
std::string reference_for(Scene& scene, const Node& node, const Track& track) {
    const Json* written = track.written->find("node");
    return written != nullptr && scene.index().find(written->string()) == &node
               ? written->string()
               : scene.reference_to(node.handle);
}

/// The scene's own keyed animations, as an array; or nothing. It may give nodes ids.
std::string animations_text(Scene& scene) {
    std::string out;
    const Node& root = scene.root();
    for (const Node* node = root.first_child; node != nullptr; node = node->following(root)) {
        for (const Track& track : node->tracks()) {
            if (track.is_tween() || track.depth > 0) {
                continue;
            }

            out += '{';
            add_member(out, "node", Json(reference_for(scene, *node, track)).dump());
            const Json saved = saved_track(track);
            for (const Json& member : saved.members()) {
                add_member(out, member.key(), member.dump());
            }
            close(out, '}');
            out += ", ";
        }
    }
    for (const std::string& unread : scene.unread_animations) {
        out.append(unread).append(", ");
    }

    if (!out.empty()) {
        close(out.insert(0, "["), ']');
    }
    return out;
}

class SceneWriter {
public:
    explicit SceneWriter(const Rebaser* rebaser) : _rebaser(rebaser) {
        for (const std::string_view name : node_fields) {
            _defaults.push_back({std::string(name), node_field_text(Node{}, name)});
        }
    }

    std::string write(Scene& scene) {
        const std::string animations = animations_text(scene);

        _out += '{';
        add_member(_out, "format", Json(newest_format).dump());
        write_children("nodes", scene.root());
        if (!animations.empty()) {
            add_member(_out, "animations", animations);
        }
        for (const Written& extra : scene.extras) {
            if (extra.name != "animations" || animations.empty()) {
                add_member(_out, extra.name, extra.text);
            }
        }
        close(_out, '}');
        return std::move(_out);
    }

private:
    void write_children(std::string_view name, const Node& parent) {
        _out += fmt::format("\"{}\": [", name);
        for (const Node* child = parent.first_child; child != nullptr; child = child->next) {
            if (child->document == parent.document) {
                write_node(*child);
                _out += ", ";
            }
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
        write_instance(node);
        write_extras(node);
        write_components(node);
        if (has_own_children(node)) {
            write_children("children", node);
        }
        close(_out, '}');
    }

    /// Instanced nodes come first.
    static bool has_own_children(const Node& node) {
        return node.last_child != nullptr && node.last_child->document == node.document;
    }

    static bool has_components(const Node& node) {
        return !node.components.empty() || node.has_overrides() || node.post;
    }

    void write_instance(const Node& node) {
        if (node.instance_reference.empty()) {
            return;
        }

        Json reference = Json::parse(node.instance_reference, {}, "SCN010");
        if (_rebaser != nullptr) {
            _rebaser->rebase_reference(reference);
        }
        add_member(_out, "instance", reference.dump());
    }

    /// A member of the wrong type gives way to a real one that was made later.
    void write_extras(const Node& node) {
        for (const Written& extra : node.extras) {
            const bool replaced = (extra.name == "id" && !node.id.empty()) ||
                                  (extra.name == "components" && has_components(node)) ||
                                  (extra.name == "children" && has_own_children(node));
            if (!replaced) {
                add_member(_out, extra.name, extra.text);
            }
        }
    }

    void write_components(const Node& node) {
        if (!has_components(node)) {
            return;
        }

        std::string components = "{";
        for (const Component& component : node.components) {
            add_member(components, component.name, text_of(component, _rebaser));
        }
        if (node.has_overrides()) {
            add_member(components, override_component, entries_text(node.overrides));
        }
        if (node.post) {
            add_member(components, post_component, post_process_text(*node.post, _rebaser));
        }
        close(components, '}');
        add_member(_out, "components", components);
    }

    const Rebaser* _rebaser;
    std::vector<Written> _defaults;
    std::string _out;
};

bool has_tweens(const Scene& scene) {
    return std::any_of(scene.animated.begin(), scene.animated.end(), [](const auto& each) {
        const std::span<const Track> tracks = each.second->tracks();
        return !tracks.empty() && tracks.back().is_tween();
    });
}

[[noreturn]] void refuse_to_save(std::string_view reason, Origin origin) {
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
        refuse_to_save(error.problem().message, {.file = path});
    }

    if (indented.size() > Json::max_bytes) {
        refuse_to_save(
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
            refuse_to_save(
                fmt::format("its nodes are nested deeper than the limit of {}", max_file_depth),
                {.file = path, .node = node->path});
        }
        for (Component& component : node->components) {
            if (node->document == root.document) {
                renew_node_references(scene, component);
            }
        }
    }

    const Rebaser rebaser(scene.document().absolute_file, path);
    SceneWriter writer(rebaser.changes_anything() ? &rebaser : nullptr);
    write_file(path, formatted(writer.write(scene), path), "SCN009");

    std::error_code absent;
    if (scene.instance_edited) {
        scene.context().warn({.code = "SCN042",
                              .message = "changes to instanced nodes are not in the saved file",
                              .origin = {.file = path}});
    } else if (std::filesystem::equivalent(to_path(path), to_path(scene.document().absolute_file),
                                           absent)) {
        scene.edited = has_tweens(scene);
        scene.not_reloaded.clear(scene.context());
    }
}

std::string component_text(const Component& component) {
    return text_of(component, nullptr);
}

} // namespace sconce::scene
