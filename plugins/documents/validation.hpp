/// Whether an edit adds an error, by what the file's own loader says.
#pragma once

#include "document.hpp"
#include "drafts.hpp"

#include <sconce/cpp/captures.hpp>

namespace sconce::documents {

/// The bytes of a text from `begin` up to `end`.
struct Stretch {
    size_t begin = 0;
    size_t end = 0;
};

/// A document's next text.
struct Candidate {
    std::string text;
    std::vector<Stretch> written; ///< By the edit.
};

class Validator {
public:
    Validator(Context context, Drafts& drafts)
        : _context(context), _drafts(drafts), _captures(context, false) {}

    /// Reports all faults, and fails if any is an error.
    void validate(const Document& document, bool strict);
    /// Fails with the errors that the candidate adds. Else reports its faults as warnings.
    void admit(const Document& document, const Candidate& candidate);

private:
    struct Verdict {
        std::vector<Problem> problems;
        bool stopped = false; ///< The loader gave up, so it has not seen all of the text.
    };

    Verdict try_text(const Document& document, const std::string& text);

    Context _context;
    Drafts& _drafts;
    Captures _captures;
};

} // namespace sconce::documents
