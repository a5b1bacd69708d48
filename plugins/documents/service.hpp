#pragma once

#include "validation.hpp"

#include <sconce/cpp/sized.hpp>
#include <sconce/projects.h>

#include <functional>

namespace sconce::documents {

/// The `documents` table.
class Service : public Provider {
public:
    explicit Service(Context context);

    /// Runs `body` while the document seems to have had the edits. An import in it guesses the
    /// roles of new files from how the edits use them.
    void foresee(sconce_document handle, const Strided<sconce_edit>& edits,
                 const std::function<void()>& body);
    [[nodiscard]] bool has_string_at(sconce_document handle, const std::string& pointer) const;

private:
    void open(const char* path, sconce_document* out);
    void close(sconce_document handle);
    void at(uint32_t index, sconce_document* out) const;
    void describe(sconce_document handle, sconce_document_info* out) const;
    void get(sconce_document handle, const char* pointer, sconce_writer out) const;
    void edit(sconce_document handle, const sconce_edit* edits, size_t count, size_t stride,
              uint64_t gesture);
    void sketch(sconce_document handle, const sconce_edit* edits, size_t count, size_t stride,
                uint64_t gesture);
    void apply(sconce_document handle, const Strided<sconce_edit>& list, uint64_t gesture,
               bool validated);
    void validate(sconce_document handle, uint32_t strict);
    void undo(sconce_document handle);
    void redo(sconce_document handle);
    void save(sconce_document handle, uint32_t overwrite);
    void discard(sconce_document handle);
    void refresh();
    void get_text(sconce_document handle, sconce_writer out) const;
    void set_text(sconce_document handle, const char* text, uint64_t gesture);
    void list_unsaved(sconce_writer paths);

    /// Runs `action(Document&)`, and then, even if that failed, has `assets` give what it left.
    template <class Action>
    void update(sconce_document handle, const Action& action);

    Drafts _drafts;
    Validator _validator;
    Pool<sconce_document, Document> _documents{"document"};
    std::map<std::string, sconce_document> _by_identity;
    sconce_documents _table;
    sconce_unsaved_work _unsaved{.self = this, .list = method<&Service::list_unsaved>};
};

} // namespace sconce::documents
