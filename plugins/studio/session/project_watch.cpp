#include "session/project_watch.hpp"

#include "session/session.hpp"

#include <sconce/cpp/builtins.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/stamps.hpp>
#include <sconce/cpp/writer.hpp>

#include <algorithm>
#include <set>
#include <utility>

namespace sconce::studio {
namespace {

constexpr std::chrono::milliseconds shortest_pause{250};
/// A pause is this many times as long as the look before it, so a large project costs no more.
constexpr int pauses_per_look = 25;

struct File {
    FileStamp stamp;
    bool folder = false;
};
using Listing = std::map<std::string, File>;

uint64_t mix(uint64_t digest, uint64_t value) {
    return (digest ^ value ^ digest >> 29) * 0x9E3779B97F4A7C15;
}

uint64_t digest_of(const FileStamp& stamp) {
    return mix(mix(mix(mix(1, stamp.inode), stamp.size), stamp.modified), stamp.changed);
}

/// Follows links, and lists a folder that is reached twice once.
Listing list_files(const std::string& top) {
    Listing listing{{top, {stamp_of(top), true}}};
    std::set<std::pair<uint64_t, uint64_t>> seen;
    for (std::vector<std::string> folders{top}; !folders.empty();) {
        const std::string folder = std::move(folders.back());
        folders.pop_back();
        if (const FileStamp& own = listing[folder].stamp;
            !seen.emplace(own.device, own.inode).second) {
            continue;
        }

        std::error_code error;
        for (std::filesystem::directory_iterator entry(to_path(folder), error), end;
             !error && entry != end; entry.increment(error)) {
            std::string path = from_path(entry->path());
            if (name_of(path).starts_with('.')) {
                continue;
            }
            std::error_code ignored;
            const File file{stamp_of(path), entry->is_directory(ignored)};
            if (file.folder) {
                folders.push_back(path);
            }
            listing.emplace(std::move(path), file);
        }
    }
    return listing;
}

uint64_t digest_of(const Listing& listing, const std::string& root) {
    uint64_t digest = digest_of(stamp_of(root + "/sconce.json"));
    for (const auto& [path, file] : listing) {
        digest = mix(mix(digest, std::hash<std::string>()(path)),
                     file.folder ? 0 : digest_of(file.stamp));
    }
    return digest;
}

void add_files(AssetIndex& index, const Listing& listing) {
    for (const auto& [path, file] : listing) {
        if (!file.folder && has_extension(path, ".meta")) {
            continue;
        }
        const auto meta = listing.find(path + ".meta");
        index.add({.path = path,
                   .kind = file.folder ? "folder" : "file",
                   .name = std::string(name_of(path)),
                   .bytes = file.folder ? 0 : static_cast<uint64_t>(file.stamp.size),
                   .version = mix(digest_of(file.stamp),
                                  meta != listing.end() ? digest_of(meta->second.stamp) : 0)},
                  folder_of(path));
    }
}

void add_imported(AssetIndex& index, const std::string& root, const Json& assets, uint64_t digest) {
    const Asset* file = nullptr;
    for (const Json& entry : assets.items()) {
        const Json& kind = entry.at("kind");
        Asset asset{.path = root + '/' + entry.at("path").string(),
                    .id = entry.at("id").string(),
                    .kind = kind.is(Json::Type::string) ? kind.string() : "file"};
        const std::vector<Json>& needs = entry.at("dependencies").items();

        if (file != nullptr && asset.path.starts_with(file->path + '#') && needs.size() == 1 &&
            needs[0].string() == file->id) {
            asset.second_kind = asset.kind == "frame" ? "texture" : "";
            asset.name = asset.path.substr(file->path.size() + 1);
            asset.version = file->version;
            asset.read_only = file->read_only;
            asset.is_part = true;
            index.add(std::move(asset), file->path);
        } else {
            asset.name = name_of(asset.path);
            asset.version = digest;
            asset.read_only = !asset.path.starts_with(root + "/assets/");
            const std::string parent(asset.read_only ? AssetIndex::atlases_folder
                                                     : folder_of(asset.path));
            file = &index.add(std::move(asset), parent);
        }
    }

    for (const Json& entry : assets.items()) {
        for (const Json& need : entry.at("dependencies").items()) {
            index.depend(entry.at("id").string(), need.string());
        }
    }
}

void add_builtins(AssetIndex& index, Context context) {
    std::map<std::string, std::set<std::string>> kinds;
    for (const sconce_builtin& builtin : all_builtins(context)) {
        const std::string_view kind = builtin.kind;
        if (kind != "pass" && kind != "include") {
            kinds[builtin.name].emplace(kind);
        }
    }
    for (const auto& [name, own] : kinds) {
        index.add({.path = std::string(builtin_prefix) + name,
                   .kind = *own.begin(),
                   .second_kind = own.size() > 1 ? *own.rbegin() : "",
                   .name = name,
                   .read_only = true},
                  AssetIndex::builtins_folder);
    }
}

std::shared_ptr<AssetIndex> make_index(Context context, const std::string& root,
                                       const Listing& listing, const Json* assets) {
    auto index = std::make_shared<AssetIndex>();
    for (const auto& [path, name] : {std::pair(AssetIndex::builtins_folder, "Built-in"),
                                     std::pair(AssetIndex::atlases_folder, "Atlases")}) {
        index->add({.path = std::string(path), .kind = "folder", .name = name, .read_only = true},
                   "");
    }
    add_builtins(*index, context);
    add_files(*index, listing);
    if (assets != nullptr) {
        add_imported(*index, root, *assets, digest_of(listing, root));
    }
    index->finish(root);
    return index;
}

/// Empty where there is none. The import has reported one that does not resolve.
std::string main_scene_of(const AssetIndex& index, const std::string& root) {
    try {
        const std::string path = root + "/sconce.json";
        const Json manifest = Json::parse(read_file(path, 1 << 20, "AST020"), {}, "AST020");
        const Asset* scene = index.resolve(manifest.at("scene").reference(), path);
        return scene != nullptr ? scene->path : "";
    } catch (const Error&) {
        return {};
    }
}

} // namespace

struct ProjectWatch::Findings {
    std::string root;
    uint64_t digest = 0;
    Clock::duration look{};
    std::shared_ptr<const AssetIndex> index; ///< Null where nothing has changed.
    std::string main_scene;
    std::vector<Problem> problems;

