#include "settings.hpp"

#include <sconce/cpp/names.hpp>
#include <sconce/cpp/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace sconce::font_import {
namespace {

using Range = std::pair<uint32_t, uint32_t>;

constexpr uint32_t last_character = 0x10FFFF;
constexpr float largest_default_size = 4096;
constexpr std::string_view known_settings[] = {"defaultSize", "characters"};

/// A name has a row for each of its ranges.
constexpr std::pair<std::string_view, Range> named_sets[] = {
    {"all", {0, last_character}}, {"ascii", {0x20, 0x7E}},     {"latin", {0x20, 0x36F}},
    {"latin", {0x1E00, 0x1EFF}},  {"latin", {0x2000, 0x214F}}, {"latin", {0x2212, 0x2212}},
    {"greek", {0x370, 0x3FF}},    {"greek", {0x1F00, 0x1FFF}}, {"cyrillic", {0x400, 0x52F}},
};

/// "U+20AC", "U+0400-04FF" or "U+0400-U+04FF".
Range read_range(const Json& item) {
    std::string_view text = item.string();
    const auto take_number = [&text] {
        text.remove_prefix(text.starts_with("U+") || text.starts_with("u+") ? 2 : 0);
        uint32_t number = UINT32_MAX;
        text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number, 16).ptr -
                           text.data());
        return number;
    };

    Range range;
    range.first = range.second = take_number();
    if (text.starts_with('-')) {
        text.remove_prefix(1);
        range.second = take_number();
    }
    if (!text.empty() || range.first > range.second || range.second > last_character) {
        item.refuse(fmt::format("{} is not a range of characters", item.dump()),
                    R"(Write one range in each string, as in ["U+0400-04FF", "U+20AC"].)");
    }
    return range;
}

void add_ranges(const Json& item, std::vector<Range>& ranges) {
    std::string_view text = item.string();
    if (text.starts_with("U+") || text.starts_with("u+")) {
        ranges.push_back(read_range(item));
        return;
    }

    const std::string lower = lower_case(text);
    for (const auto& [name, range] : named_sets) {
        if (name == lower) {
            ranges.push_back(range);
            text = {};
        }
    }
    while (!text.empty()) {
        const uint32_t character = take_character(text);
        ranges.emplace_back(character, character);
    }
}

std::vector<Range> read_ranges(const Json& characters) {
    std::vector<Range> ranges{{' ', ' '}};
    if (characters.is(Json::Type::array)) {
        for (const Json& item : characters.items()) {
            add_ranges(item, ranges);
        }
    } else {
        add_ranges(characters, ranges);
    }

    std::sort(ranges.begin(), ranges.end());
    std::vector<Range> joined;
    for (const Range& range : ranges) {
        if (joined.empty() || range.first > joined.back().second) {
            joined.push_back(range);
        }
        joined.back().second = std::max(joined.back().second, range.second);
    }
    return joined;
}

} // namespace

const char* const settings_schema = R"({
  "type": "object",
  "properties": {
    "defaultSize": {"type": "number", "minimum": 1, "maximum": 4096, "default": 24,
                    "description": "The em in pixels, for text that gives no size"},
    "characters": {"type": ["string", "array"], "items": {"type": "string"}, "default": "all",
                   "description":
        "What to keep: all, ascii, latin, greek, cyrillic, U+0400-04FF, or the characters themselves"}
  }
})";

bool Settings::keeps(uint32_t character) const {
    const auto found = std::partition_point(
        ranges.begin(), ranges.end(), [&](const Range& range) { return range.second < character; });
    return found != ranges.end() && found->first <= character;
}

Settings read_settings(Context context, const sconce_source& source) {
    const Json meta = Json::parse(source.meta != nullptr ? source.meta : "{}",
                                  {.file = fmt::format("{}.meta", source.path)}, "AST060");
    Settings settings;
    if (const Json* given = meta.find("settings")) {
        given->warn_of_unknown(context, known_settings, "AST063");
        if (const Json* size = given->find("defaultSize")) {
            settings.default_size = size->real();
            if (settings.default_size < 1 || settings.default_size > largest_default_size) {
                size->refuse(
                    fmt::format("'defaultSize' must be from 1 to {} pixels", largest_default_size));
            }
        }
        if (const Json* characters = given->find("characters")) {
            settings.characters = *characters;
        }
    }
    settings.ranges = read_ranges(settings.characters);
    return settings;
}

} // namespace sconce::font_import
