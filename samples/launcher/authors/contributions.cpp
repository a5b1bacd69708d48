#include "contributions.hpp"

#include <sconce/components.h>
#include <sconce/cpp/handles.hpp>
#include <sconce/effect_passes.h>
#include <sconce/importers.h>
#include <sconce/logic.h>

#include <fmt/core.h>

#include <set>

namespace sconce::launcher {
namespace {

/// A field's name, and whether it is given.
using Fields = std::initializer_list<std::pair<const char*, bool>>;

class Checker {
public:
    Checker(Context context, const Origin& origin) : _context(context), _origin(origin) {}

    void check_functions() const {
        _context.each<sconce_importer>([&](const sconce_importer& table) {
            demand("sconce_importer",
                   {{"kind", table.kind}, {"accepts", table.accepts}, {"cook", table.cook}});
        });
        _context.each<sconce_effect_pass>([&](const sconce_effect_pass& table) {
            demand("sconce_effect_pass", {{"name", table.name}, {"run", table.run}});
        });
        _context.each<sconce_loader>([&](const sconce_loader& table) {
            demand("sconce_loader",
                   {{"kind", table.kind}, {"load", table.load}, {"release", table.release}});
        });
        _context.each<sconce_logic>([&](const sconce_logic& table) {
            demand("sconce_logic", {{"start", table.start},
                                    {"event", table.event},
                                    {"step", table.step},
                                    {"stop", table.stop}});
        });
    }

    void check_lists() const {
        _context.each<sconce_codes>([&](const sconce_codes& table) {
            demand("sconce_codes", {{"codes", table.count == 0 || table.codes != nullptr}});
            for (size_t index = 0; table.codes != nullptr && index < table.count; ++index) {
                const sconce_code& item = table.codes[index];
                demand("sconce_code",
                       {{"code", item.code}, {"cause", item.cause}, {"fix", item.fix}});
            }
        });
        _context.each<sconce_builtins>([&](const sconce_builtins& table) {
            demand("sconce_builtins",
                   {{"builtins", table.count == 0 || table.builtins != nullptr}});
            for (size_t index = 0; table.builtins != nullptr && index < table.count; ++index) {
                const sconce_builtin& item = table.builtins[index];
                demand("sconce_builtin",
                       {{"kind", item.kind}, {"name", item.name}, {"bytes", item.bytes}});
            }
        });
    }

    void check_components() const {
        // The scene module judges the schemas as it first reads a scene.
        if (const auto* scenes = _context.find<sconce_scenes>()) {
            own(*scenes, scenes->parse, scenes->destroy, R"({"nodes": []})", nullptr);
        }

        std::set<std::string> names;
        _context.each<sconce_component>([&](const sconce_component& table) {
            names.insert(table.name != nullptr ? table.name : "");
        });
        _context.each<sconce_system>([&](const sconce_system& table) {
            demand("sconce_system", {{"component", table.component}});
            if (table.component != nullptr && !names.contains(table.component)) {
                _context.warn({.code = "PLG032",
                               .message = fmt::format("a sconce_system is for the component '{}', "
                                                      "which no loaded plugin offers",
                                                      table.component),
                               .origin = _origin});
            }
        });
    }

private:
    void demand(const char* type, Fields fields) const {
        for (const auto& [name, given] : fields) {
            if (!given) {
                _context.report({.code = "PLG032",
                                 .message = fmt::format("a {} has a null '{}'", type, name),
                                 .origin = _origin});
            }
        }
    }

    Context _context;
    const Origin& _origin;
};

} // namespace

void check_contributions(Context context, const Origin& origin) {
    const Checker checker(context, origin);
    checker.check_functions();
    checker.check_lists();
    checker.check_components();
}

} // namespace sconce::launcher
