#include "loader.hpp"

#include "start_order.hpp"

#include <sconce/cpp/names.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace sconce::core {
namespace {

const sconce_plugin& open_descriptor(const Manifest& manifest) {
    const sconce_plugin* descriptor = entry_point_of(manifest)();

    // Only the first two fields are the same in every ABI.
    if (descriptor != nullptr && descriptor->abi != SCONCE_ABI) {
        fail({.code = "PLG003",
              .message = fmt::format("it was built for ABI {}, and this Sconce has ABI {}",
                                     descriptor->abi, SCONCE_ABI)});
    }
    if (descriptor == nullptr || descriptor->size < sizeof(sconce_plugin) ||
        descriptor->start == nullptr) {
        fail({.code = "PLG002", .message = "its entry point gives no complete descriptor"});
    }
    return *descriptor;
}

std::vector<const char*> texts_of(const std::vector<ServiceName>& services) {
    std::vector<const char*> texts;
    texts.reserve(services.size() + 1);
    for (const ServiceName& service : services) {
        texts.push_back(service.text.c_str());
    }
    texts.push_back(nullptr);
    return texts;
}

} // namespace

void Loader::start_all(std::vector<Candidate> candidates, std::span<const std::string> without) {
    std::vector<Plugin*> wanted;
    std::vector<const Manifest*> manifests;
    for (Candidate& candidate : candidates) {
        Plugin& plugin = _plugins.emplace_back(Plugin{.manifest = std::move(candidate.manifest)});
        if (std::find(without.begin(), without.end(), plugin.manifest.name) != without.end()) {
            leave_out(plugin, "it was left out on request");
        } else if (candidate.fault) {
            skip(plugin, std::move(*candidate.fault));
        } else {
            wanted.push_back(&plugin);
            manifests.push_back(&plugin.manifest);
        }
        describe(plugin);
    }
    check_names(without);

    const auto [order, blocked] = start_order(manifests);
    for (const size_t index : order) {
        try {
            start(*wanted[index]);
        } catch (const Error& error) {
            skip(*wanted[index], error.problem());
        }
        describe(*wanted[index]);
    }

    std::vector<std::string_view> blocked_names;
    blocked_names.reserve(blocked.size());
    for (const size_t index : blocked) {
        blocked_names.emplace_back(manifests[index]->name);
    }
    for (const size_t index : blocked) {
        skip(*wanted[index], {.code = "PLG006",
                              .message = fmt::format("its requirements run in a loop, among: {}",
                                                     fmt::join(blocked_names, ", ")),
                              .origin = manifests[index]->requirements.front().origin});
        describe(*wanted[index]);
    }
}

void Loader::check_services(const Manifest& manifest) const {
    for (const ServiceName& service : manifest.requirements) {
        if (_registry.provider_of(service.text) == nullptr) {
            const bool on_request = _left_out_services.contains(service.text);
            fail({.code = "PLG005",
                  .message = fmt::format("it requires {}, {}", service.text,
                                         on_request ? "whose provider was left out"
                                                    : "which no loaded plugin provides"),
                  .origin = service.origin,
                  .severity = static_cast<uint32_t>(on_request ? SCONCE_WARNING : SCONCE_ERROR)});
        }
    }

    for (const ServiceName& service : manifest.provides) {
        if (const Manifest* other = _registry.provider_of(service.text)) {
            fail({.code = "PLG007",
                  .message = fmt::format("it provides {}, which '{}' already does", service.text,
                                         other->name),
                  .fix = "Leave one of them out, or give this one the other's name to replace it.",
                  .origin = service.origin});
        }
    }
}

void Loader::start(Plugin& plugin) {
    const Manifest& manifest = plugin.manifest;
    check_services(manifest);
    const sconce_plugin& descriptor = open_descriptor(manifest);

    _starting = &manifest;
    const sconce_status status =
        _context.guard([&] { check(descriptor.start(_context.get(), &plugin.state)); });
    _starting = nullptr;
    if (status != SCONCE_OK) {
        _registry.remove_all_of(manifest);
        fail({.code = "PLG004",
              .message = fmt::format("its start-up failed with status {}", status)});
    }

    plugin.stop = descriptor.stop;
    for (const ServiceName& service : manifest.provides) {
        if (_registry.provider_of(service.text) == nullptr) {
            stop(plugin);
            fail({.code = "PLG007",
                  .message = fmt::format("it lists {}, and did not provide it", service.text),
                  .origin = service.origin});
        }
    }
    _running.push_back(&plugin);
    plugin.info.loaded = 1;
}

void Loader::stop(Plugin& plugin) {
    _registry.remove_all_of(plugin.manifest);
    if (plugin.stop != nullptr) {
        _context.guard([&] { plugin.stop(plugin.state); });
    }
}

void Loader::stop_all() {
    for (; !_running.empty(); _running.pop_back()) {
        stop(*_running.back());
    }
}

void Loader::skip(Plugin& plugin, Problem problem) {
    if (problem.severity == SCONCE_WARNING) {
        leave_out(plugin, problem.message);
    } else {
        plugin.reason = problem.message;
    }

    if (problem.origin.file.empty()) {
        problem.origin = plugin.manifest.library_origin;
    }
    problem.message =
        fmt::format("the plugin '{}' is skipped: {}", plugin.manifest.name, problem.message);
    _context.report(problem);
}

void Loader::leave_out(Plugin& plugin, std::string reason) {
    plugin.reason = std::move(reason);
    for (const ServiceName& service : plugin.manifest.provides) {
        _left_out_services.insert(service.text);
    }
}

void Loader::check_names(std::span<const std::string> without) const {
    std::vector<std::string_view> names;
    names.reserve(_plugins.size());
    for (const Plugin& plugin : _plugins) {
        names.emplace_back(plugin.manifest.name);
    }

    for (const std::string& name : without) {
        if (std::find(names.begin(), names.end(), name) == names.end()) {
            _context.warn({.code = "PLG009",
                           .message = fmt::format("there is no plugin '{}' to leave out", name),
                           .fix = suggest_name(name, names)});
        }
    }
}

void Loader::describe(Plugin& plugin) {
    plugin.provides = texts_of(plugin.manifest.provides);
    plugin.requirements = texts_of(plugin.manifest.requirements);
    plugin.info = {.size = sizeof(sconce_plugin_info),
                   .loaded = plugin.info.loaded,
                   .name = plugin.manifest.name.c_str(),
                   .version = plugin.manifest.version.c_str(),
                   .manifest = plugin.manifest.path.c_str(),
                   .reason = plugin.reason.c_str(),
                   .provides = plugin.provides.data(),
                   .requirements = plugin.requirements.data()};
}

const sconce_plugin_info* Loader::info(size_t index) const {
    return index < _plugins.size() ? &_plugins[index].info : nullptr;
}

} // namespace sconce::core
