#include "service.hpp"

#include "kinds.hpp"
#include "project_references.hpp"

#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce::documents {
namespace {

void require_text(const Document& document) {
    if (!document.has_text()) {
        fail({.code = "AST100",
              .message = "there is no such file",
              .fix = R"(Check the path. To start a new file, set the pointer "" to all of it.)",
              .origin = {.file = document.path()},
              .status = SCONCE_NOT_FOUND});
    }
}

Pointer pointer_into(const Document& document, const char* text) {
    Pointer pointer = parse_pointer(required_text(text, "pointer"));
    if (document.kind().plain != 0 && !pointer.empty()) {
        fail({.code = "AST102",
              .message = fmt::format("a {} is plain text, and has no parts to point at",
                                     document.kind().name),
              .fix = R"(Use the pointer "", which is the whole text.)",
              .origin = {.file = document.path()}});
    }
    return pointer;
}

/// Works out a document's next text, one edit after another.
class Editor {
public:
    Editor(Context context, const Document& document, bool with_ids)
        : _context(context), _document(document), _with_ids(with_ids),
          _next{.text = document.text()} {}

    void apply(const Strided<sconce_edit>& edits) {
        for (size_t index = 0; index < edits.size(); ++index) {
            apply(edits[index]);
        }
    }

    [[nodiscard]] Candidate& candidate() { return _next; }
    [[nodiscard]] bool dropped_comments() const { return _dropped_comments; }

private:
    void apply(const sconce_edit& edit) {
        if (edit.operation > SCONCE_EDIT_REMOVE) {
            misuse(fmt::format("{} is not an operation of an edit", edit.operation));
        }
        const bool removes = edit.operation == SCONCE_EDIT_REMOVE;
        const Pointer pointer = pointer_into(_document, edit.pointer);
        if (removes && pointer.empty()) {
            fail({.code = "AST102",
                  .message = "the whole document cannot be removed",
                  .fix = "Point at a part of it.",
                  .origin = {.file = _document.path()}});
        }

        const std::string_view text = removes ? "null" : required_text(edit.value, "value");
        if (_document.kind().plain != 0) {
            replace_all(std::string(text));
            return;
        }

        Json value = Json::parse(text, {.file = "<value>"}, "AST107");
        if (_with_ids) {
            add_ids(_context, _document, pointer, value);
        }
        if (pointer.empty()) {
            replace_all(value.pretty());
        } else {
            edit_part(edit.operation, pointer, std::move(value));
        }
    }

    [[nodiscard]] Json parsed() const {
        return Json::parse(_next.text, {.file = _document.path()}, "AST107");
    }

    /// The lines that differ count as written.
    void replace_all(std::string text) {
        const Splice change = Splice::between(_next.text, text);
        const size_t end = change.offset + change.inserted.size();
        const size_t line_end =
            change.inserted.ends_with('\n') ? end : std::min(text.find('\n', end), text.size());
        _next.written = {
            {std::string_view(text).substr(0, change.offset).rfind('\n') + 1, line_end}};
        _next.text = std::move(text);
        _first_change = 0;
    }

    void edit_part(uint32_t operation, const Pointer& pointer, Json value) {
        if (_next.text.empty()) {
            require_text(_document);
        }

        // Edits that come from the end of the text to its start share one parse.
        if (_first_change > 0 && lies_before(_root, operation, pointer, _first_change)) {
            make(splice_for(_next.text, _root, operation, pointer, std::move(value)));
            return;
        }

        _first_change = 0;
        _root = parsed();
        StrictJson strict = make_strict(_next.text);
        if (strict.text.size() != _next.text.size()) {
            _root = Json::parse(strict.text, {.file = _document.path()}, "AST107");
        }

        const Splice change = splice_for(strict.text, _root, operation, pointer, std::move(value));
        if (change.removed == change.inserted) {
            return;
        }

        // A fault in the format is never excused, so a file of a newer one is left alone.
        if (const Json* format = _root.is(Json::Type::object) ? _root.find("format") : nullptr) {
            _next.written.push_back({format->extent().first, format->extent().second});
        }
        _dropped_comments = _dropped_comments || strict.had_comments;
        _next.text = std::move(strict.text);
        make(change);
    }

    void make(const Splice& change) {
        if (change.removed == change.inserted) {
            return;
        }
        change.apply(_next.text);
        _first_change = change.offset;

        const size_t end = change.offset + change.inserted.size();
        const auto moved = [&](size_t offset) {
            return offset >= change.offset + change.removed.size()
                       ? offset - change.removed.size() + change.inserted.size()
                       : std::min(offset, end);
        };
        for (Stretch& stretch : _next.written) {
            stretch = {moved(stretch.begin), moved(stretch.end)};
        }
        _next.written.push_back({change.offset, end});
    }

    Context _context;
    const Document& _document;
    bool _with_ids;
    Candidate _next;
    Json _root;
    size_t _first_change = 0; ///< The text is as `_root` was parsed from it, up to here.
    bool _dropped_comments = false;
};

} // namespace

Service::Service(Context context)
    : Provider(context), _drafts(context), _validator(context, _drafts),
      _table{.self = this,
             .open = method<&Service::open>,
             .close = method<&Service::close>,
             .at = method<&Service::at>,
             .describe = method<&Service::describe>,
             .get = method<&Service::get>,
             .edit = method<&Service::edit>,
             .sketch = method<&Service::sketch>,
             .get_text = method<&Service::get_text>,
             .set_text = method<&Service::set_text>,
             .validate = method<&Service::validate>,
             .undo = method<&Service::undo>,
             .redo = method<&Service::redo>,
             .save = method<&Service::save>,
             .discard = method<&Service::discard>,
             .refresh = method<&Service::refresh>} {
    context.provide(_table);
    context.contribute(_unsaved);
}

