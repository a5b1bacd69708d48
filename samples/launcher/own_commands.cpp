#include "own_commands.hpp"

#include "startup.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace sconce::launcher {
namespace {

using Codes = std::map<std::string_view, sconce_code>;

constexpr const char* explain_schema = R"({
  "type": "object",
  "properties": {
    "code": {"type": "string", "x-positional": true, "x-path": "none",
             "description": "Such as SCN002. With none, all are listed as a Markdown table"}
  }
})";

std::vector<const char*> list_of(const char* const* texts) {
    std::vector<const char*> list;
    for (; *texts != nullptr; ++texts) {
        list.push_back(*texts);
    }
    return list;
}

Json array_of(const char* const* texts) {
    const std::vector<const char*> list = list_of(texts);
    return Json::array({list.begin(), list.end()});
}

Json value_of(const sconce_plugin_info& plugin) {
    return Json::object({{"name", plugin.name},
                         {"version", plugin.version},
                         {"loaded", plugin.loaded != 0},
                         {"provides", array_of(plugin.provides)},
                         {"requires", array_of(plugin.requirements)},
                         {"reason", plugin.loaded != 0 ? Json() : Json(plugin.reason)}});
}

std::string state_of(const sconce_plugin_info& plugin) {
    if (plugin.loaded == 0) {
        return fmt::format("skipped: {}", plugin.reason);
    }
    const std::vector<const char*> services = list_of(plugin.provides);
    return services.empty() ? "loaded"
                            : fmt::format("loaded; provides {}", fmt::join(services, ", "));
}

/// As in `sconce_explain`, a later table wins.
Codes known_codes(Context context) {
    Codes codes;
    context.each<sconce_codes>([&](const sconce_codes& table) {
        for (const sconce_code& entry :
             std::span(table.codes, table.codes != nullptr ? table.count : 0)) {
            if (const sconce_code* whole = sconce_explain(context.get(), entry.code)) {
                codes[whole->code] = *whole;
            }
        }
    });
    return codes;
}

Json value_of(const sconce_code& entry) {
    return Json::object({{"code", entry.code}, {"cause", entry.cause}, {"fix", entry.fix}});
}

/// Outside code spans, "<" would open a tag.
std::string table_cell(std::string_view text) {
    std::string cell;
    bool in_code = false;
    for (const char letter : text) {
        in_code = in_code != (letter == '`');
        if (letter == '|' || (letter == '<' && !in_code)) {
            cell += '\\';
        }
        cell += letter == '\n' ? ' ' : letter;
    }
    return cell;
}

void list_codes(const Codes& codes, const sconce_invocation& invocation) {
    Json list = Json::array();
    std::string table = "| Code | Cause | Fix |\n|---|---|---|\n";
    for (const auto& [code, entry] : codes) {
        list.items().push_back(value_of(entry));
        table +=
            fmt::format("| {} | {} | {} |\n", code, table_cell(entry.cause), table_cell(entry.fix));
    }

    write(invocation.text, table);
    write(invocation.result, Json::object({{"codes", list}}).dump());
}

const sconce_code& require_code(const Codes& codes, std::string_view wanted) {
    std::vector<std::string_view> names;
    for (const auto& [code, entry] : codes) {
        if (lower_case(code) == lower_case(wanted)) {
            return entry;
        }
        names.push_back(code);
    }

    Problem problem{.code = "PLG022",
                    .message = fmt::format("no loaded plugin explains the code '{}'", wanted),
                    .status = SCONCE_NOT_FOUND};
    if (const std::string_view nearest = nearest_name(wanted, names); !nearest.empty()) {
        problem.fix = fmt::format("Did you mean '{}'? `sconce explain` lists them all.", nearest);
    }
    fail(std::move(problem));
}

} // namespace

std::vector<sconce_command> OwnCommands::tables() {
    return {{.flags = SCONCE_COMMAND_READ_ONLY,
             .self = this,
             .name = "plugins",
             .summary = "List the plugins that were found, and why any was skipped",
             .schema = R"({"type": "object"})",
             .run = method<&OwnCommands::plugins>},
            {.flags = SCONCE_COMMAND_READ_ONLY,
             .self = this,
             .name = "explain",
             .summary = "Give the cause and the fix for a diagnostic code",
             .schema = explain_schema,
             .run = method<&OwnCommands::explain>}};
}

void OwnCommands::plugins(const sconce_invocation* invocation) const {
    const std::vector<const sconce_plugin_info*> found = plugins_of(context());
    size_t name_width = 0;
    for (const sconce_plugin_info* plugin : found) {
        name_width = std::max(name_width, std::string_view(plugin->name).size());
    }

    Json list = Json::array();
    std::string text = found.empty() ? "No plugin was found.\n" : "";
    for (const sconce_plugin_info* plugin : found) {
        list.items().push_back(value_of(*plugin));
        text += fmt::format("{:{}}  {:7}  {}\n", plugin->name, name_width, plugin->version,
                            state_of(*plugin));
    }

    write(invocation->text, text);
    write(invocation->result, Json::object({{"plugins", list}}).dump());
}

void OwnCommands::explain(const sconce_invocation* invocation) const {
    const Json arguments = Json::parse(invocation->arguments, {}, "PLG020");
    const Codes codes = known_codes(context());
    const Json* wanted = arguments.find("code");
    if (wanted == nullptr) {
        list_codes(codes, *invocation);
        return;
    }

    const sconce_code& entry = require_code(codes, wanted->string());
    write(invocation->text, fmt::format("{}: {}\n  fix: {}\n", entry.code, entry.cause, entry.fix));
    write(invocation->result, value_of(entry).dump());
}

} // namespace sconce::launcher
