#include "importer_rig.hpp"
#include "sheet_maker.hpp"

#include <sconce/packs.h>
#include <sconce/projects.h>

#include <catch2/catch.hpp>

#include <thread>

namespace sconce::test {
namespace {

constexpr Rgba grey{90, 90, 90, 255};

struct Game : Stage {
    Game() {
        files.write("sconce.json", R"({"format": 1, "scene": "assets/main.scene"})");
        files.write("assets/main.scene", R"({"nodes": []})");
        check(projects.open(projects.self, files.path().c_str()));
    }

    [[nodiscard]] std::string path(const std::string& name) const {
        return files.path("assets/" + name);
    }

    void write(const std::string& name, const Picture& picture) const {
        files.write("assets/" + name, picture.png());
    }

    [[nodiscard]] Json meta(const std::string& name) const {
        return Json::parse(contents_of(path(name + ".meta")), {}, "TST001");
    }

    /// Keeps the rest of the `.meta`.
    void set(const std::string& name, const char* key, const std::string& json) const {
        Json all = std::filesystem::exists(path(name + ".meta"))
                       ? meta(name)
                       : Json::object({{"settings", Json::object()}});
        all.find("settings")->set(key, Json::parse(json, {}, "TST001"));
        files.write("assets/" + name + ".meta", all.dump());
    }

    void import() const { check(projects.import_files(projects.self, nullptr, nullptr)); }

    [[nodiscard]] std::string id_of(const std::string& name) const {
        std::string id;
        check(projects.id_of(projects.self, path(name).c_str(), append_to(id)));
        return id;
    }

    [[nodiscard]] Texture load(const std::string& name) const {
        return renderer.load_texture(name.starts_with("id:") ? name.c_str() : path(name).c_str());
    }

    [[nodiscard]] Picture pixels(const std::string& name, const char* channel = nullptr) const {
        const Texture texture = load(name);
        return channel != nullptr ? channel_of(*this, texture, channel) : pixels_of(*this, texture);
    }

    [[nodiscard]] std::vector<uint8_t> artifact(const char* kind, const std::string& reference,
                                                const std::string& holder = {}) const {
        const auto& assets = service<sconce_assets>();
        const sconce_asset_request request{
            .kind = kind, .reference = reference.c_str(), .origin = {.file = holder.c_str()}};
        const auto asset = own(assets, assets.acquire, assets.release, &request);
        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        const auto* bytes = static_cast<const uint8_t*>(info.bytes);
        return {bytes, bytes + info.byte_count};
    }

    [[nodiscard]] std::vector<uint8_t> atlas_of(const std::string& name) const {
        const std::vector<uint8_t> member = artifact("texture", path(name));
        return artifact("atlas", read_texture_artifact(member, name, "TST001").atlas, path(name));
    }

