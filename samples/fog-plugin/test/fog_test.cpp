#include <sconce/testing/harness.h>

#include <cmath>
#include <string>

namespace {

constexpr uint32_t black = 0x000000ff;

/// 65 pixels square, so that the origin is the centre of (32, 32), and 16 pixels to a unit.
bool draw(sconce_test* test, const std::string& nodes, double seconds = 0) {
    const std::string scene = R"({"nodes": [)" + nodes + "]}";
    return sconce_test_draw(test, scene.c_str(), 65, 65, seconds) != 0;
}

const std::string camera_with_effect = R"({"components": {"Camera2D": {"zoom": 16},
    "PostProcess": {"effects": [{"effect": "builtin:Fog"}]}}},)";

std::string bank(const std::string& fields, const std::string& pose = "") {
    return "{" + pose + R"("components": {"FogBank": {)" + fields + "}}},";
}

uint32_t opaque(double red, double green, double blue) {
    const auto byte = [](double linear) {
        const double encoded =
            linear < 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
        return static_cast<uint32_t>(std::lround(255 * encoded));
    };
    return byte(red) << 24 | byte(green) << 16 | byte(blue) << 8 | 255;
}

uint32_t white_fog(double depth) {
    const double cover = 1 - std::exp(-depth);
    return opaque(cover, cover, cover);
}

void the_effect_thins_toward_a_banks_edge(sconce_test* test) {
    SCONCE_CHECK(test, draw(test, camera_with_effect + bank(R"("size": [4, 2], "wispiness": 0)",
                                                            R"("position": [0, 1],)")));
    SCONCE_CHECK_PIXEL(test, 32, 16, white_fog(1));
    SCONCE_CHECK_PIXEL(test, 48, 16, white_fog(0.75 * 0.75));
    SCONCE_CHECK_PIXEL(test, 32, 48, black);

    // It turns with its node, so that its long axis runs to the top right.
    SCONCE_CHECK(test, draw(test, camera_with_effect + bank(R"("size": [4, 1], "wispiness": 0)",
                                                            R"("rotation": 0.785398,)")));
    SCONCE_CHECK_PIXEL(test, 48, 16, white_fog(0.5 * 0.5));
    SCONCE_CHECK_PIXEL(test, 48, 48, black);

    SCONCE_CHECK(test, draw(test, camera_with_effect));
    SCONCE_CHECK_PIXEL(test, 32, 32, black);
}

void a_surface_is_behind_only_the_nearer_banks(sconce_test* test) {
    const std::string surface = R"({"components": {"Camera2D": {"zoom": 16},
        "Sprite": {"tint": "#000000", "material": "test/behind.glsl"}}},)";
    SCONCE_CHECK(test,
                 draw(test, surface + bank(R"("distance": 6, "density": 9)") +
                                bank(R"("distance": 4, "wispiness": 0, "color": [0, 1, 0])") +
                                bank(R"("distance": 2, "wispiness": 0, "color": [1, 0, 0])")));

    const double cover = 1 - std::exp(-1);
    SCONCE_CHECK_PIXEL(test, 32, 32, opaque(cover, cover * (1 - cover), 0));
}

void a_palette_runs_from_the_top_down(sconce_test* test) {
    SCONCE_CHECK(test, draw(test, camera_with_effect + bank(R"("palette": "test/red_over_blue.gpl",
        "size": [4, 4], "density": 100, "wispiness": 0)")));
    SCONCE_CHECK_PIXEL(test, 32, 16, opaque(0.75, 0, 0.25));
    SCONCE_CHECK_PIXEL(test, 32, 48, opaque(0.25, 0, 0.75));
}

void wisps_drift_with_the_wind(sconce_test* test) {
    for (const bool windy : {false, true}) {
        const std::string nodes =
            camera_with_effect + bank(windy ? R"("wind": 1)" : R"("wind": 0)");
        SCONCE_CHECK(test, draw(test, nodes));
        const uint32_t before = sconce_test_pixel(test, 32, 32);
        SCONCE_CHECK(test, draw(test, nodes, 3));
        SCONCE_CHECK(test, (sconce_test_pixel(test, 32, 32) != before) == windy);
    }
}

void faults_are_reported(sconce_test* test) {
    draw(test, camera_with_effect + bank(R"("density": -1)"));
    SCONCE_CHECK(test, sconce_test_reported(test, "FOG001") == 1);

    std::string crowd = camera_with_effect;
    for (int index = 0; index < 17; ++index) {
        crowd += bank(R"("density": 0.05, "wispiness": 0)");
    }
    draw(test, crowd);
    SCONCE_CHECK(test, sconce_test_reported(test, "FOG002") == 1);
    SCONCE_CHECK_PIXEL(test, 32, 32, white_fog(16 * 0.05));

    draw(test, camera_with_effect + bank(R"("palette": "test/too_bright.gpl")"));
    SCONCE_CHECK(test, sconce_test_reported(test, "FOG003") == 1);
}

void the_command_averages_rows_in_linear_light(sconce_test* test, const std::string& output) {
    const std::string arguments = R"({"image": "test/sky.png", "output": ")" + output + "\"}";
    SCONCE_CHECK_CONTAINS(test, sconce_test_command(test, "fog palette", arguments.c_str()),
                          "[[188, 188, 188], [0, 0, 255]]");

    draw(test, camera_with_effect +
                   bank(R"("density": 100, "wispiness": 0, "palette": ")" + output + '"'));
    SCONCE_CHECK_PIXEL(test, 32, 32, opaque(0.25, 0.25, 0.75));

    SCONCE_CHECK(test, !sconce_test_command(test, "fog palette",
                                            R"({"image": "a.png", "output": "a.png"})"));
    SCONCE_CHECK(test, sconce_test_reported(test, "FOG003") == 1);
}

} // namespace

int main(int count, char** arguments) {
    sconce_test* test = sconce_test_begin(count, arguments);
    the_effect_thins_toward_a_banks_edge(test);
    a_surface_is_behind_only_the_nearer_banks(test);
    a_palette_runs_from_the_top_down(test);
    wisps_drift_with_the_wind(test);
    faults_are_reported(test);
    the_command_averages_rows_in_linear_light(test, std::string(arguments[0]) + ".gpl");
    return sconce_test_end(test);
}
