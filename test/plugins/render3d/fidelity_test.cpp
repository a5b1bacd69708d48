/// Compares our pictures of the Khronos models with other renderers'. With SCONCE_PICTURES naming
/// a folder, it also leaves each view there, with ours first and the references beside it.
#include "space.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>

#include <catch2/catch.hpp>

#include <cstdio>
#include <fstream>
#include <numbers>
#include <sstream>

using namespace sconce;
using namespace sconce::test;

namespace {

constexpr const char* room = "hdr/lightroom/lightroom_14b.hdr";

/// A row of `renders/cameras.tsv`.
struct Shot {
    std::string model;
    uint32_t width = 0;
    uint32_t height = 0;
    Vec3 target{};
    float theta = 0;
    float phi = 0;
    float radius = 0;
    bool skybox = false;
};

std::vector<Shot> listed_shots() {
    std::istringstream lines(contents_of(corpus_path("renders/cameras.tsv")));
    lines.ignore(1000, '\n');

    std::vector<Shot> shots;
    for (Shot shot; lines >> shot.model >> shot.width >> shot.height >> shot.target[0] >>
                    shot.target[1] >> shot.target[2] >> shot.theta >> shot.phi >> shot.radius >>
                    shot.skybox;) {
        shots.push_back(shot);
    }
    return shots;
}

std::string model_path(const std::string& model) {
    const std::string folder = corpus_path("gltf/khronos/" + model);
    const std::string text = folder + "/glTF/" + model + ".gltf";
    return std::filesystem::exists(text) ? text : folder + "/glTF-Binary/" + model + ".glb";
}

Json camera_of(const Shot& shot) {
    const float theta = shot.theta * std::numbers::pi_v<float> / 180;
    const float phi = shot.phi * std::numbers::pi_v<float> / 180;
    const Vec3 back{std::sin(phi) * std::sin(theta), std::cos(phi),
                    std::sin(phi) * std::cos(theta)};
    const float scale = std::max(shot.radius, 0.01F);

    Vec3 eye{};
    Vec3 ahead{};
    for (size_t axis = 0; axis < 3; ++axis) {
        eye[axis] = shot.target[axis] + shot.radius * back[axis];
        ahead[axis] = eye[axis] - back[axis];
    }
    const Json lens = Json::object({{"lookAt", Json::array_of(ahead)},
                                    {"near", scale / 100},
                                    {"far", scale * 100},
                                    {"clear", "#00000000"}});
    return Json::object(
        {{"position", Json::array_of(eye)}, {"components", Json::object({{"Camera3D", lens}})}});
}

Picture draw(Space& space, const Shot& shot) {
    const Json light =
        Json::object({{"map", corpus_path(room)}, {"skybox", shot.skybox}, {"toneMap", "aces"}});
    const Json nodes = Json::array(
        {camera_of(shot), Json::object({{"components", Json::object({{"Environment3D", light}})}}),
         Json::object({{"instance", model_path(shot.model) + "#hierarchy"}})});
    const std::string scene = Json::object({{"format", 1}, {"nodes", nodes}}).dump();
    return space.render_scene({shot.width, shot.height},
                              space.files.write(shot.model + ".scene", scene));
}

Picture over_grey(const Picture& picture) {
    return Picture::drawn(picture.width, picture.height, [&](int x, int y) {
        Rgba color = picture.at(x, y);
        for (int lane = 0; lane < 3; ++lane) {
            color[lane] = (color[lane] * color[3] + 128 * (255 - color[3]) + 127) / 255;
        }
        color[3] = 255;
        return color;
    });
}

/// Averages the bytes under each pixel, since the references too were drawn larger and reduced.
Picture reduced(const Picture& picture, int width, int height) {
    const auto overlap = [](int from, int from_count, int to, int to_count) {
        return std::min((from + 1) * to_count, (to + 1) * from_count) -
               std::max(from * to_count, to * from_count);
    };
    return Picture::drawn(width, height, [&](int x, int y) {
        Rgba sum{};
        for (int row = y * picture.height / height; row * height < (y + 1) * picture.height;
             ++row) {
            for (int column = x * picture.width / width; column * width < (x + 1) * picture.width;
                 ++column) {
                const int area = overlap(row, picture.height, y, height) *
                                 overlap(column, picture.width, x, width);
                const Rgba color = picture.at(column, row);
                std::transform(sum.begin(), sum.end(), color.begin(), sum.begin(),
                               [area](int so_far, int lane) { return so_far + area * lane; });
            }
        }

        const int whole = picture.width * picture.height;
        for (int& lane : sum) {
            lane = (lane + whole / 2) / whole;
        }
        return sum;
    });
}

/// The real-time ones, which are all 512 pixels wide.
std::vector<Picture> references_of(const Space& space, const std::string& model) {
    const auto& codecs = space.service<sconce_codecs>();
    std::vector<Picture> pictures;
    for (const char* engine : {"gltf-sample-viewer", "filament", "babylon"}) {
        const std::string path =
            corpus_path("renders/" + model + "/" + engine + "-golden.thumb.webp");
        if (std::filesystem::exists(path)) {
            const std::string file = contents_of(path);
            Size size;
            std::vector<uint8_t> pixels;
            check(codecs.decode(codecs.self, path.c_str(), file.data(), file.size(), &size.width,
                                &size.height, append_to(pixels)));
            pictures.push_back(
                over_grey({static_cast<int>(size.width), static_cast<int>(size.height), pixels}));
        }
    }
    return pictures;
}

/// The root of the mean square difference, once both are averaged down to 128 pixels wide.
double distance(const Picture& a, const Picture& b) {
    const int step = a.width / 128;
    const int rows = a.height / step;
    std::vector<double> differences(size_t{3} * 128 * rows);
    for (int y = 0; y < rows * step; ++y) {
        for (int x = 0; x < a.width; ++x) {
            const Rgba first = a.at(x, y);
            const Rgba second = b.at(x, y);
            for (int lane = 0; lane < 3; ++lane) {
                differences[3 * (y / step * 128 + x / step) + lane] += first[lane] - second[lane];
            }
        }
    }

    double sum = 0;
    for (const double difference : differences) {
        sum += difference * difference;
    }
    return std::sqrt(sum / static_cast<double>(differences.size())) / (step * step);
}

void save_side_by_side(const std::string& model, const Picture& ours,
                       const std::vector<Picture>& references) {
    if (const char* folder = std::getenv("SCONCE_PICTURES")) {
        const int count = static_cast<int>(references.size()) + 1;
        const Picture sheet = Picture::drawn(count * ours.width, ours.height, [&](int x, int y) {
            return (x < ours.width ? ours : references[x / ours.width - 1]).at(x % ours.width, y);
        });
        std::ofstream(std::string(folder) + "/" + model + ".png", std::ios::binary) << sheet.png();
    }
}

} // namespace

TEST_CASE("each view is as near to a reference as the references are to each other") {
    if (skip_without_corpus()) {
        return;
    }
    Space space;
    const Texture prefiltered_once = space.renderer.load_texture(corpus_path(room).c_str());
    const std::vector<Shot> shots = listed_shots();
    REQUIRE(shots.size() == 24);

    for (const Shot& shot : shots) {
        const std::vector<Picture> references = references_of(space, shot.model);
        const Picture ours =
            reduced(over_grey(draw(space, shot)), references.at(0).width, references.at(0).height);
        double nearest = 255;
        double widest = 0;
        for (const Picture& reference : references) {
            nearest = std::min(nearest, distance(ours, reference));
            for (const Picture& other : references) {
                widest = std::max(widest, distance(reference, other));
            }
        }

        std::printf("| %s | %.1f | %.1f |\n", shot.model.c_str(), nearest, widest);
        save_side_by_side(shot.model, ours, references);
        CAPTURE(shot.model);
        CHECK(nearest <= std::max(widest, 4.0));
    }
}
