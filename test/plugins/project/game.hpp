#pragma once

#include "support/folders.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/sconce.h>

#include <fmt/core.h>

#include <map>

namespace sconce::test {

namespace fs = std::filesystem;

/// A project in a scratch folder, beside which a test may put other files.
struct Game {
    explicit Game(std::string_view manifest = R"({"format": 1})") {
        scratch.write("game/sconce.json", manifest);
    }

    /// Of a file in `assets/`.
    [[nodiscard]] std::string path(std::string_view name) const {
        return fmt::format("{}/assets/{}", root, name);
    }
    void put(std::string_view name, std::string_view bytes) const {
        scratch.write(fmt::format("game/assets/{}", name), bytes);
    }
    [[nodiscard]] Json meta(std::string_view name) const {
        return Json::parse(contents_of(path(name) + ".meta"), {}, "TEST");
    }
    [[nodiscard]] std::string id(std::string_view name) const {
        return meta(name).at("id").string();
    }
    /// By name.
    [[nodiscard]] std::map<std::string, std::string> part_ids(std::string_view name) const {
        const Json file = meta(name);
        std::map<std::string, std::string> ids;
        for (const Json& part : file.at("subAssets").items()) {
            ids[part.at("name").string()] = part.at("id").string();
        }
        return ids;
    }

    /// These two take the .meta along.
    void move(std::string_view from, std::string_view to) const {
        fs::create_directories(fs::path(path(to)).parent_path());
        fs::rename(path(from), path(to));
        fs::rename(path(from) + ".meta", path(to) + ".meta");
    }
    void copy(std::string_view from, std::string_view to) const {
        fs::copy(path(from), path(to));
        fs::copy(path(from) + ".meta", path(to) + ".meta");
    }
    void drop_cache() const { fs::remove_all(root + "/.cache"); }

    Scratch scratch;
    std::string root = fs::canonical(scratch.path()) / "game";
};

/// Opens the project afresh, so that only the disk carries anything over. Gives the counts.
inline std::string import_anew(const TestContext& sconce, const std::string& root,
                               const sconce_import& import = {}) {
    const auto& projects = sconce.service<sconce_projects>();
    check(projects.close(projects.self));
    check(projects.open(projects.self, root.c_str()));
    sconce_import_counts counts{};
    projects.import_files(projects.self, &import, &counts);
    return fmt::format("{} imported, {} cached, {} failed", counts.imported, counts.cached,
                       counts.failed);
}

} // namespace sconce::test
