#include "field_lists.hpp"

#include <sconce/cpp/values.hpp>

#include <fmt/core.h>

namespace sconce::scene {
namespace {

std::vector<Vec2> read_pairs(const Json& value) {
    const std::vector<Json>& items = value.items();
    std::vector<Vec2> pairs;
    if (items.empty() || items[0].is(Json::Type::array)) {
        for (const Json& item : items) {
            item.reals(pairs.emplace_back());
        }
        return pairs;
    }

    if (items.size() % 2 != 0) {
        value.refuse(
            fmt::format("'{}' has {} numbers, which do not make pairs", value.key(), items.size()),
            "Write [[x, y], [x, y], ...] or [x, y, x, y, ...].");
    }
    for (size_t index = 0; index < items.size(); index += 2) {
        pairs.push_back({items[index].real(), items[index + 1].real()});
    }
    return pairs;
}

std::vector<Vec4> read_colors(const Json& value) {
    std::vector<Vec4> colors;
    for (const Json& item : value.items()) {
        colors.push_back(item.color());
    }
    return colors;
}

std::vector<uint32_t> read_indices(const Json& value) {
    std::vector<uint32_t> indices;
    for (const Json& item : value.items()) {
        indices.push_back(static_cast<uint32_t>(item.integer(0, UINT32_MAX)));
    }
    return indices;
}

template <class Item>
std::shared_ptr<const void> keep(Component& component, const Field& field,
                                 std::vector<Item> items) {
    const auto kept = std::make_shared<const std::vector<Item>>(std::move(items));
    component.store(field, sconce_list{kept->data(), kept->size()});
    return kept;
}

} // namespace

bool holds_list(const Field& field) {
    return field.type == SCONCE_FIELD_VEC2_LIST || field.type == SCONCE_FIELD_COLOR_LIST ||
           field.type == SCONCE_FIELD_INDEX_LIST || field.type == SCONCE_FIELD_TEXT;
}

std::optional<std::string> frame_name_of(const Json& item) {
    if (item.is(Json::Type::number)) {
        return std::to_string(item.integer(0, UINT32_MAX));
    }
    if (!item.is(Json::Type::string)) {
        return std::nullopt;
    }

    const std::string& text = item.string();
    if (text.starts_with('#')) {
        return text.substr(1);
    }
    return text.find_first_of(".#:/\\") == std::string::npos ? std::optional(text) : std::nullopt;
}

std::shared_ptr<const void> read_list_field(Component& component, const Field& field,
                                            const Json& value) {
    if (field.optional && value.is(Json::Type::null)) {
        component.store(field, sconce_list{});
        return nullptr;
    }
    if (field.type == SCONCE_FIELD_TEXT) {
        return keep(component, field, std::vector(value.string().begin(), value.string().end()));
    }
    if (field.type == SCONCE_FIELD_VEC2_LIST) {
        return keep(component, field, read_pairs(value));
    }
    return field.type == SCONCE_FIELD_COLOR_LIST ? keep(component, field, read_colors(value))
                                                 : keep(component, field, read_indices(value));
}

} // namespace sconce::scene
