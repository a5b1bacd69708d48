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

std::vector<float> read_floats(const Json& value) {
    std::vector<float> numbers(value.items().size());
    value.reals(numbers);
    return numbers;
}

std::vector<char> read_text(const Field& field, const Json& value) {
    const std::string text = field.numbered && value.is(Json::Type::number)
                                 ? std::to_string(value.integer(0, UINT32_MAX))
                                 : value.string();
    return {text.begin(), text.end()};
}

std::shared_ptr<const void> keep_names(Component& component, const Field& field,
                                       const Json& value) {
    struct Names {
        std::vector<std::string> texts;
        std::vector<const char*> pointers;
    };
    const auto names = std::make_shared<Names>();

    // The texts must not move once they are pointed at.
    names->texts.reserve(value.items().size());
    for (const Json& item : value.items()) {
        names->pointers.push_back(names->texts.emplace_back(item.string()).c_str());
    }
    component.store(field, sconce_list{names->pointers.data(), names->pointers.size()});
    return names;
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
           field.type == SCONCE_FIELD_INDEX_LIST || field.type == SCONCE_FIELD_TEXT ||
           field.type == SCONCE_FIELD_FLOAT_LIST || field.type == SCONCE_FIELD_NAME_LIST;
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

    switch (field.type) {
    case SCONCE_FIELD_TEXT:
        return keep(component, field, read_text(field, value));
    case SCONCE_FIELD_VEC2_LIST:
        return keep(component, field, read_pairs(value));
    case SCONCE_FIELD_COLOR_LIST:
        return keep(component, field, read_colors(value));
    case SCONCE_FIELD_FLOAT_LIST:
        return keep(component, field, read_floats(value));
    case SCONCE_FIELD_NAME_LIST:
        return keep_names(component, field, value);
    default:
        return keep(component, field, read_indices(value));
    }
}

} // namespace sconce::scene
