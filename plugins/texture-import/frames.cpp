#include "frames.hpp"

#include <fmt/core.h>

#include <set>

namespace sconce::texture_import {
namespace {

/// Frames may overlap or be mostly trimmed, and each takes work and memory for its whole canvas.
constexpr int64_t max_frame_texels = int64_t{1} << 30;
constexpr std::array<std::string_view, 1> grid_fields = {"grid"};
constexpr std::array<std::string_view, 3> frame_fields = {"name", "rect", "pivot"};

template <size_t Count>
std::array<int32_t, Count> whole_numbers(const Json& array, std::string_view form) {
    if (!array.is(Json::Type::array) || array.items().size() != Count) {
        array.refuse(fmt::format("'{}' must be {} whole numbers", array.key(), Count),
                     fmt::format("Write {}, in texels.", form));
    }

    std::array<int32_t, Count> numbers{};
    for (size_t index = 0; index < Count; ++index) {
        numbers[index] = static_cast<int32_t>(array.items()[index].integer(0, INT32_MAX));
    }
    return numbers;
}

bool fits(sconce_rect area, const SheetLayout& layout) {
    return Cutout::of(area).fits(layout.width, layout.height);
}

void read_grid(const Json& grid, SheetLayout& layout) {
    const auto width = static_cast<int32_t>(layout.width);
    const auto height = static_cast<int32_t>(layout.height);
    const auto [cell_width, cell_height] = whole_numbers<2>(grid, "one frame's [width, height]");
    if (!fits({0, 0, cell_width, cell_height}, layout)) {
        grid.refuse(fmt::format("a frame of {} x {} is empty or larger than the image of {} x {}",
                                cell_width, cell_height, width, height),
                    "Give the size of one frame, in texels.");
    }
    check_frame_count(grid, static_cast<size_t>(width / cell_width) * (height / cell_height));

    for (int32_t y = 0; y + cell_height <= height; y += cell_height) {
        for (int32_t x = 0; x + cell_width <= width; x += cell_width) {
            layout.frames.push_back({std::to_string(layout.frames.size()),
                                     Cutout::of({x, y, cell_width, cell_height}), layout.pivot});
        }
    }
}

void read_list(const Json& list, SheetLayout& layout) {
    check_frame_count(list, list.items().size());

    std::set<std::string_view> names;
    for (const Json& frame : list.items()) {
        const std::string& name = frame.at("name").string();
        if (name.empty() || !names.insert(name).second) {
            frame.at("name").refuse(fmt::format("the frame name \"{}\" is empty or taken", name),
                                    "Give each frame a name of its own.");
        }

        const Json& rect = frame.at("rect");
        const auto numbers = whole_numbers<4>(rect, "[x, y, width, height]");
        const sconce_rect area{numbers[0], numbers[1], numbers[2], numbers[3]};
        if (!fits(area, layout)) {
            rect.refuse(fmt::format("the frame '{}' at {} is empty or leaves the image of {} x {}",
                                    name, rect.dump(), layout.width, layout.height),
                        "Write [x, y, width, height], in texels from the top left.");
        }

        const Json* pivot = frame.find("pivot");
        layout.frames.push_back(
            {name, Cutout::of(area), pivot != nullptr ? read_pivot(*pivot) : layout.pivot});
    }
    check_frame_texels(list, layout);
}

} // namespace

Pivot read_pivot(const Json& value) {
    Pivot pivot{};
    value.reals(pivot);
    if (std::min(pivot[0], pivot[1]) < 0 || std::max(pivot[0], pivot[1]) > 1) {
        value.refuse(fmt::format("the pivot {} is not within the picture", value.dump()),
                     "Write two fractions from 0 to 1, from the bottom left.");
    }
    return pivot;
}

void read_frames(const Json& setting, SheetLayout& layout) {
    if (setting.is(Json::Type::array)) {
        read_list(setting, layout);
    } else if (setting.is(Json::Type::object)) {
        read_grid(setting.at("grid"), layout);
    } else {
        setting.refuse("'frames' must be a grid or a list",
                       R"(Write {"grid": [16, 16]}, or [{"name": "a", "rect": [0, 0, 16, 16]}].)");
    }
}

void warn_of_unknown_in_frames(Context context, const Json& setting) {
    if (setting.is(Json::Type::object)) {
        setting.warn_of_unknown(context, grid_fields, "TEX005");
    } else if (setting.is(Json::Type::array)) {
        for (const Json& frame : setting.items()) {
            frame.warn_of_unknown(context, frame_fields, "TEX005");
        }
    }
}

void check_frame_count(const Json& place, size_t count) {
    if (count > max_frames) {
        place.refuse(fmt::format("the sheet has {} frames, and the limit is {}", count, max_frames),
                     "Use fewer and larger frames. A grid gives the size of one, not a count.");
    }
}

void check_frame_texels(const Json& place, const SheetLayout& layout) {
    int64_t texels = 0;
    for (const TextureFrame& frame : layout.frames) {
        texels += int64_t{frame.cutout.canvas.width} * frame.cutout.canvas.height;
    }
    if (texels > max_frame_texels) {
        place.refuse(fmt::format("untrimmed, the frames have {} texels, and the limit is {}",
                                 texels, max_frame_texels),
                     "Use fewer frames, or a smaller canvas.");
    }
}

} // namespace sconce::texture_import
