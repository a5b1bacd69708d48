#include "inspector/schemas.hpp"

#include <sconce/cpp/roles.hpp>
#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <cstring>

namespace sconce::studio {
namespace {

using Kind = Field::Kind;

template <class Value>
Value load(const std::byte* bytes) {
    Value value{};
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

void take_floats(Field& field, Kind kind, int lanes, const std::byte* bytes) {
    std::array<float, 4> usual{};
    std::memcpy(usual.data(), bytes, lanes * sizeof(float));
    field.kind = kind;
    field.lanes = lanes;
    if (!std::isnan(usual[0])) {
        field.usual = lanes == 1 ? Json(usual[0]) : Json::array_of(std::span(usual).first(lanes));
        field.none = "None";
    }
}

void take_asset(Field& field, std::vector<std::string> kinds, const char* none) {
    field.kind = Kind::asset;
    field.choices = std::move(kinds);
    field.optional = true;
    field.none = none;
}

Kind kind_of(std::string_view type) {
    return type == "boolean"   ? Kind::toggle
           : type == "integer" ? Kind::whole
           : type == "number"  ? Kind::number
           : type == "string"  ? Kind::text
                               : Kind::json;
}

/// Whether one of its forms is {"id", "path"}.
bool is_reference(const Json& property) {
    const std::span<const Json> forms = items_in(property, "anyOf");
    return std::any_of(forms.begin(), forms.end(), [](const Json& form) {
        const Json* members = member(form, "properties");
        return member(members, "id") != nullptr && member(members, "path") != nullptr;
    });
}

} // namespace

Field field_of(const sconce_field& field, const std::byte* defaults) {
    constexpr std::string_view radians = ", in radians";
    const std::byte* bytes = defaults + field.offset;
    Field made{.name = field.name,
               .tip = field.summary != nullptr ? field.summary : "",
               .optional = (field.flags & SCONCE_FIELD_OPTIONAL) != 0};
    made.none = made.optional ? "Automatic" : "None";

    switch (field.type) {
    case SCONCE_FIELD_BOOL:
        made.kind = Kind::toggle;
        made.usual = load<uint32_t>(bytes) != 0;
        break;
    case SCONCE_FIELD_INT:
        made.kind = Kind::whole;
        made.usual = load<int32_t>(bytes);
        break;
    case SCONCE_FIELD_MASK:
        made.kind = Kind::mask;
        made.usual = load<uint32_t>(bytes);
        break;
    case SCONCE_FIELD_FLOAT:
        take_floats(made, made.tip.ends_with(radians) ? Kind::angle : Kind::number, 1, bytes);
        made.tip.resize(made.tip.size() - (made.kind == Kind::angle ? radians.size() : 0));
        break;
    case SCONCE_FIELD_VEC2:
    case SCONCE_FIELD_VEC3:
    case SCONCE_FIELD_VEC4:
        take_floats(made, Kind::vector,
                    field.type == SCONCE_FIELD_VEC2   ? 2
                    : field.type == SCONCE_FIELD_VEC3 ? 3
                                                      : 4,
                    bytes);
        break;
    case SCONCE_FIELD_COLOR:
        take_floats(made, Kind::color, 4, bytes);
        break;
    case SCONCE_FIELD_CHOICE:
        made.kind = Kind::choice;
        for (const char* const* choice = field.choices; choice != nullptr && *choice != nullptr;
             ++choice) {
            made.choices.emplace_back(*choice);
        }
        if (const auto index = load<uint32_t>(bytes); index < made.choices.size()) {
            made.usual = made.choices[index];
        }
        break;
    case SCONCE_FIELD_NODE:
        made.kind = Kind::node;
        break;
    case SCONCE_FIELD_TEXT: {
        const auto text = load<sconce_list>(bytes);
        made.kind = Kind::text;
        made.usual =
            text.count > 0 ? std::string(static_cast<const char*>(text.items), text.count) : "";
        made.multiline = made.name == "text";
        break;
    }
    case SCONCE_FIELD_TARGET:
        made.kind = Kind::text;
        break;
    case SCONCE_FIELD_TEXTURE:
        take_asset(made, {"texture"}, "None");
        break;
    case SCONCE_FIELD_MATERIAL:
        take_asset(made, {"material", "shader"}, "Default");
        break;
    case SCONCE_FIELD_ASSET:
        take_asset(made, {field.kind != nullptr ? field.kind : ""}, "None");
        break;
    default:
        break;
    }
    return made;
}

Field field_of(const Json& property) {
    Field made{
        .name = property.key(), .tip = text_in(property, "description"), .none = "Automatic"};
    const std::string type = text_in(property, "type");
    const Json* items = member(property, "items");
    const Json& bounded = items != nullptr ? *items : property;
    const double count = number_in(property, "minItems", 0);
    made.least = number_in(bounded, "minimum", made.least);
    made.most = number_in(bounded, "maximum", made.most);
    if (const Json* usual = member(property, "default")) {
        made.usual = *usual;
    }

    if (const Json* choices = member(property, "enum"); choices != nullptr && type == "string") {
        made.kind = Kind::choice;
        for (const Json& choice : choices->items()) {
            made.choices.push_back(choice.string());
        }
    } else if (is_reference(property)) {
        take_asset(made, {"texture"}, "None");
    } else if (type == "array" && text_in(bounded, "type") == "number" && count >= 2 &&
               count <= 4 && count == number_in(property, "maxItems", 0)) {
        made.kind = Kind::vector;
        made.lanes = static_cast<int>(count);
    } else {
        made.kind = kind_of(type);
        made.none = type == "string" ? "None" : made.none;
    }
    return made;
}

Field field_of(const ShaderParameter& parameter) {
    Field made{.name = parameter.name, .lanes = static_cast<int>(lane_count(parameter.type))};
    made.tip =
        fmt::format("{} {}{}", parameter_type_names[static_cast<size_t>(parameter.type)],
                    parameter.name, parameter.instance ? ". Each node may override it." : "");
    if (parameter.range.size() == 2 && parameter.range[0] < parameter.range[1]) {
        made.least = parameter.range[0];
        made.most = parameter.range[1];
        made.slider = true;
    }

    std::vector<Json> lanes(made.lanes);
    std::transform(parameter.defaults.begin(), parameter.defaults.begin() + made.lanes,
                   lanes.begin(), [](double lane) { return static_cast<float>(lane); });
    switch (parameter.type) {
    case ParameterType::texture:
        take_asset(made, {"texture"}, "Default");
        made.tip += fmt::format(", read as {}", role_names[parameter.role]);
        break;
    case ParameterType::boolean:
        made.kind = Kind::toggle;
        made.usual = parameter.defaults[0] != 0;
        break;
    case ParameterType::integer:
        made.kind = Kind::whole;
        made.usual = parameter.defaults[0];
        break;
    case ParameterType::real:
        made.kind = Kind::number;
        made.usual = lanes[0];
        break;
    default:
        made.kind = parameter.color ? Kind::color : Kind::vector;
        made.usual = Json::array(std::move(lanes));
    }
    return made;
}

const Json& untyped(const Json& value) {
    return written_type(value) != SCONCE_VALUE_TEXTURE ? value.members().front() : value;
}

} // namespace sconce::studio
