/// From the program's arguments to a call of a command.
#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/context.hpp>

#include <optional>
#include <vector>

namespace sconce::launcher {

/// The options that are needed before any plugin starts.
struct GlobalOptions {
    bool json = false;
    bool trust_project = false;
    std::string first_word; ///< Of the command.
    std::vector<std::string> plugin_paths;
    std::vector<std::string> without;
};

/// Passes over all else, and over mistakes: `parse_command_line` reports those.
GlobalOptions read_global_options(const std::vector<std::string>& arguments);

/// Exactly one of `command`, `help` and `version` is set.
struct Request {
    std::optional<sconce_command> command;
    std::string arguments; ///< A JSON object that fits the command's schema.
    std::string help;
    bool version = false;
};

/// Warns of each command that cannot be offered. Of two with one name, the first is kept. Fails
/// with `SCONCE_WRONG_USAGE` where the arguments fit no command.
Request parse_command_line(Context context, std::vector<sconce_command> commands,
                           const std::vector<std::string>& arguments);

} // namespace sconce::launcher
