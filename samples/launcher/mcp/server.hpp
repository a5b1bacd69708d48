#pragma once

#include "console.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::launcher::mcp {

/// `sconce mcp`: serves commands as tools, one call at a time, until its input ends.
class Server : public Provider {
public:
    static constexpr const char* name = "mcp";

    Server(Context context, Console& console, std::vector<sconce_command> commands)
        : Provider(context), _console(console), _commands(std::move(commands)) {}

    sconce_command table();

private:
    void run(const sconce_invocation* invocation);

    Console& _console;
    std::vector<sconce_command> _commands;
};

} // namespace sconce::launcher::mcp
