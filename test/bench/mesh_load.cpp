/// Times one load of a mesh in a new process, for model_import.py.
///
/// usage: sconce-bench-mesh-load PROJECT_OR_PACK PATH_IN_IT

#include <sconce/assets.h>
#include <sconce/cpp/mesh_artifact.hpp>
#include <sconce/cpp/projects.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/sconce.hpp>

#include <fmt/core.h>

#include <chrono>
#include <optional>

using namespace sconce;

namespace {

void run(const std::string& place, const std::string& inner) {
    const Renderer renderer;
    const auto& assets = renderer.context().require<sconce_assets>();
    const std::string reference = place + '/' + inner;
    std::optional<MountedPack> pack;
    std::optional<OpenProject> project;

    const auto start = std::chrono::steady_clock::now();
    if (has_extension(place, ".pack")) {
        pack.emplace(renderer.context(), place.c_str());
    } else {
        project.emplace(renderer.context(), place.c_str());
    }
    const sconce_asset_request request{.kind = "mesh", .reference = reference.c_str()};
    const Owned<sconce_asset> asset = own(assets, assets.acquire, assets.release, &request);
    sconce_asset_info info;
    check(assets.describe(assets.self, asset, &info));
    const MeshArtifact mesh = read_mesh_artifact(
        {static_cast<const uint8_t*>(info.bytes), info.byte_count}, reference, "AST007");
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

    size_t triangles = 0;
    for (const MeshBatch& batch : mesh.batches) {
        triangles += batch.mode == MeshMode::triangles ? batch.index_count / 3 : 0;
    }
    fmt::print("{} {}\n", time.count(), triangles);
}

} // namespace

int main(int count, char** words) {
    try {
        if (count != 3) {
            throw std::invalid_argument("give a project or a pack, and a path in it");
        }
        run(words[1], words[2]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
