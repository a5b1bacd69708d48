#include "nodes_command.hpp"

#include "catalogue.hpp"

#include <sconce/cpp/writer.hpp>

#include <fmt/format.h>

namespace sconce::shader_graph {
namespace {

constexpr const char* heading = R"(# Graph nodes

Every type of node in a [shader graph](graphs.md), as `sconce shader nodes` lists them.

`a`=0 is the default of an open input or a missing literal, and an input with none must be wired.
An input with no type takes any. Where no result is given, it has the type of the widest input, or
the one that its literals give it. Where no stages are given, a node works in all.

| Type | Inputs | Literals | Result | Stages | Meaning |
|---|---|---|---|---|---|
)";

std::string joined(const Json& names, std::string_view separator) {
    std::string text;
    for (const Json& name : names.items()) {
        text += fmt::format("{}{}", text.empty() ? "" : separator, name.string());
    }
    return text;
}

std::string setting(const std::string& name, const Json& declared) {
    std::string text = fmt::format("`{}`", name);
    if (const Json& value = declared.at("default"); !value.is(Json::Type::null)) {
        text += "=" + value.plain();
    }

    if (const Json* types = declared.find("types"); types != nullptr && !types->items().empty()) {
        text += fmt::format(" ({})", joined(*types, " or "));
    }
    if (const Json* choices = declared.find("enum")) {
        text += fmt::format(" (`{}`)", joined(*choices, "`, `"));
    }
    if (const Json* least = declared.find("minimum")) {
        text += fmt::format(" ({} to {})", least->dump(), declared.at("maximum").dump());
    }
    return text;
}

std::string row_of(const Json& node) {
    std::vector<std::string> inputs;
    for (const Json& input : node.at("inputs").items()) {
        inputs.push_back(setting(input.at("name").string(), input));
    }
    std::vector<std::string> literals;
    for (const Json& literal : node.at("literals").members()) {
        literals.push_back(setting(literal.key(), literal));
    }

    std::string result = node.at("result").is(Json::Type::string) ? node.at("result").string() : "";
    if (node.at("outputs").items().size() > 1) {
        result += fmt::format(": `{}`", joined(node.at("outputs"), "`, `"));
    }
    const Json& stages = node.at("stages");
    return fmt::format("| `{}` | {} | {} | {} | {} | {} |\n", node.at("type").string(),
                       fmt::join(inputs, ", "), fmt::join(literals, ", "), result,
                       stages.items().size() < stage_names.size() ? joined(stages, ", ") : "",
                       node.at("summary").string());
}

} // namespace

NodesCommand::NodesCommand(Context context)
    : Provider(context), _table{.flags = SCONCE_COMMAND_READ_ONLY,
                                .self = this,
                                .name = "shader nodes",
                                .summary = "List the types of node that a shader graph may have",
                                .schema = R"({"type": "object", "properties": {}})",
                                .run = method<&NodesCommand::run>} {
    context.contribute(_table);
}

void NodesCommand::run(const sconce_invocation* invocation) const {
    const Json nodes = Catalogue(context()).describe();
    std::string text = heading;
    for (const Json& node : nodes.items()) {
        text += row_of(node);
    }
    write(invocation->result, Json::object({{"nodes", nodes}}).dump());
    write(invocation->text, text);
}

} // namespace sconce::shader_graph
