#include "field_values.hpp"

#include <cmath>

namespace sconce::scene {
namespace {

/// 0 for a field that is not made of floats.
size_t lane_count(const Field& field) {
    switch (field.type) {
    case SCONCE_FIELD_FLOAT:
        return 1;
    case SCONCE_FIELD_VEC2:
        return 2;
    case SCONCE_FIELD_VEC3:
        return 3;
    case SCONCE_FIELD_VEC4:
    case SCONCE_FIELD_COLOR:
        return 4;
    default:
        return 0;
    }
}

void read_floats(Component& component, const Field& field, const Json& value) {
    std::array<float, 4> lanes{};
    if (field.optional && value.is(Json::Type::null)) {
        lanes[0] = NAN;
    } else if (field.type == SCONCE_FIELD_FLOAT) {
        lanes[0] = value.real();
    } else if (field.type == SCONCE_FIELD_COLOR) {
        lanes = value.color();
    } else {
        value.reals({lanes.data(), lane_count(field)});
    }
    std::memcpy(&component.data[field.offset], lanes.data(), lane_count(field) * sizeof(float));
}

Json floats_value(const Component& component, const Field& field) {
    std::array<float, 4> lanes{};
    std::memcpy(lanes.data(), &component.data[field.offset], lane_count(field) * sizeof(float));

    if (std::isnan(lanes[0])) {
        return {};
    }
    return lane_count(field) == 1 ? Json(lanes[0])
                                  : Json::array_of({lanes.data(), lane_count(field)});
}

} // namespace

bool holds_handle(const Field& field) {
    return field.type == SCONCE_FIELD_NODE || field.type == SCONCE_FIELD_TEXTURE ||
           field.type == SCONCE_FIELD_MATERIAL || field.type == SCONCE_FIELD_TARGET ||
           field.type == SCONCE_FIELD_ASSET;
}

void read_plain_field(Component& component, const Field& field, const Json& value) {
    switch (field.type) {
    case SCONCE_FIELD_BOOL:
        component.store(field, static_cast<uint32_t>(value.boolean()));
        break;
    case SCONCE_FIELD_INT:
        component.store(field, static_cast<int32_t>(value.integer(INT32_MIN, INT32_MAX)));
        break;
    case SCONCE_FIELD_MASK:
        component.store(field, static_cast<uint32_t>(value.integer(0, UINT32_MAX)));
        break;
    case SCONCE_FIELD_CHOICE:
        component.store(field, field.optional && value.is(Json::Type::null)
                                   ? SCONCE_NO_CHOICE
                                   : static_cast<uint32_t>(value.choice(field.choices)));
        break;
    default:
        read_floats(component, field, value);
    }
}

void restore_field(Component& component, const Field& field) {
    std::memcpy(&component.data[field.offset], &component.type->defaults[field.offset], field.size);
    for (const Setting& setting : component.settings) {
        if (setting.field == &field && setting.usable) {
            read_plain_field(component, field, Json::parse(setting.written.text, {}, "SCN002"));
        }
    }
}

Json field_value(const Component& component, const Field& field) {
    switch (field.type) {
    case SCONCE_FIELD_BOOL:
        return component.load<uint32_t>(field) != 0;
    case SCONCE_FIELD_INT:
        return component.load<int32_t>(field);
    case SCONCE_FIELD_MASK:
        return component.load<uint32_t>(field);
    case SCONCE_FIELD_CHOICE: {
        const auto index = component.load<uint32_t>(field);
        return index < field.choices.size() ? Json(std::string(field.choices[index])) : Json();
    }
    case SCONCE_FIELD_NODE:
    case SCONCE_FIELD_TEXT:
        return "";
    case SCONCE_FIELD_VEC2_LIST:
    case SCONCE_FIELD_COLOR_LIST:
    case SCONCE_FIELD_INDEX_LIST:
    case SCONCE_FIELD_FRAME_LIST:
    case SCONCE_FIELD_FLOAT_LIST:
    case SCONCE_FIELD_NAME_LIST:
    case SCONCE_FIELD_MATERIAL_LIST:
        return Json::array();
    case SCONCE_FIELD_ASSET:
    case SCONCE_FIELD_PART:
    case SCONCE_FIELD_TARGET:
    case SCONCE_FIELD_TEXTURE:
    case SCONCE_FIELD_MATERIAL:
        return {};
    default:
        return floats_value(component, field);
    }
}

} // namespace sconce::scene
