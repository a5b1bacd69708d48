#pragma once

#include <sconce/component_lists.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sconce::scene {

/// A checked `sconce_field`. Its names belong to the contributor.
struct Field {
    std::string_view name;
    uint32_t type = 0;
    uint32_t offset = 0;
    uint32_t role = 0;
    uint32_t size = 0; ///< In bytes.
    uint64_t bit = 0;  ///< In `sconce_instance::given`; 0 past the 64th field.
    bool optional = false;
    bool numbered = false;
    std::vector<std::string_view> choices;
    const char* kind = nullptr; ///< As in `sconce_field`.
    std::string_view code;      ///< As in `sconce_field`, or empty.
};

/// A checked `sconce_component`: every field lies inside the data.
struct ComponentType {
    /// Fails for a table that is faulty.
    explicit ComponentType(const sconce_component& table);
    ComponentType(const ComponentType&) = delete;
    ComponentType& operator=(const ComponentType&) = delete;

    /// Makes it a list of items. Fails for a table that is faulty.
    void make_list(const sconce_component_list& table);

    /// Null for an unknown name.
    [[nodiscard]] const Field* find(std::string_view field_name) const;

    /// The code for what `check` has against a field. Empty takes the scene's own.
    [[nodiscard]] std::string code_for(std::string_view field_name) const;

    [[nodiscard]] bool lists_materials() const {
        return material != nullptr && material->type == SCONCE_FIELD_MATERIAL_LIST;
    }

    std::string name;
    std::string code; ///< For bad values. Empty takes the scene's own.
    std::vector<std::byte> defaults;
    std::vector<Field> fields;
    std::vector<std::string_view> field_names;
    const Field* order = nullptr;
    const Field* material = nullptr; ///< The first material or list, which overrides apply to.
    const char* (*check)(const void* data, const char** field) = nullptr;

    /// Of a list, as in `sconce_component_list`; else null.
    std::unique_ptr<const ComponentType> item;
    const Field* key = nullptr;
    size_t max_count = 0;
};

} // namespace sconce::scene
