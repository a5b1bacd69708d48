#include "codes.hpp"
#include "inspect_command.hpp"
#include "render_command.hpp"
#include "view_command.hpp"

#include <sconce/importers.h>

namespace sconce::tools {
namespace {

class Plugin {
public:
    explicit Plugin(Context context)
        : _sources(context), _render(context, _sources), _view(context), _inspect(context) {
        context.contribute(codes);
        for (const sconce_command& command : _commands) {
            context.contribute(command);
        }

        // The manifest has this plugin start after the reader of loose files, so it is asked first.
        if (context.find<sconce_imports>() != nullptr) {
            context.contribute(_source_table);
        }
    }

private:
    SourceFiles _sources;
    RenderCommand _render;
    ViewCommand _view;
    InspectCommand _inspect;
    sconce_asset_source _source_table = _sources.table();
    sconce_command _commands[3] = {_render.table(), _view.table(), _inspect.table()};
};

} // namespace
} // namespace sconce::tools

SCONCE_PLUGIN(sconce::tools::Plugin)
