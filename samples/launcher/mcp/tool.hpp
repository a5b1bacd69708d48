/// A command as an MCP tool.
#pragma once

#include "console.hpp"
#include "parameter.hpp"

#include <functional>

namespace sconce::launcher::mcp {

/// What a running tool has of its client.
struct Caller {
    std::function<bool()> cancelled;
    std::function<void(uint32_t done, uint32_t total)> progress;
};

class Tool {
public:
    /// Throws for a command that cannot be offered.
    explicit Tool(const sconce_command& command);

    /// The command's, with "_" between its words.
    [[nodiscard]] const std::string& name() const { return _name; }
    /// Its entry in "tools/list".
    [[nodiscard]] const Json& description() const { return _description; }

    /// Runs the command, and gives the result of "tools/call". Bad arguments are the tool's errors.
    Json call(Context context, Console& console, const Json& arguments, const Caller& caller) const;

private:
    /// Checks them, and fills in defaults. `scratch` names a picture that is given no name.
    [[nodiscard]] Json complete(const Json& arguments, const std::string& scratch) const;
    void refuse_unknown(const Json& arguments) const;

    sconce_command _command;
    std::string _name;
    std::vector<Parameter> _parameters;
    Json _description;
};

/// Those that open no window, by name. Warns of each that cannot be offered.
std::vector<Tool> tools_of(Context context, std::span<const sconce_command> commands);

} // namespace sconce::launcher::mcp
