#include <sconce/cpp/signatures.hpp>

namespace sconce {
namespace {

struct Signature {
    std::string_view magic;
    FileGuess guess;
    size_t offset = 0;
};

constexpr Signature signatures[] = {
    {"version https://git-lfs.",
     {"a Git LFS pointer, and not the file that it stands for",
      "Run `git lfs pull` to fetch the file itself."}},
    {"\x89PNG", {"a PNG image"}},
    {"\xFF\xD8\xFF", {"a JPEG image"}},
    {"GIF8", {"a GIF image"}},
    {"BM", {"a BMP image"}},
    {"WEBP", {"a WebP image"}, 8},
    {"ftypavif", {"an AVIF image"}, 4},
    {"ftypheic", {"a HEIC image"}, 4},
    {"II*", {"a TIFF image"}},
    {{"MM\0*", 4}, {"a TIFF image"}},
    {"8BPS", {"a Photoshop document"}},
    {"#?RADIANCE", {"a Radiance HDR image"}},
    {"#?RGBE", {"a Radiance HDR image"}},
    {"v/1\x01", {"an OpenEXR image"}},
    {"DDS ", {"a DDS texture"}},
    {"\xABKTX 11", {"a KTX 1 texture"}},
    {"\xABKTX", {"a KTX texture"}},
    {"glTF", {"a binary glTF model"}},
    {"PK\x03\x04", {"a ZIP archive"}},
};

} // namespace

FileGuess guess_file(std::string_view bytes) {
    if (bytes.empty()) {
        return {"empty", "Save or copy the file again."};
    }

    for (const auto& [magic, guess, offset] : signatures) {
        if (bytes.size() > offset && bytes.substr(offset).starts_with(magic)) {
            return guess;
        }
    }
    return {};
}

} // namespace sconce
