#pragma once

#include <sconce/assets.h>
#include <sconce/cpp/context.hpp>

#include <memory>
#include <vector>

namespace sconce::assets {

/// What one read depended on, in each source that was asked. Copies share the sources' watches.
class Watches {
public:
    struct State {
        uint32_t value = SCONCE_WATCH_SAME;
        uint64_t cause = 0;
    };

    /// Takes over `watch`, which may be null.
    void add(Context context, const sconce_asset_source& source, sconce_watch watch);

    [[nodiscard]] bool empty() const { return _watches.empty(); }
    [[nodiscard]] State state() const;

private:
    class Watch;

    std::vector<std::shared_ptr<const Watch>> _watches;
};

bool can_watch(const sconce_asset_source& source);

/// Has each source look for changes. Returns whether any watch's state may have changed.
bool poll_sources(Context context);

} // namespace sconce::assets
