#include "source_lines.hpp"

#include "codes.hpp"

#include <algorithm>

namespace sconce::shader_compiler {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view spaces = " \t\v\f";

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_word_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           is_digit(letter);
}

std::string_view take_line(std::string_view& text) {
    const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
    const std::string_view line(text.begin(), std::find_if(text.begin(), text.end(), ends_line));
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    return line;
}

/// `open_comment` is the line on which an unfinished `/*` stands, or 0.
void sort_into(SourceLine& line, std::string_view text, uint32_t number, uint32_t& open_comment) {
    if (open_comment == 0 && text.find('/') == std::string_view::npos) {
        line.code += text;
        return;
    }

    bool quoted = false;
    while (!text.empty()) {
        if (open_comment != 0) {
            const size_t end = text.find("*/");
            if (end == std::string_view::npos) {
                return;
            }
            open_comment = 0;
            text.remove_prefix(end + 2);
        } else if (!quoted && text.starts_with("//")) {
            line.comment = text.substr(2);
            return;
        } else if (!quoted && text.starts_with("/*")) {
            open_comment = number;
            line.code += ' ';
            text.remove_prefix(2);
        } else {
            quoted = quoted != (text.front() == '"');
            line.code += text.front();
            text.remove_prefix(1);
        }
    }
}

} // namespace

std::vector<SourceLine> split_lines(const SourceFile& file) {
    std::string_view text = file.text;
    if (text.find('\0') != std::string_view::npos) {
        refuse("SHD002", {.file = file.path},
               "the file holds zero bytes, so it is binary or UTF-16, not UTF-8 text",
               "Save the file as UTF-8.");
    }
    text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);

    std::vector<SourceLine> lines;
    uint32_t open_comment = 0;
    bool continued = false;
    for (uint32_t number = 1; !text.empty(); ++number) {
        SourceLine& line = continued ? lines.back() : lines.emplace_back(SourceLine{number});
        const std::string_view written = take_line(text);
        sort_into(line, written, number, open_comment);

        continued = written.ends_with('\\') && line.code.ends_with('\\');
        if (continued) {
            line.code.pop_back();
        }
    }

    if (open_comment != 0) {
        refuse("SHD001", {.file = file.path, .line = open_comment}, "this comment never ends",
               "Close it with */.");
    }
    return lines;
}

std::vector<std::string_view> split_words(std::string_view code) {
    std::vector<std::string_view> words;
    for (code = trimmed(code); !code.empty(); code = trimmed(code)) {
        const auto letters = std::find_if_not(code.begin(), code.end(), is_word_letter);
        words.push_back(code.substr(0, std::max<size_t>(letters - code.begin(), 1)));
        code.remove_prefix(words.back().size());
    }
    return words;
}

bool has_phrase(std::string_view code, std::string_view phrase) {
    // Most lines are turned away here, without being split.
    const auto first_end = std::find_if_not(phrase.begin(), phrase.end(), is_word_letter);
    if (code.find(phrase.substr(0, first_end - phrase.begin())) == std::string_view::npos) {
        return false;
    }

    const std::vector<std::string_view> words = split_words(code);
    const std::vector<std::string_view> wanted = split_words(phrase);
    return std::search(words.begin(), words.end(), wanted.begin(), wanted.end()) != words.end();
}

bool is_directive(std::string_view code) {
    return trimmed(code).starts_with('#');
}

bool is_reserved(std::string_view name) {
    return name.starts_with("sconce_") || name.starts_with("SCONCE_") ||
           name.starts_with("Sconce") || name.starts_with("gl_") || name.starts_with("GL_") ||
           name == "main" || name == "vertex" || name == "fragment" || name == "uintBitsToFloat";
}

bool is_identifier(std::string_view word) {
    return !word.empty() && !is_digit(word.front()) &&
           std::all_of(word.begin(), word.end(), is_word_letter);
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

} // namespace sconce::shader_compiler
