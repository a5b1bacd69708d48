#include "trial.hpp"

#include "codes.hpp"
#include "contributions.hpp"
#include "platform.hpp"
#include "startup.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace sconce::launcher {
namespace {

/// Tells the parent each thing at once, since the process may not live to tell more.
class Notes {
public:
    void step(const char* what) { tell(Json::object({{"step", what}})); }

    void tell(const Json& note) {
        // Each context meets the same faults.
        if (const auto [line, unseen] = _told.insert(note.dump() + '\n'); unseen) {
            write_whole(_output, *line);
        }
    }

    /// A `sconce_sink`.
    static void receive(void* user, const sconce_diagnostic* diagnostic) {
        if (diagnostic->severity == SCONCE_CLEARED) {
            return;
        }

        // To a user a command that is skipped is a warning, and to its author an error.
        const bool skipped = diagnostic->code == std::string_view("PLG021");
        const uint32_t severity = skipped ? SCONCE_ERROR : diagnostic->severity;
        const Origin origin = Origin::from(&diagnostic->origin);
        auto& notes = *static_cast<Notes*>(user);
        notes.saw_error |= severity == SCONCE_ERROR;
        notes.tell(Json::object({{"severity", severity},
                                 {"code", diagnostic->code},
                                 {"message", diagnostic->message},
                                 {"fix", diagnostic->fix},
                                 {"file", origin.file},
                                 {"line", origin.line},
                                 {"column", origin.column}}));
    }

    bool saw_error = false;

private:
    std::FILE* _output = reserve_standard_output();
    std::set<std::string> _told;
};

const sconce_plugin_info* plugin_with(const OwnedContext& context, const std::string& manifest) {
    if (!context) {
        return nullptr;
    }
    for (const sconce_plugin_info* plugin : plugins_of(context.get())) {
        std::error_code ignored;
        if (std::filesystem::equivalent(to_path(plugin->manifest), to_path(manifest), ignored)) {
            return plugin;
        }
    }
    return nullptr;
}

bool has_loaded(const sconce_plugin_info* plugin) {
    return plugin != nullptr && plugin->loaded != 0;
}

bool serves(const sconce_plugin_info& provider, const sconce_plugin_info& user) {
    for (const char* const* provided = provider.provides; *provided != nullptr; ++provided) {
        for (const char* const* needed = user.requirements; *needed != nullptr; ++needed) {
            if (std::string_view(*provided) == *needed) {
                return true;
            }
        }
    }
    return false;
}

/// The names of the plugins that it does not require, directly or through others.
std::vector<std::string> strangers_to(const sconce_plugin_info& plugin, Context context) {
    std::vector<const sconce_plugin_info*> others = plugins_of(context);
    std::vector<const sconce_plugin_info*> needed = {&plugin};
    std::erase(others, &plugin);
    for (size_t index = 0; index < needed.size(); ++index) {
        const auto first = std::partition(others.begin(), others.end(), [&](const auto* other) {
            return !serves(*other, *needed[index]);
        });
        needed.insert(needed.end(), first, others.end());
        others.erase(first, others.end());
    }

    std::vector<std::string> names;
    names.reserve(others.size());
    for (const sconce_plugin_info* other : others) {
        names.emplace_back(other->name);
    }
    return names;
}

void take_steps(Notes& notes, const GlobalOptions& globals,
                const std::function<void(Context)>& offer_commands) {
    const std::string manifest = from_path(to_path(globals.plugin_paths.back()) / "plugin.json");

    notes.step("it was loading and starting");
    const OwnedContext first = start_plugins(globals, Notes::receive, &notes);
    const Context context(first.get());
    context.contribute(codes);
    const auto refuse = [&](std::string message, std::string fix) {
        context.report({.code = "PLG033",
                        .message = std::move(message),
                        .fix = std::move(fix),
                        .origin = {.file = manifest}});
    };

    const sconce_plugin_info* plugin = plugin_with(first, manifest);
    if (!has_loaded(plugin)) {
        if (plugin != nullptr && !notes.saw_error) {
            refuse(fmt::format("it is not loaded: {}", plugin->reason), "Leave nothing out.");
        }
        return;
    }
    notes.tell(Json::object(
        {{"plugin", Json::object({{"name", plugin->name}, {"version", plugin->version}})}}));

    notes.step("its contributions were being read");
    context.guard([&] {
        check_contributions(context, {.file = manifest});
        offer_commands(context);
    });

    notes.step("it was starting in a second context");
    OwnedContext other = start_plugins(globals, Notes::receive, &notes);
    const bool starts_twice = has_loaded(plugin_with(other, manifest));
    if (!starts_twice) {
        refuse("it does not start in a second context of one process",
               "Keep all state in what `start` makes, and none in globals.");
    }

    notes.step("it was stopping");
    other.reset();

    notes.step("it was running with only the plugins that it requires");
    GlobalOptions alone = globals;
    alone.without = strangers_to(*plugin, context);
    other = start_plugins(alone, ignore_diagnostic, nullptr);
    if (starts_twice && !has_loaded(plugin_with(other, manifest))) {
        refuse("it does not start with only the plugins that it requires",
               "List under \"requires\" each service that it cannot start without.");
    }
    other.reset();

    notes.step("it was stopping in the first context, after the others had gone");
}

} // namespace

void try_plugin(const GlobalOptions& globals, const std::function<void(Context)>& offer_commands) {
    if (globals.plugin_paths.empty()) {
        throw std::invalid_argument("name the plugin's folder with --plugin-path");
    }

    Notes notes;
    take_steps(notes, globals, offer_commands);
    notes.step(last_step);
}

} // namespace sconce::launcher
