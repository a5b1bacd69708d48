/// What the Inspector shows of a scene's node.
#include "inspector/node_editing.hpp"
#include "inspector/page.hpp"
#include "inspector/schemas.hpp"
#include "scene/placing.hpp"
#include "session/workspace.hpp"
#include "ui/widgets.hpp"

#include <fmt/core.h>
#include <imgui_stdlib.h>

namespace sconce::studio {
namespace {

using Reach = NodeEditing::Reach;

/// At the end of a section's header.
bool close_button(std::string_view name, std::string_view tip) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - ImGui::GetFrameHeight());
    return icon_button(name, {.icon = icon::close, .tip = tip});
}

class NodePage : public Page {
public:
    NodePage(Session& session, std::string path)
        : _session(session), _path(std::move(path)),
          _schemas(scene::component_schemas(session.context())) {}

    void draw() override;

private:
    struct Component {
        std::string name;
        bool valid = true;
        Json value;
        std::vector<Slot> slots;
    };

    void read(const NodeEditing& editing);
    std::vector<const Material*> materials_in_use(const NodeEditing& editing);
    void draw_header(const NodeEditing& editing);

    void draw_component(const NodeEditing& editing, const Component& component);
    void draw_fields(const NodeEditing& editing, const Component& component,
                     const scene::ComponentSchema& schema);
    void draw_items(const NodeEditing& editing, const Component& component,
                    const scene::ComponentSchema& schema) const;
    void draw_adder(const NodeEditing& editing);
    void add_component(const NodeEditing& editing, const std::string& name) const;

    Session& _session;
    std::string _path;
    std::map<std::string, scene::ComponentSchema> _schemas;

    std::array<uint64_t, 3> _read{}; ///< The node, the scene's changes and the imports.
    Json _own;                       ///< The node's own fields.
    Json _overrides;
    std::vector<Component> _components;
    MaterialCache _materials;

    std::string _name;
    bool _naming = false;
    Json _angles;
    std::string _query;
};

void NodePage::read(const NodeEditing& editing) {
    const scene::OpenScene& open = editing.scene;
    const std::array state{editing.node.id, open.changes(), _session.imports()};
    if (std::exchange(_read, state) == state) {
        return;
    }

    // A preview changes no file, and no mesh.
    const std::vector<Component> before = std::exchange(_components, {});
    if (!open.has_pending()) {
        _materials = {};
    }
    _own = Json::object();
    for (const char* name : {"position", "rotation", "scale", "layers", "sortY"}) {
        _own.set(name, open.get(editing.node, name));
    }
    _overrides = open.get(editing.node, "MaterialOverride");

    for (const auto& [name, valid] : scene::components_of(open, editing.node)) {
        if (name != "MaterialOverride" || !valid) {
            Component& component =
                _components.emplace_back(Component{name, valid, open.get(editing.node, name)});
            if (const size_t index = _components.size() - 1; name == "MeshRenderer") {
                component.slots = open.has_pending() && index < before.size()
                                      ? before[index].slots
                                      : read_slots(editing, component.value);
            }
        }
    }
}

std::vector<const Material*> NodePage::materials_in_use(const NodeEditing& editing) {
    std::vector<const Material*> used;
    for (const Component& component : _components) {
        const auto schema = _schemas.find(component.name);
        const sconce_field* field =
            schema != _schemas.end() ? schema->second.material_field() : nullptr;
        const Json* written = field != nullptr ? member(component.value, field->name) : nullptr;
        const bool lists = written != nullptr && written->is(Json::Type::array);
        if (written != nullptr && !lists && !written->is(Json::Type::null)) {
            used.push_back(&_materials.get(editing, *written));
        }
        for (const Slot& slot : component.slots) {
            const Json item = lists && slot.number <= written->items().size()
                                  ? written->items()[slot.number - 1]
                                  : Json();
            used.push_back(&_materials.get(editing, !item.is(Json::Type::null) ? item
                                                    : slot.own.empty() ? "builtin:DefaultPBR"
                                                                       : slot.own));
        }
    }
    return used;
}

