#include "text/text_area.hpp"

#include "ui/widgets.hpp"

#include <sconce/windows.h>

#include <imgui_internal.h>

#include <algorithm>
#include <utility>

namespace sconce::studio {
namespace {

constexpr std::string_view keywords =
    " break case const continue default discard do else false flat for if in inout layout null out "
    "precision return struct switch true uniform varying while ";
constexpr std::string_view types =
    " bool bvec2 bvec3 bvec4 float int ivec2 ivec3 ivec4 mat2 mat3 mat4 sampler2D uint uvec2 uvec3 "
    "uvec4 vec2 vec3 vec4 void ";

struct Token {
    size_t length = 1;
    ImU32 tint = color::text;
};

Token word_token(std::string_view rest) {
    const bool number = rest[0] >= '0' && rest[0] <= '9';
    size_t length = 1;
    while (length < rest.size() &&
           (is_word_byte(rest[length]) || (number && rest[length] == '.'))) {
        ++length;
    }

    const std::string spaced = ' ' + std::string(rest.substr(0, length)) + ' ';
    const auto among = [&](std::string_view words) { return words.find(spaced) != words.npos; };
    return {length, number                                 ? rgb(0xf0b27a)
                    : rest[0] == '#' || among(keywords)    ? rgb(0xc49df2)
                    : among(types)                         ? rgb(0x6ccfd0)
                    : rest.starts_with("sconce_")          ? color::accent
                    : rest.substr(length).starts_with('(') ? color::link
                                                           : color::text};
}

/// Of GLSL or JSON.
Token next_token(std::string_view rest, bool& in_comment) {
    constexpr ImU32 comment = rgb(0x747b8a);
    if (in_comment || rest.starts_with("/*")) {
        const size_t end = rest.find("*/", in_comment ? 0 : 2);
        in_comment = end == std::string_view::npos;
        return {in_comment ? rest.size() : end + 2, comment};
    }
    if (rest.starts_with("//")) {
        return {rest.size(), comment};
    }
    if (rest[0] == '"') {
        size_t end = 1;
        while (end < rest.size() && rest[end] != '"') {
            end += rest[end] == '\\' ? 2 : 1;
        }
        end = std::min(end + 1, rest.size());
        return {end, rest.substr(end).starts_with(':') ? color::link : rgb(0x9bd3a0)};
    }
    return is_word_byte(rest[0]) || rest[0] == '#' ? word_token(rest) : Token{1, color::dim};
}

float times(size_t count, float length) {
    return static_cast<float>(count) * length;
}

size_t whole(float value) {
    return static_cast<size_t>(std::max(value, 0.0F));
}

} // namespace

TextArea::Change TextArea::draw(const std::map<size_t, Problem>& marks) {
    ImGui::PushFont(font(Font::mono));
    Metrics metrics{.cell = {ImGui::GetFont()->GetCharAdvance('0'), ImFloor(px(20))}};
    metrics.gutter = ImFloor(times(std::to_string(buffer.line_count()).size() + 4, metrics.cell.x));

    const Change change = focused && !read_only ? take_edits() : Change::none;
    ImGui::SetNextWindowContentSize({metrics.gutter + times(buffer.widest() + 4, metrics.cell.x),
                                     times(buffer.line_count() + 4, metrics.cell.y)});
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::canvas);
    ImGui::BeginChild("text", {}, false,
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoNavInputs);
    ImGui::PopStyleColor();
    metrics.origin = ImGui::GetCursorScreenPos() + ImVec2(metrics.gutter, ImFloor(px(6)));

    take_pointer(metrics);
    if (focused) {
        GImGui->WantTextInputNextFrame = 1;
        take_moves(std::max<size_t>(whole(ImGui::GetWindowHeight() / metrics.cell.y), 2) - 1);
    }
    if (std::exchange(_shows_cursor, false) || change != Change::none) {
        scroll_to_cursor(metrics);
        _centres = false;
    }

    const size_t top = whole((ImGui::GetWindowPos().y - metrics.origin.y) / metrics.cell.y);
    const size_t end =
        std::min(top + whole(ImGui::GetWindowHeight() / metrics.cell.y) + 2, buffer.line_count());
    for (size_t row = top; row < end; ++row) {
        const auto mark = marks.find(row + 1);
        draw_line(metrics, row, mark != marks.end() ? &mark->second : nullptr);
    }
    ImGui::EndChild();
    ImGui::PopFont();
    return change;
}

