#pragma once

#include <sconce/cpp/context.hpp>
#include <sconce/scenes.h>

#include <unordered_map>
#include <utility>

namespace sconce {

struct NoExtra {};

/// What a system keeps for a node from frame to frame: its standing problem, and an `Extra`. Nobody
/// says when a node is gone, so a note that is not asked for in a long while is dropped.
template <class Extra = NoExtra>
class NodeNotes {
public:
    explicit NodeNotes(Context context) : _context(context) {}

    Extra& extra(sconce_node node) { return note_of(node).extra; }

    /// Raises what `describe` returns, unless the node's standing problem is of the same `kind`: a
    /// constant of the caller's.
    template <class Describe>
    void raise(sconce_node node, const char* kind, Describe&& describe) {
        Note& note = note_of(node);
        if (std::exchange(note.kind, kind) != kind) {
            note.problem.clear(_context);
            note.problem.raise(_context, describe());
        }
    }

    void mend(sconce_node node) {
        if (const auto found = _notes.find(node.id); found != _notes.end()) {
            found->second.problem.clear(_context);
            found->second.kind = nullptr;
        }
    }

    /// Call it once for each extraction.
    void grow_older() {
        if (++_age % lifetime != 0) {
            return;
        }
        for (auto note = _notes.begin(); note != _notes.end();) {
            if (std::exchange(note->second.used, false)) {
                ++note;
            } else {
                note->second.problem.clear(_context);
                note = _notes.erase(note);
            }
        }
    }

private:
    static constexpr uint32_t lifetime = 256;

    struct Note {
        Extra extra;
        LastingProblem problem;
        const char* kind = nullptr;
        bool used = true;
    };

    Note& note_of(sconce_node node) {
        Note& note = _notes[node.id];
        note.used = true;
        return note;
    }

    Context _context;
    std::unordered_map<uint64_t, Note> _notes;
    uint32_t _age = 0;
};

} // namespace sconce
