#include "document.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/new_file.hpp>

#include <fmt/core.h>

namespace sconce::documents {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_step(const std::string& path, std::string_view direction) {
    fail({.code = "AST106",
          .message = fmt::format("there is nothing to {}", direction),
          .origin = {.file = path},
          .status = SCONCE_NOT_FOUND});
}

} // namespace

std::string identity_of(const std::string& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(to_path(path), error);
    const fs::path folder = fs::weakly_canonical(absolute.parent_path(), error);
    return from_path((error ? absolute : folder / absolute.filename()).lexically_normal());
}

std::optional<std::string> contents_of(const std::string& path) {
    try {
        return read_file(path, Json::max_bytes, "AST100");
    } catch (const Error& error) {
        if (error.problem().status != SCONCE_NOT_FOUND) {
            throw;
        }
        return std::nullopt;
    }
}

Document::Document(Context context, std::string path, const sconce_document_kind& kind)
    : _context(context), _name(std::move(path)), _identity(identity_of(_name)), _kind(kind) {
    start_from(contents_of(_name));
}

Document::~Document() {
    _conflict.clear(_context);
}

const std::string& Document::path() const {
    return identity_of(_name) == _identity ? _name : _identity;
}

std::string_view Document::stands_for(const Contents& contents) const {
    if (contents) {
        return *contents;
    }
    return _kind.blank != nullptr ? _kind.blank : "";
}

sconce_document_info Document::info() const {
    const bool absent = !(_conflict.raised() ? _found : _saved);
    return {.state = (dirty() ? SCONCE_DOCUMENT_DIRTY : 0) |
                     (_conflict.raised() ? SCONCE_DOCUMENT_CONFLICT : 0) |
                     (absent ? SCONCE_DOCUMENT_ABSENT : 0) |
                     (_kind.plain != 0 ? SCONCE_DOCUMENT_PLAIN : 0),
            .undo_steps = static_cast<uint32_t>(_undo.size()),
            .redo_steps = static_cast<uint32_t>(_redo.size()),
            .revision = _revision,
            .path = path().c_str(),
            .kind = _kind.name};
}

void Document::look() {
    meet(contents_of(path()));
}

void Document::meet(Contents found) {
    if (found == _saved || found == _text) {
        _saved = std::move(found);
        end_conflict();
    } else if (!dirty()) {
        start_from(std::move(found));
    } else if (!_conflict.raised() || found != _found) {
        end_conflict();
        _found = std::move(found);
        _conflict.raise(_context,
                        {.code = "AST104",
                         .message = fmt::format("the file has been {}, and it has unsaved edits",
                                                _found ? "changed" : "removed"),
                         .origin = {.file = path()},
                         .severity = SCONCE_WARNING});
    }
}

void Document::start_from(Contents contents) {
    _text = stands_for(contents);
    _saved = std::move(contents);
    ++_revision;

    // Undo would take back, unnoticed, what someone else has written.
    _undo.clear();
    _redo.clear();
    _gesture = 0;
    end_conflict();
}

void Document::end_conflict() {
    _conflict.clear(_context);
    _found.reset();
    _save_refused = false;
}

void Document::change(std::string text, uint64_t gesture) {
    if (text == _text) {
        return;
    }

    // Nothing comes before a document's first text, so that is no step.
    if (has_text()) {
        std::string before = _text;
        if (gesture != 0 && gesture == _gesture) {
            _undo.back().revert(before);
            _undo.pop_back();
        }
        _gesture = before != text ? gesture : 0;
        if (before != text) {
            _undo.push_back(Splice::between(before, text));
        }
    }

    _text = std::move(text);
    _redo.clear();
    trim_history();
    note_change();
}

void Document::note_change() {
    ++_revision;

    // With its edits taken back, or matched by the file, a document has no conflict.
    if (_conflict.raised()) {
        meet(_found);
    }
}

void Document::trim_history() {
    size_t bytes = 0;
    for (const Splice& step : _undo) {
        bytes += step.bytes();
    }
    while (_undo.size() > max_steps || (bytes > max_step_bytes && _undo.size() > 1)) {
        bytes -= _undo.front().bytes();
        _undo.pop_front();
    }
}

void Document::undo() {
    if (_undo.empty()) {
        refuse_step(path(), "undo");
    }

    _redo.push_back(std::move(_undo.back()));
    _undo.pop_back();
    _redo.back().revert(_text);
    _gesture = 0;
    note_change();
}

void Document::redo() {
    if (_redo.empty()) {
        refuse_step(path(), "redo");
    }

    _undo.push_back(std::move(_redo.back()));
    _redo.pop_back();
    _undo.back().apply(_text);
    note_change();
}

void Document::save(bool overwrite) {
    if (!dirty()) {
        look();
        return;
    }

    // The slow part comes first, so that next to no time passes between the look and the rename.
    const std::string folder = from_path(to_path(_identity).parent_path());
    make_folders(folder, "AST105");
    NewFile file(path(), "AST105");
    file.write(_text);
    file.sync();

    const FolderLock lock(folder, "AST105");
    look();
    if (_conflict.raised() && !(overwrite && _save_refused)) {
        _save_refused = true;
        fail({.code = "AST104",
              .message = "the edits are not saved: the file has changed since they began",
              .origin = {.file = path()},
              .status = SCONCE_FAILED});
    }

    if (dirty()) {
        file.commit();
        meet(_text);
    }
}

void Document::discard() {
    start_from(contents_of(path()));
}

} // namespace sconce::documents
