/// The diagnostics of a reload, which is only a trial until it is committed.
#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/context.hpp>

#include <chrono>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace sconce::assets {

/// Why assets have not been reloaded: each problem is reported once, and cleared when no asset has
/// it any more. A new one waits a moment first, since the file may be only half saved.
class StandingProblems {
public:
    explicit StandingProblems(Context context) : _context(context) {}

    /// These take the place of the asset's earlier problems.
    void set(sconce_asset asset, std::vector<Problem> problems);
    /// Drops the asset's problems that have not been reported yet.
    void withdraw(sconce_asset asset);
    void mend(sconce_asset asset);

    /// Reports and clears what is due. Allocates nothing if nothing is.
    void deliver();

private:
    using Clock = std::chrono::steady_clock;

    struct Waiting {
        Clock::time_point due;
        std::vector<Problem> problems;
    };

    Context _context;
    std::map<uint64_t, Waiting> _waiting;
    std::map<uint64_t, std::vector<Problem>> _standing;
    std::set<std::string> _raised_keys;
    bool _changed = false;
};

} // namespace sconce::assets
