#include "frames.hpp"

#include <fmt/core.h>

#include <set>

namespace sconce::texture_import {
namespace {

constexpr size_t max_frames = 65536;
constexpr std::array<std::string_view, 1> grid_fields = {"grid"};
constexpr std::array<std::string_view, 3> frame_fields = {"name", "rect", "id"};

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

bool fits(sconce_rect area, int32_t width, int32_t height) {
    return area.width > 0 && area.height > 0 && area.width <= width - area.x &&
           area.height <= height - area.y;
}

void check_count(const Json& setting, size_t count) {
    if (count > max_frames) {
        setting.refuse(
            fmt::format("the sheet has {} frames, and the limit is {}", count, max_frames),
            "Use fewer and larger frames. A grid gives the size of one, not a count.");
    }
}

std::vector<TextureFrame> read_grid(const Json& grid, int32_t width, int32_t height) {
    const auto [cell_width, cell_height] = whole_numbers<2>(grid, "one frame's [width, height]");
    if (!fits({0, 0, cell_width, cell_height}, width, height)) {
        grid.refuse(fmt::format("a frame of {} x {} is empty or larger than the image of {} x {}",
                                cell_width, cell_height, width, height),
                    "Give the size of one frame, in texels.");
    }
    check_count(grid, static_cast<size_t>(width / cell_width) * (height / cell_height));

    std::vector<TextureFrame> frames;
    for (int32_t y = 0; y + cell_height <= height; y += cell_height) {
        for (int32_t x = 0; x + cell_width <= width; x += cell_width) {
            frames.push_back({std::to_string(frames.size()), {x, y, cell_width, cell_height}});
        }
    }
    return frames;
}

std::vector<TextureFrame> read_list(Context context, const Json& list, int32_t width,
                                    int32_t height) {
    check_count(list, list.items().size());

    std::vector<TextureFrame> frames;
    std::set<std::string_view> names;
    for (const Json& frame : list.items()) {
        frame.warn_of_unknown(context, frame_fields, "TEX005");

        const std::string& name = frame.at("name").string();
        if (name.empty() || !names.insert(name).second) {
            frame.at("name").refuse(fmt::format("the frame name \"{}\" is empty or taken", name),
                                    "Give each frame a name of its own.");
        }

        const Json& rect = frame.at("rect");
        const auto numbers = whole_numbers<4>(rect, "[x, y, width, height]");
        const sconce_rect area{numbers[0], numbers[1], numbers[2], numbers[3]};
        if (!fits(area, width, height)) {
            rect.refuse(fmt::format("the frame '{}' at {} is empty or leaves the image of {} x {}",
                                    name, rect.dump(), width, height),
                        "Write [x, y, width, height], in texels from the top left.");
        }
        frames.push_back({name, area});
    }
    return frames;
}

} // namespace

std::vector<TextureFrame> read_frames(Context context, const Json& setting, uint32_t width,
                                      uint32_t height) {
    const auto sheet_width = static_cast<int32_t>(width);
    const auto sheet_height = static_cast<int32_t>(height);
    if (setting.is(Json::Type::array)) {
        return read_list(context, setting, sheet_width, sheet_height);
    }
    if (!setting.is(Json::Type::object)) {
        setting.refuse("'frames' must be a grid or a list",
                       R"(Write {"grid": [16, 16]}, or [{"name": "a", "rect": [0, 0, 16, 16]}].)");
    }

    setting.warn_of_unknown(context, grid_fields, "TEX005");
    return read_grid(setting.at("grid"), sheet_width, sheet_height);
}

} // namespace sconce::texture_import
