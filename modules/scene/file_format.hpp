/// What the reader, the writer and the importer agree on.
#pragma once

#include <sconce/cpp/json.hpp>

namespace sconce::scene {

inline constexpr int newest_format = 1;

/// A node takes two levels of JSON, and the rest is room for its components.
inline constexpr uint32_t max_file_depth = 500;
static_assert(size_t{2} * max_file_depth + 16 < Json::max_depth);

/// Fails for text that is not JSON, or not an object of a format that this version reads.
inline Json parse_scene(std::string_view text, const std::string& file) {
    Json document = Json::parse(text, {.file = file}, "SCN001");
    document.check_format(newest_format);
    return document;
}

} // namespace sconce::scene
