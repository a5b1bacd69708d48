#include "watches.hpp"

namespace sconce::assets {

class Watches::Watch {
public:
    Watch(Context context, const sconce_asset_source& source, sconce_watch handle)
        : _context(context), _source(source), _handle(handle) {}
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    ~Watch() {
        // A source's plugin may stop before the last asset is released.
        bool running = false;
        _context.each<sconce_asset_source>([&](const sconce_asset_source& source) {
            running = running || (source.self == _source.self && source.unwatch == _source.unwatch);
        });
        if (running) {
            _source.unwatch(_source.self, _handle);
        }
    }

    [[nodiscard]] State state() const {
        State state;
        check(_source.state(_source.self, _handle, &state.value, &state.cause));
        return state;
    }

private:
    Context _context;
    sconce_asset_source _source;
    sconce_watch _handle;
};

void Watches::add(Context context, const sconce_asset_source& source, sconce_watch watch) {
    if (watch.id != 0) {
        _watches.push_back(std::make_shared<const Watch>(context, source, watch));
    }
}

Watches::State Watches::state() const {
    State all;
    for (const auto& watch : _watches) {
        const State one = watch->state();
        if (one.value != SCONCE_WATCH_SAME && all.value != SCONCE_WATCH_CHANGING) {
            all = one;
        }
    }
    return all;
}

bool can_watch(const sconce_asset_source& source) {
    return source.read_watched != nullptr && source.unwatch != nullptr && source.poll != nullptr &&
           source.state != nullptr;
}

bool poll_sources(Context context) {
    bool any = false;
    context.each<sconce_asset_source>([&](const sconce_asset_source& source) {
        uint32_t stirred = 0;
        if (can_watch(source) && source.poll(source.self, &stirred) == SCONCE_OK) {
            any = any || stirred != 0;
        }
    });
    return any;
}

} // namespace sconce::assets
