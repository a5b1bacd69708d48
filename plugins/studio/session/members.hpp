/// Reading JSON that may have any shape, as a document does halfway through an edit.
#pragma once

#include <sconce/cpp/json.hpp>

namespace sconce::studio {

/// Null unless `value` is an object that has it.
inline const Json* member(const Json& value, std::string_view key) {
    return value.is(Json::Type::object) ? value.find(key) : nullptr;
}

inline const Json* member(const Json* value, std::string_view key) {
    return value != nullptr ? member(*value, key) : nullptr;
}

inline std::string text_in(const Json& object, std::string_view key, std::string_view usual = {}) {
    const Json* value = object.find(key, Json::Type::string);
    return value != nullptr ? value->string() : std::string(usual);
}

inline double number_in(const Json& object, std::string_view key, double usual) {
    const Json* value = object.find(key, Json::Type::number);
    return value != nullptr ? value->number() : usual;
}

/// Empty unless the member is an array.
inline std::span<const Json> items_in(const Json& object, std::string_view key) {
    const Json* value = object.find(key, Json::Type::array);
    return value != nullptr ? value->items() : std::span<const Json>();
}

/// Empty unless it is an object.
inline std::span<const Json> members_of(const Json* value) {
    return value != nullptr && value->is(Json::Type::object) ? value->members()
                                                             : std::span<const Json>();
}

} // namespace sconce::studio