void NodePage::draw_header(const NodeEditing& editing) {
    scene::OpenScene& open = editing.scene;
    const sconce_node_info info = open.info(editing.node);
    if (bool enabled = (info.flags & SCONCE_NODE_DISABLED) == 0;
        ImGui::Checkbox("##enabled", &enabled)) {
        editing.change("enabled", {enabled}, Reach::selection);
    }
    name_item("inspector/enabled");
    tooltip("Whether the node, and all below it, is in the scene");

    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    _name = _naming ? _name : info.name;
    ImGui::PushFont(font(Font::bold));
    ImGui::InputTextWithHint("##name", "No name", &_name, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopFont();
    name_item("inspector/name", _name);
    _naming = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivatedAfterEdit() && _name != info.name) {
        open.run("rename", Json::object({{"node", open.pointer(editing.node)}, {"name", _name}}));
    }

    if (open.selected().size() > 1) {
        paragraph(
            fmt::format("{} nodes are selected. A component's changes reach all that have it.",
                        open.selected().size()));
    }
    if ((info.flags & SCONCE_NODE_ANIMATED) != 0) {
        paragraph("It is animated. Its keys go along when it is moved, turned or scaled.");
    }
}

void NodePage::draw_fields(const NodeEditing& editing, const Component& component,
                           const scene::ComponentSchema& schema) {
    const FieldRows rows = editing.rows(component.name);
    for (const sconce_field& field : schema.fields) {
        if (is_unused(component.name, component.value, field.name)) {
            continue;
        }
        const std::string property = component.name + '.' + field.name;
        const Json* written = member(component.value, field.name);
        if (field.type == SCONCE_FIELD_MATERIAL_LIST && !component.slots.empty()) {
            draw_slots(editing, component.slots, written);
        } else if (const auto change = rows.row(
                       started(editing, property, field_of(field, schema.defaults)), written)) {
            editing.change(property, *change, Reach::selection);
        }
        if (field.type == SCONCE_FIELD_MATERIAL && member(written, "shader") != nullptr) {
            draw_material_in_place(editing, property, _materials.get(editing, *written));
        }
    }

    for (const Json& value : component.value.members()) {
        if (std::none_of(schema.fields.begin(), schema.fields.end(),
                         [&](const sconce_field& field) { return value.key() == field.name; })) {
            const Field unknown{.name = value.key(),
                                .tip = "The component has no such field",
                                .title = value.key() + " (unknown)"};
            if (const auto change = rows.row(unknown, &value)) {
                editing.change(component.name + '.' + value.key(), *change, Reach::lead);
            }
        }
    }
}

void NodePage::draw_items(const NodeEditing& editing, const Component& component,
                          const scene::ComponentSchema& schema) const {
    const std::vector<Json>& items = component.value.items();
    std::optional<std::vector<Json>> next;
    ImGui::Indent(px(8));
    for (size_t index = 0; index < items.size(); ++index) {
        const FieldRows rows = editing.rows(fmt::format("{}/{}", component.name, index));
        const bool open = section(rows.scope(), nullptr,
                                  text_in(items[index], schema.key, std::to_string(index + 1)));
        if (close_button(rows.scope() + "/remove", "Remove it from the list")) {
            next = items;
            next->erase(next->begin() + static_cast<ptrdiff_t>(index));
        }
        if (!open) {
            continue;
        }

        for (const sconce_field& field : schema.fields) {
            if (is_unused(component.name, items[index], field.name)) {
                continue;
            }
            if (const auto change =
                    rows.row(field_of(field, schema.defaults), member(items[index], field.name))) {
                apply(*change, next.emplace(items)[index], field.name);
            }
        }
        draw_light_state(editing, component.name, index);
    }

    row_title("");
    if (button(fmt::format("inspector/{}/add", component.name), "Add",
               {.icon = icon::add, .enabled = items.size() < schema.max_count})) {
        Json& item = next.emplace(items).emplace_back(Json::object());
        const auto is_taken = [&](const Json& other) {
            const Json* key = member(other, schema.key);
            return key != nullptr && key->dump() == item.at(schema.key).dump();
        };
        for (size_t number = items.size() + 1;
             !schema.key.empty() &&
             (item.members().empty() || std::any_of(items.begin(), items.end(), is_taken));
             ++number) {
            item.set(schema.key, fmt::format("item {}", number));
        }
    }
    ImGui::Unindent(px(8));
    if (next) {
        editing.change(component.name, {Json::array(std::move(*next))}, Reach::lead);
    }
}

