/// The commands' side of the `documents` table.
#pragma once

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/documents.h>

#include <map>
#include <optional>

namespace sconce::documents {

struct Edit {
    uint32_t operation = SCONCE_EDIT_SET;
    std::string pointer;
    std::string value;

    /// Points into this.
    [[nodiscard]] sconce_edit view() const {
        return {.operation = operation, .pointer = pointer.c_str(), .value = value.c_str()};
    }
};

/// Holds documents from one command to the next, while they have unsaved edits or steps to undo.
class KeptFiles {
public:
    explicit KeptFiles(Context context);
    KeptFiles(const KeptFiles&) = delete;
    KeptFiles& operator=(const KeptFiles&) = delete;
    /// Warns of unsaved edits.
    ~KeptFiles();

    /// Takes over the hold, or drops it where there is nothing to keep.
    void keep(Owned<sconce_document> document) noexcept;

private:
    Context _context;
    const sconce_documents& _documents;
    std::map<uint64_t, Owned<sconce_document>> _kept;
};

/// A document, for the length of a command.
class OpenFile {
public:
    /// With `kept`, edits outlast the command.
    OpenFile(Context context, const std::string& path, KeptFiles* kept);
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile();

    [[nodiscard]] sconce_document handle() const { return _document; }
    [[nodiscard]] sconce_document_info info() const;
    [[nodiscard]] bool is_plain() const { return (info().state & SCONCE_DOCUMENT_PLAIN) != 0; }
    /// Plain text comes as a string.
    [[nodiscard]] Json get(const std::string& pointer) const;
    void edit(std::span<const Edit> edits, bool validated = true) const;
    /// Does both, or neither.
    void edit_and_save(std::span<const Edit> edits, bool validated = true) const;

    /// Calls a function of the table for this document.
    template <class Function, class... Arguments>
    void call(Function sconce_documents::*function, Arguments... arguments) const {
        check((_documents.*function)(_documents.self, _document, arguments...));
    }

private:
    const sconce_documents& _documents;
    Owned<sconce_document> _document;
    KeptFiles* _kept;
};

/// A document's state, as the members of a command's result.
Json state_of(const sconce_document_info& info);

/// What someone means by a word: JSON where it is that or starts like it, and else a string.
Json value_of_word(const std::string& word);

} // namespace sconce::documents