template <class Action>
void Service::update(sconce_document handle, const Action& action) {
    Document& document = _documents[handle];
    const auto stance = [&] { return std::pair(document.revision(), document.dirty()); };

    const auto before = stance();
    const sconce_status status = context().guard([&] { action(document); });
    if (stance() != before) {
        _drafts.set(document.identity(), document.dirty() ? &document.text() : nullptr);
    }
    check(status);
}

void Service::open(const char* path, sconce_document* out) {
    sconce_document& handle = required(out, "out");
    std::string name(required_text(path, "path"));
    std::replace(name.begin(), name.end(), '\\', '/');
    const sconce_document_kind kind = kind_of(context(), name);

    if (const auto known = _by_identity.find(identity_of(name)); known != _by_identity.end()) {
        update(known->second, [](Document& document) { document.look(); });
        ++_documents[known->second].holds;
        handle = known->second;
        return;
    }

    handle = _documents.adopt(std::make_unique<Document>(context(), std::move(name), kind));
    _by_identity[_documents[handle].identity()] = handle;
}

void Service::close(sconce_document handle) {
    if (--_documents[handle].holds == 0) {
        const std::unique_ptr<Document> gone = _documents.remove(handle);
        _drafts.set(gone->identity(), nullptr);
        _by_identity.erase(gone->identity());
    }
}

void Service::at(uint32_t index, sconce_document* out) const {
    if (index >= _by_identity.size()) {
        throw Failure(SCONCE_NOT_FOUND);
    }
    required(out, "out") = std::next(_by_identity.begin(), index)->second;
}

void Service::describe(sconce_document handle, sconce_document_info* out) const {
    write_sized(out, _documents[handle].info());
}

void Service::get(sconce_document handle, const char* pointer, sconce_writer out) const {
    const Document& document = _documents[handle];
    const Pointer tokens = pointer_into(document, pointer);
    require_text(document);

    if (document.kind().plain != 0) {
        write(out, document.text());
    } else {
        const Json root = Json::parse(document.text(), {.file = document.path()}, "AST107");
        write(out, value_at(root, tokens).dump());
    }
}

bool Service::has_string_at(sconce_document handle, const std::string& pointer) const {
    try {
        const Json root = Json::parse(_documents[handle].text(), {}, "AST107");
        return value_at(root, parse_pointer(pointer)).is(Json::Type::string);
    } catch (const Error&) {
        return false;
    }
}

void Service::foresee(sconce_document handle, const Strided<sconce_edit>& edits,
                      const std::function<void()>& body) {
    const Document& document = _documents[handle];
    Editor editor(context(), document, false);
    editor.apply(edits);
    const Drafts::Trial trial(_drafts, document.identity(), editor.candidate().text);
    body();
}

void Service::edit(sconce_document handle, const sconce_edit* edits, size_t count, size_t stride,
                   uint64_t gesture) {
    apply(handle, {edits, count, stride, "edits"}, gesture, true);
}

void Service::sketch(sconce_document handle, const sconce_edit* edits, size_t count, size_t stride,
                     uint64_t gesture) {
    apply(handle, {edits, count, stride, "edits"}, gesture, false);
}

void Service::apply(sconce_document handle, const Strided<sconce_edit>& list, uint64_t gesture,
                    bool validated) {
    update(handle, [&](Document& document) {
        document.look();
        Editor editor(context(), document, true);
        if (has_open_project(context())) {
            // Asking for a new file's id imports it.
            foresee(handle, list, [&] { editor.apply(list); });
        } else {
            editor.apply(list);
        }

        const uint64_t revision = document.revision();
        if (validated) {
            _validator.admit(document, editor.candidate());
        }
        document.change(std::move(editor.candidate().text), gesture);

        if (editor.dropped_comments() && document.revision() != revision) {
            context().warn({.code = "AST108",
                            .message = "the file's comments are dropped by this edit",
                            .origin = {.file = document.path()}});
        }
    });
}

void Service::validate(sconce_document handle, uint32_t strict) {
    const Document& document = _documents[handle];
    require_text(document);
    _validator.validate(document, strict != 0);
}

void Service::undo(sconce_document handle) {
    update(handle, [](Document& document) {
        document.look();
        document.undo();
    });
}

void Service::redo(sconce_document handle) {
    update(handle, [](Document& document) {
        document.look();
        document.redo();
    });
}

void Service::save(sconce_document handle, uint32_t overwrite) {
    update(handle, [&](Document& document) { document.save(overwrite != 0); });
}

void Service::discard(sconce_document handle) {
    update(handle, [](Document& document) { document.discard(); });
}

void Service::refresh() {
    sconce_status first_failure = SCONCE_OK;
    _documents.each([&](sconce_document handle, Document&) {
        const sconce_status status =
            context().guard([&] { update(handle, [](Document& document) { document.look(); }); });
        first_failure = first_failure != SCONCE_OK ? first_failure : status;
    });
    check(first_failure);
}

void Service::get_text(sconce_document handle, sconce_writer out) const {
    write(out, _documents[handle].text());
}

void Service::set_text(sconce_document handle, const char* text, uint64_t gesture) {
    const std::string_view next = required_text(text, "text");
    update(handle, [&](Document& document) {
        if (next.size() > Json::max_bytes) {
            fail({.code = "AST103",
                  .message = "the text is longer than 256 MiB, so nothing is changed",
                  .origin = {.file = document.path()},
                  .status = SCONCE_TOO_LARGE});
        }
        document.look();
        document.change(std::string(next), gesture);
    });
}

void Service::list_unsaved(sconce_writer paths) {
    _documents.each([&](sconce_document, const Document& document) {
        if (document.dirty()) {
            write(paths, document.path());
        }
    });
}

} // namespace sconce::documents
