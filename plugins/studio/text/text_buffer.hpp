#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sconce::studio {

/// A text with a cursor and a selection. Offsets are bytes, and columns are cells of a fixed font.
/// A CR LF is one character, and is what new lines get in a text that has one.
class TextBuffer {
public:
    static constexpr size_t tab_width = 4;

    /// Puts the cursor at the end of what differs from the text that it had, if it had one.
    void assign(std::string text);
    [[nodiscard]] const std::string& text() const { return _text; }

    [[nodiscard]] size_t line_count() const { return _starts.size(); }
    [[nodiscard]] size_t start_of(size_t line) const { return _starts[line]; }
    /// Without its ending.
    [[nodiscard]] std::string_view line(size_t index) const;
    [[nodiscard]] size_t line_of(size_t offset) const;
    [[nodiscard]] size_t column_of(size_t offset) const;
    /// The place in the line that is nearest to the column.
    [[nodiscard]] size_t offset_at(size_t line, size_t column) const;
    /// No line has more columns.
    [[nodiscard]] size_t widest() const { return _widest; }
    /// Whether the line starts within a block comment.
    [[nodiscard]] bool starts_in_comment(size_t line) const { return _in_comment[line]; }

    /// One character, or one word, from `offset`.
    [[nodiscard]] size_t step(size_t offset, bool forward, bool by_word) const;
    /// The line's first character that is no blank.
    [[nodiscard]] size_t indent_end(size_t line) const;

    [[nodiscard]] size_t first() const { return cursor < anchor ? cursor : anchor; }
    [[nodiscard]] size_t last() const { return cursor < anchor ? anchor : cursor; }
    [[nodiscard]] std::string selection() const { return _text.substr(first(), last() - first()); }
    void move_to(size_t offset, bool selecting);
    void select_word(size_t offset);
    /// Selects the next or the previous place that has `words`, in any case, and goes round at the
    /// end. `from` itself counts going forward.
    bool find(std::string_view words, size_t from, bool forward);

    /// These replace the selection.
    void insert(std::string_view text);
    void break_line();
    /// Moves the selected lines by one step.
    void indent(bool deeper);

    size_t cursor = 0;
    size_t anchor = 0;

private:
    void index();

    std::string _text;
    std::vector<size_t> _starts{0};
    std::vector<bool> _in_comment{false};
    size_t _widest = 0;
};

/// The column after a byte that starts at `column`.
size_t column_after(char byte, size_t column);
bool is_word_byte(char byte);

} // namespace sconce::studio
