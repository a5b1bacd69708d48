#pragma once

#include "component_type.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

namespace sconce::scene {

struct Resource;
struct Target;

/// A member of a JSON object, spelt as its author wrote it. It is kept for saving; drawing never
/// reads it.
struct Written {
    std::string name;
    std::string text;
};

/// A value that was given to a component.
struct Setting {
    Written written;
    const Field* field = nullptr; ///< Null for an unknown name.
    bool usable = true;
    std::shared_ptr<const Resource> resource;
    std::shared_ptr<const Target> target; ///< That the field names, to draw into or to show.
    std::shared_ptr<const void> items;    ///< Of a list, or the text of a part.
};

/// The `items` of a list of materials.
struct MaterialList {
    std::vector<sconce_material> handles;
    std::vector<std::shared_ptr<const Resource>> resources; ///< Null for an empty item.
};

struct Component {
    std::string name;
    const ComponentType* type = nullptr; ///< Null where its plugin is absent.
    std::vector<std::byte> data;
    std::vector<Setting> settings;
    /// The whole value, where there is no type to read it by or it is not an object.
    std::string unread;
    std::shared_ptr<const void> items; ///< What keeps the items, where it was read as a list.
    bool consistent = true;            ///< Whether the type's `check` has passed it.
    bool refused = false;  ///< Whether `check` refuses the values that animations give it now.
    bool told = false;     ///< Whether that has been reported.
    uint64_t given = 0;    ///< The `bit` of each field that has a setting other than null,
    uint64_t animated = 0; ///< and of each that is animated.
    std::vector<uint32_t> overrides; ///< As `sconce_instance` has them. Empty for none.
    /// The material that a list's field names, for overrides of the items that it lacks.
    std::shared_ptr<const Resource> usual_material;
    /// Where each active entry's lanes lie in `overrides`, or 0.
    std::array<uint8_t, SCONCE_MAX_OVERRIDES> override_offsets{};
    uint32_t line = 0;
    uint32_t column = 0;
    uint32_t instance = 0; ///< Belongs to the draw list.

    [[nodiscard]] bool complete() const {
        return (unread.empty() || items) &&
               std::all_of(settings.begin(), settings.end(),
                           [](const Setting& each) { return each.usable; });
    }
    [[nodiscard]] bool usable() const { return consistent && complete(); }

    template <class T>
    [[nodiscard]] T load(const Field& field) const {
        T value{};
        std::memcpy(&value, data.data() + field.offset, sizeof value);
        return value;
    }

    template <class T>
    void store(const Field& field, const T& value) {
        std::memcpy(data.data() + field.offset, &value, sizeof value);
    }

    [[nodiscard]] int32_t order() const {
        return type->order != nullptr ? load<int32_t>(*type->order) : 0;
    }
};

} // namespace sconce::scene
