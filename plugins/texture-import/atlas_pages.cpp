#include "atlas_pages.hpp"

#include <cmath>
#include <cstring>
#include <set>

namespace sconce::texture_import {
namespace {

constexpr int32_t page_side = 2048;
constexpr int32_t border = 2;

using Blank = std::array<uint8_t, 4>;

/// The least rectangle that holds all of `area` that is not blank; empty if there is nothing.
sconce_rect trimmed(Rows<const uint8_t> rows, sconce_rect area, const Blank& blank) {
    int32_t left = INT32_MAX;
    int32_t top = INT32_MAX;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t y = area.y; y < area.y + area.height; ++y) {
        for (int32_t x = area.x; x < area.x + area.width; ++x) {
            if (std::memcmp(rows.at(x, y), blank.data(), blank.size()) != 0) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    return right != 0 ? sconce_rect{left, top, right - left, bottom - top} : sconce_rect{};
}

/// The frames, where they hold all that shows and take less room than the whole; else the whole.
std::vector<sconce_rect> areas_to_keep(const TextureArtifact& shape, Rows<const uint8_t> rows) {
    const Blank blank = blank_texel(shape.role);
    const sconce_rect all{0, 0, static_cast<int32_t>(rows.width),
                          static_cast<int32_t>(rows.height)};
    const sconce_rect whole = trimmed(rows, all, blank);
    if (whole.width == 0) {
        return {};
    }

    std::vector<sconce_rect> areas;
    std::set<std::array<int32_t, 4>> seen;
    std::vector<uint8_t> rest(rows.first, rows.at(0, rows.height));
    const Rows<uint8_t> rest_rows{rest.data(), rows.width, rows.height};
    int64_t texels = 0;
    for (const TextureFrame& frame : shape.layout.frames) {
        const Cutout stored = frame.cutout.scaled({shape.layout.width, shape.layout.height},
                                                  {rows.width, rows.height});
        const sconce_rect area = trimmed(rows, stored.area, blank);
        if (area.width == 0 || !seen.insert({area.x, area.y, area.width, area.height}).second) {
            continue;
        }

        areas.push_back(area);
        texels += int64_t{area.width} * area.height;
        for (int32_t y = area.y; y < area.y + area.height; ++y) {
            for (int32_t x = area.x; x < area.x + area.width; ++x) {
                std::memcpy(rest_rows.at(x, y), blank.data(), blank.size());
            }
        }
    }

    const bool by_frames =
        texels <= int64_t{whole.width} * whole.height && trimmed(rest_rows, all, blank).width == 0;
    return by_frames ? areas : std::vector{whole};
}

void copy_with_border(Rows<const uint8_t> from, Rows<uint8_t> page, int32_t left, int32_t top) {
    const auto width = static_cast<int32_t>(from.width);
    const auto height = static_cast<int32_t>(from.height);
    for (int32_t y = -border; y < height + border; ++y) {
        for (int32_t x = -border; x < width + border; ++x) {
            std::memcpy(page.at(left + x, top + y),
                        from.at(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1)), 4);
        }
    }
}

Rows<uint8_t> rows_of(std::vector<uint8_t>& pixels, sconce_rect area) {
    return {pixels.data(), static_cast<uint32_t>(area.width), static_cast<uint32_t>(area.height)};
}

} // namespace

void AtlasPages::add(const std::string& key, const CookedTexture& texture) {
    const TextureArtifact& shape = texture.shape;
    const Rows<const uint8_t> rows{texture.texels.data(), shape.width, shape.height};
    _atlas.members[key] = {shape.width, shape.height};

    for (const sconce_rect area : areas_to_keep(shape, rows)) {
        Piece piece{
            key, shape.format, {area}, std::vector<uint8_t>(size_t{4} * area.width * area.height)};
        copy_rows(rows.part(area), rows_of(piece.pixels, area));
        _pieces.push_back(std::move(piece));
    }
}

size_t AtlasPages::fill_page(std::span<Piece> pieces, uint32_t index, Bitmap& page) {
    const auto padded = [](const Piece& piece) {
        return std::pair{piece.place.area.width + 2 * border, piece.place.area.height + 2 * border};
    };
    const auto is_oversized = [&](const Piece& piece) {
        return std::max(padded(piece).first, padded(piece).second) > page_side;
    };
    const auto shares_page = [&](const Piece& piece) {
        return piece.format == pieces.front().format && !is_oversized(piece);
    };
    pieces = is_oversized(pieces.front())
                 ? pieces.first(1)
                 : std::span(pieces.begin(),
                             std::find_if_not(pieces.begin(), pieces.end(), shares_page));

    // A few pieces make a square page, not one long shelf.
    double texels = 0;
    int32_t widest = 0;
    for (const Piece& piece : pieces) {
        texels += static_cast<double>(padded(piece).first) * padded(piece).second;
        widest = std::max(widest, padded(piece).first);
    }
    const int32_t row_limit = std::max(
        widest, static_cast<int32_t>(std::min<double>(1.1 * std::sqrt(texels), page_side)));

    int32_t x = 0;
    int32_t y = 0;
    int32_t right = 0;
    int32_t bottom = 0;
    size_t placed = 0;
    for (Piece& piece : pieces) {
        const auto [width, height] = padded(piece);
        if (x + width > row_limit) {
            x = 0;
            y = bottom;
        }
        if (placed > 0 && y + height > page_side) {
            break;
        }

        piece.place = {piece.place.area, index, x + border, y + border};
        x += width;
        right = std::max(right, x);
        bottom = std::max(bottom, y + height);
        ++placed;
    }
    page.width = right;
    page.height = bottom;
    return placed;
}

void AtlasPages::write(sconce_writer out) {
    // Those that are too wide for a page come first, since they would break a run of the others.
    std::stable_sort(_pieces.begin(), _pieces.end(), [](const Piece& left, const Piece& right) {
        const auto rank = [](const Piece& piece) {
            const sconce_rect area = piece.place.area;
            return std::tuple(piece.format, area.width + 2 * border <= page_side, -area.height);
        };
        return rank(left) < rank(right);
    });

    std::vector<std::vector<uint8_t>> storage;
    for (std::span<Piece> rest = _pieces; !rest.empty();) {
        Bitmap page;
        const size_t placed = fill_page(rest, static_cast<uint32_t>(storage.size()), page);
        const Rows<uint8_t> rows{storage.emplace_back(size_t{4} * page.width * page.height).data(),
                                 page.width, page.height};
        _atlas.pages.push_back({rest.front().format, rows});

        for (Piece& piece : rest.first(placed)) {
            std::vector<uint8_t> pixels = std::move(piece.pixels);
            copy_with_border(rows_of(pixels, piece.place.area), rows, piece.place.x, piece.place.y);
            _atlas.members.at(piece.key).pieces.push_back(piece.place);
        }
        rest = rest.subspan(placed);
    }
    write_atlas_artifact(_atlas, out);
}

} // namespace sconce::texture_import
