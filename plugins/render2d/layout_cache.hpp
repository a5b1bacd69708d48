#pragma once

#include "fonts.hpp"
#include "text_layout.hpp"

#include <unordered_map>

namespace sconce::render2d {

/// Keeps layouts by what they were made from, so that a caller need keep nothing.
class LayoutCache {
public:
    /// Of a valid text. It is good until `end_pass`.
    const TextLayout& obtain(const LoadedFont& font, const sconce_text& text);
    /// The same, but keeps nothing new, and is good only until the next call.
    const TextLayout& peek(const LoadedFont& font, const sconce_text& text);

    /// Where much has been added, drops what the last few cameras have not drawn.
    void end_pass();

private:
    struct Key {
        uint64_t font = 0;
        std::string_view text;
        float wrap = 0;
        uint32_t align = 0;

        bool operator==(const Key&) const = default;
    };

    struct Hash {
        size_t operator()(const Key& key) const noexcept;
    };

    struct Entry {
        std::vector<char> text; ///< What its key views.
        TextLayout layout;
        uint64_t last_pass = 0;

        [[nodiscard]] size_t bytes() const;
    };

    static Key key_of(const LoadedFont& font, const sconce_text& text);

    std::unordered_map<Key, Entry, Hash> _entries;
    TextLayout _scratch;
    uint64_t _pass = 0;
    size_t _bytes = 0;
    size_t _bytes_after_sweep = 0;
};

} // namespace sconce::render2d
