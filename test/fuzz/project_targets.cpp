/// Manifests, .meta files and packs.
#include "target.hpp"

#include "manifest.hpp"

#include <sconce/cpp/pack_format.hpp>
#include <sconce/cpp/projects.hpp>

#include <cstring>
#include <filesystem>

namespace sconce::fuzz {
namespace {

/// The core's reader alone, since a context would go on to open whatever library the input names.
class PluginManifests : public Target {
public:
    PluginManifests() { add_seeds("modules", "plugin.json"); }

private:
    void load(std::string_view input) override {
        core::Manifest manifest{.path = folder.path("plugin.json")};
        core::read_manifest(context(), input, manifest);
    }
};

class ProjectManifests : public Target {
public:
    ProjectManifests() {
        add_seeds("test/fuzz/seeds/project", ".json");
        folder.write("assets/main.scene", R"({"nodes": []})");
        folder.write("assets/main.scene.meta", R"({"id": "57f13aaa-ad90-4489-9f9f-24c9b88ca041"})");
    }

private:
    void load(std::string_view input) override {
        folder.write("sconce.json", input);
        const OpenProject project(context(), folder.path().c_str());
        const Scene scene = renderer.load_scene(project.main_scene().c_str());
    }
};

/// An input says with one of its words which file it belongs to.
class Metas : public Target {
public:
    Metas() {
        add_seeds("test/fuzz/seeds/meta", ".meta");
        write_sample_assets(folder);
        folder.write("game/sconce.json", "{}");
    }

private:
    void load(std::string_view input) override {
        const bool model = input.find("importMaterials") != std::string_view::npos;
        const std::string name = model ? "model.glb" : "run.png";
        std::filesystem::remove_all(folder.path("game/assets"));
        for (const std::string& file : {name, std::string("run_n.png")}) {
            folder.write("game/assets/" + file, test::contents_of(folder.path(file)));
        }
        folder.write("game/assets/" + name + ".meta", input);

        const OpenProject project(context(), folder.path("game").c_str());
        project.import_files();
        insist("the .meta that an import has written imports", [&] { project.import_files(); });
        show(renderer.parse_scene(
            model ? R"({"nodes": [{"instance": "model.glb#hierarchy"}]})"
                  : R"({"nodes": [{"components": {"Sprite": {"texture": "run.png"}}},
                       {"components": {"Sprite": {"texture": "run.png"}, "Flipbook": {}}}]})",
            folder.path("game/assets/main.scene").c_str()));
    }

    Material _kept = renderer.load_material("builtin:PBR");
};

/// A pack taken apart, whatever its artifacts' checksums.
struct Unpacked {
    explicit Unpacked(std::string_view file) : index(read_pack_head(file, "a.pack", "AST007")) {
        artifacts.reserve(index.artifacts.size());
        for (const PackIndex::Artifact& artifact : index.artifacts) {
            artifacts.emplace_back(file.substr(artifact.offset, artifact.size));
        }
    }

    std::string file() {
        std::string body;
        for (size_t number = 0; number < artifacts.size(); ++number) {
            const std::string& bytes = artifacts[number];
            index.artifacts[number] = {bytes.size(), digest_of(bytes)};
            body.append(bytes).append(pack_padding(bytes.size()));
        }
        return write_pack_head(index) + body;
    }

    PackIndex index;
    std::vector<std::string> artifacts;
};

/// Sets the header's size and the index's checksum to what the file has.
std::string with_sound_header(std::string file) {
    std::array<uint64_t, 6> header{};
    if (file.size() >= sizeof header) {
        std::memcpy(header.data(), file.data(), sizeof header);
        const Digest checksum = digest_of(std::string_view(file).substr(sizeof header, header[3]));
        header = {header[0], header[1], file.size(), header[3], checksum.high, checksum.low};
        std::memcpy(file.data(), header.data(), sizeof header);
    }
    return file;
}