    void gather(Job& job) {
        const Clock::time_point start = Clock::now();
        const Listing listing = list_files(root + "/assets");
        const uint64_t before = std::exchange(digest, digest_of(listing, root));
        look = Clock::now() - start;
        if (digest == before) {
            return;
        }

        job.set_title("Importing");
        Outcome imported = job.run_command("assets", Json::object({{"project", root}}));
        problems = std::move(imported.problems);
        index = make_index(job.context(), root, listing, imported.result.find("assets"));
        main_scene = main_scene_of(*index, root);
    }
};

ProjectWatch::ProjectWatch(Session& session, const PluginChoice& plugins,
                           std::function<void()> wake)
    : _session(session), _index(std::make_shared<AssetIndex>()),
      _worker(plugins, session.root(), std::move(wake)) {}

void ProjectWatch::rescan(std::function<void()> then) {
    _asked = true;
    if (then) {
        _waiting.push_back(std::move(then));
    }
}

bool ProjectWatch::tick() {
    _worker.deliver(_session.context());
    if (!_ticket.pending() && (_asked || Clock::now() >= _next_look)) {
        start();
    }
    return std::exchange(_quiet, false);
}

void ProjectWatch::start() {
    auto findings = std::make_shared<Findings>(Findings{_session.root(), _digest});
    _answering = std::exchange(_asked, false);
    _ticket = _worker.start(
        "", [findings](Job& job) { findings->gather(job); },
        [this, findings, waiting = std::exchange(_waiting, {})](const Outcome& outcome) {
            if (std::exchange(_answering, false)) {
                _session.request_frame();
            }
            adopt(*findings, outcome);
            for (const auto& then : waiting) {
                _session.context().guard(then);
            }
        });
}

void ProjectWatch::adopt(Findings& findings, const Outcome& outcome) {
    _next_look =
        Clock::now() + std::max<Clock::duration>(shortest_pause, findings.look * pauses_per_look);

    // What has stopped an import stands until the next, and not only until the next look.
    const bool changed = std::exchange(_digest, findings.digest) != findings.digest;
    _session.problems().replace(changed ? "index" : "look", outcome.problems);

    // The project opens all the same, so that the cause can be seen.
    if (!outcome && _imports == 0 && !findings.index) {
        const Listing top{{findings.root + "/assets", {.folder = true}}};
        findings.index = make_index(_session.context(), findings.root, top, nullptr);
    }

    _quiet = !findings.index;
    if (_quiet) {
        return;
    }

    // More may have changed meanwhile, and the import has itself written .meta files.
    _asked = true;

    Problems& problems = _session.problems();
    for (const Problem& problem : std::vector(problems.list())) {
        const Asset* before = _index->find(problem.origin.file);
        const Asset* now = findings.index->find(problem.origin.file);
        if (before != nullptr && (now == nullptr || now->version != before->version)) {
            problems.forget(problem.origin.file);
        }
    }
    problems.replace("import", std::move(findings.problems));

    _index = std::move(findings.index);
    _main_scene = std::move(findings.main_scene);
    ++_imports;
    _session.documents().refresh();
    _session.request_frame();
}

} // namespace sconce::studio