void TextArea::take_pointer(const Metrics& metrics) {
    const ImRect area = ImGui::GetCurrentWindow()->InnerRect;
    name_area("text/area", area.Min, area.Max);
    const bool over = ImGui::IsWindowHovered() && area.Contains(ImGui::GetMousePos());
    const bool clicked = ImGui::IsMouseClicked(0);
    if (over) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    }

    // A menu leaves the keyboard here, since its Cut and Paste are meant for the text.
    const bool in_field =
        ImGui::GetActiveID() != 0 && ImGui::GetInputTextState(ImGui::GetActiveID());
    const bool in_menu = !GImGui->OpenPopupStack.empty() || ImGui::GetMousePos().y < px(32);
    const bool takes = std::exchange(_takes_focus, false) || ImGui::IsWindowAppearing();
    focused = (clicked && over) || takes ||
              (focused && !in_field && !(clicked && !in_menu && !ImGui::IsWindowHovered()));
    if (takes && GImGui->OpenPopupStack.empty()) {
        ImGui::SetWindowFocus();
    }

    _selecting = (clicked && over) || (_selecting && ImGui::IsMouseDown(0));
    if (!_selecting) {
        return;
    }
    const ImVec2 at = ImGui::GetMousePos() - metrics.origin;
    const size_t offset =
        buffer.offset_at(std::min(whole(at.y / metrics.cell.y), buffer.line_count() - 1),
                         whole(at.x / metrics.cell.x + 0.5F));
    _wanted_column.reset();
    _shows_cursor = !clicked;
    if (ImGui::IsMouseDoubleClicked(0)) {
        buffer.select_word(offset);
        _selecting = false;
    } else {
        buffer.move_to(offset, !clicked || ImGui::GetIO().KeyShift);
    }
}

void TextArea::take_moves(size_t page) {
    if (!GImGui->OpenPopupStack.empty()) {
        return;
    }
    const ImGuiIO& io = ImGui::GetIO();
    const size_t row = buffer.line_of(buffer.cursor);
    const int across = key_step(SCONCE_KEY_LEFT, SCONCE_KEY_RIGHT);
    const int down = key_step(SCONCE_KEY_UP, SCONCE_KEY_DOWN) +
                     static_cast<int>(page) * key_step(SCONCE_KEY_PAGE_UP, SCONCE_KEY_PAGE_DOWN);

    size_t target = 0;
    if (down != 0) {
        _wanted_column = _wanted_column.value_or(buffer.column_of(buffer.cursor));
        const auto last = static_cast<std::ptrdiff_t>(buffer.line_count() - 1);
        target = buffer.offset_at(std::clamp<std::ptrdiff_t>(std::ptrdiff_t(row) + down, 0, last),
                                  *_wanted_column);
    } else if (across != 0 && buffer.cursor != buffer.anchor && !io.KeyShift) {
        target = across > 0 ? buffer.last() : buffer.first();
    } else if (across != 0) {
        target = buffer.step(buffer.cursor, across > 0, io.KeyCtrl);
    } else if (ImGui::IsKeyPressed(SCONCE_KEY_HOME)) {
        const size_t first = buffer.indent_end(row);
        target = io.KeyCtrl ? 0 : buffer.cursor == first ? buffer.start_of(row) : first;
    } else if (ImGui::IsKeyPressed(SCONCE_KEY_END)) {
        target = io.KeyCtrl ? buffer.text().size() : buffer.start_of(row) + buffer.line(row).size();
    } else {
        if (shortcut('A', SCONCE_MODIFIER_CONTROL)) {
            buffer.anchor = 0;
            buffer.cursor = buffer.text().size();
        }
        return;
    }

    if (down == 0) {
        _wanted_column.reset();
    }
    buffer.move_to(target, io.KeyShift);
    _shows_cursor = true;
}

TextArea::Change TextArea::take_edits() {
    const ImGuiIO& io = ImGui::GetIO();
    if (!GImGui->OpenPopupStack.empty() || !io.WantTextInput) {
        return Change::none;
    }

    // Some systems spell AltGr as Ctrl and Alt.
    std::string typed;
    for (const ImWchar& character : io.InputQueueCharacters) {
        char bytes[5];
        typed +=
            character >= ' ' && io.KeyCtrl == io.KeyAlt ? ImTextCharToUtf8(bytes, character) : "";
    }

    Change change = Change::other;
    const bool forward = ImGui::IsKeyPressed(SCONCE_KEY_DELETE);
    if (!typed.empty()) {
        change = Change::typed;
        buffer.insert(typed);
    } else if (forward || ImGui::IsKeyPressed(SCONCE_KEY_BACKSPACE)) {
        if (buffer.cursor == buffer.anchor) {
            buffer.move_to(buffer.step(buffer.cursor, forward, io.KeyCtrl), true);
            change = Change::typed;
        }
        buffer.insert("");
    } else if (ImGui::IsKeyPressed(SCONCE_KEY_ENTER) || ImGui::IsKeyPressed(SCONCE_KEY_PAD_ENTER)) {
        buffer.break_line();
    } else if (!ImGui::IsKeyPressed(SCONCE_KEY_TAB) || io.KeyCtrl || io.KeyAlt) {
        return Change::none;
    } else if (io.KeyShift || buffer.cursor != buffer.anchor) {
        buffer.indent(!io.KeyShift);
    } else {
        const size_t column = buffer.column_of(buffer.cursor);
        buffer.insert(std::string(column_after('\t', column) - column, ' '));
    }
    _wanted_column.reset();
    return change;
}

