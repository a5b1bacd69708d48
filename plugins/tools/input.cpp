#include "input.hpp"

#include "services.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::tools {

Owned<sconce_pack> mount_if_pack(Context context, const std::string& path) {
    const auto* packs = context.find<sconce_packs>();
    if (packs == nullptr) {
        return {};
    }

    // By its name too, so that one whose start is damaged is called a damaged pack.
    uint32_t is_pack = 0;
    check(packs->recognise(packs->self, path.c_str(), &is_pack));
    std::error_code ignored;
    if (is_pack == 0 &&
        (!has_extension(path, ".pack") || std::filesystem::is_directory(to_path(path), ignored))) {
        return {};
    }
    return own(*packs, packs->mount, packs->unmount, path.c_str(), static_cast<char*>(nullptr));
}

Input::Input(Context context, const sconce_invocation& invocation, const std::string& path,
             std::string_view command)
    : _pack(mount_if_pack(context, path)) {
    std::string unused;
    if (_pack) {
        const auto& packs = context.require<sconce_packs>();
        check(packs.describe(packs.self, _pack, append_to(unused)));
        check(packs.main_scene(packs.self, _pack, append_to(_scene)));
        return;
    }

    std::error_code ignored;
    const bool whole = std::filesystem::is_directory(to_path(path), ignored) ||
                       to_path(path).filename() == "sconce.json";
    const auto* projects =
        whole ? &service_for<sconce_projects>(context, command) : context.find<sconce_projects>();
    if (!whole) {
        _scene = path;
        if (projects == nullptr ||
            projects->find(projects->self, path.c_str(), append_to(unused)) != SCONCE_OK) {
            return;
        }
    }

    projects->root(projects->self, append_to(_visit.former_root));
    check(projects->open(projects->self, path.c_str()));
    _visit.projects = projects;

    // A broken file matters only if the scene uses it.
    const sconce_import import{
        .flags = SCONCE_IMPORT_QUIET,
        .progress = {invocation.self, invocation.cancelled, invocation.progress}};
    check(projects->import_files(projects->self, &import, nullptr));
    if (whole) {
        check(projects->main_scene(projects->self, append_to(_scene)));
    }
}

Input::Visit::~Visit() {
    if (projects != nullptr && former_root.empty()) {
        projects->close(projects->self);
    } else if (projects != nullptr) {
        projects->open(projects->self, former_root.c_str());
    }
}

} // namespace sconce::tools
