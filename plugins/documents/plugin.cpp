#include "doc_commands.hpp"
#include "kinds.hpp"
#include "node_commands.hpp"
#include "service.hpp"
#include "texture_commands.hpp"

namespace sconce::documents {
namespace {

constexpr sconce_code code_list[] = {
    {"AST100", "A document's file is absent, cannot be read, or is larger than 256 MiB.",
     "Check that the path names a plain file that you may read, within the limit."},
    {"AST101", "No loaded plugin makes that kind of file a document.",
     "Name a .scene, .material, .meta or .glsl file, or load the plugin that edits it."},
    {"AST102", "A JSON Pointer is malformed, or leads to nothing.",
     "Write it as in /nodes/0/name. `sconce doc get FILE` shows what there is."},
    {"AST103", "An edit would add an error to a document, so nothing is changed.",
     "Correct the value, as the errors before this one say."},
    {"AST104", "A file has changed on the disk while its document has unsaved edits.",
     "Discard the edits and make them again; or read the file, and after a save has failed, save "
     "with overwrite."},
    {"AST105", "A document cannot be written to its file, which stays as it was.",
     "Check that the folder may be written to, and has room."},
    {"AST106", "A document has no step to undo or redo.",
     "Steps last until the document is closed or discarded, or follows a change on the disk."},
    {"AST107", "A document, or a value for it, is not valid JSON.",
     "Correct it. Setting the pointer \"\" replaces a whole file."},
    {"AST108", "A file had comments, which an edit by a tool drops.",
     "Keep notes in a field of your own, which survives."},
    {"AST109", "A document was closed with edits that were never saved.",
     "Call doc_save before the server ends."},
    {"AST110", "A node comes from an instance, would go below itself, or is still referred to.",
     "Change the instanced file, choose another parent, or first change the field that refers."},
    {"TEX040", "`texture set` is given a word that is not key=value.",
     "Write it as in filter=nearest. `sconce texture schema` lists the settings."},
};
constexpr sconce_codes codes = code_table(code_list);

class Plugin {
public:
    explicit Plugin(Context context)
        : _service(context), _kinds(context), _kept(context),
          _doc_commands(context, _service, _kept), _node_commands(context, _kept),
          _texture_commands(context, _kept) {
        context.contribute(codes);
    }

private:
    Service _service;
    Kinds _kinds;
    KeptFiles _kept;
    DocCommands _doc_commands;
    NodeCommands _node_commands;
    TextureCommands _texture_commands;
};

} // namespace
} // namespace sconce::documents

SCONCE_PLUGIN(sconce::documents::Plugin)
