#include "session/private_context.hpp"

#include "session/asset_index.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <utility>

namespace sconce::studio {
namespace {

/// Its `run` is null where there is none.
sconce_command find_command(Context context, std::string_view name) {
    sconce_command found{};
    context.each<sconce_command>([&](const sconce_command& command) {
        if (command.name != nullptr && command.name == name) {
            found = command;
        }
    });
    return found;
}

void fill_in_defaults(const Json& schema, Json& arguments) {
    const Json* properties = schema.find("properties");
    if (properties == nullptr) {
        return;
    }
    for (const Json& property : properties->members()) {
        const Json* value = property.find("default");
        if (value != nullptr && arguments.find(property.key()) == nullptr) {
            arguments.set(property.key(), *value);
        }
    }
}

} // namespace

const Problem* Outcome::cause() const {
    for (const Problem& problem : problems) {
        if (problem.severity == SCONCE_ERROR) {
            return &problem;
        }
    }
    return problems.empty() ? nullptr : &problems.front();
}

std::string cause_of(const Outcome& outcome, std::string_view otherwise) {
    const Problem* cause = outcome.cause();
    return cause != nullptr ? cause->message : std::string(otherwise);
}

PluginChoice PluginChoice::of(Context context) {
    PluginChoice choice;
    for (size_t index = 0; const auto* plugin = sconce_plugin_at(context.get(), index); ++index) {
        if (plugin->loaded != 0) {
            choice.folders.emplace_back(folder_of(plugin->manifest));
        } else {
            choice.without.emplace_back(plugin->name);
        }
    }
    return choice;
}

PrivateContext::PrivateContext(const PluginChoice& plugins) {
    const auto folders = null_ended(plugins.folders);
    const auto without = null_ended(plugins.without);
    const sconce_options options{.plugin_paths = folders.data(),
                                 .without = without.data(),
                                 .sink = receive,
                                 .sink_user = this};
    _context = sconce_create(&options);
    if (_context == nullptr) {
        throw std::bad_alloc();
    }
    get().contribute(_reloader);
}

PrivateContext::~PrivateContext() {
    _listener = {};
    sconce_destroy(_context);
}

void PrivateContext::receive(void* self, const sconce_diagnostic* diagnostic) noexcept {
    auto& context = *static_cast<PrivateContext*>(self);
    try {
        Problem problem{.code = diagnostic->code,
                        .message = diagnostic->message,
                        .fix = diagnostic->fix,
                        .origin = Origin::from(&diagnostic->origin),
                        .severity = diagnostic->severity};
        if (context._collected != nullptr && diagnostic->key == nullptr) {
            context._collected->push_back(std::move(problem));
        } else if (context._listener) {
            context._listener(problem, diagnostic->key);
        }
    } catch (const std::exception&) {
        sconce_print(nullptr, diagnostic);
    }
}

sconce_status PrivateContext::prepare(void* self, sconce_asset /*asset*/,
                                      const sconce_asset_info* next) noexcept {
    auto& context = *static_cast<PrivateContext*>(self);
    return context.get().guard([&] { context._swapping.emplace_back(next->name); });
}

sconce_status PrivateContext::commit(void* self) noexcept {
    auto& context = *static_cast<PrivateContext*>(self);
    return context.get().guard([&] {
        for (const std::string& name : std::exchange(context._swapping, {})) {
            if (context._told) {
                context._told(name);
            }
        }
    });
}

sconce_status PrivateContext::discard(void* self) noexcept {
    static_cast<PrivateContext*>(self)->_swapping.clear();
    return SCONCE_OK;
}

Outcome PrivateContext::attempt(const std::function<void()>& body) {
    sconce_deliver(_context);

    Outcome outcome;
    std::vector<Problem>* outer = std::exchange(_collected, &outcome.problems);
    outcome.ok = get().guard(body) == SCONCE_OK;
    sconce_deliver(_context);
    _collected = outer;
    return outcome;
}

Json PrivateContext::schema_of(std::string_view command) const {
    const sconce_command found = find_command(get(), command);
    return found.run != nullptr ? Json::parse(found.schema, {}, "PLG023") : Json();
}

Outcome PrivateContext::run_command(std::string_view command, Json arguments,
                                    const sconce_progress& progress) {
    std::string result;
    Outcome outcome = attempt([&] {
        const sconce_command found = find_command(get(), command);
        if (found.run == nullptr) {
            fail({.code = "PLG060",
                  .message = fmt::format("no loaded plugin offers the command '{}'", command),
                  .status = SCONCE_UNSUPPORTED});
        }
        fill_in_defaults(schema_of(command), arguments);

        const std::string written = arguments.dump();
        std::string text;
        const sconce_invocation invocation{
            .size = sizeof(sconce_invocation),
            .lasting = 1,
            .arguments = written.c_str(),
            .result = append_to(result),
            .text = append_to(text),
            .self = progress.self,
            .cancelled = progress.cancelled != nullptr ? progress.cancelled
                                                       : [](void*) { return uint32_t{0}; },
            .progress =
                progress.advance != nullptr ? progress.advance : [](void*, uint32_t, uint32_t) {},
            .picture = [](void*, const char*) {}};
        check(found.run(found.self, &invocation));
    });

    outcome.result = Json::object();
    if (!result.empty()) {
        outcome.ok &= attempt([&] { outcome.result = Json::parse(result, {}, "PLG023"); }).ok;
    }
    return outcome;
}

} // namespace sconce::studio
