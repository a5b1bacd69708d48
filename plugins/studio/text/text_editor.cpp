#include "text/text_editor.hpp"

#include "session/session.hpp"
#include "session/workspace.hpp"
#include "text/text_area.hpp"
#include "ui/widgets.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/stamps.hpp>

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace sconce::studio {
namespace {

/// How long the keys must rest before the text is validated.
constexpr double check_delay = 0.3;
constexpr size_t most_text_shown = size_t{4} << 20;
constexpr size_t most_bytes_shown = 1024;

std::string read_start(const std::string& path, size_t most) {
    // Opening a pipe would wait for its writer.
    std::error_code ignored;
    std::FILE* file = std::filesystem::is_regular_file(to_path(path), ignored)
                          ? std::fopen(path.c_str(), "rb")
                          : nullptr;
    std::string bytes(file != nullptr ? most : 0, 0);
    if (file != nullptr) {
        bytes.resize(std::fread(bytes.data(), 1, most, file));
        std::fclose(file);
    }
    return bytes;
}

bool is_binary(std::string_view bytes) {
    return std::ranges::any_of(bytes.substr(0, most_bytes_shown),
                               [](char byte) { return byte >= 0 && byte < '\t'; });
}

std::string hex_dump(std::string_view bytes) {
    constexpr size_t row = 16;
    std::string text;
    for (size_t start = 0; start < bytes.size(); start += row) {
        std::string numbers;
        std::string letters;
        for (const char byte : bytes.substr(start, row)) {
            numbers += fmt::format("{:02x} ", static_cast<uint8_t>(byte));
            letters += byte >= ' ' && byte <= '~' ? byte : '.';
        }
        text += fmt::format("{:04x}   {:<48}  {}\n", start, numbers, letters);
    }
    return text;
}

class TextEditor final : public Editor {
public:
    TextEditor(Session& session, std::string path)
        : _session(session), _path(std::move(path)),
          _document(session.documents().is_document(_path) ? &session.documents().open(_path)
                                                           : nullptr) {
        update();
    }
    ~TextEditor() override { _session.problems().replace("text " + _path, {}); }

    [[nodiscard]] std::vector<std::string> documents() const override { return {_path}; }

    void reveal(const Origin& place) override {
        TextBuffer& buffer = _area.buffer;
        const size_t row = std::clamp<size_t>(place.line, 1, buffer.line_count()) - 1;
        buffer.move_to(place.column > 0 ? buffer.offset_at(row, place.column - 1)
                                        : buffer.indent_end(row),
                       false);
        _area.show_cursor(true);
    }

    void come_forward() override { _area.take_focus(); }

    [[nodiscard]] bool can(Action action) const override {
        const bool selects = _area.buffer.cursor != _area.buffer.anchor;
        const bool writes = _area.focused && !_area.read_only;
        return action == Action::search || (action == Action::paste && writes) ||
               (action == Action::cut && writes && selects) ||
               (action == Action::copy && _area.focused && selects);
    }

    void perform(Action action) override {
        TextBuffer& buffer = _area.buffer;
        if (action == Action::search) {
            _sought = buffer.cursor != buffer.anchor ? buffer.selection() : _sought;
            _seeks = true;
            return;
        }
        if (action != Action::paste) {
            ImGui::SetClipboardText(buffer.selection().c_str());
        }
        if (action != Action::copy) {
            buffer.insert(action == Action::paste ? ImGui::GetClipboardText() : "");
            _area.show_cursor();
            commit(false);
        }
    }

    void update() override {
        if (_document == nullptr) {
            follow_file();
            return;
        }
        if (std::exchange(_revision, _document->revision()) != _document->revision()) {
            _area.buffer.assign(_document->text());
            _area.read_only = _document->text().find('\0') != std::string::npos;
            _area.show_cursor();
            _typing = 0;
            _check_at = ImGui::GetTime();
        }

        // What the text includes or refers to may have changed too.
        if (std::exchange(_imports, _session.imports()) != _session.imports() && !_check_at) {
            _check_at = ImGui::GetTime();
        }
        if (_check_at && ImGui::GetTime() >= *_check_at) {
            validate();
        } else if (_check_at) {
            _session.request_frame(*_check_at - ImGui::GetTime());
        }
    }

    void draw() override {
        draw_toolbar();
        if (!_remark.empty()) {
            callout(icon::info, _remark, color::link);
            name_item("text/remark", _remark);
        }

        if (_area.buffer.cursor != _typed_to || _area.buffer.anchor != _typed_to) {
            _typing = 0;
        }
        if (const TextArea::Change change = _area.draw(_marks); change != TextArea::Change::none) {
            commit(change == TextArea::Change::typed);
        }
        publish("text/line", std::to_string(_area.buffer.line_of(_area.buffer.cursor) + 1));
        publish("text/current", _area.buffer.line(_area.buffer.line_of(_area.buffer.cursor)));
    }

private:
    void follow_file() {
        const FileStamp stamp = std::exchange(_imports, _session.imports()) != _session.imports()
                                    ? stamp_of(_path)
                                    : _stamp;
        if (std::exchange(_stamp, stamp) == stamp) {
            return;
        }

        const std::string bytes = read_start(_path, most_text_shown);
        const bool binary = is_binary(bytes);
        const std::string size = size_text(stamp.size);
        _area.buffer.assign(binary ? hex_dump(bytes.substr(0, most_bytes_shown)) : bytes);
        _area.read_only = true;
        _area.coloured = !binary && _path.ends_with(".json");
        _remark =
            binary
                ? fmt::format("A binary file of {}. No plugin opens it, so here are its "
                              "first bytes.",
                              size)
                : fmt::format("A text of {}. It is no document, so it cannot be edited "
                              "here.{}",
                              size, bytes.size() == most_text_shown ? " This is its start." : "");
    }

    /// What is typed in one place is one undo step.
    void commit(bool typed) {
        Documents& documents = _session.documents();
        if (typed && _typing != 0) {
            documents.resume_gesture(_typing);
        }
        if (!_document->set_text(_area.buffer.text())) {
            _area.buffer.assign(_document->text());
        }
        _revision = _document->revision();
        _typing = typed ? documents.gesture() : 0;
        _typed_to = _area.buffer.cursor;
        _check_at = ImGui::GetTime() + check_delay;
    }

    void validate() {
        _check_at.reset();
        std::vector<Problem> problems = _document->validate().problems;
        _marks.clear();
        for (const Problem& problem : problems) {
            if (problem.origin.file == _path) {
                _marks.emplace(problem.origin.line, problem);
            }
        }
        _session.problems().replace("text " + _path, std::move(problems));
    }

    void draw_toolbar() {
        TextBuffer& buffer = _area.buffer;
        begin_toolbar();
        ImGui::SetCursorPosX(px(12));
        label(_session.relative(_path), color::dim);
        ImGui::SameLine(0, px(16));
        label(fmt::format("Line {}, column {}", buffer.line_of(buffer.cursor) + 1,
                          buffer.column_of(buffer.cursor) + 1),
              color::faint);

        align_right(px(200));
        const bool again = std::exchange(_seeks, false);
        const bool typed = search_field("text/search", _sought, px(200), again);
        const bool left = ImGui::IsItemDeactivated();
        const bool next = (left && ImGui::IsKeyPressed(SCONCE_KEY_ENTER, false)) ||
                          ImGui::IsKeyPressed(SCONCE_KEY_F(3));
        tooltip("Enter or F3 finds the next, and with Shift the one before", "Ctrl+F");
        if (typed || next) {
            const bool forward = typed || !ImGui::GetIO().KeyShift;
            if (!buffer.find(_sought, buffer.first() + (next && forward ? 1 : 0), forward) &&
                next) {
                _session.notify(fmt::format("The text has no '{}'", _sought));
            }
            _area.show_cursor(true);
            _seeks = left && next;
        }
        _area.focused = (_area.focused && !again) || (left && shortcut(SCONCE_KEY_ESCAPE));
        end_toolbar();
    }

    Session& _session;
    std::string _path;
    Document* _document; ///< Null for a file that is only shown.
    TextArea _area;
    std::string _remark;
    FileStamp _stamp;
    uint64_t _revision = 0;
    uint64_t _imports = 0;

    uint64_t _typing = 0; ///< The gesture that more typing at `_typed_to` would join, or 0.
    size_t _typed_to = 0;
    std::optional<double> _check_at;
    std::map<size_t, Problem> _marks;
    std::string _sought;
    bool _seeks = false;
};

} // namespace

void add_text_editor(Session& session) {
    session.workspace().add_editor_kind(
        {.name = "Text",
         .accepts =
             [&session](const Asset& asset) {
                 return !asset.read_only && !asset.is_part && !asset.is_folder() &&
                        (asset.kind == "file" || session.documents().is_document(asset.path));
             },
         .make =
             [&session](const Asset& asset) {
                 return std::make_unique<TextEditor>(session, asset.path);
             },
         .textual = true});
}

} // namespace sconce::studio