void TextArea::scroll_to_cursor(const Metrics& metrics) const {
    const ImVec2 room = ImGui::GetCurrentWindow()->InnerRect.GetSize();
    const float x = times(buffer.column_of(buffer.cursor), metrics.cell.x);
    const float y = times(buffer.line_of(buffer.cursor), metrics.cell.y);
    const float margin = _centres ? room.y / 2 : metrics.cell.y;
    ImGui::SetScrollX(
        std::min(std::max(ImGui::GetScrollX(), x + metrics.gutter + px(24) - room.x), x));
    ImGui::SetScrollY(
        std::min(std::max(ImGui::GetScrollY(), y + metrics.cell.y + margin - room.y), y - margin));
}

void TextArea::draw_line(const Metrics& metrics, size_t row, const Problem* mark) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect area = ImGui::GetCurrentWindow()->InnerRect;
    const ImVec2 at = metrics.origin + ImVec2(0, times(row, metrics.cell.y));
    const float bottom = at.y + metrics.cell.y;
    const float text_y = at.y + ImFloor((metrics.cell.y - ImGui::GetFontSize()) / 2);
    const auto x_of = [&](size_t offset) {
        return ImFloor(at.x + times(buffer.column_of(offset), metrics.cell.x));
    };

    const bool here = buffer.line_of(buffer.cursor) == row;
    const ImU32 fault =
        mark != nullptr && mark->severity == SCONCE_ERROR ? color::error : color::warning;
    if (here || mark != nullptr) {
        list.AddRectFilled({area.Min.x, at.y}, {area.Max.x, bottom},
                           mark != nullptr ? with_alpha(fault, 30) : rgb(0xffffff, 9));
    }
    const std::string number = std::to_string(row + 1);
    list.AddText(
        {ImFloor(area.Min.x + metrics.gutter - times(number.size() + 2, metrics.cell.x)), text_y},
        mark != nullptr ? fault
        : here          ? color::dim
                        : rgb(0x4d525d),
        number.c_str());

    ImGui::PushClipRect({area.Min.x + metrics.gutter - 1, area.Min.y}, area.Max, true);
    const size_t start = buffer.start_of(row);
    const size_t end = start + buffer.line(row).size();
    if (buffer.first() != buffer.last() && buffer.first() <= end && buffer.last() > start) {
        list.AddRectFilled(
            {x_of(std::max(buffer.first(), start)), at.y},
            {x_of(std::min(buffer.last(), end)) + (buffer.last() > end ? px(5) : 0), bottom},
            with_alpha(color::accent, 64));
    }
    draw_words(metrics, row, {at.x, text_y});
    if (here && focused) {
        const float x = x_of(buffer.cursor);
        list.AddRectFilled({x - 1, at.y}, {x + ImFloor(px(1)), bottom}, color::accent);
    }
    if (mark != nullptr) {
        const float x = x_of(end) + px(24);
        ImGui::PushFont(font(Font::small));
        draw_elided({x, text_y + px(1)}, area.Max.x - x - px(8), mark->message, fault);
        ImGui::PopFont();
    }
    ImGui::PopClipRect();
}

void TextArea::draw_words(const Metrics& metrics, size_t row, ImVec2 at) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const size_t first_column = whole((list.GetClipRectMin().x - at.x) / metrics.cell.x);
    const size_t last_column = whole((list.GetClipRectMax().x - at.x) / metrics.cell.x);
    bool in_comment = buffer.starts_in_comment(row);
    size_t column = 0;

    for (std::string_view rest = buffer.line(row); !rest.empty() && column <= last_column;) {
        const Token token = coloured ? next_token(rest, in_comment) : Token{rest.size()};
        for (size_t index = 0; index < token.length && column <= last_column; ++index) {
            const size_t next = column_after(rest[index], column);
            if (next > std::max(column, first_column) && rest[index] != '\t') {
                unsigned character = 0;
                ImTextCharFromUtf8(&character, &rest[index], rest.data() + rest.size());
                ImGui::GetFont()->RenderChar(&list, ImGui::GetFontSize(),
                                             {at.x + times(column, metrics.cell.x), at.y},
                                             token.tint, static_cast<ImWchar>(character));
            }
            column = next;
        }
        rest.remove_prefix(token.length);
    }
}

} // namespace sconce::studio
