#include "fault_log.hpp"

namespace sconce::scene {

void FaultLog::report(const Problem& problem) {
    const Origin& origin = problem.origin;
    if (origin.line > 0 &&
        !_reported.emplace(origin.file, origin.line, origin.column, problem.message).second) {
        return;
    }

    if (problem.severity == SCONCE_ERROR) {
        ++_counts[problem.message];
    }
    _context.report(problem);
}

void FaultLog::note(const std::string& description) {
    _counts[description] = 1;
}

void FaultLog::know_of(const FaultLog& other) {
    _counts = other._counts;
}

const std::string* FaultLog::first_new(const FaultLog& old) const {
    for (const auto& [description, count] : _counts) {
        const auto known = old._counts.find(description);
        if (known == old._counts.end() || known->second < count) {
            return &description;
        }
    }
    return nullptr;
}

} // namespace sconce::scene