/// With its checksums mended, a pack brings any bytes to the reader of each kind of artifact.
class Packs : public Target {
public:
    Packs() {
        write_sample_assets(folder);
        folder.write("wall.png.meta", R"({"settings": {"atlas": "all"}})");
        folder.write("run_n.png.meta", R"({"settings": {"role": "normal", "compression": "bc5"}})");
        folder.write("post.glsl", seed_file("shader/post.glsl"));

        add_pack(R"({"components": {"Sprite": {"texture": "run.png"}, "Flipbook": {}}})",
                 {"run.png", "run.json", "run_n.png"});
        add_pack(R"({"components": {"Sprite": {"texture": "wall.png"}}},
                    {"components": {"Sprite": {"texture": "run_n.png"}}})",
                 {"wall.png", "wall.png.meta", "run_n.png", "run_n.png.meta"});
        add_pack(R"({"components": {"Text": {"text": "AV é", "font": "sans.ttf", "wrap": 1}}})",
                 {"sans.ttf", "sans.ttf.meta"});
        add_pack(R"({"instance": "model.glb#hierarchy", "components": {"Animator": {}}},
                    {"components": {"MeshRenderer": {"mesh": "model.glb"}, "Environment3D": {}}})",
                 {"model.glb"});
        add_pack(R"({"components": {"Camera2D": {}, "PostProcess": {"effects": [
                        {"effect": "post.glsl", "parameters": {"Amount": 0.5}}]}}})",
                 {"post.glsl"});
    }

    std::string mutate(std::string_view input, Mutator& mutator) const override {
        try {
            Unpacked pack(input);
            if (!pack.artifacts.empty() && mutator.below(8) > 0) {
                std::string& artifact = pack.artifacts[mutator.below(pack.artifacts.size())];
                artifact = mutator.change(artifact);
                return pack.file();
            }
        } catch (const Error&) {
            return mutator.pick(seeds);
        }
        return mutator.change(input);
    }

private:
    void add_pack(const std::string& nodes, std::initializer_list<std::string> files) {
        const test::Scratch game;
        game.write("sconce.json", R"({"scene": "assets/main.scene"})");
        game.write("assets/main.scene", R"({"nodes": [)" + nodes + "]}");
        for (const std::string& file : files) {
            game.write("assets/" + file, test::contents_of(folder.path(file)));
        }

        // Ids are random otherwise, and the seeds would differ from run to run.
        int number = 0;
        for (const std::string& file : files) {
            give_id(game, file, ++number);
        }
        give_id(game, "main.scene", 0);

        OpenProject(context(), game.path().c_str()).export_pack(game.path("a.pack").c_str());
        seeds.push_back(test::contents_of(game.path("a.pack")));
        const Unpacked pack(seeds.back());
        donors.insert(donors.end(), pack.artifacts.begin(), pack.artifacts.end());
    }

    static void give_id(const test::Scratch& game, const std::string& file, int number) {
        if (file.ends_with(".meta") || file.ends_with(".json")) {
            return;
        }
        const std::string meta = "assets/" + file + ".meta";
        const bool exists = std::filesystem::exists(game.path(meta));
        Json root = Json::parse(exists ? test::contents_of(game.path(meta)) : "{}", {}, "TST001");
        root.set("id", "57f13aaa-ad90-4489-9f9f-24c9b88ca04" + std::to_string(number));
        game.write(meta, root.dump());
    }

    void load(std::string_view input) override {
        const std::string path =
            folder.write("a.pack", Unpacked(with_sound_header(std::string(input))).file());
        const MountedPack pack(context(), path.c_str());
        pack.describe();
        show(renderer.load_scene(pack.main_scene().c_str()));
    }

    Material _kept = renderer.load_material("builtin:PBR");
};

} // namespace

std::vector<TargetType> project_targets() {
    return {{"manifest", make_target<PluginManifests>},
            {"project", make_target<ProjectManifests>},
            {"meta", make_target<Metas>},
            {"pack", make_target<Packs>}};
}

} // namespace sconce::fuzz