void NodePage::draw_component(const NodeEditing& editing, const Component& component) {
    const std::string& name = component.name;
    const auto schema = _schemas.find(name);
    const bool known = schema != _schemas.end();
    const scene::Role role = scene::role_of(name);

    const bool open = section("inspector/section/" + name, scene::icon_of(role), in_words(name));
    tooltip(known ? schema->second.summary : "");
    if (close_button(fmt::format("inspector/{}/remove", name), "Remove the component")) {
        editing.change(name, {}, Reach::selection);
    }
    if (!open) {
        return;
    }

    if (!component.valid) {
        callout(icon::warning,
                known ? "It is left out for an error, which Problems lists."
                      : "No loaded plugin offers this component. It is kept as it is.",
                known ? color::error : color::warning);
    }
    if (role == scene::Role::environment) {
        draw_environment_state(editing, name);
    } else if (role == scene::Role::camera) {
        draw_camera_tools(editing, name, component.value);
    }

    if (name == "PostProcess" && component.valid) {
        draw_effects(editing, _materials, component.value);
    } else if (known && component.value.is(schema->second.is_list ? Json::Type::array
                                                                  : Json::Type::object)) {
        schema->second.is_list ? draw_items(editing, component, schema->second)
                               : draw_fields(editing, component, schema->second);
    } else if (const auto change = editing.rows(name).row({.name = "value"}, &component.value)) {
        editing.change(name, *change, Reach::lead);
    }

    if (name == "Light2D" || name == "Sun") {
        draw_light_state(editing, name, 0);
    } else if (role == scene::Role::occluder) {
        draw_occluder_tools(editing);
    }
    ImGui::Spacing();
}

void NodePage::add_component(const NodeEditing& editing, const std::string& name) const {
    const auto schema = _schemas.find(name);
    for (const sconce_node node : editing.scene.selected()) {
        Json value = schema != _schemas.end() && schema->second.is_list
                         ? Json::array({Json::object()})
                         : scene::starting_value(name);
        if (Json box = outline_of_box({editing.scene, node});
            name == "LightOccluder2D" && box.is(Json::Type::array)) {
            value = Json::object({{"points", std::move(box)}, {"selfShadow", false}});
        }
        if (editing.scene.get(node, name).is(Json::Type::null)) {
            editing.scene.propose(node, name, std::move(value));
        }
    }
    editing.scene.commit();
}

void NodePage::draw_adder(const NodeEditing& editing) {
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::Spacing();
    if (button("inspector/add", "Add component", {.icon = icon::add, .width = width})) {
        _query.clear();
        ImGui::OpenPopup("components");
    }
    if (!ImGui::BeginPopup("components")) {
        return;
    }

    search_field("inspector/add/search", _query, px(240), ImGui::IsWindowAppearing());
    bool entered = !_query.empty() && shortcut(SCONCE_KEY_ENTER);
    const auto offer = [&](const std::string& name, const std::string& summary) {
        const bool has = std::any_of(_components.begin(), _components.end(),
                                     [&](const Component& each) { return each.name == name; });
        if (has || !matches(name + ' ' + in_words(name), _query)) {
            return;
        }
        if (menu_item("inspector/add/" + name, scene::icon_of(scene::role_of(name)),
                      in_words(name)) ||
            std::exchange(entered, false)) {
            add_component(editing, name);
            ImGui::CloseCurrentPopup();
        }
        tooltip(summary);
    };
    for (const auto& [name, schema] : _schemas) {
        offer(name, schema.summary);
    }
    if (const size_t row = editing.scene.outline().row_of(editing.node);
        editing.scene.outline()[row].has(scene::Role::camera)) {
        offer("PostProcess", "Effects over the camera's picture");
    }
    ImGui::EndPopup();
}

void NodePage::draw() {
    scene::OpenScene* open = scene::find_open_scene(_session, _path);
    if (open == nullptr || open->selected().empty()) {
        empty_state(icon::pointer, "Select a node or an asset");
        return;
    }

    const NodeEditing editing(*open, open->selected().back());
    const sconce_node_info info = open->info(editing.node);
    const bool instanced = (info.flags & SCONCE_NODE_INSTANCED) != 0;
    read(editing);
    if (instanced) {
        callout(icon::lock,
                fmt::format("This node comes from {}, and is changed there.", name_of(info.file)),
                color::link);
        const Asset* source = _session.assets().resolve(info.file, _path);
        if (source != nullptr &&
            link("inspector/source", icon::of_kind(source->kind), source->file().name)) {
            _session.workspace().open(source->file().path);
        }
    }

    ImGui::PushID(static_cast<int>(open->outline().row_of(editing.node)));
    ImGui::BeginDisabled(instanced || open->broken());
    draw_header(editing);
    draw_transform(editing, _own, _angles);
    for (const Component& component : _components) {
        draw_component(editing, component);
    }
    draw_overrides(editing, materials_in_use(editing), _overrides);
    draw_animations(editing);
    draw_adder(editing);
    ImGui::EndDisabled();
    ImGui::PopID();

    if (!open->refusal().empty() && ImGui::IsWindowFocused() && ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        label(open->refusal(), color::error);
        ImGui::EndTooltip();
    }
}

} // namespace

std::unique_ptr<Page> make_node_page(Session& session, const std::string& scene) {
    return std::make_unique<NodePage>(session, scene);
}

} // namespace sconce::studio
