#include "session/documents.hpp"

#include "session/session.hpp"

#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>

#include <algorithm>
#include <utility>

namespace sconce::studio {

struct Document::Contents {
    uint64_t revision = 0;
    std::string text;
    bool parsed = false;
    std::optional<Json> json;
};

Document::Document(Session& session, Owned<sconce_document> handle)
    : _session(session), _service(session.context().require<sconce_documents>()),
      _handle(std::move(handle)) {
    check(_service.describe(_service.self, _handle, &_info));
    _path = _info.path;
    _info.undo_steps = 0;
}

Document::Contents& Document::contents() const {
    if (_contents.empty() || _contents.back()->revision != revision()) {
        auto next = std::make_shared<Contents>();
        next->revision = revision();
        check(_service.get_text(_service.self, _handle, append_to(next->text)));
        _contents.push_back(std::move(next));
    }
    return *_contents.back();
}

const std::string& Document::text() const {
    return contents().text;
}

const Json* Document::json() const {
    Contents& now = contents();
    if (!std::exchange(now.parsed, true) && !plain()) {
        _session.attempt([&] { now.json = Json::parse(now.text, {.file = _path}, "AST107"); });
    }
    return now.json ? &*now.json : nullptr;
}

Outcome Document::change(const std::function<sconce_status()>& call) {
    const uint64_t before = revision();
    Outcome outcome = _session.attempt([&] { check(call()); });
    _session.documents().record(*this);
    _session.show(outcome);
    if (outcome && revision() != before) {
        _session.problems().replace("document " + _path, outcome.problems);
    }
    return outcome;
}

Outcome Document::edit(const std::vector<Edit>& edits) {
    return send(edits, _service.edit);
}

Outcome Document::sketch(const std::vector<Edit>& edits) {
    return send(edits, _service.sketch);
}

Outcome Document::send(const std::vector<Edit>& edits, decltype(sconce_documents::edit) function) {
    std::vector<std::string> values(edits.size());
    std::vector<sconce_edit> list(edits.size());
    for (size_t index = 0; index < edits.size(); ++index) {
        const Edit& each = edits[index];
        values[index] = plain() ? each.value.string() : each.value.dump();
        list[index] = {.operation = each.operation,
                       .pointer = each.pointer.c_str(),
                       .value = values[index].c_str()};
    }
    return change([&] {
        return function(_service.self, _handle, list.data(), list.size(), sizeof(sconce_edit),
                        _session.documents().gesture());
    });
}

Outcome Document::set(std::string pointer, Json value) {
    return edit({{SCONCE_EDIT_SET, std::move(pointer), std::move(value)}});
}

Outcome Document::remove(std::string pointer) {
    return edit({{SCONCE_EDIT_REMOVE, std::move(pointer), {}}});
}

Outcome Document::set_text(const std::string& text) {
    return change([&] {
        return _service.set_text(_service.self, _handle, text.c_str(),
                                 _session.documents().gesture());
    });
}

Outcome Document::validate() const {
    return _session.attempt([&] { check(_service.validate(_service.self, _handle, 0)); });
}

Outcome Document::save(bool overwrite) {
    // The service overwrites only what a save has been refused for.
    if (overwrite && in_conflict()) {
        _session.attempt([&] { _service.save(_service.self, _handle, 0); });
    }

    _session.documents().end_gesture();
    _session.rescan();
    return change([&] { return _service.save(_service.self, _handle, overwrite ? 1 : 0); });
}

Outcome Document::discard() {
    return change([&] { return _service.discard(_service.self, _handle); });
}

Documents::Documents(Session& session)
    : _session(session), _service(session.context().require<sconce_documents>()) {}

Document& Documents::open(const std::string& path) {
    if (Document* known = find(path)) {
        return *known;
    }

    auto handle = own(_service, _service.open, _service.close, path.c_str());
    const uint64_t id = handle.get().id;
    if (!_by_handle.contains(id)) {
        _by_handle.emplace(id, std::make_unique<Document>(_session, std::move(handle)));
    }
    Document& document = *_by_handle.at(id);
    _by_path[path] = &document;
    record(document);
    return document;
}

Document* Documents::find(std::string_view path) const {
    const auto found = _by_path.find(path);
    return found != _by_path.end() ? found->second : nullptr;
}

bool Documents::is_document(std::string_view path) const {
    bool known = false;
    _session.context().each<sconce_document_kind>([&](const sconce_document_kind& kind) {
        known = known || (kind.extension != nullptr && has_extension(path, kind.extension));
    });
    return known;
}

std::vector<Document*> Documents::unsaved() const {
    std::vector<Document*> dirty;
    for (const auto& [id, document] : _by_handle) {
        if (document->dirty()) {
            dirty.push_back(document.get());
        }
    }
    return dirty;
}

bool Documents::save_all() {
    Outcome failure;
    for (Document* document : unsaved()) {
        if (Outcome outcome = document->save(); !outcome) {
            failure = std::move(outcome);
        }
    }
    _session.show(failure);
    return failure.ok;
}

Document* Documents::next_undo() const {
    return _undo.empty() ? nullptr : _undo.back().document;
}

Document* Documents::next_redo() const {
    return _redo.empty() ? nullptr : _redo.back().document;
}

void Documents::undo() {
    travel(_undo, _redo, true);
}

void Documents::redo() {
    travel(_redo, _undo, false);
}

void Documents::resume_gesture(uint64_t gesture) {
    if (!_undo.empty() && _undo.back().gesture == gesture && _undo.back().document->dirty()) {
        _gesture = gesture;
    }
}

void Documents::travel(std::vector<Step>& from, std::vector<Step>& to, bool back) {
    // A file that has changed takes its document's steps with it.
    refresh();
    end_gesture();

    const uint64_t gesture = from.empty() ? 0 : from.back().gesture;
    while (!from.empty() && from.back().gesture == gesture) {
        const Step step = from.back();
        const Outcome outcome = _session.attempt([&] {
            check((back ? _service.undo : _service.redo)(_service.self, step.document->handle()));
        });
        _session.show(outcome);
        if (!outcome) {
            record(*step.document);
            return;
        }
        from.pop_back();
        to.push_back(step);
        describe(*step.document);
    }
}

sconce_document_info Documents::describe(Document& document) {
    const sconce_document_info before = document._info;
    check(_service.describe(_service.self, document.handle(), &document._info));

    if (document.revision() != before.revision) {
        _session.problems().replace("document " + document.path(), {});
    }
    if (document.revision() != before.revision || document._info.state != before.state) {
        ++_revision;
        _session.request_frame();
    }
    return before;
}

/// Brings the shared history in line with the document's own, which has changed by other means than
/// an undo or a redo.
void Documents::record(Document& document) {
    const sconce_document_info before = describe(document);
    const uint32_t steps = document._info.undo_steps;
    if (document.revision() == before.revision && steps == before.undo_steps) {
        return;
    }

    const auto is_its = [&](const Step& step) { return step.document == &document; };
    const auto last = std::find_if(_undo.rbegin(), _undo.rend(), is_its);
    const bool continues = last != _undo.rend() && last->gesture == _gesture;
    if (steps > before.undo_steps || (steps > 0 && !continues)) {
        _undo.insert(_undo.end(), steps > before.undo_steps ? steps - before.undo_steps : 1,
                     {&document, _gesture});
        _redo.clear();
        // The last message, such as that all is saved, may no longer be true.
        if (!_session.notice().error) {
            _session.notify("");
        }
    } else if (continues && steps < before.undo_steps) {
        // The gesture has come back to where it began.
        _undo.erase(std::next(last).base());
    }
    std::erase_if(_redo, is_its);

    // The service lets the oldest steps go.
    auto surplus = std::count_if(_undo.begin(), _undo.end(), is_its) - std::ptrdiff_t{steps};
    for (; surplus > 0; --surplus) {
        _undo.erase(std::find_if(_undo.begin(), _undo.end(), is_its));
    }
}

void Documents::refresh() {
    _session.problems().replace(
        "documents", _session.attempt([&] { check(_service.refresh(_service.self)); }).problems);
    for (const auto& [id, document] : _by_handle) {
        record(*document);
    }
}

void Documents::take_stock() {
    sconce_document handle{};
    for (uint32_t index = 0; _service.at(_service.self, index, &handle) == SCONCE_OK; ++index) {
        sconce_document_info info;
        check(_service.describe(_service.self, handle, &info));
        if (_by_handle.contains(handle.id) || (info.state & SCONCE_DOCUMENT_DIRTY) != 0) {
            record(open(info.path));
        }
    }
}

void Documents::tidy() {
    for (const auto& [id, document] : _by_handle) {
        auto& contents = document->_contents;
        if (contents.size() > 1) {
            contents.erase(contents.begin(), contents.end() - 1);
        }
    }
}

} // namespace sconce::studio
