#include "workshop.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <cmath>
#include <map>

namespace sconce::test {
namespace {

using Catch::Contains;

constexpr const char* analyze_set = R"({"operation": "analyzeTextures", "files": ["set"]})";

/// "role", with ".channel" and "!" for `flipGreen` where they are not the defaults.
std::string summary_of(const Json& map) {
    const std::string& channel = map.at("channel").string();
    return map.at("role").string() + (channel == "r" || channel == "rgba" ? "" : '.' + channel) +
           (map.at("flipGreen").boolean() ? "!" : "");
}

using Summaries = std::map<std::string, std::string>;

Summaries summaries_of(const Json& records) {
    Summaries found;
    for (const Json& record : records.items()) {
        std::string& text = found[std::filesystem::path(record.at("path").string()).filename()];
        text += (text.empty() ? "" : " ") + summary_of(record);
    }
    return found;
}

Picture waves(bool directx) {
    return Picture::drawn(64, 64, [&](int x, int y) {
        const double up = 0.4 * std::sin(x / 4.0) * std::cos(-y / 4.0);
        return normal_texel(0.4 * std::cos(x / 4.0) * std::sin(-y / 4.0), directx ? -up : up);
    });
}

TEST_CASE_METHOD(Workshop, "each maker's names tell their roles, in any letter case") {
    const Summaries set =
        GENERATE(Summaries{{"Bricks102.png", "ignore"},
                           {"Bricks102_1K-JPG_Color.jpg", "baseColor"},
                           {"Bricks102_1K-JPG_AmbientOcclusion.jpg", "occlusion"},
                           {"Bricks102_1K-JPG_Displacement.jpg", "displacement"},
                           {"Bricks102_1K-JPG_Emission.jpg", "emissive"},
                           {"Bricks102_1K-JPG_Metalness.jpg", "metallic"},
                           {"Bricks102_1K-JPG_NormalDX.jpg", "normal!"},
                           {"Bricks102_1K-JPG_NormalGL.jpg", "normal"},
                           {"Bricks102_1K-JPG_Opacity.jpg", ""},
                           {"Bricks102_1K-JPG_Roughness.jpg", "roughness"}},
                 Summaries{{"rusty_metal.png", "ignore"},
                           {"rusty_metal_diff_4k.jpg", "baseColor"},
                           {"rusty_metal_arm_4k.jpg", "orm"},
                           {"rusty_metal_disp_4k.png", "displacement"},
                           {"rusty_metal_nor_dx_4k.jpg", "normal!"},
                           {"rusty_metal_nor_gl_4k.jpg", "normal"},
                           {"rusty_metal_rough_4k.jpg", "roughness"},
                           {"rusty_metal_spec_4k.jpg", "reflection"}},
                 Summaries{{"Gun_Base_Color.1001.png", "baseColor"},
                           {"Gun_Height.1001.png", "displacement"},
                           {"Gun_Mixed_AO.1001.png", "occlusion"},
                           {"Gun_Normal_DirectX.1001.png", "normal!"},
                           {"Gun_Normal_OpenGL.1001.png", "normal"},
                           {"Gun_OcclusionRoughnessMetallic.1001.png", "orm"},
                           {"Gun_metallicRoughness.png", "metallicRoughness"}},
                 Summaries{{"sfjmafua_2K_Albedo.jpg", "baseColor"},
                           {"sfjmafua_2K_AO.jpg", "occlusion"},
                           {"sfjmafua_2K_Cavity.jpg", ""},
                           {"sfjmafua_2K_Gloss.jpg", "gloss"},
                           {"sfjmafua_2K_Normal_LOD0.jpg", "normal"},
                           {"sfjmafua_2K_ORDp.jpg", "occlusion roughness.g displacement.b"},
                           {"sfjmafua_Preview.png", "ignore"}},
                 Summaries{{"T_Crate_BC.tga", "baseColor"},
                           {"T_Crate_E.tga", "emissive"},
                           {"T_Crate_N.tga", "normal!"},
                           {"T_Crate_ORM.tga", "orm"},
                           {"T_Crate_RMA.tga", "roughness metallic.g occlusion.b"}},
                 Summaries{{"Door_AlbedoTransparency.png", "baseColor"},
                           {"Door_MaskMap.png", "metallic occlusion.g gloss.a"},
                           {"Door_MetallicSmoothness.png", "metallic gloss.a"},
                           {"Door_Normal.png", "normal"}},
                 Summaries{{"Wall_Color_Map.png", "baseColor"},
                           {"Wall_AO_Map.png", "occlusion"},
                           {"Wall_MetallicMap.png", "metallic"},
                           {"Wall_Coat_Roughness.png", ""},
                           {"Wall_DetailAlbedo.png", ""},
                           {"Wall_Detail_Normal.png", ""},
                           {"Wall_rough_ao.png", ""}},
                 Summaries{{"Coat_Color.png", "baseColor"}, {"preview.png", "ignore"}},
                 Summaries{{"wood.png", "baseColor"}, {"WoodNormal.png", "normal"}},
                 Summaries{{"Tiles_COL_2K_METALNESS.png", "baseColor"},
                           {"Tiles_METALNESS_2K_METALNESS.png", "metallic"},
                           {"Tiles_NRM_2K_METALNESS.png", "normal"}},
                 Summaries{{"metal_plate.png", ""}, {"IMG_2041.jpg", ""}, {"tile_d.png", ""}});
    const int letter_case = GENERATE(0, 1, 2);

    Summaries expected;
    for (auto [name, summary] :
         std::vector<std::pair<std::string, std::string>>(set.begin(), set.end())) {
        for (char& letter : name) {
            letter = static_cast<char>(letter_case == 1   ? std::tolower(letter)
                                       : letter_case == 2 ? std::toupper(letter)
                                                          : letter);
        }
        files.write("set/" + name, Picture::filled(2, 2, normal_texel(0, 0)).png());
        expected[name] = summary;
    }

    CHECK(summaries_of(result_of(analyze_set).at("candidates")) == expected);
}

TEST_CASE_METHOD(Workshop, "where a name gives no convention, a normal map's pixels do") {
    const bool directx = GENERATE(false, true);
    const std::string name = GENERATE("rock_normal.png", "T_Rock_N.png");
    files.write("set/" + name, waves(directx).png());

    CHECK(summaries_of(result_of(analyze_set).at("maps")).at(name) ==
          (directx ? "normal!" : "normal"));
}

TEST_CASE_METHOD(Workshop, "the choice is separate maps, then what only a packed one has") {
    for (const char* name :
         {"a_arm.png", "a_rough.png", "a_gloss.png", "a_nor_dx.png", "a_nor_gl.png", "a_spec.png",
          "a_disp.png", "a_disp.jpg", "a_ao.png"}) {
        noise(std::string("set/") + name);
    }
    files.write("set/a_ao.exr", "\x76\x2F\x31\x01 and more");

    const Json result = result_of(analyze_set);

    CHECK(summaries_of(result.at("maps")) == Summaries{{"a_ao.png", "occlusion"},
                                                       {"a_arm.png", "metallic.b"},
                                                       {"a_disp.png", "displacement"},
                                                       {"a_nor_gl.png", "normal"},
                                                       {"a_rough.png", "roughness"}});
    CHECK_THAT(result.at("notes").dump(),
               Contains("'a_nor_gl.png' gives the normal, in place of 'a_nor_dx.png'") &&
                   Contains("'a_rough.png' gives the roughness, in place of 'a_arm.png'") &&
                   Contains("'a_spec.png' is left out"));
}

TEST_CASE_METHOD(Workshop, "of a map's variants the first is chosen, but not of its sizes") {
    for (const char* name :
         {"a_col_2.png", "a_col_10.png", "a_Normal_LOD0.png", "a_Normal_LOD1.png",
          "a_NormalBump.png", "a_DISP.jpg", "a_DISP16.png", "a_ao_1k.png", "a_ao_2k.png"}) {
        noise(std::string("set/") + name, 1, 1);
    }
    noise("set/b_rough.png");

    const Json result = result_of(analyze_set);

    Summaries chosen = summaries_of(result.at("maps"));
    CHECK(chosen.erase("a_Normal_LOD0.png") == 1);
    CHECK(chosen == Summaries{{"a_DISP16.png", "displacement"},
                              {"a_ao_1k.png", "occlusion"},
                              {"a_ao_2k.png", "occlusion"},
                              {"a_col_2.png", "baseColor"},
                              {"b_rough.png", "roughness"}});
    CHECK_THAT(result.at("notes").dump(),
               Contains("in place of 'a_col_10.png'") && Contains("'b_rough.png' are both taken"));
}

TEST_CASE_METHOD(Workshop, "a candidate has its details or its error, and folders give one level") {
    noise("set/Bröt_color.png", 512, 128);
    files.write("set/Bröt_normal.png", "no image");
    files.write("set/._Bröt_color.png", "what macOS leaves in an archive");
    files.write("set/licence.txt", "CC0");
    noise("set/deeper/Bröt_ao.png");

    const Json result = result_of(analyze_set);

    const std::vector<Json>& candidates = result.at("candidates").items();
    REQUIRE(candidates.size() == 2);
    CHECK(candidates[0].at("name").string() == "Bröt_color.png");
    CHECK(candidates[0].at("group").string() == "Bröt");
    CHECK(candidates[0].at("width").number() == 512);
    CHECK(candidates[0].at("height").number() == 128);
    CHECK(Picture::load(candidates[0].at("thumbnail").string()).height == 32);
    CHECK_THAT(candidates[1].at("error").string(), Contains("damaged"));
    CHECK(candidates[1].find("role") == nullptr);
    CHECK(sconce.take_codes().empty());
}

TEST_CASE_METHOD(Workshop, "256 images are analysed, and one more is refused") {
    const std::string png = Picture::filled(1, 1, red).png();
    for (int count = 0; count < 256; ++count) {
        files.write(fmt::format("set/{}x.png", count), png);
    }
    CHECK(result_of(analyze_set).at("candidates").items().size() == 256);

    files.write("set/more.png", png);
    const Problem error = error_of(analyze_set);
    CHECK(error.code == "AUT003");
    CHECK(error.origin.file == files.path("set"));
}

TEST_CASE_METHOD(Workshop, "a preview shows a channel's numbers, under no alpha too") {
    const Picture source = noise("a.png", 20, 10, 0);

    const Json result = result_of(R"({"operation": "inspect", "path": "a.png", "channel": "g"})");

    const Picture view = Picture::load(result.at("path").string());
    CHECK(result.at("source").string() == files.path("a.png"));
    CHECK(lane_of(view, 0) == lane_of(source, 1));
    CHECK(lane_of(view, 2) == lane_of(source, 1));
    CHECK(lane_of(view, 3) == std::vector(200, 255));
}

TEST_CASE_METHOD(Workshop, "a smaller preview averages colour as light, and a channel as numbers") {
    files.write("a.png", Picture::drawn(64, 32, [](int x, int) {
                             return x % 2 == 0 ? Rgba{200, 0, 0, 255} : black;
                         }).png());
    const auto [channel, expected] = GENERATE(
        table<std::string, int>({{"rgba", encode_srgb(decode_srgb(200) / 2)}, {"r", 100}}));

    const Json result = result_of(fmt::format(
        R"({{"operation": "inspect", "path": "a.png", "maximum": 16, "channel": "{}"}})", channel));

    CHECK(result.at("width").number() == 64);
    CHECK(result.at("viewWidth").number() == 16);
    CHECK(result.at("viewHeight").number() == 8);
    CHECK(Picture::load(result.at("path").string()).at(3, 3)[0] == expected);
}

TEST_CASE_METHOD(Workshop, "a malformed request fails its job, and says where") {
    noise("a.png");
    const auto [request, words] = GENERATE(table<std::string, std::string>(
        {{R"({"operation": "inspect", "path": "a.png", "maximum": 15})", "16"},
         {R"({"operation": "inspect", "path": "a.png", "maximum": 8193})", "8192"},
         {R"({"operation": "inspect", "path": "a.png", "channel": "q"})", "q"},
         {R"({"operation": "inspect"})", "path"},
         {R"({"operation": "paint"})", "paint"}}));

    const Problem error = error_of(request);

    CHECK(error.code == "AUT001");
    CHECK_THAT(error.message, Contains(words));
}

} // namespace
} // namespace sconce::test
