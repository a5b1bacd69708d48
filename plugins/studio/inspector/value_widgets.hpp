/// The widget for each kind of value.
#pragma once

#include "inspector/fields.hpp"

namespace sconce::studio {

/// Takes ImGui's item width, and gives the value once the user has changed it. `name` is the
/// probe's.
std::optional<Json> value_widget(const FieldRows& rows, const Field& field, const Json& value,
                                 const std::string& name);

/// Whether it is a list that is counted, and not shown.
inline bool is_long(const Json& value) {
    return value.is(Json::Type::array) && value.items().size() > 64;
}

} // namespace sconce::studio
