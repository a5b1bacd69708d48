#include "startup.hpp"

#include <sconce/cpp/names.hpp>

namespace sconce::launcher {

OwnedContext start_plugins(const GlobalOptions& globals, sconce_sink sink, void* sink_user) {
    const auto plugin_paths = null_ended(globals.plugin_paths);
    const auto without = null_ended(globals.without);
    const sconce_options options{.plugin_paths = plugin_paths.data(),
                                 .without = without.data(),
                                 .sink = sink,
                                 .sink_user = sink_user};
    return {sconce_create(&options), sconce_destroy};
}

std::vector<const sconce_plugin_info*> plugins_of(Context context) {
    std::vector<const sconce_plugin_info*> found;
    while (const auto* plugin = sconce_plugin_at(context.get(), found.size())) {
        found.push_back(plugin);
    }
    return found;
}

} // namespace sconce::launcher
