/// Where a C++ host's assets come from: a project while it is made, and a pack once it ships.
#pragma once

#include <sconce/commands.h>
#include <sconce/cpp/context.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/packs.h>
#include <sconce/projects.h>

#include <algorithm>

namespace sconce {

/// Keeps a pack mounted.
class MountedPack {
public:
    /// It stands for its project's folder at `folder`, or else at `path`.
    MountedPack(Context context, const char* path, const char* folder = nullptr)
        : _packs(&context.require<sconce_packs>()),
          _pack(own(*_packs, _packs->mount, _packs->unmount, path, folder)) {}

    [[nodiscard]] std::string main_scene() const {
        std::string path;
        check(_packs->main_scene(_packs->self, _pack, append_to(path)));
        return path;
    }

    /// Checks every checksum, and gives a JSON object.
    std::string describe() const {
        std::string facts;
        check(_packs->describe(_packs->self, _pack, append_to(facts)));
        return facts;
    }

private:
    const sconce_packs* _packs;
    Owned<sconce_pack> _pack;
};

/// Keeps open the project that `path` is, or lies in, and then puts back the one that was.
class OpenProject {
public:
    OpenProject(Context context, const char* path) : _projects(context.require<sconce_projects>()) {
        _projects.root(_projects.self, append_to(_former));
        check(_projects.open(_projects.self, path));
    }
    OpenProject(const OpenProject&) = delete;
    OpenProject& operator=(const OpenProject&) = delete;

    ~OpenProject() {
        if (_former.empty() || _projects.open(_projects.self, _former.c_str()) != SCONCE_OK) {
            _projects.close(_projects.self);
        }
    }

    [[nodiscard]] std::string main_scene() const {
        std::string path;
        check(_projects.main_scene(_projects.self, append_to(path)));
        return path;
    }

    sconce_import_counts import_files(const sconce_import& import = {}) const {
        sconce_import_counts counts{};
        check(_projects.import_files(_projects.self, &import, &counts));
        return counts;
    }

    void export_pack(const char* path, const sconce_progress& progress = {}) const {
        check(_projects.export_pack(_projects.self, path, &progress));
    }

private:
    const sconce_projects& _projects;
    std::string _former;
};

/// The plugin folders that the `sconce.json` in `root` lists, as whole paths. It needs no context,
/// as they must be known before one starts.
inline std::vector<std::string> listed_plugin_folders(const std::string& root) {
    const Json manifest =
        Json::parse(read_file(root + "/sconce.json", Json::max_bytes, "AST020"), {}, "AST020");
    std::vector<std::string> folders;
    if (const Json* listed = manifest.find("plugins")) {
        for (const Json& entry : listed->items()) {
            std::string folder = entry.string();
            std::replace(folder.begin(), folder.end(), '\\', '/');
            folders.push_back(from_path(to_path(root) / to_path(folder)));
        }
    }
    return folders;
}

/// For a command: opens and imports the project that a file lies in, and says whether there is one.
/// That writes .meta files, so one that is open as a document has to look at its file again.
inline bool open_project_of(Context context, const sconce_invocation& invocation,
                            const std::string& path) {
    const auto* projects = context.find<sconce_projects>();
    std::string folder;
    if (projects == nullptr ||
        projects->find(projects->self, path.c_str(), append_to(folder)) != SCONCE_OK) {
        return false;
    }
    check(projects->open(projects->self, folder.c_str()));

    const sconce_import import{
        .flags = SCONCE_IMPORT_QUIET,
        .progress = {invocation.self, invocation.cancelled, invocation.progress}};
    check(projects->import_files(projects->self, &import, nullptr));
    return true;
}

} // namespace sconce
