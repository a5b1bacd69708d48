#include "list_overrides.hpp"

#include <sconce/cpp/values.hpp>

namespace sconce::render2d {

void ListOverrides::Column::reset(size_t first, size_t end) {
    for (size_t sprite = first; sprite < std::min(end, values.size()); ++sprite) {
        value_count -= values[sprite] ? 1 : 0;
        values[sprite].reset();
    }
}

void ListOverrides::set(size_t first, size_t count, const sconce_override& given,
                        const InstanceLayout& layout) {
    const std::string_view name = required_text(given.name, "name");
    auto column = std::find_if(_columns.begin(), _columns.end(), [&](const Column& each) {
        return each.name == name && each.type == given.type;
    });
    if (given.values == nullptr) {
        for (Column& each : _columns) {
            each.reset(first, each.name == name ? first + count : first);
        }
        drop_empty_columns();
        bind(layout);
        return;
    }

    instance_of(given, layout);
    if (column == _columns.end() && _active_count == SCONCE_MAX_OVERRIDES) {
        refuse_too_many_overrides();
    }
    std::array<uint32_t, 4> words{};
    for (size_t sprite = 0; sprite < count; ++sprite) {
        if (!copy_value(given, sprite, words.data())) {
            refuse_value(given);
        }
    }

    if (column == _columns.end()) {
        column = _columns.insert(column, {std::string(name), given.type});
    }
    column->reset(first, first + count);
    column->values.resize(std::max(column->values.size(), first + count));
    for (size_t sprite = 0; sprite < count; ++sprite) {
        copy_value(given, sprite, column->values[first + sprite].emplace().data());
    }
    column->value_count += count;
    drop_empty_columns();
    bind(layout);
}

void ListOverrides::truncate(size_t count) {
    for (Column& column : _columns) {
        column.reset(count, SIZE_MAX);
    }
    drop_empty_columns();
}

void ListOverrides::drop_empty_columns() {
    std::erase_if(_columns, [](const Column& column) { return column.value_count == 0; });
}

void ListOverrides::bind(const InstanceLayout& layout) {
    _mask = 0;
    _active_count = 0;
    for (Column& column : _columns) {
        column.instance = layout.find(column.name);
        if (column.instance != SCONCE_NOT_INSTANCE &&
            layout.parameters[column.instance].type == column.type) {
            _mask |= 1U << column.instance;
            ++_active_count;
        } else {
            column.instance = SCONCE_NOT_INSTANCE;
        }
    }

    std::sort(_columns.begin(), _columns.end(),
              [](const Column& a, const Column& b) { return a.instance < b.instance; });
    _words_each = _mask != 0 ? 1 + layout.words_of(_mask) : 0;
}

void ListOverrides::write(size_t sprite, uint32_t* out) const {
    uint32_t& mask = *out++;
    mask = 0;
    for (const Column& column : std::span(_columns).first(_active_count)) {
        if (sprite < column.values.size()) {
            if (const auto& value = column.values[sprite]) {
                mask |= 1U << column.instance;
                out = std::copy_n(value->begin(), value_lanes(column.type), out);
            }
        }
    }
}

} // namespace sconce::render2d
