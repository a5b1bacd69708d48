/// Reading JSON that may have any shape, as a document does halfway through an edit.
#pragma once

#include <sconce/cpp/json.hpp>

namespace sconce::studio {

/// Null unless `value` is an object that has it.
inline const Json* member(const Json& value, std::string_view key) {
    return value.is(Json::Type::object) ? value.find(key) : nullptr;
}

inline std::string text_in(const Json& object, std::string_view key) {
    const Json* value = member(object, key);
    return value != nullptr && value->is(Json::Type::string) ? value->string() : "";
}

inline double number_in(const Json& object, std::string_view key, double usual) {
    const Json* value = member(object, key);
    return value != nullptr && value->is(Json::Type::number) ? value->number() : usual;
}

} // namespace sconce::studio
