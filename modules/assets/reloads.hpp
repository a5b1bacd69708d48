#pragma once

#include "standing_problems.hpp"
#include "store.hpp"

#include <sconce/cpp/captures.hpp>

#include <optional>

namespace sconce::assets {

/// Brings held assets up to date with their sources.
///
/// Assets of one kind and role that one save has changed form a group, which is swapped whole or
/// not at all. A group that fails stays together until it passes.
class Reloads {
public:
    Reloads(Context context, Store& store)
        : _context(context), _store(store), _captures(context, false), _problems(context) {}

    /// Returns how many assets were swapped.
    uint32_t run();

private:
    /// An asset that is behind its source, or one of whose references may now work.
    struct Pending {
        uint64_t group = 0;
        bool unread = false;   ///< Its source has changed since it was last read.
        bool changing = false; ///< Its source is being saved.
        bool forced = false;   ///< It is to be swapped even if its bytes are the same.
        bool due = true;       ///< Something has happened since its last try.

        bool unreadable = false;
        std::optional<std::vector<uint8_t>> next; ///< Only where they differ from the asset's.
        std::vector<Problem> read_problems;
    };
    using Group = std::vector<sconce_asset>;

    [[nodiscard]] bool is_busy() const;
    void run_round();
    Pending& pending(sconce_asset asset);
    void forget_dropped();
    void retry_all();
    void note_changes();
    void wake_holders();
    [[nodiscard]] std::vector<Group> due_groups() const;

    void attempt(Group group);
    void read(sconce_asset handle);
    [[nodiscard]] bool is_settled(const Group& group);
    bool offer(sconce_asset handle, bool commit);
    void finish(sconce_asset handle, const std::vector<Problem>& warnings);
    void refuse(sconce_asset handle, std::vector<Problem> problems);

    Context _context;
    Store& _store;
    Captures _captures;
    StandingProblems _problems;
    std::map<uint64_t, Pending> _pending; ///< By asset.
    std::vector<Problem> _to_report;
    uint64_t _last_group = 0;
    uint64_t _dropped_seen = 0;
    uint64_t _round_start = 0;
    uint32_t _swapped = 0;
    bool _stirred = false;
    bool _running = false;
};

} // namespace sconce::assets
