#include "page_layout.hpp"

#include <algorithm>

namespace sconce::render2d {

std::optional<int32_t> Spans::take(int32_t length, int32_t alignment) {
    for (const auto& stretch : _length_by_start) {
        const auto [start, free] = stretch;
        const int32_t aligned = (start + alignment - 1) / alignment * alignment;
        const int32_t left_over = start + free - aligned - length;
        if (left_over < 0) {
            continue;
        }

        _length_by_start.erase(start);
        if (aligned > start) {
            _length_by_start[start] = aligned - start;
        }
        if (left_over > 0) {
            _length_by_start[aligned + length] = left_over;
        }
        return aligned;
    }
    return std::nullopt;
}

void Spans::give(int32_t start, int32_t length) {
    if (const auto next = _length_by_start.extract(start + length)) {
        length += next.mapped();
    }

    const auto added = _length_by_start.emplace(start, length).first;
    if (added != _length_by_start.begin()) {
        auto& [earlier_start, earlier_length] = *std::prev(added);
        if (earlier_start + earlier_length == start) {
            earlier_length += length;
            _length_by_start.erase(added);
        }
    }
}

bool Spans::is_one_stretch_of(int32_t length) const {
    return _length_by_start.size() == 1 && _length_by_start.begin()->second == length;
}

PageLayout::PageLayout(int32_t max_side) : _max_side(max_side) {
    _rows.give(0, _height);
}

std::optional<sconce_rect> PageLayout::place(int32_t width, int32_t height, int32_t alignment) {
    std::optional<sconce_rect> block = place_as_is(width, height, alignment);
    while (!block && grow(width, height)) {
        block = place_as_is(width, height, alignment);
    }
    if (block) {
        _used.width = std::max(_used.width, block->x + width);
        _used.height = std::max(_used.height, block->y + height);
    }
    return block;
}

std::optional<sconce_rect> PageLayout::place_as_is(int32_t width, int32_t height,
                                                   int32_t alignment) {
    for (auto& [top, shelf] : _shelves) {
        const bool snug = height <= shelf.height && 3 * height >= 2 * shelf.height;
        if (!snug || top % alignment != 0) {
            continue;
        }
        if (const auto left = shelf.columns.take(width, alignment)) {
            return sconce_rect{*left, top, width, height};
        }
    }

    const auto top = width <= _width ? _rows.take(height, alignment) : std::nullopt;
    if (!top) {
        return std::nullopt;
    }
    Shelf& shelf = _shelves[*top] = {height, {}};
    shelf.columns.give(0, _width);
    shelf.columns.take(width, alignment);
    return sconce_rect{0, *top, width, height};
}

bool PageLayout::grow(int32_t wanted_width, int32_t wanted_height) {
    const bool wider = wanted_width > _width || (wanted_height <= _height && _width <= _height);
    if (_width < _max_side && (wider || _height == _max_side)) {
        for (auto& [top, shelf] : _shelves) {
            shelf.columns.give(_width, _width);
        }
        _width *= 2;
        return true;
    }
    if (_height < _max_side) {
        _rows.give(_height, _height);
        _height *= 2;
        return true;
    }
    return false;
}

void PageLayout::remove(const sconce_rect& block) {
    Shelf& shelf = _shelves.at(block.y);
    shelf.columns.give(block.x, block.width);
    if (shelf.columns.is_one_stretch_of(_width)) {
        _rows.give(block.y, shelf.height);
        _shelves.erase(block.y);
    }
    if (_shelves.empty()) {
        *this = PageLayout(_max_side);
    }
}

} // namespace sconce::render2d
