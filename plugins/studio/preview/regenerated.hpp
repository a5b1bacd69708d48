/// A picture that is made behind the frame, again whenever what it is made from changes.
#pragma once

#include "session/worker.hpp"

#include <optional>

namespace sconce::studio {

/// One request runs at a time, and the newest wins. A result is taken only while its request is
/// still the one that is wanted, and a failure keeps the last good one.
template <class Result>
class Regenerated {
public:
    /// It must own all that it reads.
    using Work = std::function<Result(Context worker)>;

    /// Call it in each frame. `key` stands for all that the result depends on, and `snapshot` gives
    /// the `Work` for it. Returns whether there is a new result.
    template <class Snapshot>
    bool follow(Worker& worker, const std::string& key, const Snapshot& snapshot) {
        if (key != _key) {
            _key = key;
            start(worker, snapshot());
        }
        if (!_pending || !_pending->ended) {
            return false;
        }

        const std::shared_ptr<Pending> done = std::move(_pending);
        _fault = done->fault;
        if (_fault.empty()) {
            _result = std::move(done->result);
        }
        return _fault.empty();
    }

    [[nodiscard]] bool busy() const { return _pending != nullptr; }
    /// Null until there is a good one.
    [[nodiscard]] const Result* get() const { return _result ? &*_result : nullptr; }
    /// Why the last request that ended has failed, or empty.
    [[nodiscard]] const std::string& fault() const { return _fault; }

private:
    struct Pending {
        std::optional<Result> result;
        std::string fault;
        bool ended = false;
    };

    void start(Worker& worker, Work work) {
        _pending = std::make_shared<Pending>();
        _ticket = worker.start(
            "Updating a preview",
            [pending = _pending, work = std::move(work)](Job& job) {
                pending->result = work(job.context());
            },
            [pending = _pending](const Outcome& outcome) {
                pending->fault = outcome ? "" : cause_of(outcome);
                pending->ended = true;
            });
    }

    std::string _key;
    std::shared_ptr<Pending> _pending;
    Ticket _ticket;
    std::optional<Result> _result;
    std::string _fault;
};

} // namespace sconce::studio
