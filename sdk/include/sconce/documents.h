/// Documents: files that are open for editing, with undo. While one has unsaved changes, `assets`
/// gives those in place of the file, and its `reload` brings them to what is running.
#ifndef SCONCE_DOCUMENTS_H
#define SCONCE_DOCUMENTS_H

#include <sconce/base.h>

SCONCE_HANDLE(sconce_document);

#define SCONCE_EDIT_SET 0    ///< Replaces a value or adds a member, and makes missing objects.
#define SCONCE_EDIT_ADD 1    ///< As `SET`, but in an array it inserts; at "-" after the last item.
#define SCONCE_EDIT_REMOVE 2 ///< Takes no value.

typedef struct sconce_edit {
    uint32_t size SCONCE_OR(sizeof(sconce_edit));
    uint32_t operation SCONCE_OR(SCONCE_EDIT_SET);
    /// A JSON Pointer (RFC 6901). "" is the whole document, and the only one into plain text.
    const char* pointer SCONCE_OR(0);
    const char* value SCONCE_OR(0); ///< JSON; or for a document of plain text, that text.
} sconce_edit;
#define SCONCE_EDIT_INIT SCONCE_BRACES(sizeof(sconce_edit), SCONCE_EDIT_SET, 0, 0)

#define SCONCE_DOCUMENT_DIRTY 1U    ///< It has changes that are not saved.
#define SCONCE_DOCUMENT_CONFLICT 2U ///< It is dirty, and its file has changed as well.
#define SCONCE_DOCUMENT_ABSENT 4U   ///< It has no file.
#define SCONCE_DOCUMENT_PLAIN 8U    ///< It is plain text, not JSON.

/// Its strings last until the document is closed.
typedef struct sconce_document_info {
    uint32_t size SCONCE_OR(sizeof(sconce_document_info));
    uint32_t state SCONCE_OR(0); ///< `SCONCE_DOCUMENT_` bits, as of the last look at the file.
    uint32_t undo_steps SCONCE_OR(0);
    uint32_t redo_steps SCONCE_OR(0);
    uint64_t revision SCONCE_OR(0); ///< Grows whenever its text changes.
    const char* path SCONCE_OR(0);
    const char* kind SCONCE_OR(0);
} sconce_document_info;
#define SCONCE_DOCUMENT_INFO_INIT SCONCE_BRACES(sizeof(sconce_document_info), 0, 0, 0, 0, 0, 0)

/// `open`, and each call that changes a document, first looks at its file as `refresh` does.
typedef struct sconce_documents {
    uint32_t size SCONCE_OR(sizeof(sconce_documents));
    uint32_t reserved SCONCE_OR(0);
    void* self;

    /// Every spelling of a path gives the same handle, and each needs its `close`. The file may
    /// have errors, or be absent: setting "" then gives the document its first text.
    sconce_status (*open)(void* self, const char* path, sconce_document* out);
    /// The last one drops unsaved changes.
    sconce_status (*close)(void* self, sconce_document document);
    /// The open document at `index`. Past the last, `SCONCE_NOT_FOUND` with no diagnostic.
    sconce_status (*at)(void* self, uint32_t index, sconce_document* out);
    sconce_status (*describe)(void* self, sconce_document document, sconce_document_info* out);

    /// Writes a value as an edit would give it.
    sconce_status (*get)(void* self, sconce_document document, const char* pointer,
                         sconce_writer out);
    /// Makes all the edits as one undo step, or none if together they add an error. Calls in a row
    /// with the same `gesture`, other than 0, share a step. Errors that the document had before are
    /// reported as warnings.
    sconce_status (*edit)(void* self, sconce_document document, const sconce_edit* edits,
                          size_t count, size_t stride, uint64_t gesture);
    /// As `edit`, but not validated, for work that is wrong halfway through, as a graph's wiring
    /// is.
    sconce_status (*sketch)(void* self, sconce_document document, const sconce_edit* edits,
                            size_t count, size_t stride, uint64_t gesture);
    /// Writes the whole text as a save would, whether or not it can be parsed.
    sconce_status (*get_text)(void* self, sconce_document document, sconce_writer out);
    /// Replaces the whole text, as a text editor does. It is an undo step like an edit, but it is
    /// not validated, since text is broken for as long as it is being typed.
    sconce_status (*set_text)(void* self, sconce_document document, const char* text,
                              uint64_t gesture);

    /// Reports the document's faults, and fails if any is an error. With `strict`, so are the
    /// warnings that its kind lists in `strict_codes`.
    sconce_status (*validate)(void* self, sconce_document document, uint32_t strict);
    /// These two leave the file alone, and fail with `SCONCE_NOT_FOUND` where there is no step.
    sconce_status (*undo)(void* self, sconce_document document);
    sconce_status (*redo)(void* self, sconce_document document);

    /// Replaces the file in one step. A conflict fails, unless `overwrite` is set and the file is
    /// still as it was when a save last failed for it.
    sconce_status (*save)(void* self, sconce_document document, uint32_t overwrite);
    /// Takes the file's text again, and forgets every step.
    sconce_status (*discard)(void* self, sconce_document document);
    /// Reads each document's file. Where that has changed, a clean document takes its text and
    /// forgets every step, and a dirty one reports a conflict.
    sconce_status (*refresh)(void* self);
} sconce_documents;
SCONCE_INTERFACE(sconce_documents, "sconce.documents", 1)

/// Contribute this to make a kind of file a document. Of two with one extension, the last wins.
typedef struct sconce_document_kind {
    uint32_t size SCONCE_OR(sizeof(sconce_document_kind));
    uint32_t plain SCONCE_OR(0); ///< Whether it is plain text, not JSON.
    void* self SCONCE_OR(0);
    const char* name SCONCE_OR(0);
    const char* extension SCONCE_OR(0); ///< In lower case, with its dot.
    const char* blank SCONCE_OR(0);     ///< The text that an absent file stands for, or null.

    /// Reports what loading `text` as the file at `path` would, and fails where that would. During
    /// the call `assets` gives `text` for that path. Touches no GPU.
    sconce_status (*validate)(void* self, const char* path, const char* text) SCONCE_OR(0);
    /// Codes of warnings that refuse an edit, where they are about what it wrote. Ends with a null.
    const char* const* strict_codes SCONCE_OR(0);
    /// Whether a string at this pointer is an asset reference, so that an edit in a project writes
    /// it as {"id", "path"}. May be null.
    uint32_t (*is_reference)(void* self, const char* pointer) SCONCE_OR(0);
} sconce_document_kind;
SCONCE_INTERFACE(sconce_document_kind, "sconce.document_kind", 1)

#endif
