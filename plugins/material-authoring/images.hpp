/// Reading and writing a job's images, through the codecs. Nothing here copies a whole image.
#pragma once

#include "work.hpp"

#include <sconce/cpp/resampling.hpp>

#include <functional>

namespace sconce::authoring {

inline constexpr size_t max_image_bytes = size_t{256} << 20;

using Pixels = Rows<const uint8_t>;

struct ImageFile {
    std::string name;
    std::string_view bytes;
};

std::string read_image(const std::string& path);
/// Tells one content from another.
std::string fingerprint_of(std::string_view bytes);

/// Gives `use` straight RGBA8, for as long as it runs.
void with_pixels(const Work& work, const ImageFile& file, const std::function<void(Pixels)>& use);
/// The same for one lane. Where `deep`, red is its high byte and green its low one.
void with_lane(const Work& work, const ImageFile& file, size_t lane,
               const std::function<void(Pixels, bool deep)>& use);

struct ImageShape {
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t lanes = 4;
    uint32_t bits = 8;
    std::span<const std::array<uint8_t, 3>> palette;
};

/// Writes a PNG file in the job's folder. `fill` makes one row.
void write_png(Work& work, const std::string& name, const ImageShape& shape,
               const std::function<void(uint32_t y, uint8_t* row)>& fill);
void write_png(Work& work, const std::string& name, Pixels pixels);

/// Writes any file in the job's folder.
void write_bytes(Work& work, const std::string& name, std::string_view bytes);
/// Writes the import settings of an image there, so that nothing about it is left to a guess.
void write_settings(Work& work, const std::string& name, Json settings);

/// Text of the user's as the start of a file's name, with "_" after it unless it is empty.
std::string name_prefix(std::string_view name);

} // namespace sconce::authoring
