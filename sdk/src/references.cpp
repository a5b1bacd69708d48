#include "letters.hpp"

#include <sconce/cpp/references.hpp>

#include <algorithm>

namespace sconce {
namespace {

/// That of ".aseprite" and ".material", with the stop.
constexpr size_t longest_extension = 9;

size_t find_part_mark(std::string_view path) {
    size_t mark = path.find('#');
    if (path.starts_with(builtin_prefix)) {
        return mark;
    }

    for (; mark != std::string_view::npos; mark = path.find('#', mark + 1)) {
        const size_t stop = path.find_last_of("./\\ ", mark);
        // No extension starts with a digit, and the end of "v1.2" does.
        if (stop != std::string_view::npos && path[stop] == '.' &&
            (path[stop + 1] < '0' || path[stop + 1] > '9') && mark - stop <= longest_extension) {
            break;
        }
    }
    return mark;
}

} // namespace

bool has_extension(std::string_view path, std::string_view extension) {
    return path.size() >= extension.size() &&
           std::equal(extension.rbegin(), extension.rend(), path.rbegin(),
                      [](char wanted, char given) { return lower(wanted) == lower(given); });
}

Reference Reference::parse(std::string_view text) {
    Reference reference;
    size_t mark = 0;
    if (text.starts_with(id_prefix)) {
        text.remove_prefix(id_prefix.size());
        reference.has_id = true;
        reference.id = text.substr(0, text.find_first_of("|#"));
        std::transform(reference.id.begin(), reference.id.end(), reference.id.begin(), lower);
        text.remove_prefix(reference.id.size());
    }
    if (!reference.has_id || text.starts_with('|')) {
        text.remove_prefix(reference.has_id ? 1 : 0);
        mark = std::min(find_part_mark(text), text.size());
    }

    reference.path = text.substr(0, mark);
    reference.has_part = mark < text.size();
    reference.part = reference.has_part ? text.substr(mark + 1) : "";
    return reference;
}

std::string Reference::whole() const {
    return has_id ? std::string(id_prefix) + id + (path.empty() ? "" : "|") + path : path;
}

std::string Reference::text() const {
    if (!has_part) {
        return whole();
    }
    // The path is left out where the part could not be told from it.
    const std::string both = whole() + '#' + part;
    return has_id && !parse(both).has_part ? std::string(id_prefix) + id + '#' + part : both;
}

} // namespace sconce
