/// The texel formats of DDS and KTX2 files, and how each becomes one of Sconce's.
#pragma once

#include "decoded_image.hpp"
#include "texel_layout.hpp"

#include <optional>
#include <string_view>

namespace sconce::texture_import {

struct StoredFormat {
    std::string_view name;
    uint32_t format = SCONCE_FORMAT_RGBA8; ///< Blocks as they are stored, or what texels become.
    TexelLayout layout;                    ///< Unless it is blocks.

    /// Sets the image's format, and notes how it was stored. Where a lane of 16 bits is wanted, the
    /// layout changes to give a `deep` image.
    void apply_to(DecodedImage& image, std::optional<size_t> deep_lane);
    [[nodiscard]] uint64_t stored_bytes(uint32_t width, uint32_t height) const;
    /// Fills one level of the decoded image.
    void convert(std::span<const uint8_t> stored, std::span<uint8_t> level) const;
};

/// By `DXGI_FORMAT`.
std::optional<StoredFormat> dxgi_format(uint32_t number);
/// By `VkFormat`.
std::optional<StoredFormat> vulkan_format(uint32_t number);

} // namespace sconce::texture_import
