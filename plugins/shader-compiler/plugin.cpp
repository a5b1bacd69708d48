#include "builtins.h"
#include "codes.hpp"
#include "compile_command.hpp"
#include "importer.hpp"

namespace sconce::shader_compiler {
namespace {

class Plugin {
public:
    explicit Plugin(Context context) : _importer(context), _command(context) {
        context.contribute(codes);
        context.contribute(sconce_embedded_builtins);
        context.contribute(_importer.table());
        context.contribute(_command.table());
    }

private:
    Importer _importer;
    CompileCommand _command;
};

} // namespace
} // namespace sconce::shader_compiler

SCONCE_PLUGIN(sconce::shader_compiler::Plugin)
