#include "validation.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace sconce::documents {
namespace {

bool is_error(const Problem& problem) {
    return problem.severity == SCONCE_ERROR;
}

/// Leaves out the place, which an edit may move.
std::string description_of(const Problem& problem) {
    return fmt::format("{}\n{}\n{}", problem.code, problem.origin.file, problem.message);
}

/// Tells which problems lie in what an edit wrote.
class WrittenPlaces {
public:
    WrittenPlaces(const Document& document, const Candidate& candidate)
        : _identity(document.identity()) {
        const std::map<size_t, Place> places = places_in(candidate);
        _ranges.reserve(candidate.written.size());
        for (const Stretch& stretch : candidate.written) {
            _ranges.emplace_back(places.at(stretch.begin), places.at(stretch.end));
        }
    }

    [[nodiscard]] bool hold(const Problem& problem) const {
        return any(problem, [](const Range& range, Place place) {
            return range.first <= place && place < range.second;
        });
    }

    /// Whether it is about a written value itself, and not about a part of one.
    [[nodiscard]] bool start_with(const Problem& problem) const {
        return any(problem, [](const Range& range, Place place) {
            return range.first == place && place < range.second;
        });
    }

private:
    using Place = std::pair<uint32_t, uint32_t>;
    using Range = std::pair<Place, Place>;

    [[nodiscard]] bool any(const Problem& problem, bool (*test)(const Range&, Place)) const {
        const Place place{problem.origin.line, std::max(problem.origin.column, 1U)};
        return std::any_of(_ranges.begin(), _ranges.end(),
                           [&](const Range& range) { return test(range, place); }) &&
               identity_of(problem.origin.file) == _identity;
    }

    /// The line and the column at each end of a stretch, counted as in `sconce_origin`.
    static std::map<size_t, Place> places_in(const Candidate& candidate) {
        std::map<size_t, Place> places;
        for (const Stretch& stretch : candidate.written) {
            places.try_emplace(stretch.begin);
            places.try_emplace(stretch.end);
        }

        const std::string_view text = candidate.text;
        Place place{1, 1};
        size_t at = 0;
        for (auto& [offset, found] : places) {
            for (; at < offset; ++at) {
                if (text[at] == '\n' || (text[at] == '\r' && text.substr(at, 2) != "\r\n")) {
                    place = {place.first + 1, 1};
                } else if ((text[at] & 0xC0) != 0x80) {
                    ++place.second;
                }
            }
            found = place;
        }
        return places;
    }

    std::string _identity;
    std::vector<Range> _ranges;
};

bool is_strict(const sconce_document_kind& kind, const Problem& problem) {
    for (const char* const* code = kind.strict_codes; code != nullptr && *code != nullptr; ++code) {
        if (problem.code == *code) {
            return true;
        }
    }
    return false;
}

/// Takes out of each list the faults that the other has too.
void drop_shared(std::vector<Problem>& before, std::vector<Problem>& after) {
    std::multimap<std::string, Problem> old;
    for (Problem& problem : std::exchange(before, {})) {
        std::string description = description_of(problem);
        old.emplace(std::move(description), std::move(problem));
    }

    for (Problem& problem : std::exchange(after, {})) {
        if (const auto same = old.find(description_of(problem)); same != old.end()) {
            old.erase(same);
        } else {
            after.push_back(std::move(problem));
        }
    }

    before.reserve(old.size());
    for (auto& [description, problem] : old) {
        before.push_back(std::move(problem));
    }
}

} // namespace

Validator::Verdict Validator::try_text(const Document& document, const std::string& text) {
    const sconce_document_kind& kind = document.kind();
    const std::string& path = document.path();
    const Drafts::Trial trial(_drafts, document.identity(), text);

    Verdict verdict;
    verdict.stopped = !_captures.collect(
        verdict.problems, [&] { check(kind.validate(kind.self, path.c_str(), text.c_str())); });

    // A loader may give up after a mere warning, as for a shader that is not found.
    if (verdict.stopped && !has_error(verdict.problems)) {
        if (verdict.problems.empty()) {
            verdict.problems.push_back({.code = "AST103",
                                        .message = fmt::format("the {} does not load", kind.name),
                                        .origin = {.file = path}});
        }
        verdict.problems.back().severity = SCONCE_ERROR;
    }
    return verdict;
}

void Validator::validate(const Document& document, bool strict) {
    Verdict verdict = try_text(document, document.text());
    for (Problem& problem : verdict.problems) {
        if (strict && is_strict(document.kind(), problem)) {
            problem.severity = SCONCE_ERROR;
        }
        _context.report(problem);
    }
    if (has_error(verdict.problems)) {
        throw Failure(SCONCE_INVALID);
    }
}

void Validator::admit(const Document& document, const Candidate& candidate) {
    const Verdict next = try_text(document, candidate.text);
    if (next.problems.empty()) {
        return;
    }
    const WrittenPlaces written(document, candidate);

    std::vector<Problem> added = next.problems;
    std::erase_if(added, [&](const Problem& problem) {
        return !is_error(problem) &&
               !(is_strict(document.kind(), problem) && written.hold(problem));
    });

    // One bad value in place of another mends nothing, though the message may be the same.
    const bool plainly_bad = std::any_of(added.begin(), added.end(), [&](const Problem& problem) {
        return written.start_with(problem);
    });
    if (plainly_bad) {
        std::erase_if(added, [&](const Problem& problem) { return !written.hold(problem); });
    } else if (!added.empty() && document.has_text()) {
        Verdict old = try_text(document, document.text());
        drop_shared(old.problems, added);

        // Mending an error shows those that it hid: in the same node, or after it in the file.
        std::set<std::string> mended_nodes;
        for (const Problem& problem : old.problems) {
            if (is_error(problem)) {
                mended_nodes.insert(problem.origin.node);
            }
        }
        std::erase_if(added, [&](const Problem& problem) {
            const bool was_hidden =
                old.stopped ? !mended_nodes.empty()
                            : !next.stopped && mended_nodes.contains(problem.origin.node);
            return was_hidden && !written.hold(problem);
        });
    }

    for (Problem problem : added.empty() ? next.problems : added) {
        problem.severity = added.empty() ? SCONCE_WARNING : SCONCE_ERROR;
        _context.report(problem);
    }
    if (!added.empty()) {
        fail({.code = "AST103",
              .message = "the edit would add an error, so nothing is changed",
              .origin = {.file = document.path()}});
    }
}

} // namespace sconce::documents
