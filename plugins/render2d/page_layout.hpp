#pragma once

#include <sconce/base.h>

#include <map>
#include <optional>

namespace sconce::render2d {

/// The free stretches of a line.
class Spans {
public:
    /// The start of the first stretch that fits, at a multiple of `alignment`.
    std::optional<int32_t> take(int32_t length, int32_t alignment);
    /// Joins the stretch to its free neighbours.
    void give(int32_t start, int32_t length);

    [[nodiscard]] bool is_one_stretch_of(int32_t length) const;

private:
    std::map<int32_t, int32_t> _length_by_start;
};

/// Places blocks on shelves, in a page whose sides double as they must. No block ever moves.
class PageLayout {
public:
    static constexpr int32_t first_side = 128;

    /// `max_side` is a power of two.
    explicit PageLayout(int32_t max_side);
    PageLayout() : PageLayout(first_side) {}

    /// The block's corner is at a multiple of `alignment`. Empty where the page is full.
    std::optional<sconce_rect> place(int32_t width, int32_t height, int32_t alignment);
    /// The page shrinks back when its last block goes.
    void remove(const sconce_rect& block);

    [[nodiscard]] int32_t width() const { return _width; }
    [[nodiscard]] int32_t height() const { return _height; }
    /// The part from the corner within which every block has lain since the page was empty.
    [[nodiscard]] sconce_rect used() const { return _used; }
    [[nodiscard]] bool empty() const { return _shelves.empty(); }

private:
    struct Shelf {
        int32_t height;
        Spans columns;
    };

    std::optional<sconce_rect> place_as_is(int32_t width, int32_t height, int32_t alignment);
    bool grow(int32_t wanted_width, int32_t wanted_height);

    int32_t _max_side;
    int32_t _width = first_side;
    int32_t _height = first_side;
    sconce_rect _used{};
    Spans _rows;
    std::map<int32_t, Shelf> _shelves; ///< By their top.
};

} // namespace sconce::render2d
