#pragma once

#include "discovery.hpp"
#include "registry.hpp"

#include <deque>
#include <set>

namespace sconce::core {

/// Starts and stops one context's plugins, and knows what became of each.
class Loader {
public:
    Loader(Context context, Registry& registry) : _context(context), _registry(registry) {}

    void start_all(std::vector<Candidate> candidates, std::span<const std::string> without);
    void stop_all();

    /// The plugin whose `start` is running, or null.
    [[nodiscard]] const Manifest* starting() const { return _starting; }
    [[nodiscard]] const sconce_plugin_info* info(size_t index) const;

private:
    struct Plugin {
        Manifest manifest;
        std::string reason; ///< Why it is skipped; empty while it is not.
        void (*stop)(void*) = nullptr;
        void* state = nullptr;
        std::vector<const char*> provides;
        std::vector<const char*> requirements;
        sconce_plugin_info info{};
    };

    void start(Plugin& plugin);
    void check_services(const Manifest& manifest) const;
    void stop(Plugin& plugin);
    void skip(Plugin& plugin, Problem problem);
    void leave_out(Plugin& plugin, std::string reason);
    void check_names(std::span<const std::string> without) const;
    static void describe(Plugin& plugin);

    Context _context;
    Registry& _registry;
    std::deque<Plugin> _plugins;
    std::vector<Plugin*> _running;
    std::set<std::string> _left_out_services;
    const Manifest* _starting = nullptr;
};

} // namespace sconce::core
