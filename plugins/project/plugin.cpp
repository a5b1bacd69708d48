#include "asset_commands.hpp"
#include "commands.hpp"
#include "pack_export.hpp"

#include <sconce/catalogs.h>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::project {
namespace {

constexpr sconce_code code_list[] = {
    {"AST020", "A project is not where it is looked for, or its sconce.json cannot be used.",
     R"(A project's folder has a sconce.json such as {"format": 1, "scene": "assets/main.scene"}.)"},
    {"AST021", "A .meta, the cache or an export cannot be written. What was there stays as it was.",
     "Check that its folder exists, may be written to, and has room."},
    {"AST022", "A folder of a project cannot be listed or locked, so nothing is imported.",
     "Check that you may read it."},
    {"AST023", "A sconce.json or a .meta has a member that Sconce does not know.",
     "Correct or remove the member."},
    {"AST024", "A .meta has no file beside it, so references to its id do not resolve.",
     "If the file has moved, move the .meta with it, over any new one. If it is gone, delete the "
     ".meta."},
    {"AST025",
     "A file is outside a project's assets/, is hidden or a backup, or is named by an absolute "
     "path.",
     "Move it into assets/, and refer to it by a relative path or by its id."},
    {"AST026", "A reference names a sub-asset that its file does not have.",
     "Use one of those that `sconce assets` lists."},
    {"AST027", "An export is refused, and nothing is written.",
     "Mend what has been reported, and export again."},
    {"AST028",
     "A project lists plugins that are not running. Opening a project runs none of its code.",
     "If you trust the project, add --trust-project. Check that the plugins are built."},
    {"AST029", "An import or an export was stopped. Nothing is half written.",
     "Run it again. What has been cooked is kept."},
    {"AST030", "An importer has failed without a diagnostic.",
     "Tell the author of the plugin that imports such files."},
    {"AST031", "A file's name has a backslash, or a # after what looks like an extension.",
     "Rename it, with its .meta. In a path, a backslash ends a folder and such a # starts a part."},
    {"AST032", "An export would replace a file of yours, so it writes nothing.",
     "Move that file away, or export to another folder."},
    {"AST033", "A player is missing, or it or a plugin lacks what the game needs.",
     "Build the player with the game's plugins, or leave out those that the game does not use."},
    {"AST040", "An asset cannot be made, copied, moved or removed, and nothing is changed.",
     "Check the paths, and save any edits of the files."},
};
constexpr sconce_codes codes = code_table(code_list);

/// Ends a call with `SCONCE_NOT_FOUND`, and no diagnostic, where `thing` is null.
template <class Thing>
Thing& found(Thing* thing) {
    if (thing == nullptr) {
        throw Failure(SCONCE_NOT_FOUND);
    }
    return *thing;
}

class Plugin : public Provider {
public:
    explicit Plugin(Context context)
        : Provider(context), _captures(context, true), _commands(context, _captures, _project) {
        context.contribute(codes);
        context.contribute(_catalog);
        context.provide(_service);
    }

private:
    Project& opened() {
        if (!_project) {
            misuse("no project is open");
        }
        return *_project;
    }

    void find(const char* path, sconce_writer out) const {
        const std::optional<Folder> folder =
            Folder::around(std::string(required_text(path, "path")));
        check(folder ? SCONCE_OK : SCONCE_NOT_FOUND);
        write(out, folder->root());
    }

    void open(const char* path) {
        Folder folder = require_project(std::string(required_text(path, "path")));
        if (_project && _project->folder().root() == folder.root()) {
            _project->reopen(std::move(folder));
        } else {
            _project = std::make_unique<Project>(context(), _captures, std::move(folder));
        }
    }

    void close() { _project.reset(); }

    void root(sconce_writer out) const { write(out, found(_project.get()).folder().root()); }

    void main_scene(sconce_writer out) {
        const Source* scene = opened().main_scene();
        if (scene == nullptr) {
            fail({.code = "AST020",
                  .message = "the project names no scene to start with",
                  .origin = {.file = _project->folder().shown(manifest_name)},
                  .status = SCONCE_NOT_FOUND});
        }
        write(out, _project->folder().shown(scene->path));
    }

    void path_of(const char* id, sconce_writer out) {
        const Reference reference =
            Reference::parse(std::string(id_prefix).append(required_text(id, "id")));
        const Target target = opened().source_with(reference.id, "");
        write(out, _project->folder().shown(found(target.source).path) +
                       (target.part.empty() ? "" : '#' + target.part));
    }

    /// An id that could not be saved will not last, so it is not given out.
    void id_of(const char* path, sconce_writer out) {
        const Reference reference = Reference::parse(required_text(path, "path"));
        const Source& source = found(opened().source_at(opened().folder().inner(reference.path)));
        check(!source.id.empty() && source.id == source.meta.id ? SCONCE_OK : SCONCE_NOT_FOUND);
        write(out, reference.has_part ? found(source.part_named(reference.part)).id : source.id);
    }

    void import_files(const sconce_import* given, sconce_import_counts* out) {
        const sconce_import request = read_optional(given, "import");
        const ImportOptions options{
            .full = (request.flags & SCONCE_IMPORT_FULL) != 0,
            .quiet = (request.flags & SCONCE_IMPORT_QUIET) != 0,
            .only = request.path != nullptr ? opened().folder().inner(request.path) : ""};

        sconce_import_counts unasked{};
        sconce_import_counts& counts = out != nullptr ? *out : unasked;
        counts = {};
        Crew crew(context(), request.progress);
        check(opened().import(options, crew, counts) ? SCONCE_OK : SCONCE_FAILED);
    }

    void ship(const char* path, const sconce_progress* progress) {
        export_pack(opened(), std::string(required_text(path, "path")),
                    progress != nullptr ? *progress : sconce_progress{});
    }

    void follow() { opened().follow(); }

    /// Every loose file passes here, and an exception for each would be slow.
    static sconce_status read(void* self, const sconce_asset_request* request,
                              sconce_writer dependencies, sconce_writer out) {
        auto& plugin = *static_cast<Plugin*>(self);
        bool answered = false;
        const sconce_status status = plugin.context().guard([&] {
            answered = plugin._project &&
                       plugin._project->read(read_sized(request, "request"), dependencies, out);
        });
        return status == SCONCE_OK && !answered ? SCONCE_NOT_FOUND : status;
    }

    void locate(const char* id, const char* hint, sconce_writer path, sconce_writer part) {
        const Folder& folder = found(_project.get()).folder();
        const Target target =
            _project->source_with(std::string(required_text(id, "id")),
                                  required_text(hint, "hint").empty() ? "" : folder.inner(hint));
        write(path, folder.shown(found(target.source).path));
        write(part, target.part);
    }

    Captures _captures;
    std::unique_ptr<Project> _project;
    Commands _commands;
    AssetCommands _asset_commands{context(), _captures};
    sconce_catalog _catalog{.self = this, .read = read, .locate = method<&Plugin::locate>};
    sconce_projects _service{.self = this,
                             .find = method<&Plugin::find>,
                             .open = method<&Plugin::open>,
                             .close = method<&Plugin::close>,
                             .root = method<&Plugin::root>,
                             .main_scene = method<&Plugin::main_scene>,
                             .path_of = method<&Plugin::path_of>,
                             .id_of = method<&Plugin::id_of>,
                             .import_files = method<&Plugin::import_files>,
                             .export_pack = method<&Plugin::ship>,
                             .follow = method<&Plugin::follow>};
};

} // namespace
} // namespace sconce::project

SCONCE_PLUGIN(sconce::project::Plugin)
