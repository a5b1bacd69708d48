#include "input.hpp"

#include "services.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/stamps.hpp>

namespace sconce::tools {
namespace {

bool is_in_a_project(Context context, const std::string& path) {
    const auto* projects = context.find<sconce_projects>();
    std::string folder;
    return projects != nullptr && stamp_of(path).exists &&
           projects->find(projects->self, path.c_str(), append_to(folder)) == SCONCE_OK;
}

} // namespace

bool is_pack(Context context, const std::string& path) {
    const auto* packs = context.find<sconce_packs>();
    if (packs == nullptr) {
        return false;
    }
    uint32_t starts_as_one = 0;
    check(packs->recognise(packs->self, path.c_str(), &starts_as_one));
    return starts_as_one != 0 || (has_extension(path, ".pack") && !is_folder(path));
}

Input::Input(Context context, const sconce_invocation& invocation, const std::string& path,
             std::string_view command)
    : _scene(path) {
    if (is_pack(context, path)) {
        _pack.emplace(context, path.c_str()).describe();
        _scene = _pack->main_scene();
        return;
    }

    const bool whole = is_folder(path) || to_path(path).filename() == "sconce.json";
    if (!whole && !is_in_a_project(context, path)) {
        return;
    }

    // A broken file matters only if the scene uses it.
    service_for<sconce_projects>(context, command);
    _project.emplace(context, path.c_str())
        .import_files({.flags = SCONCE_IMPORT_QUIET,
                       .progress = {invocation.self, invocation.cancelled, invocation.progress}});
    _scene = whole ? _project->main_scene() : path;
}

} // namespace sconce::tools
