#include "component_reader.hpp"

#include "field_lists.hpp"
#include "field_parts.hpp"
#include "field_values.hpp"
#include "property_path.hpp"

#include <fmt/core.h>

#include <list>
#include <set>
#include <utility>

namespace sconce::scene {
namespace {

/// The `items` of a component that is a list.
struct Items {
    std::vector<Component> each;
    std::vector<std::byte> data;
    std::multiset<std::string> left_out; ///< The text of each that is at fault.
};

std::multiset<std::string> left_out_of(const Component* list) {
    return list != nullptr && list->items ? static_cast<const Items*>(list->items.get())->left_out
                                          : std::multiset<std::string>();
}

} // namespace

std::optional<Complaint> judge(const Component& component) {
    const char* field = nullptr;
    const auto check = component.type->check;
    const char* sentence = check != nullptr ? check(component.data.data(), &field) : nullptr;

    if (sentence == nullptr) {
        return std::nullopt;
    }
    if (field == nullptr) {
        return Complaint{"", fmt::format("{} {}", component.name, sentence)};
    }
    return Complaint{field, fmt::format("'{}' of {} {}", field, component.name, sentence)};
}

Component ComponentReader::read(const ComponentType& type, const Json& object) const {
    Component component{.name = type.name, .type = &type, .data = type.defaults};
    if (_occasion == Occasion::file) {
        const Origin origin = object.origin();
        component.line = origin.line;
        component.column = origin.column;
    }

    if (type.item) {
        component.unread = object.dump();
        read_items(component, object);
        return component;
    }
    if (!object.is(Json::Type::object)) {
        reject(type.code, {.message = fmt::format("{} must be an object of fields", type.name),
                           .fix = "Write its fields in { }; with none, it takes its defaults.",
                           .origin = object.origin()});
        component.unread = object.dump();
        return component;
    }

    if (type.lists_materials() && type.material->kind != nullptr) {
        component.usual_material = _scene.resources->material(
            {.value = Json(type.material->kind), .origin = _scene.origin_of(_node)});
    }

    object.warn_of_unknown(_scene.context(), type.field_names, "SCN003", _node.path);
    component.settings.reserve(object.members().size());
    for (const Json& member : object.members()) {
        component.settings.push_back(read_setting(component, type.find(member.key()), member));
    }

    if (const auto complaint = judge(component)) {
        component.consistent = false;

        // Beside a value that could not be read, the complaint may be about a mere default.
        const Json* named = object.find(complaint->field);
        if (named != nullptr || component.complete()) {
            reject(type.code_for(complaint->field),
                   {.message = complaint->message,
                    .origin = (named != nullptr ? *named : object).origin()});
        }
    }
    return component;
}

void ComponentReader::read_items(Component& component, const Json& list) const {
    const ComponentType& type = *component.type;
    if (!list.is(Json::Type::array)) {
        reject(type.code, {.message = fmt::format("{} must be a list of objects", type.name),
                           .fix = "Write them in [ ], even if there is only one.",
                           .origin = list.origin()});
        return;
    }

    const auto items = std::make_shared<Items>();
    const auto key_of = [&](const Component& item) {
        const auto text = item.load<sconce_list>(*type.key);
        return std::string_view(static_cast<const char*>(text.items), text.count);
    };
    bool overflowed = false;
    const auto take = [&](const Json& value) {
        if (items->each.size() == type.max_count) {
            if (!std::exchange(overflowed, true) || _occasion == Occasion::call) {
                reject(type.code, {.message = fmt::format("{} holds from 0 to {} items", type.name,
                                                          type.max_count),
                                   .origin = value.origin()});
            }
            return false;
        }
        Component item = read(*type.item, value);
        if (!item.usable()) {
            return false;
        }

        const auto is_alike = [&](const Component& other) { return key_of(other) == key_of(item); };
        if (type.key != nullptr && std::any_of(items->each.begin(), items->each.end(), is_alike)) {
            reject(type.code, {.message = fmt::format("two of {} have the {} '{}'", type.name,
                                                      type.key->name, key_of(item)),
                               .origin = value.origin()});
            return false;
        }
        items->data.insert(items->data.end(), item.data.begin(), item.data.end());
        items->each.push_back(std::move(item));
        return true;
    };

    // A faulty item that a call passes on unchanged stays left out, and the call goes on.
    std::multiset<std::string> known =
        left_out_of(_occasion == Occasion::call ? find_component(_node, type.name) : nullptr);
    for (const Json& value : list.items()) {
        try {
            if (take(value)) {
                continue;
            }
        } catch (const Error&) {
            const auto found = known.find(value.dump());
            if (found == known.end()) {
                throw;
            }
            known.erase(found);
        }

        items->left_out.insert(value.dump());
    }

    component.store(Field{}, sconce_list{items->data.data(), items->each.size()});
    component.items = items;
}

Component ComponentReader::with_field(Component component, const Field& field,
                                      const Json& value) const {
    const bool was_usable = component.usable();
    Setting setting = read_setting(component, &field, value);

    const auto old = std::find_if(component.settings.begin(), component.settings.end(),
                                  [&](const Setting& each) { return each.field == &field; });
    (old != component.settings.end() ? *old : component.settings.emplace_back()) =
        std::move(setting);
    component.unread.clear();

    // A component with several faults can be mended one field at a time.
    const auto complaint = judge(component);
    if (complaint && (was_usable || complaint->field == field.name)) {
        reject(component.type->code_for(complaint->field),
               {.message = complaint->message, .origin = value.origin()});
    }
    component.consistent = !complaint;
    return component;
}

Setting ComponentReader::read_setting(Component& component, const Field* field,
                                      const Json& value) const {
    Setting setting{.written = {value.key(), value.dump()}, .field = field};
    try {
        if (field != nullptr && holds_handle(*field)) {
            read_handle(component, setting, value);
        } else if (field != nullptr && field->type == SCONCE_FIELD_FRAME_LIST) {
            read_frames(component, setting, value);
        } else if (field != nullptr && field->type == SCONCE_FIELD_MATERIAL_LIST) {
            read_materials(component, setting, value);
        } else if (field != nullptr && holds_list(*field)) {
            setting.items = read_list_field(component, *field, value);
        } else if (field != nullptr && field->type == SCONCE_FIELD_PART) {
            setting.items = read_part_field(component, *field, value);
        } else if (field != nullptr) {
            read_plain_field(component, *field, value);
        }

        if (field != nullptr) {
            component.given &= ~field->bit;
            component.given |= value.is(Json::Type::null) ? 0 : field->bit;
        }
    } catch (const Error& error) {
        reject(component.type->code, error.problem());
        setting.usable = false;
    }
    return setting;
}

void ComponentReader::read_handle(Component& component, Setting& setting, const Json& value) const {
    const Field& field = *setting.field;
    const bool is_node = field.type == SCONCE_FIELD_NODE;
    const bool is_target = field.type == SCONCE_FIELD_TARGET;
    if (value.is(Json::Type::null) || ((is_node || is_target) && value.string().empty())) {
        component.store(field, uint64_t{0});
        return;
    }
    if (is_node) {
        component.store(
            field,
            _scene.index().require(value.string(), value.origin(), _node.document->scope).handle);
        return;
    }

    if (is_target) {
        setting.target = _node.document->declare_target(_scene.context(), value.string());
        component.store(field, setting.target->view.get());
        return;
    }

    // Each frame fills in the texture of a target, which changes with its size.
    if (field.type == SCONCE_FIELD_TEXTURE && value.is(Json::Type::string)) {
        setting.target = _node.document->find_target(value.string());
        if (setting.target) {
            component.store(field, uint64_t{0});
            return;
        }
    }

    const Resources::Request request = request_for(_node, value, _text, _occasion);
    if (field.type == SCONCE_FIELD_TEXTURE) {
        setting.resource = _scene.resources->texture(request, field.role);
        setting.usable = setting.resource->status == SCONCE_OK || !field.code.empty();
        component.store(field, setting.resource->texture.get());
    } else if (field.type == SCONCE_FIELD_ASSET) {
        setting.resource = _scene.resources->asset(request, field.kind);
        setting.usable = setting.resource->status == SCONCE_OK;
        component.store(field, setting.resource->handle());
    } else {
        setting.resource = _scene.resources->material(request);
        component.store(field, setting.resource->material.get());
    }

    _scene.account_for(*setting.resource, _occasion);
    if (setting.resource->status != SCONCE_OK && !field.code.empty()) {
        Origin origin = value.origin();
        origin.node = _node.path;
        _scene.faults.report(
            {.code = std::string(field.code),
             .message = fmt::format("{} does not load, so {} has no '{}'", setting.resource->label,
                                    component.name, field.name),
             .origin = origin,
             .severity = SCONCE_WARNING});
    }
}

void ComponentReader::read_frames(Component& component, Setting& setting, const Json& value) const {
    struct Frames {
        std::vector<sconce_frame_choice> choices;
        std::list<std::string> names;
        std::vector<std::shared_ptr<const Resource>> textures;
    };
    const auto frames = std::make_shared<Frames>();

    for (const Json& item : value.items()) {
        if (std::optional<std::string> name = frame_name_of(item)) {
            frames->choices.push_back(
                {.name = frames->names.emplace_back(std::move(*name)).c_str()});
            continue;
        }

        const auto& resource = frames->textures.emplace_back(_scene.resources->texture(
            request_for(_node, item, _text, _occasion), setting.field->role));
        _scene.account_for(*resource, _occasion);
        setting.usable = setting.usable && resource->status == SCONCE_OK;
        frames->choices.push_back({.texture = resource->texture.get()});
    }

    component.store(*setting.field, sconce_list{frames->choices.data(), frames->choices.size()});
    setting.items = frames;
}

void ComponentReader::read_materials(Component& component, Setting& setting,
                                     const Json& value) const {
    const auto list = std::make_shared<MaterialList>();
    for (const Json& item : value.items()) {
        std::shared_ptr<const Resource> resource;
        if (!item.is(Json::Type::null)) {
            resource = _scene.resources->material(request_for(_node, item, _text, _occasion));
            _scene.account_for(*resource, _occasion);
        }
        list->handles.push_back(resource ? resource->material.get() : sconce_material{});
        list->resources.push_back(std::move(resource));
    }

    component.store(*setting.field, sconce_list{list->handles.data(), list->handles.size()});
    setting.items = list;
}

void ComponentReader::reject(const std::string& code, Problem problem) const {
    if (!code.empty()) {
        problem.code = code;
    } else if (problem.code != "SCN005") {
        problem.code = "SCN002";
    }
    problem.origin.node = _node.path;

    if (_occasion == Occasion::call) {
        fail(std::move(problem));
    }
    _scene.faults.report(problem);
}

} // namespace sconce::scene
