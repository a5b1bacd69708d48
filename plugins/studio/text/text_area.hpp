#pragma once

#include "text/text_buffer.hpp"
#include "ui/theme.hpp"

#include <sconce/cpp/error.hpp>

#include <map>
#include <optional>

namespace sconce::studio {

/// Shows a `TextBuffer` with line numbers and colours, and edits it. It draws only what is in view.
class TextArea {
public:
    enum class Change : uint8_t { none, typed, other };

    /// Fills what is left of the window. `marks` are by line, from 1.
    Change draw(const std::map<size_t, Problem>& marks);
    /// Scrolls to the cursor at the next `draw`.
    void show_cursor(bool centred = false) {
        _shows_cursor = true;
        _centres = centred;
    }

    void take_focus() { _takes_focus = true; }

    TextBuffer buffer;
    bool read_only = false;
    bool coloured = true;
    bool focused = true; ///< Whether it has the keyboard.

private:
    struct Metrics {
        ImVec2 origin; ///< Of the first line's first character.
        ImVec2 cell;
        float gutter = 0;
    };

    void take_pointer(const Metrics& metrics);
    void take_moves(size_t page);
    Change take_edits();
    void scroll_to_cursor(const Metrics& metrics) const;
    void draw_line(const Metrics& metrics, size_t row, const Problem* mark) const;
    void draw_words(const Metrics& metrics, size_t row, ImVec2 at) const;

    std::optional<size_t> _wanted_column; ///< That a run of moves up and down began in.
    bool _takes_focus = false;
    bool _selecting = false;
    bool _shows_cursor = false;
    bool _centres = false;
};

} // namespace sconce::studio
