#include <sconce/cpp/json.hpp>
#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace sconce {
namespace {

std::string with_article(uint32_t type) {
    if (type >= value_type_names.size()) {
        return "of no known type";
    }
    return fmt::format("{} {}", type == SCONCE_VALUE_INT ? "an" : "a", value_type_names[type]);
}

sconce_value read_plainly(const Json& json, uint32_t type) {
    sconce_value value{.type = type};
    if (type == SCONCE_VALUE_INT) {
        value.integer = json.integer(INT32_MIN, INT32_MAX);
    } else if (type == SCONCE_VALUE_BOOL) {
        value.integer = json.boolean() ? 1 : 0;
    } else if (type == SCONCE_VALUE_FLOAT) {
        value.lanes[0] = json.real();
    } else if (type == SCONCE_VALUE_COLOR) {
        const std::array<float, 4> color = json.color();
        std::copy(color.begin(), color.end(), value.lanes);
    } else {
        json.reals({value.lanes, value_lanes(type)});
    }
    return value;
}

} // namespace

std::string value_fault(const sconce_value& value, uint32_t type) {
    if (value.type != type || value_lanes(type) == 0) {
        return fmt::format("is {}, not {}", with_article(value.type), with_article(type));
    }
    if (type == SCONCE_VALUE_INT && (value.integer < INT32_MIN || value.integer > INT32_MAX)) {
        return "is outside the range of int32";
    }
    if (type == SCONCE_VALUE_BOOL && value.integer != 0 && value.integer != 1) {
        return "is neither 0 nor 1";
    }

    return is_whole(type) || all_finite({value.lanes, value_lanes(type)}) ? "" : "is not finite";
}

void write_words(const sconce_value& value, std::span<uint32_t> out) {
    if (is_whole(value.type)) {
        out[0] = static_cast<uint32_t>(value.integer);
    } else {
        std::memcpy(out.data(), value.lanes, value_lanes(value.type) * sizeof(float));
    }
}

uint32_t written_type(const Json& json) {
    if (!json.is(Json::Type::object) || json.members().size() != 1) {
        return SCONCE_VALUE_TEXTURE;
    }
    const auto* numbers_end = value_type_names.begin() + SCONCE_VALUE_TEXTURE;
    return static_cast<uint32_t>(
        std::find(value_type_names.begin(), numbers_end, json.members()[0].key()) -
        value_type_names.begin());
}

sconce_value read_value(const Json& json, uint32_t type) {
    const uint32_t written = written_type(json);
    if (written == SCONCE_VALUE_TEXTURE) {
        return read_plainly(json, type);
    }
    if (written != type) {
        json.refuse(fmt::format("'{}' is written as {}, and must be {}", json.key(),
                                with_article(written), with_article(type)),
                    fmt::format("Write {}.", with_article(type)));
    }
    return read_plainly(json.members()[0], type);
}

Json write_value(const sconce_value& value) {
    Json plain = Json::array_of({value.lanes, value_lanes(value.type)});
    if (value.type == SCONCE_VALUE_INT) {
        plain = value.integer;
    } else if (value.type == SCONCE_VALUE_BOOL) {
        plain = value.integer != 0;
    } else if (value.type == SCONCE_VALUE_FLOAT) {
        plain = value.lanes[0];
    }
    return Json::object({{value_type_names[value.type], plain}});
}

} // namespace sconce
