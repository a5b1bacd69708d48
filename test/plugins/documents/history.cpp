// Undo, the disk, and what is running.
#include "desk.hpp"
#include "support/stage.hpp"

#include <sconce/projects.h>

#include <catch2/catch.hpp>

#include <optional>

using namespace sconce;
using namespace sconce::test;

namespace {

std::string scene_with(int layers) {
    return R"({"nodes": [{"layers": )" + std::to_string(layers) + "}]}";
}

/// The rules of a document whose whole text is one number, with every version kept.
struct Model {
    int disk = 1;
    int saved = 1;
    std::vector<int> versions{1};
    size_t at = 0;
    uint64_t gesture = 0;
    std::optional<int> conflict;
    bool refused = false;

    [[nodiscard]] int text() const { return versions[at]; }

    void restart(int value) { *this = {.disk = disk, .saved = value, .versions = {value}}; }

    void meet(int found) {
        if (found == saved || found == text()) {
            saved = found;
            conflict.reset();
        } else if (text() == saved) {
            restart(found);
        } else {
            refused = refused && conflict == found;
            conflict = found;
        }
    }

    bool set(int value, uint64_t given) {
        meet(disk);
        if (value <= 0 || value == text()) {
            return value > 0;
        }
        at -= given != 0 && given == gesture ? 1 : 0;
        versions.resize(at + 1);
        gesture = value != text() ? given : 0;
        if (value != text()) {
            versions.push_back(value);
            ++at;
        }
        meet(disk);
        return true;
    }

    bool step(bool back) {
        meet(disk);
        if (at == (back ? 0 : versions.size() - 1)) {
            return false;
        }
        at = back ? at - 1 : at + 1;
        gesture = 0;
        meet(disk);
        return true;
    }

