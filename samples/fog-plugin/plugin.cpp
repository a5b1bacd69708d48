#include "banks.hpp"
#include "builtins.h"
#include "palette.hpp"
#include "palette_command.hpp"

namespace fog {
namespace {

constexpr sconce_code table[] = {
    {"FOG001", "A value of a FogBank is out of range.", "Correct it as the message says."},
    {"FOG002", "A camera sees more than 16 fog banks. The farthest are left out.",
     "Remove or disable some."},
    {"FOG003", "A palette cannot be read or written.",
     "Start it with the line 'GIMP Palette', and give each colour as three numbers from 0 to 255."},
};
constexpr sconce_codes codes = sconce::code_table(table);

class Plugin {
public:
    explicit Plugin(sconce::Context context)
        : _banks(context), _importer(context), _command(context) {
        context.contribute(codes);
        context.contribute(sconce_embedded_builtins);
    }

private:
    Banks _banks;
    PaletteImporter _importer;
    PaletteCommand _command;
};

} // namespace
} // namespace fog

SCONCE_PLUGIN(fog::Plugin)
