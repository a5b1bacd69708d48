#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace sconce::documents {

/// One stretch of a text, replaced.
struct Splice {
    size_t offset = 0;
    std::string removed;
    std::string inserted;

    /// The shortest that turns one text into the other.
    static Splice between(std::string_view from, std::string_view to) {
        const auto start = std::mismatch(from.begin(), from.end(), to.begin(), to.end());
        const size_t head = start.first - from.begin();
        from.remove_prefix(head);
        to.remove_prefix(head);

        const auto end = std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend());
        const size_t tail = end.first - from.rbegin();
        from.remove_suffix(tail);
        to.remove_suffix(tail);
        return {head, std::string(from), std::string(to)};
    }

    void apply(std::string& text) const { text.replace(offset, removed.size(), inserted); }
    void revert(std::string& text) const { text.replace(offset, inserted.size(), removed); }
    [[nodiscard]] size_t bytes() const { return removed.size() + inserted.size(); }
};

} // namespace sconce::documents
