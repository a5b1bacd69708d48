#include "builtins.h"
#include "codes.hpp"
#include "importer.hpp"

namespace sconce::shader_compiler {
namespace {

class Plugin {
public:
    explicit Plugin(Context context) : _importer(context) {
        context.contribute(codes);
        context.contribute(sconce_embedded_builtins);
        context.contribute(_importer.table());
    }

private:
    Importer _importer;
};

} // namespace
} // namespace sconce::shader_compiler

SCONCE_PLUGIN(sconce::shader_compiler::Plugin)
