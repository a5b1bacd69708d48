#include "codec_rig.hpp"
#include "image_files.hpp"
#include "support/memory_cap.hpp"

#include <catch2/catch.hpp>

#include <random>

namespace sconce::test {
namespace {

using Catch::Contains;

/// A header of each format that claims this size, and a few bytes.
std::vector<SampleFile> claims(uint32_t width, uint32_t height) {
    const std::string few = noise(64);
    const auto jpeg = [&](bool progressive) {
        std::string file = JpegFile{progressive}.of(Picture::filled(8, 8, red));
        const size_t frame = file.find(progressive ? "\xFF\xC2" : "\xFF\xC0");
        return file.replace(frame + 5, 4, big(height, 2) + big(width, 2));
    };
    const std::string frame = webp_file(Picture::filled(1, 1, red)).substr(12);

    return {
        {"PNG", grey_png(width, height, 8, few)},
        {"JPEG", jpeg(false)},
        {"JPEG", jpeg(true)},
        {"WebP", extended_webp(width, height, 0, frame)},
        {"BMP", BmpFile{static_cast<int32_t>(width), -static_cast<int32_t>(height)}.of(few)},
        {"TGA", TgaFile{width, height}.of(few)},
        {"TGA", TgaFile{width, height, 10}.of(few)},
        {"PSD", PsdFile{width, height}.of(few)},
        {"PSD", PsdFile{.width = width, .height = height, .packed = true}.of(few)},
        {"HDR", hdr_file("-Y " + std::to_string(height / 2) + " +X " + std::to_string(width), few)},
        {"DDS", DdsFile{width, height}.of(few)},
        {"DDS", DdsFile{width, height, 1, "DXT1"}.of(few)},
        {"KTX2", Ktx2File{width, height}.of({few})},
        {"KTX2", Ktx2File{width, height, 43, 2}.of({few})},
        {"KTX2",
         Ktx2File{.width = width, .height = height, .format = 0, .scheme = 3, .model = 166}.of(
             {few})}};
}

TEST_CASE_METHOD(Codecs, "a header that claims a huge image is refused before memory is taken") {
    std::vector<SampleFile> files = claims(GENERATE(8193, 65535), GENERATE(8192, 65535));
    files.insert(files.end(),
                 {{"a PNG's most", grey_png(INT32_MAX, INT32_MAX, 8, "")},
                  {"a BMP's most", BmpFile{INT32_MAX, INT32_MIN, 8, 1}.of("")},
                  {"a DDS's most", DdsFile{UINT32_MAX, UINT32_MAX}.of("")},
                  {"past 32 bits", hdr_file("-Y 99999999999 +X 99999999999", "")},
                  {"floats", PsdFile{8192, 4097, 3, 32}.of("")},
                  {"BC6H", DdsFile{8192, 4100, 1, "DX10", 95}.of("")},
                  {"a cube", DdsFile{.width = 4096, .height = 4096, .cube = true}.of("")},
                  {"layers", Ktx2File{.scheme = 2, .layers = UINT32_MAX}.of({""})},
                  {"ETC1S", etc1s_file().replace(20, 8, little(8193) + little(8192))}});

    const MemoryCap cap;
    for (const auto& [format, file] : files) {
        INFO(format);
        const Problem problem = refusal(file);
        CHECK(problem.code == "TEX004");
        CHECK(problem.origin.file == name);
        CHECK(status == SCONCE_TOO_LARGE);
    }
}

TEST_CASE_METHOD(Codecs, "an image at the limit is not too large, but must have the data for it") {
    const std::vector<SampleFile> files = claims(8192, 8192);

    const MemoryCap cap;
    for (const auto& [format, file] : files) {
        CHECK_THAT(refusal(file).message, Contains(format + " file is damaged"));
    }
}

TEST_CASE_METHOD(Codecs, "a file that is not what its name says is told for what it is") {
    const auto [file_name, file, words] = GENERATE(table<const char*, std::string, std::string>({
        {"a.png", "GIF89a", "is a GIF image"},
        {"a.tga", "GIF89a", "is a GIF image"},
        {"a.tga", "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"a.tga", "no more than some words of text", "not that of a TGA image"},
        {"a.dds", "", "is empty"},
        {"a.JPEG", "hello", "lacks the JPEG signature"},
        {"a.bmp", "BM", "BMP file is damaged"},
        {"a.png", "\x89PNG\n\x1A\n....", "PNG file is damaged"},
        {"a.png", "\xABKTX 20\xBB\n\x1A\n....", "text mode"},
        {"a.txt", "hello", "not in an image format"},
    }));
    name = file_name;

    const Problem problem = refusal(file);

    CHECK(problem.code == "TEX003");
    CHECK_THAT(problem.message, Contains(words));
}

TEST_CASE_METHOD(Codecs, "a file that is cut anywhere gives the whole picture or an error") {
    for (const auto& [format, file] : sample_files()) {
        INFO(format);
        const Picture whole = decode(file);
        REQUIRE(status == SCONCE_OK);

        for (size_t length = 0; length < file.size(); ++length) {
            INFO(length);
            const Picture picture = decode(file.substr(0, length));
            if (status == SCONCE_OK) {
                REQUIRE(difference(picture, whole) == 0);
                continue;
            }
            const Problem problem = sconce.take_one();
            REQUIRE(
                (problem.code == "TEX003" && problem.origin.file == name && !problem.fix.empty()));
            if (length >= 18) {
                REQUIRE_THAT(problem.message, Contains(format + " file is damaged: "));
            }
        }
    }
}

std::string mutated(const SampleFile& sample, std::mt19937& random) {
    std::string file = sample.bytes;
    for (size_t count = 1 + random() % 3; count > 0; --count) {
        char& byte =
            file[random() % std::min<size_t>(file.size(), random() % 2 == 0 ? 160 : SIZE_MAX)];
        const uint64_t choices[] = {0, 0xFF, random(), byte ^ 1U << random() % 8};
        byte = static_cast<char>(choices[random() % 4]);
    }
    return with_png_checksums(file);
}

TEST_CASE_METHOD(Codecs, "a corrupted file decodes, or gives one error with its name and a fix") {
    const char* asked = std::getenv("SCONCE_MUTATIONS");
    const int rounds = asked != nullptr ? std::stoi(asked) : 300;

    std::mt19937 random(1);
    for (const SampleFile& sample : sample_files()) {
        for (int round = 0; round < rounds; ++round) {
            INFO(sample.format << ", round " << round);
            const Picture picture = decode(mutated(sample, random));
            if (status == SCONCE_OK) {
                REQUIRE(picture.pixels.size() == size_t{4} * picture.width * picture.height);
                continue;
            }
            const Problem problem = sconce.take_one();
            REQUIRE((problem.code == "TEX003" || problem.code == "TEX004"));
            REQUIRE((problem.origin.file == name && !problem.fix.empty()));
        }
    }
}

} // namespace
} // namespace sconce::test
