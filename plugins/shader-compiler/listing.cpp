#include "listing.hpp"

#include "source_lines.hpp"

namespace sconce::shader_compiler {

std::string Listing::text() const {
    std::string text;
    for (const ListedLine& line : lines) {
        text.append(line.code).push_back('\n');
    }
    return text;
}

Origin Listing::origin_of(const ListedLine& line) const {
    return {.file = files[line.file].path, .line = line.number};
}

Origin Listing::origin_at(size_t number) const {
    // A fault at the end of the text, or on a generated line, belongs to the last line written.
    for (number = std::min(number, lines.size()); number > 0; --number) {
        if (lines[number - 1].number != 0) {
            return origin_of(lines[number - 1]);
        }
    }
    return origin();
}

Origin Listing::declaration_of(std::string_view keyword, std::string_view name) const {
    for (const ListedLine& line : lines) {
        if (has_phrase(line.code, keyword) && has_phrase(line.code, name)) {
            return origin_of(line);
        }
    }
    return origin();
}

std::optional<Origin> Listing::mention_of(std::string_view phrase) const {
    for (const ListedLine& line : lines) {
        if (line.number != 0 && !files[line.file].shared && has_phrase(line.code, phrase)) {
            return origin_of(line);
        }
    }
    return std::nullopt;
}

} // namespace sconce::shader_compiler
