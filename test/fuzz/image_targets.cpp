/// Image files, and the sheets beside them.
#include "target.hpp"

#include "plugins/texture-import/image_files.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/texture_artifact.hpp>

namespace sconce::fuzz {
namespace {

using test::DdsFile;
using test::Ktx2File;
using test::noise;

enum class Family : uint8_t { dds, ktx2, basis, others };

Family family_of(const test::SampleFile& file) {
    if (file.format == "KTX2") {
        const bool has_vulkan_format = file.bytes[12] != 0;
        return has_vulkan_format ? Family::ktx2 : Family::basis;
    }
    return file.format == "DDS" ? Family::dds : Family::others;
}

std::vector<test::SampleFile> sample_images() {
    std::vector<test::SampleFile> files = test::sample_files();
    for (const uint32_t dxgi : {2, 10, 24, 26, 51, 67, 74, 77, 81, 84, 87, 95}) {
        files.push_back({"DDS", DdsFile{5, 4, 2, "DX10", dxgi}.of(noise(400, dxgi))});
    }
    for (const uint32_t format : {2, 16, 29, 97, 109, 131, 139, 143, 146}) {
        const Ktx2File file{.width = 4, .height = 4, .format = format, .faces = format % 2 * 5 + 1};
        files.push_back({"KTX2", file.of({noise(1536, format)})});
    }
    files.push_back({"KTX2", Ktx2File{2, 2, 43, 2}.of({noise(16), noise(4)})});
    files.push_back({"KTX2", test::etc1s_file()});
    files.push_back({"KTX2", test::etc1s_file(4)});
    const Ktx2File uastc{.width = 22, .height = 16, .format = 0, .model = 166, .channel = 5};
    files.push_back({"KTX2", uastc.of({noise(384), noise(96)})});
    return files;
}

class Images : public Target {
public:
    explicit Images(Family family) {
        for (const test::SampleFile& file : sample_images()) {
            if (family_of(file) == family) {
                seeds.push_back(file.bytes);
            }
        }
    }

    std::string mutate(std::string_view input, Mutator& mutator) const override {
        return test::with_png_checksums(mutator.change(input));
    }

private:
    void load(std::string_view input) override {
        // A TGA is known by its name, and all the others by their content.
        constexpr const char* name = "a.tga";
        constexpr size_t most_to_cook = size_t{1} << 14;
        const auto& codecs = service<sconce_codecs>();
        sconce_decoded_image shape;
        std::string texels;
        check(codecs.decode_levels(codecs.self, name, input.data(), input.size(), &shape,
                                   append_to(texels)));
        if (size_t{shape.width} * shape.height > most_to_cook) {
            return;
        }

        std::string pixels;
        insist("an image that has levels has pixels", [&] {
            check(codecs.decode(codecs.self, name, input.data(), input.size(), &shape.width,
                                &shape.height, append_to(pixels)));
        });
        if (pixels.size() != size_t{4} * shape.width * shape.height) {
            break_promise("an image has four bytes for each pixel");
        }

        const std::vector<uint8_t> cooked = cook("texture", name, input);
        insist("a cooked texture reads", [&] { read_texture_artifact(cooked, name, "TST001"); });
    }
};

class Sheets : public Target {
public:
    Sheets() {
        write_sample_assets(folder);
        add_seeds("test/fuzz/seeds/sheet", ".json");
    }

private:
    void load(std::string_view input) override {
        folder.write("run.json", input);
        const Texture sheet = renderer.load_texture(folder.path("run.png").c_str());
        show(renderer.parse_scene(R"({"nodes": [{"components": {"Camera2D": {}}},
            {"components": {"Sprite": {"texture": "run.png"}, "Flipbook": {}}},
            {"components": {"Sprite": {"texture": "run.png"}, "Flipbook": {"tag": "walk"}}}]})",
                                  folder.path("main.scene").c_str()));
    }
};

} // namespace

std::vector<TargetType> image_targets() {
    return {{"dds", make_target<Images, Family::dds>},
            {"ktx2", make_target<Images, Family::ktx2>},
            {"basis", make_target<Images, Family::basis>},
            {"image", make_target<Images, Family::others>},
            {"sheet", make_target<Sheets>}};
}

} // namespace sconce::fuzz
