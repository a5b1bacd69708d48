#include "services.hpp"

#include <fmt/core.h>

namespace sconce::tools {
namespace {

const sconce_plugin_info* skipped_provider(Context context, std::string_view service) {
    for (size_t index = 0; const auto* plugin = sconce_plugin_at(context.get(), index); ++index) {
        for (const auto* provided = plugin->provides; *provided != nullptr; ++provided) {
            if (*provided == service && plugin->loaded == 0) {
                return plugin;
            }
        }
    }
    return nullptr;
}

} // namespace

void fail_for_service(Context context, sconce_interface service, std::string_view command) {
    const std::string name = fmt::format("{}@{}", service.name, service.major);
    const sconce_plugin_info* provider = skipped_provider(context, name);

    fail({.code = "SCN031",
          .message = provider != nullptr
                         ? fmt::format("{} needs the plugin '{}', which is not loaded: {}", command,
                                       provider->name, provider->reason)
                         : fmt::format("{} needs {}, which no plugin provides", command, name),
          .status = SCONCE_UNSUPPORTED});
}

} // namespace sconce::tools
