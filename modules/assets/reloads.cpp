#include "reloads.hpp"

#include "sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace sconce::assets {
namespace {

/// A swap can let another asset pass. The bound keeps a file that never rests from stalling a
/// frame.
constexpr int max_rounds = 4;

std::vector<sconce_reloader> whole_reloaders(Context context) {
    std::vector<sconce_reloader> reloaders;
    context.each<sconce_reloader>([&](const sconce_reloader& reloader) {
        if (reloader.prepare != nullptr && reloader.commit != nullptr &&
            reloader.discard != nullptr) {
            reloaders.push_back(reloader);
        }
    });
    return reloaders;
}

/// Has each reloader prepare. If one refuses, those before it discard.
void prepare_all(std::span<const sconce_reloader> reloaders, sconce_asset asset,
                 const sconce_asset_info& next) {
    for (size_t index = 0; index < reloaders.size(); ++index) {
        const sconce_status status = reloaders[index].prepare(reloaders[index].self, asset, &next);
        if (status != SCONCE_OK) {
            for (const sconce_reloader& prepared : reloaders.first(index)) {
                prepared.discard(prepared.self);
            }
            throw Failure(status);
        }
    }
}

} // namespace

uint32_t Reloads::run() {
    if (_running) {
        misuse("'reload' is called from within a reload");
    }
    if (is_busy()) {
        return 0;
    }

    _running = true;
    _swapped = 0;
    const sconce_status status = _context.guard([&] {
        _stirred = poll_sources(_context) || _stirred;

        // What was released may be what stood in another's way.
        if (_store.dropped() != _dropped_seen) {
            forget_dropped();
            retry_all();
        }
        for (int round = 0; round < max_rounds && std::exchange(_stirred, false); ++round) {
            run_round();
        }
        _dropped_seen = _store.dropped();

        _problems.deliver();
        for (const Problem& problem : std::exchange(_to_report, {})) {
            _context.report(problem);
        }
    });
    _running = false;

    check(status);
    return _swapped;
}

bool Reloads::is_busy() const {
    bool busy = false;
    _context.each<sconce_reloader>([&](const sconce_reloader& reloader) {
        busy = busy || (reloader.busy != nullptr && reloader.busy(reloader.self) != 0);
    });
    return busy;
}

void Reloads::run_round() {
    _round_start = _store.mark();
    note_changes();

    const uint32_t swapped_before = _swapped;
    for (Group& group : due_groups()) {
        attempt(std::move(group));
    }
    forget_dropped();
    if (_swapped != swapped_before) {
        retry_all();
    }
    wake_holders();
}

Reloads::Pending& Reloads::pending(sconce_asset asset) {
    return _pending.try_emplace(asset.id, Pending{.group = ++_last_group}).first->second;
}

void Reloads::forget_dropped() {
    std::erase_if(_pending, [&](const auto& entry) {
        const sconce_asset asset{entry.first};
        const bool dropped = _store.assets().find(asset) == nullptr;
        if (dropped) {
            _problems.mend(asset);
        }
        return dropped;
    });
}

void Reloads::retry_all() {
    for (auto& [id, entry] : _pending) {
        entry.due = true;
        _stirred = true;
    }
}

void Reloads::note_changes() {
    for (auto& [id, entry] : _pending) {
        entry.changing = false;
    }

    std::map<std::tuple<uint64_t, std::string_view, uint32_t>, const Pending*> first_by_cause;
    _store.assets().each([&](sconce_asset handle, const Asset& asset) {
        const Watches::State state = asset.watches.state();
        if (state.value == SCONCE_WATCH_SAME) {
            return;
        }

        const bool alone = !_pending.contains(handle.id);
        Pending& entry = pending(handle);
        entry.due = true;
        entry.changing = state.value == SCONCE_WATCH_CHANGING;
        entry.unread = entry.unread || !entry.changing;
        _problems.withdraw(handle);
        if (state.cause == 0) {
            return;
        }

        const auto first =
            first_by_cause.try_emplace({state.cause, asset.key.kind, asset.key.role}, &entry).first;
        const uint64_t from = entry.group;
        const uint64_t to = first->second->group;
        if (alone) {
            entry.group = to;
        } else if (from != to) {
            for (auto& [id, other] : _pending) {
                other.group = other.group == from ? to : other.group;
            }
        }
    });
}

void Reloads::wake_holders() {
    // A holder would only get the old version of an asset that has not been read again yet.
    const auto unread = [](const auto& entry) { return entry.second.unread; };
    if (std::any_of(_pending.begin(), _pending.end(), unread)) {
        return;
    }

    for (const sconce_asset holder : _store.take_woken()) {
        Pending& entry = pending(holder);
        entry.forced = true;
        entry.due = true;
        _stirred = true;
    }
}

std::vector<Reloads::Group> Reloads::due_groups() const {
    std::map<uint64_t, Group> by_number;
    for (const auto& [id, entry] : _pending) {
        by_number[entry.group].push_back({id});
    }

    const auto due = [&](sconce_asset asset) { return _pending.at(asset.id).due; };
    const auto changing = [&](sconce_asset asset) { return _pending.at(asset.id).changing; };
    std::vector<Group> groups;
    for (auto& [number, group] : by_number) {
        if (std::any_of(group.begin(), group.end(), due) &&
            std::none_of(group.begin(), group.end(), changing)) {
            groups.push_back(std::move(group));
        }
    }

    // A file is loaded before those that it refers to, and is best judged against their new state.
    std::sort(groups.begin(), groups.end(), [&](const Group& left, const Group& right) {
        return _store.assets()[left.front()].serial > _store.assets()[right.front()].serial;
    });
    return groups;
}

