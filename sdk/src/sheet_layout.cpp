#include <sconce/cpp/sheet_layout.hpp>
#include <sconce/formats.h>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace sconce {
namespace {

constexpr std::string_view map_suffixes[] = {"_normal", "_height", "_emission", "_em",
                                             "_n",      "_h",      "_e"};

bool lies_within(sconce_rect area, int64_t width, int64_t height) {
    return area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
           area.width <= width - area.x && area.height <= height - area.y;
}

struct Scale {
    int64_t from;
    int64_t to;

    [[nodiscard]] int32_t operator()(int64_t place) const {
        return static_cast<int32_t>((2 * place * to + from) / (2 * from));
    }

    /// The start and the length of a stretch.
    [[nodiscard]] std::pair<int32_t, int32_t> operator()(int32_t start, int32_t length) const {
        const int32_t first = std::min((*this)(start), static_cast<int32_t>(to - 1));
        return {first, length == 0 ? 0 : std::max((*this)(start + length) - first, 1)};
    }
};

/// "run_n 3.aseprite" and "run 3_n.png" give "run 3.aseprite" and "run 3.png".
std::string without_suffix(std::string name) {
    for (const std::string_view suffix : map_suffixes) {
        for (size_t at = name.rfind(suffix); at != std::string::npos && at > 0;
             at = name.rfind(suffix, at - 1)) {
            const size_t end = at + suffix.size();
            if (end == name.size() || name[end] < 'a' || name[end] > 'z') {
                return name.erase(at, suffix.size());
            }
        }
    }
    return name;
}

template <class Key, class KeyOf>
std::vector<uint32_t> look_up(const SheetLayout& sheet, const std::map<Key, uint32_t>& known,
                              KeyOf key_of) {
    std::vector<uint32_t> partners;
    partners.reserve(sheet.frames.size());
    for (const TextureFrame& frame : sheet.frames) {
        const auto found = known.find(key_of(frame));
        partners.push_back(found != known.end() ? found->second : Pairing::none);
    }
    return partners;
}

bool has_any(const std::vector<uint32_t>& partners) {
    return std::any_of(partners.begin(), partners.end(),
                       [](uint32_t partner) { return partner != Pairing::none; });
}

std::vector<uint32_t> find_partners(const SheetLayout& sheet, const SheetLayout& map) {
    std::map<std::string, uint32_t> by_name;
    for (uint32_t index = 0; index < map.frames.size(); ++index) {
        by_name.emplace(without_suffix(map.frames[index].name), index);
        by_name[map.frames[index].name] = index;
    }
    std::vector<uint32_t> partners =
        look_up(sheet, by_name, [](const TextureFrame& frame) { return frame.name; });
    if (has_any(partners)) {
        return partners;
    }

    const auto area_of = [](const TextureFrame& frame) {
        const auto& [x, y, width, height] = frame.cutout.area;
        return std::array{x, y, width, height};
    };
    std::map<std::array<int32_t, 4>, uint32_t> by_area;
    for (uint32_t index = 0; index < map.frames.size(); ++index) {
        by_area.emplace(area_of(map.frames[index]), index);
    }
    return look_up(sheet, by_area, area_of);
}

std::string disagreement(const SheetLayout& sheet, const SheetLayout& map) {
    if (map.width != sheet.width || map.height != sheet.height) {
        return fmt::format("is {} x {}, and not {} x {}", map.width, map.height, sheet.width,
                           sheet.height);
    }

    constexpr float slack = 1e-4F;
    if (std::abs(map.pivot[0] - sheet.pivot[0]) > slack ||
        std::abs(map.pivot[1] - sheet.pivot[1]) > slack) {
        return fmt::format("has the pivot [{}, {}], and not [{}, {}]", map.pivot[0], map.pivot[1],
                           sheet.pivot[0], sheet.pivot[1]);
    }
    return {};
}

} // namespace

sconce_rect Cutout::content() const {
    return {canvas.x, canvas.y, turned ? area.height : area.width,
            turned ? area.width : area.height};
}

bool Cutout::is_plain() const {
    return !turned && area.width == canvas.width && area.height == canvas.height;
}

bool Cutout::fits(int64_t sheet_width, int64_t sheet_height) const {
    return lies_within(area, sheet_width, sheet_height) && canvas.width > 0 && canvas.height > 0 &&
           int64_t{canvas.width} * canvas.height <= SCONCE_MAX_IMAGE_BYTES / 4 &&
           lies_within(content(), canvas.width, canvas.height);
}

Cutout Cutout::part(sconce_rect within_canvas) const {
    const auto& [x, y, width, height] = within_canvas;
    const sconce_rect filled = content();
    const int32_t left = std::max(x, filled.x);
    const int32_t top = std::max(y, filled.y);
    const int32_t across = std::min(x + width, filled.x + filled.width) - left;
    const int32_t down = std::min(y + height, filled.y + filled.height) - top;
    if (across <= 0 || down <= 0) {
        return {{}, {0, 0, width, height}};
    }

    const int32_t u = left - filled.x;
    const int32_t v = top - filled.y;
    return {turned ? sconce_rect{area.x + filled.height - v - down, area.y + u, down, across}
                   : sconce_rect{area.x + u, area.y + v, across, down},
            {left - x, top - y, width, height},
            turned};
}

Cutout Cutout::scaled(std::array<uint32_t, 2> from, std::array<uint32_t, 2> to) const {
    if (from == to) {
        return *this;
    }

    const Scale across{from[0], to[0]};
    const Scale down{from[1], to[1]};
    const auto [x, width] = across(area.x, area.width);
    const auto [y, height] = down(area.y, area.height);
    Cutout result{{x, y, width, height}, {across(canvas.x), down(canvas.y)}, turned};

    const sconce_rect before = content();
    const sconce_rect after = result.content();
    result.canvas.width =
        std::max(after.x + after.width + across(canvas.width - before.x - before.width), 1);
    result.canvas.height =
        std::max(after.y + after.height + down(canvas.height - before.y - before.height), 1);
    return result;
}

SheetLayout SheetLayout::of(const TextureFrame& frame) {
    return {static_cast<uint32_t>(frame.cutout.canvas.width),
            static_cast<uint32_t>(frame.cutout.canvas.height), frame.pivot};
}

Pairing pair_up(const SheetLayout& sheet, const SheetLayout& map) {
    if (sheet.frames.empty() || map.frames.empty()) {
        const std::string fault = disagreement(sheet, map);
        return {.fault = fault, .usable = fault.empty()};
    }

    Pairing pairing{find_partners(sheet, map)};
    for (size_t index = 0; index < sheet.frames.size(); ++index) {
        uint32_t& partner = pairing.partners[index];
        if (partner == Pairing::none) {
            continue;
        }

        const TextureFrame& theirs = map.frames[partner];
        const std::string fault =
            disagreement(SheetLayout::of(sheet.frames[index]), SheetLayout::of(theirs));
        if (!fault.empty() && pairing.fault.empty()) {
            pairing.fault = fmt::format("has a frame '{}' that, untrimmed, {}", theirs.name, fault);
        }
        partner = fault.empty() ? partner : Pairing::none;
    }

    pairing.usable = has_any(pairing.partners);
    if (!pairing.usable && pairing.fault.empty()) {
        pairing.fault = "has no frame with the name or the rectangle of one of the texture's";
    }
    return pairing;
}

} // namespace sconce
