#include "target.hpp"

#include "support/fonts.hpp"
#include "support/picture.hpp"

#include <filesystem>
#include <set>

namespace sconce::fuzz {
namespace {

std::string described(const Problem& problem) {
    return "\n  " + problem.code + ": " + problem.message;
}

/// No file is a misuse, a stale handle or an unknown exception.
bool is_unexpected(const Problem& problem) {
    return problem.code == "PLG010" || problem.code == "PLG011" || problem.code == "PLG012";
}

} // namespace

bool Target::run(std::string_view input) {
    bool loaded = false;
    take();
    try {
        load(input);
        loaded = true;
    } catch (const Failure&) {
        loaded = false;
    } catch (const Error& error) {
        context().report(error.problem());
    }

    const std::vector<Problem> problems = take();
    if (!loaded && problems.empty()) {
        throw Finding("the input was refused with no diagnostic");
    }
    for (const Problem& problem : problems) {
        if (is_unexpected(problem)) {
            throw Finding("a fault was not expected:" + described(problem));
        }
        if (problem.severity != SCONCE_CLEARED &&
            (problem.message.empty() || problem.fix.empty())) {
            throw Finding("a diagnostic lacks its message or its fix:" + described(problem));
        }
    }
    return loaded;
}

void Target::break_promise(const std::string& promise) {
    std::string report = "this does not hold: " + promise;
    for (const Problem& problem : take()) {
        report += described(problem);
    }
    throw Finding(report);
}

Mutator Target::mutator(uint32_t seed) const {
    Mutator mutator(seed);
    for (const auto* files : {&seeds, &donors}) {
        for (const std::string& file : *files) {
            mutator.add_donor(file);
        }
    }
    return mutator;
}

void Target::add_seeds(std::string_view source_folder, std::string_view extension) {
    std::set<std::string> paths;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(test::source_path(source_folder))) {
        if (entry.path().string().ends_with(extension)) {
            paths.insert(entry.path());
        }
    }
    for (const std::string& path : paths) {
        seeds.push_back(test::contents_of(path));
    }
}

std::vector<uint8_t> Target::cook(const char* kind, const char* name,
                                  std::string_view bytes) const {
    const auto& imports = service<sconce_imports>();
    const sconce_source source{.path = name, .bytes = bytes.data(), .byte_count = bytes.size()};
    std::vector<uint8_t> artifact;
    check(imports.cook(imports.self, kind, &source, append_to(artifact)));
    return artifact;
}

void Target::show(const Scene& scene) {
    if (!_view) {
        _view = renderer.create_view({16, 16});
    }
    for (const double seconds : {0.0, 1.25}) {
        scene.set_time(seconds);
        scene.draw(*_view);
    }
    static_cast<void>(renderer.pick(scene, {.origin = {0.2F, 0.2F, 9}, .direction = {0, 0, -1}}));
    static_cast<void>(renderer.bounds(scene));
}

std::vector<TargetType> all_targets() {
    std::vector<TargetType> all;
    for (const auto list :
         {scene_targets, shader_targets, project_targets, image_targets, model_targets}) {
        const std::vector<TargetType> some = list();
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

std::string seed_file(const std::string& name) {
    return test::contents_of(test::source_path("test/fuzz/seeds/" + name));
}

void write_sample_assets(const test::Scratch& folder, const std::string& prefix) {
    const auto ramp = [](int x, int y) { return test::Rgba{16 * x, 16 * y, 90, 255 - 9 * x}; };
    folder.write(prefix + "run.png", test::Picture::drawn(16, 16, ramp).png());
    folder.write(prefix + "run_n.png", test::dome_normals(16).png());
    folder.write(prefix + "run.json", seed_file("sheet/aseprite.json"));
    folder.write(prefix + "wall.png", test::Picture::drawn(8, 8, ramp).png());
    folder.write(prefix + "model.glb", sample_model());
    folder.write(prefix + "flash.material", seed_file("material/flash.material"));
    folder.write(prefix + "part.scene", seed_file("scene/part.scene"));
    test::write_font(folder, prefix + "sans.ttf", test::dejavu_sans, R"({"characters": "AVé"})");
}

} // namespace sconce::fuzz
