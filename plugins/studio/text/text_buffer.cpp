#include "text/text_buffer.hpp"

#include <sconce/cpp/names.hpp>

#include <algorithm>

namespace sconce::studio {
namespace {

bool continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

/// Whether a block comment is open at the line's end.
bool ends_in_comment(std::string_view line, bool in_comment) {
    bool in_string = false;
    for (size_t at = 0; at + 1 < line.size(); ++at) {
        const std::string_view pair = line.substr(at, 2);
        if (in_string) {
            in_string = pair[0] != '"';
            at += pair[0] == '\\' ? 1 : 0;
        } else if (pair == (in_comment ? "*/" : "/*")) {
            in_comment = !in_comment;
            ++at;
        } else if (!in_comment && pair == "//") {
            break;
        } else {
            in_string = !in_comment && pair[0] == '"';
        }
    }
    return in_comment;
}

} // namespace

size_t column_after(char byte, size_t column) {
    constexpr size_t tab = TextBuffer::tab_width;
    return byte == '\t' ? (column / tab + 1) * tab : column + (continues(byte) ? 0 : 1);
}

bool is_word_byte(char byte) {
    return (byte & 0x80) != 0 || byte == '_' || (byte >= '0' && byte <= '9') ||
           (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

void TextBuffer::assign(std::string text) {
    size_t place = 0;
    if (!_text.empty()) {
        const size_t head = std::ranges::mismatch(text, _text).in1 - text.begin();
        const auto tail = std::mismatch(text.rbegin(), text.rend() - std::ptrdiff_t(head),
                                        _text.rbegin(), _text.rend() - std::ptrdiff_t(head));
        place = text == _text ? cursor : text.rend() - tail.first;
    }
    _text = std::move(text);
    index();

    const size_t row = line_of(place);
    move_to(offset_at(row, column_of(std::min(place, _starts[row] + line(row).size()))), false);
}

void TextBuffer::index() {
    _starts.assign(1, 0);
    for (size_t at = _text.find('\n'); at != std::string::npos; at = _text.find('\n', at + 1)) {
        _starts.push_back(at + 1);
    }

    _in_comment.assign(1, false);
    _widest = 0;
    for (size_t row = 0; row < _starts.size(); ++row) {
        const std::string_view text = line(row);
        _in_comment.push_back(ends_in_comment(text, _in_comment.back()));
        _widest = std::max(_widest, text.size() + (tab_width - 1) * std::ranges::count(text, '\t'));
    }
}

std::string_view TextBuffer::line(size_t index) const {
    const bool is_last = index + 1 == _starts.size();
    std::string_view text = std::string_view(_text).substr(
        _starts[index], is_last ? std::string::npos : _starts[index + 1] - 1 - _starts[index]);
    text.remove_suffix(!is_last && text.ends_with('\r') ? 1 : 0);
    return text;
}

size_t TextBuffer::line_of(size_t offset) const {
    return std::ranges::upper_bound(_starts, offset) - _starts.begin() - 1;
}

size_t TextBuffer::column_of(size_t offset) const {
    size_t column = 0;
    for (size_t at = _starts[line_of(offset)]; at < offset; ++at) {
        column = column_after(_text[at], column);
    }
    return column;
}

size_t TextBuffer::offset_at(size_t line, size_t column) const {
    const std::string_view text = this->line(line);
    size_t at = 0;
    for (size_t reached = 0; at < text.size() && (reached < column || continues(text[at])); ++at) {
        reached = column_after(text[at], reached);
    }
    return _starts[line] + at;
}

size_t TextBuffer::step(size_t offset, bool forward, bool by_word) const {
    const size_t end = forward ? _text.size() : 0;
    const auto next_byte = [&] { return _text[forward ? offset : offset - 1]; };
    const auto advance = [&] {
        do {
            offset = forward ? offset + 1 : offset - 1;
        } while (offset != end && offset > 0 &&
                 (continues(_text[offset]) || _text.compare(offset - 1, 2, "\r\n") == 0));
    };

    while (by_word && offset != end && is_blank(next_byte())) {
        advance();
    }
    const bool in_word = by_word && offset != end && is_word_byte(next_byte());
    if (offset != end) {
        advance();
    }
    while (in_word && offset != end && is_word_byte(next_byte())) {
        advance();
    }
    return offset;
}

size_t TextBuffer::indent_end(size_t line) const {
    const std::string_view text = this->line(line);
    return _starts[line] + std::min(text.find_first_not_of(" \t"), text.size());
}

void TextBuffer::move_to(size_t offset, bool selecting) {
    cursor = offset;
    anchor = selecting ? anchor : offset;
}

void TextBuffer::select_word(size_t offset) {
    move_to(offset, false);
    while (anchor > 0 && is_word_byte(_text[anchor - 1])) {
        --anchor;
    }
    while (cursor < _text.size() && is_word_byte(_text[cursor])) {
        ++cursor;
    }
}

bool TextBuffer::find(std::string_view words, size_t from, bool forward) {
    const std::string text = lower_case(_text);
    const std::string sought = lower_case(words);
    const size_t size = _text.size();
    for (size_t tried = 0; tried < size && !words.empty(); ++tried) {
        const size_t at = (forward ? from + tried : from + 2 * size - 1 - tried) % size;
        if (text.compare(at, sought.size(), sought) == 0) {
            anchor = at;
            cursor = at + words.size();
            return true;
        }
    }
    return false;
}

void TextBuffer::insert(std::string_view text) {
    const bool crlf = _starts.size() > 1 && _starts[1] > 1 && _text[_starts[1] - 2] == '\r';
    std::string written;
    for (const char byte : text) {
        if (byte != '\r') {
            written += byte == '\n' && crlf ? "\r\n" : std::string_view(&byte, 1);
        }
    }

    const size_t start = first();
    _text.replace(start, last() - start, written);
    move_to(start + written.size(), false);
    index();
}

void TextBuffer::break_line() {
    const size_t row = line_of(first());
    const size_t depth = std::min(indent_end(row), first()) - _starts[row];
    const bool opens = first() > 0 && (_text[first() - 1] == '{' || _text[first() - 1] == '[');
    insert('\n' + _text.substr(_starts[row], depth) + std::string(opens ? tab_width : 0, ' '));
}

void TextBuffer::indent(bool deeper) {
    const size_t top = line_of(first());
    const size_t bottom = line_of(first() == last() ? last() : last() - 1);
    for (size_t row = bottom + 1; row-- > top;) {
        const size_t start = _starts[row];
        if (deeper) {
            _text.insert(start, tab_width, ' ');
        } else {
            const size_t spaces =
                std::min(_text.find_first_not_of(' ', start), _text.size()) - start;
            _text.erase(start, _text[start] == '\t' ? 1 : std::min(spaces, tab_width));
        }
    }

    index();
    anchor = _starts[top];
    cursor = _starts[bottom] + line(bottom).size();
}

} // namespace sconce::studio
