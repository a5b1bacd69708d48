#include "store.hpp"

namespace sconce::assets {
namespace {

constexpr sconce_code code_list[] = {
    {"AST001", "A reference names a file that is not there.",
     "Correct the path. It starts from the folder of the file that holds it."},
    {"AST002", "A reference names a built-in that no loaded plugin offers.",
     "Correct the name, or load the plugin that offers it."},
    {"AST003", "A reference names an id that no asset source knows.",
     "Refer to the file by its path."},
    {"AST004", "A reference is empty.", R"(Write a path or "builtin:<Name>".)"},
};
constexpr sconce_codes codes = code_table(code_list);

class Plugin {
public:
    explicit Plugin(Context context) : _store(context) {
        context.contribute(codes);
        context.provide(_assets);
    }

private:
    Store _store;
    sconce_assets _assets{.self = &_store,
                          .acquire = method<&Store::acquire>,
                          .release = method<&Store::release>,
                          .describe = method<&Store::describe>};
};

} // namespace
} // namespace sconce::assets

SCONCE_PLUGIN(sconce::assets::Plugin)
