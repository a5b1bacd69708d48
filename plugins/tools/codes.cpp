#include "codes.hpp"

#include <sconce/commands.h>
#include <sconce/cpp/plugin.hpp>

namespace sconce::tools {
namespace {

constexpr sconce_code table[] = {
    {"SCN030", "An option of render, view or inspect has a value that cannot be used.",
     "`sconce COMMAND --help` says what each option takes."},
    {"SCN031", "A command needs a service that no loaded plugin provides.",
     "Install its provider, or stop leaving it out. `sconce plugins` says why one was skipped."},
    {"SCN032", "The output is the input, or a file that the input uses. Nothing is written.",
     "Choose another name for the output."},
    {"SCN033", "Pixels were asked of a file that is not an image, or cannot be read.",
     "Give an image, or leave out -o. `sconce render` makes a picture of a scene."},
    {"SCN034", "A render was stopped before its last frame. The files that it wrote are whole.",
     "Run it again, and let it finish."},
};

} // namespace

constinit const sconce_codes codes = code_table(table);

void wrong_usage(std::string message, std::string fix) {
    fail({.code = "SCN030",
          .message = std::move(message),
          .fix = std::move(fix),
          .status = SCONCE_WRONG_USAGE});
}

} // namespace sconce::tools
