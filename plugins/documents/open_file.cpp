#include "open_file.hpp"

#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::documents {

KeptFiles::KeptFiles(Context context)
    : _context(context), _documents(context.require<sconce_documents>()) {}

KeptFiles::~KeptFiles() {
    for (const auto& [id, document] : _kept) {
        sconce_document_info info;
        _documents.describe(_documents.self, document, &info);
        if ((info.state & SCONCE_DOCUMENT_DIRTY) != 0) {
            const sconce_diagnostic lost{.severity = SCONCE_WARNING,
                                         .code = "AST109",
                                         .message = "the edits were never saved, and are dropped",
                                         .fix = "Call doc_save before the server ends.",
                                         .origin = {.file = info.path}};
            sconce_report(_context.get(), &lost);
        }
    }
}

void KeptFiles::keep(Owned<sconce_document> document) noexcept {
    _context.guard([&] {
        sconce_document_info info;
        check(_documents.describe(_documents.self, document, &info));

        const uint64_t id = document.get().id;
        if ((info.state & SCONCE_DOCUMENT_DIRTY) != 0 || info.undo_steps + info.redo_steps > 0) {
            _kept[id] = std::move(document);
        } else {
            _kept.erase(id);
        }
    });
}

OpenFile::OpenFile(Context context, const std::string& path, KeptFiles* kept)
    : _documents(context.require<sconce_documents>()),
      _document(own(_documents, _documents.open, _documents.close, path.c_str())), _kept(kept) {}

OpenFile::~OpenFile() {
    if (_kept != nullptr) {
        _kept->keep(std::move(_document));
    }
}

sconce_document_info OpenFile::info() const {
    sconce_document_info info;
    call(&sconce_documents::describe, &info);
    return info;
}

Json OpenFile::get(const std::string& pointer) const {
    std::string text;
    call(&sconce_documents::get, pointer.c_str(), append_to(text));
    return is_plain() ? Json(std::move(text)) : Json::parse(text, {}, "AST107");
}

void OpenFile::edit(std::span<const Edit> edits, bool validated) const {
    std::vector<sconce_edit> list(edits.size());
    std::transform(edits.begin(), edits.end(), list.begin(),
                   [](const Edit& edit) { return edit.view(); });
    call(validated ? &sconce_documents::edit : &sconce_documents::sketch, list.data(), list.size(),
         sizeof(sconce_edit), uint64_t{0});
}

void OpenFile::edit_and_save(std::span<const Edit> edits, bool validated) const {
    const uint64_t revision = info().revision;
    edit(edits, validated);
    try {
        call(&sconce_documents::save, 0U);
    } catch (const Failure&) {
        if (info().revision != revision && info().undo_steps > 0) {
            call(&sconce_documents::undo);
        }
        throw;
    }
}

Json state_of(const sconce_document_info& info) {
    return Json::object({{"file", info.path},
                         {"kind", info.kind},
                         {"dirty", (info.state & SCONCE_DOCUMENT_DIRTY) != 0},
                         {"conflict", (info.state & SCONCE_DOCUMENT_CONFLICT) != 0},
                         {"undoSteps", info.undo_steps},
                         {"redoSteps", info.redo_steps}});
}

Json value_of_word(const std::string& word) {
    try {
        Json value = Json::parse(word, {.file = "<value>"}, "AST107");

        // In "2//3", the slashes are not meant to start a comment.
        const bool scalar = word.find_first_of("{[\"") == std::string::npos;
        return scalar && word.find('/') != std::string::npos ? Json(word) : value;
    } catch (Error& error) {
        if (word.find_first_of("{[\"") != 0) {
            return word;
        }
        error.problem().fix += " For a string, put all of it in double quotes.";
        throw;
    }
}

} // namespace sconce::documents
