#include "component_type.hpp"

#include "field_values.hpp"

#include <sconce/cpp/sized.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace sconce::scene {
namespace {

[[noreturn]] void refuse(std::string_view component, std::string_view reason) {
    fail({.code = "SCN011",
          .message = fmt::format("the component '{}' is not offered: {}", component, reason)});
}

/// 0 for an unknown type.
uint32_t bytes_of(uint32_t type) {
    switch (type) {
    case SCONCE_FIELD_BOOL:
    case SCONCE_FIELD_INT:
    case SCONCE_FIELD_MASK:
    case SCONCE_FIELD_FLOAT:
    case SCONCE_FIELD_CHOICE:
        return 4;
    case SCONCE_FIELD_VEC2:
    case SCONCE_FIELD_NODE:
    case SCONCE_FIELD_TEXTURE:
    case SCONCE_FIELD_MATERIAL:
    case SCONCE_FIELD_TARGET:
    case SCONCE_FIELD_ASSET:
        return 8;
    case SCONCE_FIELD_VEC2_LIST:
    case SCONCE_FIELD_COLOR_LIST:
    case SCONCE_FIELD_INDEX_LIST:
    case SCONCE_FIELD_FRAME_LIST:
    case SCONCE_FIELD_FLOAT_LIST:
    case SCONCE_FIELD_NAME_LIST:
    case SCONCE_FIELD_MATERIAL_LIST:
    case SCONCE_FIELD_TEXT:
        return sizeof(sconce_list);
    case SCONCE_FIELD_PART:
        return sizeof(sconce_part);
    case SCONCE_FIELD_VEC3:
        return 12;
    case SCONCE_FIELD_VEC4:
    case SCONCE_FIELD_COLOR:
        return 16;
    default:
        return 0;
    }
}

sconce_field field_at(const sconce_component& table, size_t index) {
    const auto* bytes = reinterpret_cast<const std::byte*>(table.fields);
    sconce_field field;
    std::memcpy(static_cast<void*>(&field), bytes + index * table.field_stride,
                std::min<size_t>(table.field_stride, sizeof field));
    return field;
}

Field checked_field(const sconce_component& table, const sconce_field& given) {
    if (given.name == nullptr) {
        refuse(table.name, "a field has no name");
    }
    const auto demand = [&](bool holds, std::string_view fault) {
        if (!holds) {
            refuse(table.name, fmt::format("its field '{}' {}", given.name, fault));
        }
    };

    Field field{.name = given.name,
                .type = given.type,
                .offset = given.offset,
                .role = given.role,
                .size = bytes_of(given.type),
                .optional = (given.flags & SCONCE_FIELD_OPTIONAL) != 0,
                .numbered = (given.flags & SCONCE_FIELD_NUMBERED) != 0,
                .kind = given.kind,
                .code = given.code != nullptr ? given.code : ""};
    for (const auto* choice = given.choices; choice != nullptr && *choice != nullptr; ++choice) {
        field.choices.emplace_back(*choice);
    }

    demand(bytes_of(given.type) > 0, "is of an unknown type");
    demand(uint64_t{given.offset} + bytes_of(given.type) <= table.data_size,
           "lies outside the data");
    demand(given.type != SCONCE_FIELD_CHOICE || !field.choices.empty(), "has no choices");
    demand(given.type != SCONCE_FIELD_ASSET || field.kind != nullptr, "names no kind of asset");
    demand((given.flags & SCONCE_FIELD_ORDER) == 0 || given.type == SCONCE_FIELD_INT,
           "gives the order, and is not an INT");
    return field;
}

} // namespace

ComponentType::ComponentType(const sconce_component& table)
    : name(table.name != nullptr ? table.name : ""), code(table.code != nullptr ? table.code : ""),
      check(table.check) {
    if (name.empty() || name.find('.') != std::string::npos) {
        refuse(name, "its name is empty or holds a full stop");
    }
    if ((table.data_size > 0 && table.defaults == nullptr) ||
        (table.field_count > 0 && table.fields == nullptr)) {
        refuse(name, "its defaults or its fields are null");
    }

    const auto* bytes = static_cast<const std::byte*>(table.defaults);
    defaults.assign(bytes, bytes + table.data_size);

    // `order` and `material` point into the vector, which must not grow.
    fields.reserve(table.field_count);
    for (size_t index = 0; index < table.field_count; ++index) {
        const sconce_field given = field_at(table, index);
        Field field = checked_field(table, given);
        if (find(field.name) != nullptr) {
            refuse(name, fmt::format("it has two fields named '{}'", field.name));
        }

        field.bit = index < 64 ? uint64_t{1} << index : 0;
        field_names.push_back(field.name);
        fields.push_back(std::move(field));
        if ((given.flags & SCONCE_FIELD_ORDER) != 0) {
            order = &fields.back();
        }
        if ((given.type == SCONCE_FIELD_MATERIAL || given.type == SCONCE_FIELD_MATERIAL_LIST) &&
            material == nullptr) {
            material = &fields.back();
        }
    }
}

void ComponentType::make_list(const sconce_component_list& table) {
    item = std::make_unique<ComponentType>(read_sized(table.item, "item"));
    key = table.key != nullptr ? item->find(table.key) : nullptr;
    max_count = table.max_count;
    if (defaults.size() != sizeof(sconce_list) || !fields.empty()) {
        refuse(name, "it is a list, so it has no fields, and its data is a sconce_list");
    }
    if (table.key != nullptr && (key == nullptr || key->type != SCONCE_FIELD_TEXT)) {
        refuse(name, "its key is not a TEXT field of its items");
    }

    // An import, a save and a copy follow only the references of a component's own fields.
    for (const Field& field : item->fields) {
        if (holds_handle(field) || field.type == SCONCE_FIELD_FRAME_LIST ||
            field.type == SCONCE_FIELD_MATERIAL_LIST || field.type == SCONCE_FIELD_PART) {
            refuse(name, fmt::format("its items' field '{}' holds a handle, which no item may",
                                     field.name));
        }
    }
}

std::string ComponentType::code_for(std::string_view field_name) const {
    const Field* field = find(field_name);
    return field != nullptr && !field->code.empty() ? std::string(field->code) : code;
}

const Field* ComponentType::find(std::string_view field_name) const {
    const auto found = std::find_if(fields.begin(), fields.end(),
                                    [&](const Field& field) { return field.name == field_name; });
    return found != fields.end() ? &*found : nullptr;
}

} // namespace sconce::scene
