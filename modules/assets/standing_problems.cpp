#include "standing_problems.hpp"

#include <sconce/commands.h>

#include <fmt/core.h>

namespace sconce::assets {
namespace {

constexpr std::chrono::milliseconds wait_before_reporting{200};

/// The same for two shaders that stumble over one line of an include.
std::string key_of(const Problem& problem) {
    return fmt::format(SCONCE_MENDABLE_KEY "{}/{}:{}:{}/{}/{}", problem.code, problem.origin.file,
                       problem.origin.line, problem.origin.column, problem.origin.node,
                       problem.message);
}

} // namespace

void StandingProblems::set(sconce_asset asset, std::vector<Problem> problems) {
    const auto entry =
        _waiting.try_emplace(asset.id, Waiting{.due = Clock::now() + wait_before_reporting}).first;
    entry->second.problems = std::move(problems);
}

void StandingProblems::withdraw(sconce_asset asset) {
    _waiting.erase(asset.id);
}

void StandingProblems::mend(sconce_asset asset) {
    withdraw(asset);
    _changed = _standing.erase(asset.id) > 0 || _changed;
}

void StandingProblems::deliver() {
    for (auto entry = _waiting.begin(); entry != _waiting.end();) {
        if (entry->second.due > Clock::now()) {
            ++entry;
            continue;
        }
        _standing[entry->first] = std::move(entry->second.problems);
        entry = _waiting.erase(entry);
        _changed = true;
    }
    if (!std::exchange(_changed, false)) {
        return;
    }

    // A copy, since the sink may release assets.
    std::vector<Problem> problems;
    std::set<std::string> keys;
    for (const auto& [asset, own] : _standing) {
        for (const Problem& problem : own) {
            problems.push_back(problem);
            keys.insert(key_of(problem));
        }
    }

    for (const std::string& key : std::exchange(_raised_keys, keys)) {
        if (!keys.contains(key)) {
            _context.clear(key.c_str());
        }
    }
    for (const Problem& problem : problems) {
        _context.report(problem, key_of(problem).c_str());
    }
}

} // namespace sconce::assets
