// `sconce`: a host whose commands come from plugins.
#include "authors/new_plugin.hpp"
#include "authors/trial.hpp"
#include "authors/validator.hpp"
#include "codes.hpp"
#include "command_line.hpp"
#include "console.hpp"
#include "mcp/server.hpp"
#include "own_commands.hpp"
#include "platform.hpp"
#include "startup.hpp"
#include "trusted_plugins.hpp"

#include <algorithm>
#include <cstdio>

namespace sconce::launcher {
namespace {

constexpr int exit_done = 0;
constexpr int exit_error = 1;
constexpr int exit_wrong_usage = 2;

/// Every command that the command line offers. Their tables point into this object.
class Offering {
public:
    Offering(Context context, const GlobalOptions& globals, Console& console)
        : _context(context), _own(context), _new_plugin(context), _validator(context, globals),
          _commands(all_commands()), _server(context, console, _commands) {
        std::erase_if(_commands, [](const sconce_command& each) {
            return (each.flags & SCONCE_COMMAND_LASTING) != 0;
        });
        _commands.insert(_commands.begin(), _server.table());
    }

    [[nodiscard]] bool has_first_word(const std::string& word) const {
        return std::any_of(_commands.begin(), _commands.end(), [&](const sconce_command& each) {
            return each.name != nullptr && (each.name + std::string(" ")).starts_with(word + ' ');
        });
    }

    [[nodiscard]] Request parse(const std::vector<std::string>& arguments) const {
        return parse_command_line(_context, _commands, arguments);
    }

private:
    std::vector<sconce_command> all_commands() {
        std::vector<sconce_command> commands = _own.tables();
        commands.insert(commands.end(), {_new_plugin.table(), _validator.table()});
        _context.each<sconce_command>(
            [&](const sconce_command& each) { commands.push_back(each); });
        return commands;
    }

    Context _context;
    OwnCommands _own;
    NewPlugin _new_plugin;
    Validator _validator;
    std::vector<sconce_command> _commands;
    mcp::Server _server;
};

/// Which project is meant takes a first, silent start to learn. The second meets any fault again.
OwnedContext trust_project(GlobalOptions& globals, const std::vector<std::string>& arguments,
                           Console& console) {
    OwnedContext context = start_plugins(globals, ignore_diagnostic, nullptr);
    if (context) {
        Context(context.get()).guard([&] {
            const Offering offering(context.get(), globals, console);
            const std::string subject = offering.has_first_word(globals.first_word)
                                            ? subject_of(offering.parse(arguments))
                                            : ".";
            for (std::string& folder : plugin_folders_of(context.get(), subject)) {
                globals.plugin_paths.push_back(std::move(folder));
            }
        });
    }
    return context;
}

void answer(Context context, const GlobalOptions& globals,
            const std::vector<std::string>& arguments, Console& console, Json& result) {
    context.contribute(codes);

    Offering offering(context, globals, console);
    const Request request = offering.parse(arguments);
    if (request.command) {
        check(invoke(context, *request.command, request.arguments, console, result));
    } else if (request.version) {
        console.print(std::string("sconce ") + sconce_version() + '\n');
        result.set("version", sconce_version());
    } else {
        console.print(request.help);
        result.set("help", request.help);
    }
}

int run(const std::vector<std::string>& arguments) {
    handle_signals();
    GlobalOptions globals = read_global_options(arguments);

    // A plugin may print as it starts, so the protocol's stream is set aside before any does.
    Console console(globals.json,
                    globals.first_word == mcp::Server::name ? reserve_standard_output() : stdout);

    if (!arguments.empty() && arguments.front() == trial_option) {
        try_plugin(globals, [&](Context context) {
            static_cast<void>(Offering(context, globals, console).parse({"--version"}));
        });
        return exit_done;
    }

    // While it lasts, the libraries that it has opened need not be loaded again.
    OwnedContext scout(nullptr, sconce_destroy);
    if (globals.trust_project) {
        scout = trust_project(globals, arguments, console);
    }

    // The plugins stop before the result is printed, since they may report as they do.
    Json result = Json::object();
    sconce_status status = SCONCE_FAILED;
    if (const OwnedContext context = start_plugins(globals, Console::receive, &console)) {
        scout.reset();
        status = Context(context.get()).guard([&] {
            answer(context.get(), globals, arguments, console, result);
        });
    }
    console.finish(result);

    if (status == SCONCE_WRONG_USAGE) {
        return exit_wrong_usage;
    }
    return status != SCONCE_OK || console.saw_error() ? exit_error : exit_done;
}

} // namespace
} // namespace sconce::launcher

int main(int count, char** arguments) {
    try {
        return sconce::launcher::run({arguments + std::min(count, 1), arguments + count});
    } catch (const std::exception& exception) {
        std::fprintf(stderr, "sconce: error PLG012: %s\n", exception.what());
        return sconce::launcher::exit_error;
    }
}
