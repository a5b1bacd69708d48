#pragma once

#include "session/session.hpp"

namespace sconce::studio {

/// Asks what is to become of unsaved edits, before something that would lose them.
class UnsavedPrompt {
public:
    explicit UnsavedPrompt(Session& session) : _session(session) {}

    /// Calls `then` once all of `documents` are saved or discarded; at once if there are none.
    void ask(std::vector<Document*> documents, std::function<void()> then);
    void draw();

private:
    void settle(bool save);

    Session& _session;
    std::vector<Document*> _documents;
    std::function<void()> _then;
    bool _open = false;
};

} // namespace sconce::studio
