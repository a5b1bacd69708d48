// The functions that libsconce exports.
#include "codes.hpp"
#include "loader.hpp"
#include "reporter.hpp"

#include <sconce/cpp/sized.hpp>
#include <sconce/interceptors.h>

#include <fmt/core.h>

#include <atomic>
#include <cstdio>
#include <utility>

using namespace sconce;
using namespace sconce::core;

struct sconce_context {
    explicit sconce_context(const sconce_options& options)
        : reporter(options.sink != nullptr ? options.sink : sconce_print, options.sink_user),
          loader(this, registry) {}

    Registry registry;
    Reporter reporter;
    Loader loader;
};

namespace {

std::string text_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

std::vector<std::string> list_of(const char* const* texts) {
    std::vector<std::string> list;
    for (; texts != nullptr && *texts != nullptr; ++texts) {
        list.emplace_back(*texts);
    }
    return list;
}

/// For the paths that carry diagnostics, which have nobody but standard error left to tell.
template <class Body>
void last_resort(Body&& body) noexcept {
    try {
        body();
    } catch (const Error& error) {
        std::fprintf(stderr, "sconce: error %s: %s\n", error.problem().code.c_str(), error.what());
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "sconce: error PLG012: %s\n", exception.what());
    }
}

void check_may_provide(const sconce_context& context, sconce_interface service) {
    const Manifest* manifest = context.loader.starting();
    if (manifest == nullptr) {
        misuse("a service can be provided only while its plugin starts");
    }

    const std::string text = service_text(service);
    const bool listed = std::any_of(manifest->provides.begin(), manifest->provides.end(),
                                    [&](const ServiceName& name) { return name.text == text; });
    if (!listed || context.registry.provider_of(text) != nullptr) {
        fail({.code = "PLG007",
              .message = fmt::format("the plugin '{}' provides {} {}", manifest->name, text,
                                     listed ? "twice" : "without listing it"),
              .origin = {.file = manifest->path}});
    }
}

sconce_status add_table(sconce_context* context, Registry::Kind kind, sconce_interface identity,
                        const void* table) {
    if (context == nullptr) {
        return SCONCE_INVALID;
    }
    return Context(context).guard([&] {
        required(identity.name, "name");
        declared_size(table, "table");
        if (kind == Registry::Kind::service) {
            check_may_provide(*context, identity);
        }
        context->registry.add(kind, identity, {table, context->loader.starting()});
    });
}

bool is_intercepted(Context context, const sconce_diagnostic& diagnostic) {
    bool taken = false;
    for (const bool innermost : {true, false}) {
        context.each<sconce_interceptor>([&](const sconce_interceptor& interceptor) {
            const bool has_turn =
                (interceptor.innermost != 0) == innermost && interceptor.take != nullptr;
            taken = taken || (has_turn && interceptor.take(interceptor.self, &diagnostic) != 0);
        });
    }
    return taken;
}

const void* find_table(sconce_context* context, Registry::Kind kind, sconce_interface identity,
                       size_t index) {
    const bool valid = context != nullptr && identity.name != nullptr;
    return valid ? context->registry.find(kind, identity, index).table : nullptr;
}

} // namespace

const char* sconce_version(void) {
    return SCONCE_VERSION;
}

sconce_context* sconce_create(const sconce_options* options) {
    sconce_context* context = nullptr;
    last_resort([&] {
        const sconce_options given = read_optional(options, "options");
        context = new sconce_context(given);

        const sconce_status status = Context(context).guard([&] {
            Context(context).contribute(codes);
            context->loader.start_all(discover(context, list_of(given.plugin_paths)),
                                      list_of(given.without));
        });
        if (status != SCONCE_OK) {
            sconce_destroy(std::exchange(context, nullptr));
        }
    });
    return context;
}

void sconce_destroy(sconce_context* context) {
    if (context != nullptr) {
        context->loader.stop_all();
        sconce_deliver(context);
        delete context;
    }
}

const void* sconce_find(sconce_context* context, sconce_interface service) {
    const void* table = find_table(context, Registry::Kind::service, service, 0);
    const bool complete = table != nullptr && *static_cast<const uint32_t*>(table) >= service.size;
    return complete ? table : nullptr;
}

const void* sconce_contribution(sconce_context* context, sconce_interface kind, size_t index) {
    return find_table(context, Registry::Kind::contribution, kind, index);
}

const sconce_plugin_info* sconce_plugin_at(sconce_context* context, size_t index) {
    return context != nullptr ? context->loader.info(index) : nullptr;
}

sconce_status sconce_provide(sconce_context* context, sconce_interface service, const void* table) {
    return add_table(context, Registry::Kind::service, service, table);
}

sconce_status sconce_contribute(sconce_context* context, sconce_interface kind, const void* table) {
    return add_table(context, Registry::Kind::contribution, kind, table);
}

uint32_t sconce_new_handle_tag(void) {
    // The one thing that contexts share, so that they can tell each other's handles apart.
    static std::atomic<uint32_t> issued;
    constexpr uint32_t tags = (1U << 20) - 1;
    return issued++ % tags + 1;
}

void sconce_report(sconce_context* context, const sconce_diagnostic* diagnostic) {
    last_resort([&] {
        const sconce_diagnostic given = read_sized(diagnostic, "diagnostic");
        if (given.key == nullptr && is_intercepted(context, given)) {
            return;
        }

        const sconce_code* known = sconce_explain(context, given.code);
        const char* usual_fix = known != nullptr ? known->fix : "See the manual of its plugin.";

        required(context, "context")
            .reporter.report({.code = text_or_empty(given.code),
                              .message = text_or_empty(given.message),
                              .fix = given.fix != nullptr ? given.fix : usual_fix,
                              .origin = Origin::from(&given.origin),
                              .severity = given.severity},
                             text_or_empty(given.key));
    });
}

void sconce_clear(sconce_context* context, const char* key) {
    last_resort([&] { required(context, "context").reporter.clear(required_text(key, "key")); });
}

void sconce_deliver(sconce_context* context) {
    last_resort([&] { required(context, "context").reporter.deliver(); });
}

void sconce_print(void* /*user*/, const sconce_diagnostic* diagnostic) {
    last_resort([&] {
        sconce_diagnostic given = read_sized(diagnostic, "diagnostic");
        given.fix = given.fix != nullptr ? given.fix : "";
        if (given.severity != SCONCE_CLEARED) {
            std::fputs(describe(given).c_str(), stderr);
        }
    });
}

const sconce_code* sconce_explain(sconce_context* context, const char* code) {
    const sconce_code* found = nullptr;
    Context(context).each<sconce_codes>([&](const sconce_codes& table) {
        for (const sconce_code& entry :
             std::span(table.codes, table.codes != nullptr ? table.count : 0)) {
            const bool whole =
                entry.code != nullptr && entry.cause != nullptr && entry.fix != nullptr;
            if (whole && code != nullptr && std::strcmp(entry.code, code) == 0) {
                found = &entry;
            }
        }
    });
    return found;
}
