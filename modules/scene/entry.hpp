#pragma once

#include <sconce/cpp/json.hpp>
#include <sconce/values.h>

#include <optional>

namespace sconce::scene {

inline constexpr uint32_t no_type = SCONCE_VALUE_TEXTURE;

/// What a node or an effect has for one parameter of a shader.
struct Entry {
    /// Why it is inactive.
    enum class Fault : uint8_t { none, no_material, absent, retyped, shared, shape, too_many };

    std::string name;
    std::optional<sconce_value> value;
    std::shared_ptr<const Json> written; ///< Stands in for `value` until that has been read.
    std::optional<sconce_value> animated;
    uint32_t line = 0;
    uint32_t column = 0;

    uint32_t type = no_type; ///< The parameter's, while the entry is active.
    uint8_t number = 0;      ///< Among the active entries.
    Fault fault = Fault::none;

    [[nodiscard]] bool authored() const { return value || written; }
    [[nodiscard]] bool active() const { return type != no_type; }

    /// What it gives a parameter of that type, or null.
    [[nodiscard]] const sconce_value* value_as(uint32_t wanted) const {
        if (animated && animated->type == wanted) {
            return &*animated;
        }
        return value && value->type == wanted ? &*value : nullptr;
    }
};

using Entries = std::vector<Entry>;

} // namespace sconce::scene
