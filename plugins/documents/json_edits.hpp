/// Edits of JSON as text, so that all else keeps its layout and each number its spelling.
#pragma once

#include "splice.hpp"

#include <sconce/cpp/json.hpp>

namespace sconce::documents {

/// The tokens of a JSON Pointer, unescaped.
using Pointer = std::vector<std::string>;

Pointer parse_pointer(std::string_view text);
std::string pointer_text(std::span<const std::string> tokens);

/// They point into `object`.
std::vector<std::string_view> keys_of(const Json& object);

/// Fails, and says what there is instead, where the pointer leads to nothing.
const Json& value_at(const Json& root, const Pointer& pointer);

struct StrictJson {
    std::string text;
    bool had_comments = false;
};

/// Valid JSON as people write it, without its comments, trailing commas and byte order mark.
StrictJson make_strict(std::string_view text);

/// Whether an edit at `pointer` needs nothing of the text that `root` was parsed from at or after
/// `offset`, so that a change there leaves `root` good for it.
bool lies_before(const Json& root, uint32_t operation, const Pointer& pointer, size_t offset);

/// `root` was parsed from `text`, which is strict. `operation` is a `SCONCE_EDIT_`, and the pointer
/// is not empty.
Splice splice_for(std::string_view text, const Json& root, uint32_t operation,
                  const Pointer& pointer, Json value);

} // namespace sconce::documents
