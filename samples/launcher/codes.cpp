#include "codes.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::launcher {
namespace {

constexpr sconce_code table[] = {
    {"PLG020",
     "A command is called wrongly: an unknown or missing word or argument, or a bad value.",
     "`sconce --help` lists the commands, and `sconce COMMAND --help` the options of one."},
    {"PLG021", "A plugin's command has a faulty name or schema, so it is not offered.",
     "Correct the sconce_command, or tell the plugin's author."},
    {"PLG022", "No loaded plugin explains that code.",
     "`sconce explain` lists the codes. A plugin's are known only while it is loaded."},
    {"PLG023", "A command failed without saying why, or its result is not a JSON object.",
     "Tell the author of the command's plugin."},
    {"PLG024", "Standard output cannot be written to.",
     "Check that the file or device that it leads to has room."},
    {"PLG025", "An MCP tool would write outside the project. Nothing is written there.",
     "Give a path inside the project, with no symbolic link that leads out of it."},
    {"PLG026", "The MCP server cannot use the folder as its project.",
     "Name the project's folder: sconce mcp PROJECT."},
    {"PLG027", "An MCP tool's result, picture or list of diagnostics is too large to send whole.",
     "Ask for less: a deeper pointer, or a smaller picture."},
    {"PLG030", "The files of a new plugin cannot be written. None is left behind.",
     "Choose a new or empty folder that you may write in."},
    {"PLG031", "A plugin crashed, hung or ended the process while it was validated.",
     "Run `sconce --try-plugin --plugin-path DIR` in a debugger, which takes the same steps."},
    {"PLG032", "A contributed table lacks what its header requires.",
     "Fill in the field. The table's header says which may be null."},
    {"PLG033", "A plugin does not start in every setting that a host may give it.",
     "List what it requires in its manifest, and keep no state in globals."},
    {"PLG034", "An MCP tool would run a plugin, and the project is not trusted.",
     "Start the server with --trust-project, or run the command in a terminal."},
};

} // namespace

constinit const sconce_codes codes = code_table(table);

void wrong_usage(std::string message, std::string fix) {
    fail({.code = "PLG020",
          .message = std::move(message),
          .fix = std::move(fix),
          .status = SCONCE_WRONG_USAGE});
}

} // namespace sconce::launcher
