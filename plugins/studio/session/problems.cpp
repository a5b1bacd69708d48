#include "session/problems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace sconce::studio {
namespace {

/// A fault that is met in each frame, with another number each time, must not fill the memory.
constexpr size_t most_heard = 10000;

std::string identity_of(const Problem& problem) {
    return fmt::format("{}\n{}\n{}\n{}", problem.origin.file, problem.origin.line, problem.code,
                       problem.message);
}

bool is_error(const Problem& problem) {
    return problem.severity == SCONCE_ERROR;
}

} // namespace

void Problems::hear(const Problem& problem, const char* key) {
    if (key != nullptr) {
        replace(fmt::format("key {}", key),
                problem.severity == SCONCE_CLEARED ? std::vector<Problem>() : std::vector{problem});
    } else if (_heard.size() < most_heard &&
               _heard.try_emplace(identity_of(problem), problem).second) {
        ++_revision;
    }
}

void Problems::replace(const std::string& source, std::vector<Problem> problems) {
    if (problems.empty()) {
        _revision += _by_source.erase(source);
        return;
    }

    std::vector<Problem>& standing = _by_source[source];
    const auto same = [](const Problem& one, const Problem& other) {
        return one.severity == other.severity && identity_of(one) == identity_of(other);
    };
    if (!std::equal(standing.begin(), standing.end(), problems.begin(), problems.end(), same)) {
        standing = std::move(problems);
        ++_revision;
    }
}

void Problems::forget(std::string_view file) {
    _revision +=
        std::erase_if(_heard, [&](const auto& entry) { return entry.second.origin.file == file; });
}

void Problems::forget_all() {
    _heard.clear();
    replace("refusal", {});
    ++_revision;
}

const std::vector<Problem>& Problems::list() const {
    if (_listed == _revision) {
        return _list;
    }

    std::vector<const Problem*> all;
    for (const auto& [source, problems] : _by_source) {
        for (const Problem& problem : problems) {
            all.push_back(&problem);
        }
    }
    for (const auto& [identity, problem] : _heard) {
        all.push_back(&problem);
    }
    std::stable_sort(all.begin(), all.end(), [](const Problem* one, const Problem* other) {
        return std::tie(one->severity, one->origin.file, one->origin.line) <
               std::tie(other->severity, other->origin.file, other->origin.line);
    });

    std::set<std::string> listed;
    _list.clear();
    for (const Problem* problem : all) {
        if (listed.insert(identity_of(*problem)).second) {
            _list.push_back(*problem);
        }
    }
    _listed = _revision;
    return _list;
}

size_t Problems::errors() const {
    const std::vector<Problem>& all = list();
    return std::partition_point(all.begin(), all.end(), is_error) - all.begin();
}

} // namespace sconce::studio
