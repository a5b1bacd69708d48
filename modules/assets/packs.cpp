#include "packs.hpp"

#include "location.hpp"

#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/mapped_file.hpp>
#include <sconce/cpp/pack_format.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace sconce::assets {
namespace {

std::string normal_path(std::string_view path) {
    return from_path(to_path(absolute_path(path)).lexically_normal());
}

/// What a path within the folder starts with.
std::string prefix_of(std::string_view folder) {
    const std::string prefix = from_path((to_path(folder) / "").lexically_normal());
    return prefix == "." ? "" : prefix + (prefix.empty() || prefix.ends_with('/') ? "" : "/");
}

} // namespace

/// One pack, where it is mounted.
class Pack {
public:
    Pack(std::string file, std::string_view folder)
        : _file(std::move(file)), _mapping(_file, "AST007"),
          _index(read_pack_head(_mapping.bytes(), _file, "AST007")), _folder(prefix_of(folder)),
          _absolute_folder(normal_path(_folder + ".")) {
        for (const PackIndex::Asset& asset : _index.assets) {
            _by_id.try_emplace(asset.id, &asset, std::string_view());
            for (const PackIndex::Part& part : asset.parts) {
                _by_id.try_emplace(part.id, &asset, part.name);
            }
        }
    }

    /// `path` is absolute and normal.
    [[nodiscard]] const PackIndex::Asset* find(std::string_view path) const {
        if (!path.starts_with(_absolute_folder)) {
            return nullptr;
        }
        path.remove_prefix(_absolute_folder.size());
        const auto found =
            std::partition_point(_index.assets.begin(), _index.assets.end(),
                                 [&](const PackIndex::Asset& asset) { return asset.path < path; });
        return found != _index.assets.end() && found->path == path ? &*found : nullptr;
    }

    [[nodiscard]] std::optional<Located> locate(const std::string& id) const {
        const auto found = _by_id.find(id);
        if (found == _by_id.end()) {
            return std::nullopt;
        }
        return Located{path_of(found->second.first->path), std::string(found->second.second)};
    }

    [[nodiscard]] std::string_view read(const PackIndex::Asset& asset,
                                        const sconce_asset_request& request) const {
        const std::string_view options = request.options != nullptr ? request.options : "";
        for (const PackIndex::Form& form : asset.forms) {
            const bool settled = form.role == any_role && options == for_a_model;
            if (asset.kind == request.kind && form.options == (settled ? "" : options) &&
                (form.role == any_role || form.role == request.role)) {
                return artifact(form.artifact, asset.path);
            }
        }

        std::string lack = options.empty() ? "in that role" : fmt::format("with '{}'", options);
        if (asset.kind != request.kind) {
            lack = fmt::format("as a {}", request.kind);
        }
        const Origin origin = Origin::from(&request.origin);
        fail({.code = "AST008",
              .message =
                  fmt::format("the pack has the {} '{}', but not {}", asset.kind, asset.path, lack),
              .origin = origin.file.empty() ? Origin{.file = _file} : origin,
              .status = SCONCE_UNSUPPORTED});
    }

    [[nodiscard]] std::string main_scene() const {
        if (_index.scene.empty()) {
            fail({.code = "AST008",
                  .message = "the pack's project names no scene to start with",
                  .fix = R"(Set "scene" in its sconce.json, and export again.)",
                  .origin = {.file = _file},
                  .status = SCONCE_NOT_FOUND});
        }
        return path_of(_index.scene);
    }

    [[nodiscard]] Json describe() const {
        std::vector<std::string_view> owners(_index.artifacts.size(), "an artifact");
        std::vector<Json> assets;
        assets.reserve(_index.assets.size());
        for (const PackIndex::Asset& asset : _index.assets) {
            uint64_t bytes = 0;
            for (const PackIndex::Form& form : asset.forms) {
                owners[form.artifact] = asset.path;
                bytes += _index.artifacts[form.artifact].size;
            }
            assets.push_back(Json::object(
                {{"id", asset.id}, {"kind", asset.kind}, {"path", asset.path}, {"bytes", bytes}}));
        }
        for (size_t number = 0; number < owners.size(); ++number) {
            static_cast<void>(artifact(number, owners[number]));
        }

        Json facts = Json::object({{"kind", "pack"},
                                   {"version", pack_version},
                                   {"bytes", _mapping.bytes().size()},
                                   {"scene", _index.scene.empty() ? Json() : _index.scene},
                                   {"artifacts", _index.artifacts.size()}});
        facts.set("assets", Json::array(std::move(assets)));
        return facts;
    }

private:
    /// As the folder was spelt, unless the working directory has changed since.
    [[nodiscard]] std::string path_of(const std::string& inner) const {
        return (normal_path(_folder + ".") == _absolute_folder ? _folder : _absolute_folder) +
               inner;
    }

    [[nodiscard]] std::string_view artifact(size_t number, std::string_view owner) const {
        return read_pack_artifact(_mapping.bytes(), _index.artifacts[number], owner, _file,
                                  "AST007");
    }

    std::string _file;
    MappedFile _mapping;
    PackIndex _index;
    std::string _folder;          ///< Empty, or with a last slash.
    std::string _absolute_folder; ///< With a last slash.
    std::unordered_map<std::string_view, std::pair<const PackIndex::Asset*, std::string_view>>
        _by_id;
};

Packs::Packs(Context context)
    : Provider(context), _table{.self = this,
                                .mount = method<&Packs::mount>,
                                .unmount = method<&Packs::unmount>,
                                .main_scene = method<&Packs::main_scene>,
                                .describe = method<&Packs::describe>,
                                .recognise = method<&Packs::recognise>} {
    context.provide(_table);
}

std::optional<Located> Packs::locate(const std::string& id, const std::string& holder) const {
    std::optional<Located> first;
    for (const auto& pack : _newest_first) {
        std::optional<Located> found = pack->locate(id);
        if (found && pack->find(normal_path(holder)) != nullptr) {
            return found;
        }
        if (!first) {
            first = std::move(found);
        }
    }
    return first;
}

std::optional<Packs::Found> Packs::read(const sconce_asset_request& request,
                                        const std::string& path) const {
    for (const auto& pack : _newest_first) {
        if (const PackIndex::Asset* asset =
                path.empty() ? nullptr : pack->find(normal_path(path))) {
            return Found{pack, pack->read(*asset, request)};
        }
    }
    return std::nullopt;
}

void Packs::mount(const char* path, const char* folder, sconce_pack* out) {
    sconce_pack& handle = required(out, "out");
    const std::string file(required_text(path, "path"));
    const auto pack = std::make_shared<const Pack>(file, folder != nullptr ? folder : file);
    handle = _handles.add(pack);
    _newest_first.insert(_newest_first.begin(), pack);
}

void Packs::unmount(sconce_pack pack) {
    std::erase(_newest_first, *_handles.remove(pack));
}

void Packs::main_scene(sconce_pack pack, sconce_writer path) const {
    write(path, _handles[pack]->main_scene());
}

void Packs::describe(sconce_pack pack, sconce_writer out) const {
    write(out, _handles[pack]->describe().dump());
}

void Packs::recognise(const char* path, uint32_t* is_pack) const {
    const std::string file(required_text(path, "path"));
    uint32_t& answer = required(is_pack, "is_pack");
    try {
        answer = MappedFile(file, "AST007").bytes().starts_with(pack_magic) ? 1 : 0;
    } catch (const Error&) {
        answer = 0;
    }
}

} // namespace sconce::assets