    Scratch files;
    const sconce_projects& projects = service<sconce_projects>();
};

TEST_CASE_METHOD(Game, "a role is guessed from use, then from the name, and only once") {
    const Picture dome = dome_normals(8);
    const Picture plain = Picture::filled(8, 8, grey);
    const Picture coloured = Picture::filled(8, 8, {200, 40, 30, 255});
    const std::vector<std::tuple<std::string, Picture, std::string>> cases{
        {"hero.png", coloured, "color"},
        {"hero_n.png", dome, "normal"},
        {"hero_e.png", coloured, "emission-rgb"},
        {"lamp.png", coloured, "color"},
        {"lamp_em.png", plain, "emission-mask"},
        {"bumps.png", plain, "height"},
        {"rock_n.png", dome, "normal"},
        {"Rock_Normal.png", dome, "normal"},
        {"Bricks_1K-JPG_NormalDX.png", dome, "normal"},
        {"chair_nor_gl_2k.png", dome, "normal"},
        {"Bricks_Roughness.png", plain, "data"},
        {"Bricks_Displacement.png", plain, "height"},
        {"window_cookie.png", plain, "cookie-mask"},
        {"fade_mask.png", plain, "mask"},
        {"gas_mask.png", coloured, "color"},
        {"button_normal.png", coloured, "color"},
        {"arrow_n.png", plain, "color"},
        {"arrow_e.png", plain, "color"},
        {"arrow_w.png", plain, "color"},
        {"ship_B.png", coloured, "color"},
        {"ship_E.png", coloured, "color"},
        {"sign_e.png", coloured, "emission-rgb"},
        {"shown_mask.png", plain, "color"},
    };
    for (const auto& [name, picture, role] : cases) {
        write(name, picture);
    }
    set("lamp.png", "height", R"("bumps.png")");
    files.write("assets/main.scene",
                R"({"nodes": [{"components": {"Sprite": {"texture": "shown_mask.png"}}}]})");

    import();

    for (const auto& [name, picture, role] : cases) {
        INFO(name);
        CHECK(meta(name).at("settings").at("role").string() == role);
    }
    CHECK(meta("Bricks_1K-JPG_NormalDX.png").at("settings").at("normalY").string() == "down");

    set("rock_n.png", "role", R"("data")");
    write("rock_n.png", plain);
    import();
    CHECK(meta("rock_n.png").at("settings").at("role").string() == "data");
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Game, "a frame's id survives renaming, reordering, repacking and an atlas") {
    const sconce_rect all{0, 0, 4, 4};
    const auto export_sheet = [&](const std::vector<PackedFrame>& frames) {
        const PackedSheet sheet = pack(frames);
        write("sheet.png", sheet.picture);
        files.write("assets/sheet.json", sheet.json);
        import();
    };
    const Picture first = Picture::filled(4, 4, red);
    const Picture second = Picture::filled(4, 4, green);
    export_sheet({{"a", first, all}, {"b", second, all}});
    const std::string id = id_of("sheet.png#a");

    export_sheet({{"b", second, all}, {"a", first, all, true}});
    CHECK(id_of("sheet.png#a") == id);

    export_sheet({{"b", second, all}, {"idle", first, all, true}});
    CHECK(id_of("sheet.png#idle") == id);

    set("sheet.png", "atlas", R"("all")");
    import();
    CHECK(id_of("sheet.png#idle") == id);
    CHECK(difference(pixels("id:" + id), first) == 0);
}

TEST_CASE_METHOD(Game, "an explicit channel follows its id, and never comes to mean another file") {
    const Picture normals = dome_normals(8);
    write("hero.png", Picture::filled(8, 8, white));
    write("a.png", normals);
    set("a.png", "role", R"("normal")");
    import();
    set("hero.png", "normal", fmt::format(R"({{"id": "{}", "path": "a.png"}})", id_of("a.png")));

    for (const std::string ending : {".png", ".png.meta"}) {
        std::filesystem::rename(path("a" + ending), path("b" + ending));
    }
    import();
    CHECK(difference(pixels("hero.png", "normal"), normals) == 0);

    std::filesystem::remove(path("b.png.meta"));
    std::filesystem::rename(path("b.png"), path("a.png"));
    write("hero_n.png", normals);
    import();
    CHECK_THAT(take_codes(), Catch::StartsWith("TEX002"));
    CHECK(pixels("hero.png", "normal").width == 0);
    CHECK_THAT(take_codes(), Catch::EndsWith("LGT006"));
    CHECK(meta("hero.png").at("settings").find("normal") != nullptr);

    CHECK(projects.export_pack(projects.self, files.path("game.pack").c_str(), nullptr) !=
          SCONCE_OK);
    CHECK_FALSE(take().empty());
}

TEST_CASE_METHOD(Game, "a channel may be one frame of a sheet, by the frame's id") {
    write("hero.png", Picture::filled(2, 2, white));
    write("glows.png", Picture::drawn(4, 2, [](int x, int) { return x < 2 ? red : green; }));
    set("glows.png", "role", R"("emission-rgb")");
    set("glows.png", "frames", R"({"grid": [2, 2]})");
    import();

    set("hero.png", "emission", fmt::format(R"("id:{}")", id_of("glows.png#1")));
    import();

    CHECK(difference(pixels("hero.png", "emission"), Picture::filled(2, 2, green)) == 0);
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Game, "an atlas is trimmed and padded, and changes no texel, in a pack too") {
    Random random(5);
    const Picture noise = random.noise(64, 64);
    const auto noisy = [&](int x, int y) { return noise.at(x % 64, y); };
    write("a.png", island(64, 64, {20, 30, 10, 6}, noisy));
    write("a_n.png", island(64, 64, {8, 8, 4, 4}, [](int, int) { return normal_texel(0.6, 0); }));
    write("empty.png", Picture::filled(9, 9, {}));
    write("wide.png", Picture::drawn(2100, 2, noisy));
    write("sheet.png", Picture::drawn(64, 16, [&](int x, int y) {
              return x % 16 < 3 && y < 5 ? noisy(x, y) : Rgba{};
          }));
    write("spare.png", island(20, 16, {2, 2, 17, 3}, noisy));
    write("small.png", noise);
    set("sheet.png", "frames", R"({"grid": [16, 16]})");
    set("spare.png", "frames", R"({"grid": [16, 16]})");
    set("small.png", "maxSize", "5");
    import();

    std::map<std::string, Picture> before;
    for (const std::string name :
         {"a.png", "a_n.png", "empty.png", "wide.png", "sheet.png", "spare.png", "small.png"}) {
        before[name] = pixels(name);
    }
    for (const auto& [name, picture] : before) {
        set(name, "atlas", R"("all")");
    }
    before["sheet.png#2"] = pixels("sheet.png#2");
    import();

    const std::vector<uint8_t> bytes = atlas_of("a.png");
    const AtlasArtifact atlas = read_atlas_artifact(bytes, "all", "TST001");
    CHECK(atlas.pages.size() == 3);
    CHECK(bytes.size() < 4 * (2104 * 6 + 2000) + 2000);
    CHECK(atlas.members.at(id_of("sheet.png")).pieces.size() == 4);
    const auto& [area, page, x, y] = atlas.members.at(id_of("a.png")).pieces.at(0);
    CHECK(std::array{area.x, area.y, area.width, area.height} == std::array{20, 30, 10, 6});
    const Rows<const uint8_t> rows = atlas.pages[page].rows;
    CHECK(std::equal(rows.at(x, y), rows.at(x + 1, y), rows.at(x - 2, y - 2)));

    const std::string pack_path = files.path("game.pack");
    check(projects.export_pack(projects.self, pack_path.c_str(), nullptr));
    const Stage shipped(SCONCE_API_GL, 0, {.without = {"project", "import", "texture-import"}});
    const auto& packs = shipped.service<sconce_packs>();
    const auto mounted = own(packs, packs.mount, packs.unmount, pack_path.c_str(), nullptr);
    for (const auto& [name, picture] : before) {
        INFO(name);
        CHECK(difference(pixels(name), picture) == 0);
        const Texture packed = shipped.renderer.load_texture(("id:" + id_of(name)).c_str());
        CHECK(difference(pixels_of(shipped, packed), picture) == 0);
    }
    CHECK(difference(pixels("a.png", "normal"), before["a_n.png"]) == 0);
    CHECK(take_codes().empty());
}

TEST_CASE_METHOD(Game, "an atlas that outgrows a page takes more, and no pieces overlap") {
    for (int index = 0; index < 5; ++index) {
        const std::string name = fmt::format("{}.png", index);
        write(name, Picture::filled(1000 + index, 700, {index, 9, 9, 255}));
        set(name, "atlas", R"("all")");
    }
    import();

    CHECK(read_atlas_artifact(atlas_of("0.png"), "all", "TST001").pages.size() == 2);
    for (int index = 0; index < 5; ++index) {
        CHECK(pixels(fmt::format("{}.png", index)).pixels ==
              Picture::filled(1000 + index, 700, {index, 9, 9, 255}).pixels);
    }
}

TEST_CASE_METHOD(Game, "a member of an atlas follows its source under the same handle") {
    for (const std::string name : {"a.png", "b.png"}) {
        write(name, Picture::filled(4, 4, red));
        set(name, "atlas", R"("all")");
    }
    import();
    const Texture changed = load("a.png");
    const Texture other = load("b.png");

    for (const Picture& next : {Picture::filled(4, 4, green), Picture::filled(6, 2, blue)}) {
        write("a.png", next);
        for (int tries = 0; difference(pixels_of(*this, changed), next) != 0; ++tries) {
            REQUIRE(tries < 2000);
            renderer.reload();
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    }
    CHECK(difference(pixels_of(*this, other), Picture::filled(4, 4, red)) == 0);
    CHECK(take_codes().empty());
}

} // namespace
} // namespace sconce::test
