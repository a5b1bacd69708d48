/// The documents that are open, and the one undo history that they share.
#pragma once

#include "session/private_context.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/documents.h>

#include <map>
#include <optional>

namespace sconce::studio {

class Session;

struct Edit {
    uint32_t operation = SCONCE_EDIT_SET;
    std::string pointer;
    Json value;
};

/// Stays open, and at its address, until the project closes.
///
/// Changes join the present gesture: all that one drag, one stay in a field or one frame changes,
/// in any documents, is one undo step. A refusal is shown to the user, so callers need not.
class Document {
public:
    Document(Session& session, Owned<sconce_document> handle);

    [[nodiscard]] const std::string& path() const { return _path; }
    [[nodiscard]] sconce_document handle() const { return _handle; }
    [[nodiscard]] std::string_view kind() const { return _info.kind; }
    /// Grows whenever the text changes, by an edit, an undo or the disk.
    [[nodiscard]] uint64_t revision() const { return _info.revision; }
    [[nodiscard]] bool dirty() const { return has(SCONCE_DOCUMENT_DIRTY); }
    [[nodiscard]] bool in_conflict() const { return has(SCONCE_DOCUMENT_CONFLICT); }
    [[nodiscard]] bool absent() const { return has(SCONCE_DOCUMENT_ABSENT); }
    [[nodiscard]] bool plain() const { return has(SCONCE_DOCUMENT_PLAIN); }

    /// These two are read once for each revision. What they give lasts until the next frame, even
    /// past an edit. `json` is null while the text cannot be parsed.
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] const Json* json() const;

    /// Makes all the edits, or none if together they add an error.
    Outcome edit(const std::vector<Edit>& edits);
    /// Makes all the edits, whatever errors they add.
    Outcome sketch(const std::vector<Edit>& edits);
    Outcome set(std::string pointer, Json value);
    Outcome remove(std::string pointer);
    /// Replaces the text, even by one with errors.
    Outcome set_text(const std::string& text);
    /// The faults of the text as it stands. They are not shown.
    [[nodiscard]] Outcome validate() const;

    /// With `overwrite`, it replaces the change that it is in conflict with.
    Outcome save(bool overwrite = false);
    Outcome discard();

private:
    friend class Documents;
    struct Contents;

    [[nodiscard]] bool has(uint32_t state) const { return (_info.state & state) != 0; }
    [[nodiscard]] Contents& contents() const;
    Outcome send(const std::vector<Edit>& edits, decltype(sconce_documents::edit) function);
    Outcome change(const std::function<sconce_status()>& call);

    Session& _session;
    const sconce_documents& _service;
    Owned<sconce_document> _handle;
    sconce_document_info _info;
    std::string _path;
    mutable std::vector<std::shared_ptr<Contents>> _contents; ///< The newest is last.
};

class Documents {
public:
    explicit Documents(Session& session);

    /// Throws for a file that is no document. It is cheap enough to call in each frame.
    Document& open(const std::string& path);
    /// Null unless it is open.
    [[nodiscard]] Document* find(std::string_view path) const;
    /// Whether `open` takes files with this extension.
    [[nodiscard]] bool is_document(std::string_view path) const;
    [[nodiscard]] std::vector<Document*> unsaved() const;
    /// Returns whether nothing is left unsaved.
    bool save_all();
    /// Grows whenever any of them changes, or is saved.
    [[nodiscard]] uint64_t revision() const { return _revision; }

    /// The document that the next undo or redo would change, or null.
    [[nodiscard]] Document* next_undo() const;
    [[nodiscard]] Document* next_redo() const;
    void undo();
    void redo();

    [[nodiscard]] uint64_t gesture() const { return _gesture; }
    /// Starts a new undo step. The shell does so between any two drags, clicks or shortcuts.
    void end_gesture() { _gesture = ++_last_gesture; }
    /// Goes on with an earlier gesture for this frame, if nothing has been changed since.
    void resume_gesture(uint64_t gesture);

    /// Looks at the files.
    void refresh();
    /// Takes note of what has been changed through the service, as by a command.
    void take_stock();
    /// Frees the texts of earlier revisions. Call it between frames.
    void tidy();

private:
    friend class Document;

    struct Step {
        Document* document = nullptr;
        uint64_t gesture = 0;
    };

    /// Returns what the document's description was.
    sconce_document_info describe(Document& document);
    void record(Document& document);
    void travel(std::vector<Step>& from, std::vector<Step>& to, bool back);

    Session& _session;
    const sconce_documents& _service;
    std::map<uint64_t, std::unique_ptr<Document>> _by_handle;
    std::map<std::string, Document*, std::less<>> _by_path;
    std::vector<Step> _undo;
    std::vector<Step> _redo;
    uint64_t _gesture = 1;
    uint64_t _last_gesture = 1;
    uint64_t _revision = 0;
};

} // namespace sconce::studio
