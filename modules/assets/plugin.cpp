#include "reloads.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::assets {
namespace {

constexpr sconce_code code_list[] = {
    {"AST001", "A reference names a file that is not there.",
     "Correct the path. It starts from the folder of the file that holds it."},
    {"AST002", "A reference names a built-in that no loaded plugin offers.",
     "Correct the name, or load the plugin that offers it."},
    {"AST003", "A reference names an id that no file has.",
     "Put the file back with its .meta, open its project, or refer to another file."},
    {"AST004", "A reference is empty.", R"(Write a path or "builtin:<Name>".)"},
    {"AST005", "A plugin refused a changed file, so the last good version stays in use.",
     "Mend what that plugin reported, and save the file again."},
    {"AST006", "A reference asks for variants of a built-in, which has none.",
     "Remove the variants, or use a shader of your own."},
    {"AST007", "A pack cannot be read: it is damaged, cut short, of another version, or no pack.",
     "Copy the pack again, or export it again."},
    {"AST008", "A pack has the file, but not as the kind, role or variants that were asked for.",
     "Use it in that way in a scene or material of the project, or give the texture a \"role\", "
     "and export again."},
    {"AST009", "A reference names a sub-asset that its model does not have.",
     "Name one that `sconce inspect` lists for the model."},
};
constexpr sconce_codes codes = code_table(code_list);

class Plugin : public Provider {
public:
    explicit Plugin(Context context)
        : Provider(context), _packs(context), _store(context, _packs), _reloads(context, _store) {
        context.contribute(codes);
        context.provide(_assets);
    }

private:
    void acquire(const sconce_asset_request* request, sconce_asset* out) {
        _store.acquire(request, out);
    }
    void release(sconce_asset asset) { _store.release(asset); }
    void describe(sconce_asset asset, sconce_asset_info* out) const { _store.describe(asset, out); }
    void await_change(sconce_asset asset, const sconce_origin* origin) {
        _store.await_change(asset, origin);
    }

    void split(const char* reference, const sconce_origin* origin, sconce_writer whole,
               sconce_writer part) const {
        _store.split(reference, origin, whole, part);
    }

    void prefetch(const sconce_asset_request* requests, size_t count, size_t stride) const {
        _store.prefetch({requests, count, stride, "requests"});
    }

    void reload(uint32_t* swapped) {
        const uint32_t count = _reloads.run();
        if (swapped != nullptr) {
            *swapped = count;
        }
    }

    Packs _packs;
    Store _store;
    Reloads _reloads;
    sconce_assets _assets{.self = this,
                          .acquire = method<&Plugin::acquire>,
                          .release = method<&Plugin::release>,
                          .describe = method<&Plugin::describe>,
                          .reload = method<&Plugin::reload>,
                          .await_change = method<&Plugin::await_change>,
                          .split = method<&Plugin::split>,
                          .prefetch = method<&Plugin::prefetch>};
};

} // namespace
} // namespace sconce::assets

SCONCE_PLUGIN(sconce::assets::Plugin)
