#include "wizard/draft.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/names.hpp>
#include <sconce/cpp/references.hpp>

#include <fmt/core.h>

namespace sconce::studio::wizard {
namespace {

constexpr double poll_seconds = 0.05;

/// Without what a file's name cannot have.
std::string file_name_of(std::string text) {
    for (char& letter : text) {
        const bool barred =
            static_cast<uint8_t>(letter) < ' ' || barred_letters.find(letter) != std::string::npos;
        letter = barred ? '_' : letter;
    }
    text.erase(0, text.find_first_not_of(". "));
    return text.empty() ? "Material" : text;
}

std::vector<std::string> strings_of(const Json& result, std::string_view key) {
    std::vector<std::string> strings;
    if (const Json* list = result.find(key)) {
        for (const Json& item : list->items()) {
            strings.push_back(item.string());
        }
    }
    return strings;
}

/// A row for each use that the service has chosen for a file, or else one that ignores it.
std::vector<MapRow> rows_of(const Json& candidate, const std::string& group, const Json& chosen) {
    MapRow row{candidate.at("path").string(), candidate.at("name").string()};
    row.role = "ignore";
    if (const Json* error = candidate.find("error")) {
        row.detail = error->string();
        row.readable = false;
        return {row};
    }
    row.group = group;
    row.detail =
        fmt::format("{} \u00d7 {}", candidate.at("width").dump(), candidate.at("height").dump());
    row.flip_green = candidate.at("flipGreen").boolean();

    std::vector<MapRow> rows;
    for (const Json& map : chosen.items()) {
        if (map.at("path").string() == row.path) {
            MapRow& use = rows.emplace_back(row);
            use.role = map.at("role").string();
            use.channel = map.at("channel").string().substr(0, 1);
            use.invert = map.at("invert").boolean();
            use.flip_green = map.at("flipGreen").boolean();
        }
    }
    return rows.empty() ? std::vector{row} : rows;
}

/// Names each file as its row does, and leaves out advice that is for the command line.
Problem in_wizard_terms(Problem problem, const std::vector<MapRow>& rows) {
    for (const MapRow& row : rows) {
        if (const size_t at = problem.message.find(row.path); at != std::string::npos) {
            problem.message.replace(at, row.path.size(), row.name);
        }
    }
    if (problem.code == "AUT002") {
        problem.fix = "Set one of them to Ignore.";
    }
    return problem;
}

} // namespace

bool is_gltf(std::string_view path) {
    return has_extension(path, ".gltf") || has_extension(path, ".glb");
}

void Draft::clear() {
    _sources.clear();
    _analysis.reset();
    _making.reset();
    _thumbnails.clear();
    rows.clear();
    groups.clear();
    group.clear();
    materials.clear();
    material = 0;
    name.clear();
    notes.clear();
    error.reset();
    published.clear();
}

void Draft::take(const std::vector<std::string>& paths) {
    const auto model = std::find_if(paths.begin(), paths.end(), is_gltf);
    const bool failed = error && rows.empty();
    if (model != paths.end() || is_model() || failed || !published.empty() ||
        std::any_of(paths.begin(), paths.end(), is_folder)) {
        clear();
    }

    Json request = Json::object({{"operation", "analyzeModel"}});
    if (model != paths.end()) {
        _sources = {*model};
        request.set("path", *model);
    } else {
        _sources.insert(_sources.end(), paths.begin(), paths.end());
        request = Json::object({{"operation", "analyzeTextures"},
                                {"files", Json::array({_sources.begin(), _sources.end()})}});
    }

    _making.reset();
    error.reset();
    _analysis = std::make_shared<AuthoringJob>(_session.context(), request);
    _analysed = false;
    ++_analyses;
    _session.request_frame();
}

void Draft::read_textures(const Json& analysis) {
    const std::vector<MapRow> before = std::exchange(rows, {});
    groups.clear();
    std::map<std::string, std::string> spellings;
    for (const Json& candidate : analysis.at("candidates").items()) {
        const auto same = [&](const MapRow& row) {
            return row.path == candidate.at("path").string();
        };
        if (std::any_of(rows.begin(), rows.end(), same)) {
            continue;
        }
        const Json* written = candidate.find("group");
        const std::string own = written != nullptr ? written->string() : "";
        const std::string& set = spellings.try_emplace(lower_case(own), own).first->second;
        if (std::any_of(before.begin(), before.end(),
                        [&](const MapRow& row) { return same(row) && row.edited; })) {
            std::copy_if(before.begin(), before.end(), std::back_inserter(rows), same);
        } else {
            const std::vector<MapRow> uses = rows_of(candidate, set, analysis.at("maps"));
            rows.insert(rows.end(), uses.begin(), uses.end());
        }

        if (rows.back().role != "ignore" &&
            std::count(groups.begin(), groups.end(), rows.back().group) == 0) {
            groups.push_back(rows.back().group);
            name = name.empty() ? set : name;
        }
    }

    // Files that are added one by one are meant for one material, whatever their names.
    if (!std::any_of(_sources.begin(), _sources.end(), is_folder) || groups.size() < 2) {
        group.clear();
    } else if (before.empty()) {
        group = groups.front();
    }
    name = file_name_of(name.empty() ? from_path(to_path(_sources[0]).stem()) : name);
    if (rows.empty()) {
        error = {.message = "the folder has no image of its own",
                 .fix = "Drop the folder that holds the maps, or a model's file."};
    }
}

void Draft::read_model(const Json& analysis) {
    for (const Json& each : analysis.at("materials").items()) {
        const std::string& own = each.at("name").string();
        materials.push_back({own.empty() ? fmt::format("Material {}", materials.size()) : own,
                             each.at("parts").items().size()});
    }
    if (materials.empty()) {
        error = {.message = "the model has no material"};
    }
}

bool Draft::in_set(const MapRow& row) const {
    return group.empty() || row.group == group ||
           std::count(groups.begin(), groups.end(), row.group) == 0;
}

void Draft::prepare() {
    _making.reset();
    ++_revision;
    error.reset();
    published.clear();
    notes = strings_of(*_analysis->result(), "notes");

    Json maps = Json::array();
    for (const MapRow& row : rows) {
        if (in_set(row) && row.role != "ignore") {
            maps.items().push_back(Json::object({{"role", row.role},
                                                 {"path", row.path},
                                                 {"channel", row.channel},
                                                 {"invert", row.invert},
                                                 {"flipGreen", row.flip_green}}));
        }
        if (row.edited || !in_set(row)) {
            std::erase_if(notes, [&](const std::string& note) {
                return note.find('\'' + row.name + '\'') != std::string::npos;
            });
        }
    }

    if (is_model()) {
        name = file_name_of(materials[material].name);
        _making = std::make_shared<AuthoringJob>(
            _session.context(),
            Json::object(
                {{"operation", "extractModel"}, {"path", _sources[0]}, {"material", material}}));
    } else if (maps.items().empty()) {
        error = {.message = "no image has a role", .fix = "Choose one for at least one image."};
    } else {
        _making = std::make_shared<AuthoringJob>(
            _session.context(),
            Json::object(
                {{"operation", "prepareTextures"}, {"maps", maps}, {"name", file_name_of(name)}}));
    }
    _session.request_frame();
}

void Draft::follow_thumbnails() {
    const bool fresh = _decoded.follow(_session.worker(), std::to_string(_analyses), [&] {
        return [job = _analysis](Context worker) {
            Thumbnails decoded;
            for (const Json& candidate : job->result()->at("candidates").items()) {
                if (const Json* file = candidate.find("thumbnail")) {
                    decoded[candidate.at("path").string()] = decode_source(worker, file->string());
                }
            }
            return decoded;
        };
    });
    if (fresh) {
        for (const auto& [path, texels] : *_decoded.get()) {
            _thumbnails[path] =
                Pixels(_session.context(), texels.width, texels.height, texels.pixels, true);
        }
    }
}

bool Draft::poll() {
    if (_analysis && !_analysed && _analysis->poll()) {
        _analysed = true;
        error = _analysis->error();
        if (const std::optional<Json>& analysis = _analysis->result()) {
            is_model() ? read_model(*analysis) : read_textures(*analysis);
        }
        if (!error) {
            prepare();
        }
    }
    if (_analysis && _analysis->result() && !is_model()) {
        follow_thumbnails();
    }

    if (_making && !ready() && _making->poll()) {
        error = _making->error();
        if (ready()) {
            const std::vector<std::string> warnings = strings_of(*_making->result(), "warnings");
            notes.insert(notes.end(), warnings.begin(), warnings.end());
        } else {
            error = in_wizard_terms(*error, rows);
            _making.reset();
        }
    }

    const bool previewed =
        ready() && _preview.follow(_session.worker(), std::to_string(_revision), [&] {
            return [job = _making](Context worker) {
                return SmallMaterial::of(worker, *job->result());
            };
        });
    _previewed = previewed ? _revision : _previewed;
    if (ready() && !_preview.busy() && _previewed != _revision && !error) {
        error = {.message = "there is no preview: " + _preview.fault()};
    }
    if (activity() != nullptr) {
        _session.request_frame(poll_seconds);
    }
    return previewed;
}

const char* Draft::activity() const {
    if (publishing()) {
        return "Publishing";
    }
    if (_analysis && !_analysed) {
        return is_model() ? "Reading the model" : "Looking at the images";
    }
    return _making && (!ready() || _preview.busy()) ? "Preparing" : nullptr;
}

const SmallMaterial* Draft::preview() const {
    return ready() && _previewed == _revision ? _preview.get() : nullptr;
}

const Pixels* Draft::thumbnail(const std::string& path) const {
    const auto found = _thumbnails.find(path);
    return found != _thumbnails.end() ? &found->second : nullptr;
}

void Draft::publish(const std::string& path) {
    error.reset();
    _publication = _session.worker().start(
        fmt::format("Publishing {}", name_of(path)),
        [made = _making, path](Job& job) { publish_material(job, *made->result(), path); },
        [this, path](const Outcome& outcome) {
            _session.show(outcome);
            _session.rescan();
            if (outcome) {
                published = path;
                _session.notify("Published " + _session.relative(path));
            } else {
                error = {.message = cause_of(outcome)};
            }
        });
}

} // namespace sconce::studio::wizard
