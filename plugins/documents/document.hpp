#pragma once

#include "splice.hpp"

#include <sconce/cpp/context.hpp>
#include <sconce/documents.h>

#include <deque>
#include <optional>
#include <vector>

namespace sconce::documents {

/// The same for every spelling of a path. As in `assets`, a link to a file is a file of its own.
std::string identity_of(const std::string& path);
/// A file's bytes, or nothing where there is no such file.
std::optional<std::string> contents_of(const std::string& path);

/// A file's text, its steps of undo, and how it stands to the disk. It judges no text.
class Document {
public:
    static constexpr size_t max_steps = 1000;
    static constexpr size_t max_step_bytes = size_t{256} << 20;

    Document(Context context, std::string path, const sconce_document_kind& kind);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    /// As it was given, for as long as that spelling names the file.
    [[nodiscard]] const std::string& path() const;
    [[nodiscard]] const std::string& identity() const { return _identity; }
    [[nodiscard]] const sconce_document_kind& kind() const { return _kind; }
    [[nodiscard]] const std::string& text() const { return _text; }
    /// False where the file is absent, nothing stands for it, and nothing has been set.
    [[nodiscard]] bool has_text() const { return _saved || !_text.empty(); }
    [[nodiscard]] bool dirty() const { return _text != stands_for(_saved); }
    [[nodiscard]] uint64_t revision() const { return _revision; }
    [[nodiscard]] sconce_document_info info() const;

    /// Follows the file, or reports a conflict with it.
    void look();
    void change(std::string text, uint64_t gesture);
    void undo();
    void redo();
    void save(bool overwrite);
    void discard();

    size_t holds = 1;

private:
    using Contents = std::optional<std::string>;

    [[nodiscard]] std::string_view stands_for(const Contents& contents) const;
    void meet(Contents found);
    void start_from(Contents contents);
    void end_conflict();
    void note_change();
    void trim_history();

    Context _context;
    std::string _name;
    std::string _identity;
    sconce_document_kind _kind;

    std::string _text;
    uint64_t _revision = 0;
    Contents _saved; ///< The file as it was when the text was taken from it, or written to it.

    LastingProblem _conflict;
    Contents _found;            ///< In a conflict, the file as it is.
    bool _save_refused = false; ///< For `_found`.

    std::deque<Splice> _undo;
    std::vector<Splice> _redo;
    uint64_t _gesture = 0; ///< That the last step is still open to.
};

} // namespace sconce::documents
