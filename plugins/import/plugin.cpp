#include "imports.hpp"
#include "loose_files.hpp"

namespace sconce::import {
namespace {

constexpr sconce_code code_list[] = {
    {"AST010", "A source file cannot be read, or is larger than 256 MiB.",
     "Check that the path names a plain file that you may read, within the limit."},
    {"AST011",
     "A .meta file cannot be read, is not a JSON object, has an id that is no UUID, or has a "
     "newer format.",
     "Correct the .meta file, which Sconce leaves as it is. Look for a merge conflict."},
    {"AST012", "No loaded plugin reads a file's format.",
     "Convert the file (an image to PNG; renaming it is not enough), or load a plugin that reads "
     "it. `sconce plugins` lists them."},
    {"AST013", "A file is of another kind than its reference needs.",
     "Refer to a file of the kind that is needed."},
    {"AST014", "A file is empty, or is a Git LFS pointer.",
     "Save or copy the file again, or run `git lfs pull`."},
};
constexpr sconce_codes codes = code_table(code_list);

class Plugin {
public:
    explicit Plugin(Context context)
        : _captures(context, true), _imports(context, _captures), _loose_files(context, _captures) {
        context.contribute(codes);
        context.provide(_service);
    }

private:
    Captures _captures;
    Imports _imports;
    sconce_imports _service{.self = &_imports,
                            .cook = method<&Imports::cook>,
                            .describe = method<&Imports::describe>,
                            .schema = method<&Imports::schema>,
                            .settings = method<&Imports::settings>,
                            .choose = method<&Imports::choose>};
    LooseFiles _loose_files;
};

} // namespace
} // namespace sconce::import

SCONCE_PLUGIN(sconce::import::Plugin)
