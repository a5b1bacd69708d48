/// Cutting frames from sheets. A frame is always its whole untrimmed picture, upright, so nothing
/// that draws it needs to know how it was packed.
#pragma once

#include "texture.hpp"

namespace sconce::materials {

Texture::FrameKey key_of(const Texture& frame);

/// Where a frame lies in a version of its sheet: by its name, or with none, where it was cut.
std::optional<TextureFrame> frame_in(const Texture& sheet, const Texture& frame);

/// Gives a frame its part of the sheet's texels, or a clear one if the sheet has lost it.
void cut(Texture& frame, Texture& sheet);

/// Both fail with TEX011 for a name that the sheet lacks. A null or empty tag gives null.
const TextureFrame& find_frame(const Texture& sheet, std::string_view name, const Origin& origin);
const TextureTag* find_tag(const Texture& sheet, const char* name, const Origin& origin);

/// The frame of `map` that goes with a named one of `sheet`, or null. Both have frames.
const TextureFrame* paired_frame(Texture& sheet, const std::string& name, sconce_texture handle,
                                 const Texture& map);

/// Where a frame lies in a map that is its sheet at some scale. A map of the frame's own size is
/// taken to be for the frame alone.
std::optional<Cutout> same_part_of(const Texture& map, const Texture& frame, const Texture& sheet);

/// False for two sheets that are packed differently, so that only their frames go together.
bool shows_whole(const Texture& sheet, const Texture& map);

/// Sets four-byte texels to the one that stands for trimmed space.
void fill_blank(std::span<uint8_t> pixels, uint32_t role);

} // namespace sconce::materials