void Reloads::attempt(Group group) {
    std::erase_if(group,
                  [&](sconce_asset asset) { return _store.assets().find(asset) == nullptr; });

    // A reloader may release any asset.
    const auto& assets = _context.require<sconce_assets>();
    std::vector<Owned<sconce_asset>> holds;
    for (const sconce_asset asset : group) {
        holds.emplace_back(assets.self, assets.release, asset);
        ++_store.assets()[asset].holds;
    }

    for (const sconce_asset asset : group) {
        read(asset);
    }
    if (!is_settled(group)) {
        return;
    }

    Group changed;
    bool readable = true;
    for (const sconce_asset asset : group) {
        Pending& entry = pending(asset);
        entry.due = false;
        if (entry.unreadable) {
            refuse(asset, entry.read_problems);
            readable = false;
        } else if (entry.next || entry.forced) {
            _problems.set(asset, {});
            changed.push_back(asset);
        } else {
            finish(asset, {});
        }
    }

    // Reloaders take one asset at a time, so all but the first are tried before any is committed.
    const auto passes = [&](sconce_asset asset) { return offer(asset, false); };
    const auto commits = [&](sconce_asset asset) { return offer(asset, true); };
    if (readable && !changed.empty() && std::all_of(changed.begin() + 1, changed.end(), passes)) {
        std::ignore = std::all_of(changed.begin(), changed.end(), commits);
    }
}

void Reloads::read(sconce_asset handle) {
    Pending& entry = pending(handle);
    if (!std::exchange(entry.unread, false)) {
        return;
    }

    Asset& asset = _store.assets()[handle];
    Watches watches;
    std::vector<uint8_t> bytes;
    entry.read_problems.clear();
    const bool was_read = _captures.collect(entry.read_problems, [&] {
        // The references in a file that has moved start from another folder.
        entry.forced = _store.follow_move(handle) || entry.forced;
        bytes = _store.read_again(asset, watches);
    });
    asset.watches = std::move(watches);

    // A source may give its last good version along with an error.
    entry.unreadable = !was_read || has_error(entry.read_problems);

    entry.next.reset();
    if (!entry.unreadable &&
        !std::equal(bytes.begin(), bytes.end(), asset.bytes.begin(), asset.bytes.end())) {
        entry.next = std::move(bytes);
    }
}

/// A save that began while the group was being read may have been read in part.
bool Reloads::is_settled(const Group& group) {
    _stirred = poll_sources(_context) || _stirred;
    return std::all_of(group.begin(), group.end(), [&](sconce_asset asset) {
        return _store.assets()[asset].watches.state().value == SCONCE_WATCH_SAME;
    });
}

/// Returns whether every reloader takes the asset's next version.
bool Reloads::offer(sconce_asset handle, bool commit) {
    Asset& asset = _store.assets()[handle];
    Pending& entry = pending(handle);
    const bool absolute = !asset.name_is_good();
    const std::span<const uint8_t> bytes = entry.next ? *entry.next : asset.bytes;
    const sconce_asset_info next{.name = (absolute ? asset.absolute_name : asset.name).c_str(),
                                 .bytes = bytes.data(),
                                 .byte_count = bytes.size()};

    const std::vector<sconce_reloader> reloaders = whole_reloaders(_context);
    std::vector<Problem> problems;
    if (!_captures.collect(problems, [&] { prepare_all(reloaders, handle, next); })) {
        refuse(handle, std::move(problems));
        return false;
    }
    for (const sconce_reloader& reloader : reloaders) {
        (commit ? reloader.commit : reloader.discard)(reloader.self);
    }
    if (!commit) {
        return true;
    }

    if (entry.next) {
        asset.storage = std::move(*entry.next);
        asset.bytes = asset.storage;
        asset.bundle.reset();
    }
    asset.goes_by_absolute_name = absolute;
    _store.end_waits(asset, _round_start);
    ++_swapped;
    finish(handle, problems);
    return true;
}

void Reloads::finish(sconce_asset handle, const std::vector<Problem>& warnings) {
    const std::vector<Problem>& of_reading = pending(handle).read_problems;
    _to_report.insert(_to_report.end(), of_reading.begin(), of_reading.end());
    _to_report.insert(_to_report.end(), warnings.begin(), warnings.end());
    _pending.erase(handle.id);
    _problems.mend(handle);
}

void Reloads::refuse(sconce_asset handle, std::vector<Problem> problems) {
    const Asset& asset = _store.assets()[handle];

    // A reloader may refuse without a word.
    if (!has_error(problems)) {
        problems.push_back(
            {.code = "AST005",
             .message = fmt::format("the {} cannot be reloaded, so its last good version stays",
                                    asset.key.kind)});
    }

    for (Problem& problem : problems) {
        if (problem.origin.file.empty()) {
            problem.origin = {.file = asset.name};
        }
    }
    _problems.set(handle, std::move(problems));
}

} // namespace sconce::assets