    bool save(bool overwrite) {
        meet(disk);
        if (conflict && !(overwrite && refused)) {
            refused = true;
            return false;
        }
        disk = text();
        meet(disk);
        return true;
    }
};

/// Does the same thing to both.
void act(Random& random, const Desk& desk, const Opened& file, Model& model) {
    const int action = random.below(16);
    const int value = random.below(6);
    CAPTURE(action, value);

    if (action < 6) {
        const uint64_t gesture = random.below(3);
        const std::string json = value > 0 ? std::to_string(value) : "true";
        REQUIRE(file.set("/nodes/0/layers", json, gesture) == model.set(value, gesture));
    } else if (action < 11) {
        const bool back = action < 9;
        REQUIRE((back ? file.undo() : file.redo()) == model.step(back));
    } else if (action < 13) {
        REQUIRE(file.save(value > 2) == model.save(value > 2));
    } else if (action == 13) {
        model.disk = value + 1;
        desk.scratch.write("a.scene", scene_with(model.disk));
    } else if (action == 14 && value == 0) {
        REQUIRE(file.discard());
        model.restart(model.disk);
    } else {
        file.refresh();
        model.meet(model.disk);
    }
}

std::string unsaved_in(Context context) {
    std::string paths;
    context.each<sconce_unsaved_work>(
        [&](const sconce_unsaved_work& work) { check(work.list(work.self, append_to(paths))); });
    return paths;
}

/// A scene that stays loaded, as in an editor.
struct Running : Stage {
    explicit Running(std::string_view sprite)
        : path(scratch.write("a.scene", R"({"nodes": [{"components": {"Camera2D": {}}},
              {"components": {"Sprite": )" + std::string(sprite) +
                                            "}}]}")) {}

    Rgba shown() {
        const auto& scenes = service<sconce_scenes>();
        const auto& assets = service<sconce_assets>();
        if (!scene) {
            scene = own(scenes, scenes.load, scenes.destroy, path.c_str());
        }
        check(assets.reload(assets.self, nullptr));

        const View view = renderer.create_view({4, 4});
        check(scenes.draw(scenes.self, scene, view, nullptr));
        return picture_of(view).at(2, 2);
    }

    Scratch scratch;
    std::string path;
    Owned<sconce_scene> scene;
};

} // namespace

TEST_CASE_METHOD(Desk, "any run of edits, steps, saves and outside changes follows the model") {
    Random random(GENERATE(1, 2, 3));
    const Opened file = open("a.scene", scene_with(1));
    Model model;

    for (int turn = 0; turn < 500; ++turn) {
        CAPTURE(turn);
        act(random, *this, file, model);

        const sconce_document_info info = file.info();
        const bool dirty = model.text() != model.saved;
        REQUIRE(file.get() == scene_with(model.text()));
        REQUIRE(contents_of(file.path) == scene_with(model.disk));
        REQUIRE(info.state == ((dirty ? SCONCE_DOCUMENT_DIRTY : 0) |
                               (model.conflict ? SCONCE_DOCUMENT_CONFLICT : 0)));
        REQUIRE(info.undo_steps == model.at);
        REQUIRE(info.redo_steps == model.versions.size() - 1 - model.at);
        REQUIRE(unsaved_in(context()) == (dirty ? file.path : ""));
    }
}

TEST_CASE_METHOD(Desk, "a gesture is one undo step, and only the last thousand are kept") {
    const Opened file = open("a.scene", scene_with(1));
    for (int layers = 2; layers < 10; ++layers) {
        REQUIRE(file.set("/nodes/0/layers", std::to_string(layers), 7));
    }
    REQUIRE(file.undo());
    CHECK(file.get() == scene_with(1));

    for (int layers = 2; layers < 1010; ++layers) {
        REQUIRE(file.set("/nodes/0/layers", std::to_string(layers)));
    }
    while (file.undo()) {
    }
    CHECK(file.get() == scene_with(9));
}

TEST_CASE_METHOD(Desk, "a dirty document never overwrites a change that it has not seen") {
    const Opened file = open("a.scene", scene_with(1));
    REQUIRE(file.set("/nodes/0/layers", "2"));

    // The size and the time give nothing away.
    const auto time = std::filesystem::last_write_time(file.path);
    scratch.write("a.scene", scene_with(3));
    std::filesystem::last_write_time(file.path, time);
    CHECK_FALSE(file.save(true));
    CHECK(take_codes() == "AST104 AST104");

    scratch.write("a.scene", scene_with(4));
    CHECK_FALSE(file.save(true));
    CHECK_FALSE(file.save());
    CHECK(contents_of(file.path) == scene_with(4));

    take();
    CHECK(file.save(true));
    CHECK(take_codes() == "-AST104");
    CHECK(contents_of(file.path) == scene_with(2));
}

TEST_CASE_METHOD(Desk, "a file that is removed is a conflict only for a dirty document") {
    const Opened clean = open("clean.scene", scene_with(1));
    const Opened dirty = open("dirty.scene", scene_with(1));
    REQUIRE(dirty.set("/nodes/0/layers", "2"));

    std::filesystem::remove(clean.path);
    std::filesystem::remove(dirty.path);
    clean.refresh();

    CHECK(clean.info().state == SCONCE_DOCUMENT_ABSENT);
    CHECK(clean.save());
    CHECK_FALSE(dirty.save());
    CHECK(std::filesystem::is_empty(scratch.path()));
    CHECK(dirty.get() == scene_with(2));
}

TEST_CASE_METHOD(Desk, "every spelling of a path is one document, until its last close") {
    std::optional<Opened> file(open("sub/a.scene", scene_with(1)));
    std::filesystem::create_directory_symlink("sub", scratch.path("link"));
    const sconce_document handle = file->handle;

    CHECK(Opened(*this, scratch.path("link/../sub\\a.scene")).handle.get().id == handle.id);
    REQUIRE(file->set("/nodes/0/layers", "2"));
    file.reset();

    const auto& table = service<sconce_documents>();
    CHECK(table.undo(table.self, handle) == SCONCE_STALE);
    CHECK(unsaved_in(context()).empty());
}

TEST_CASE("undo after a save applies to the running scene, and leaves the disk alone") {
    Running stage(R"({"size": [1, 1], "tint": "#ff0000"})");
    const Opened file(stage, stage.path);
    const std::string original = contents_of(stage.path);
    CHECK(stage.shown() == red);

    REQUIRE(file.set("/nodes/1/components/Sprite/tint", "\"#00ff00\""));
    CHECK(stage.shown() == green);
    CHECK(contents_of(stage.path) == original);

    REQUIRE(file.save());
    const std::string saved = contents_of(stage.path);
    REQUIRE(file.undo());
    CHECK(stage.shown() == red);
    CHECK(contents_of(stage.path) == saved);

    REQUIRE(file.discard());
    CHECK(stage.shown() == green);
    CHECK(stage.take_codes().empty());
}

TEST_CASE("unsaved materials, shaders and settings reach the running scene") {
    Running stage(R"({"size": [1, 1], "material": "a.material", "texture": "a.png"})");
    const std::string head = "#pragma sconce abi 1\n#pragma domain sprite\n#pragma material\n"
                             "uniform vec4 Mask; // @default(1, 1, 1, 1)\n#pragma end\n"
                             "void fragment() { sconce_out = Mask * sconce_sample()";
    const Opened shader(stage, stage.scratch.write("a.glsl", head + "; }"));
    const Opened material(stage, stage.scratch.write("a.material", R"({"shader": "a.glsl"})"));
    const Opened meta(stage,
                      stage.scratch.write("a.png", Picture::filled(4, 4, {128, 0, 0, 255}).png()) +
                          ".meta");
    CHECK(stage.shown() == Rgba{128, 0, 0, 255});

    REQUIRE(meta.set("/settings/colorSpace", "\"linear\""));
    CHECK(stage.shown() == Rgba{188, 0, 0, 255});
    REQUIRE(shader.set("", head + ".rrra; }"));
    CHECK(stage.shown() == Rgba{188, 188, 188, 255});
    REQUIRE(material.set("/parameters/Mask", "[0, 1, 0, 1]"));
    CHECK(stage.shown() == Rgba{0, 188, 0, 255});

    // The image is still followed while its settings are unsaved.
    stage.scratch.write("a.png", Picture::filled(8, 8, red).png());
    CHECK(stage.shown() == green);
    CHECK_FALSE(std::filesystem::exists(meta.path));
}
