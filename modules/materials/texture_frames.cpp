#include "texture_frames.hpp"

#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/names.hpp>

#include <fmt/core.h>

#include <cstring>

namespace sconce::materials {
namespace {

uint32_t plain_format(uint32_t format) {
    return is_block_format(format) ? decoded_format(format) : format;
}

Rows<const uint8_t> first_level(Texture& sheet) {
    const sconce_texture_desc& desc = sheet.desc;
    const TexelForm form{plain_format(desc.format)};
    if (!is_block_format(desc.format)) {
        return {sheet.texels.data(), desc.width, desc.height, form.texel_bytes()};
    }

    if (sheet.unblocked.empty()) {
        sheet.unblocked =
            decode_blocks(desc.format, desc.width, desc.height,
                          sheet.texels.first(level_bytes(desc.format, desc.width, desc.height)));
        if (desc.role == SCONCE_ROLE_NORMAL && form.format == SCONCE_FORMAT_RGBA8) {
            complete_normals(sheet.unblocked);
        }
    }
    return {sheet.unblocked.data(), desc.width, desc.height, form.texel_bytes()};
}

void turn_back(Rows<const uint8_t> from, Rows<uint8_t> to) {
    for (size_t y = 0; y < to.height; ++y) {
        for (size_t x = 0; x < to.width; ++x) {
            std::memcpy(to.at(x, y), from.at(to.height - 1 - y, x), to.texel_bytes);
        }
    }
}

/// Keeps the frame's storage where it is, if its size is the same.
void copy_out(Texture& frame, Rows<const uint8_t> sheet, const Cutout& stored) {
    const sconce_texture_desc& desc = frame.desc;
    frame.storage.assign(level_bytes(desc.format, desc.width, desc.height), 0);
    frame.texels = frame.storage;
    const Rows<uint8_t> canvas{frame.storage.data(), desc.width, desc.height, sheet.texel_bytes};
    frame.row_bytes = sheet.texel_bytes == 4 ? canvas.row_bytes : 0;

    if (frame.has_pixels()) {
        fill_blank(frame.storage, desc.role);
    }
    if (stored.area.width > 0 && stored.area.height > 0) {
        (stored.turned ? turn_back : copy_rows)(sheet.part(stored.area),
                                                canvas.part(stored.content()));
    }
    if (frame.has_pixels() && desc.role == SCONCE_ROLE_NORMAL) {
        mend_normals(frame.storage, desc.width);
    }
}

void make_clear(Texture& frame, const Texture& sheet) {
    static constexpr std::array<uint8_t, 4> clear_texel{};
    frame.desc = {.width = 1,
                  .height = 1,
                  .role = sheet.desc.role,
                  .format = sheet.has_pixels() ? sheet.desc.format : SCONCE_FORMAT_RGBA8,
                  .flags = SCONCE_TEXTURE_PREMULTIPLIED};
    frame.index = index_of({1, 1});
    frame.storage = {};
    frame.row_bytes = clear_texel.size();
    frame.texels = clear_texel;
}

[[noreturn]] void refuse_name(const Texture& sheet, std::string_view kind, std::string_view name,
                              const std::map<std::string, uint32_t, std::less<>>& known,
                              const std::string& first_fix, const Origin& origin) {
    std::vector<std::string_view> names;
    names.reserve(known.size());
    for (const auto& entry : known) {
        names.emplace_back(entry.first);
    }
    fail({.code = "TEX011",
          .message = fmt::format("'{}' has no {} '{}'", sheet.name, kind, name),
          .fix = names.empty() ? first_fix : suggest_name(name, names),
          .origin = origin,
          .status = SCONCE_NOT_FOUND,
          .severity = static_cast<uint32_t>(origin.file.empty() ? SCONCE_ERROR : SCONCE_WARNING)});
}

} // namespace

Texture::FrameKey key_of(const Texture& frame) {
    const auto& [area, canvas, turned] = frame.cutout;
    const sconce_rect inner = frame.inner;
    return {frame.frame_name,
            {area.x, area.y, area.width, area.height, canvas.x, canvas.y, canvas.width,
             canvas.height, turned ? 1 : 0, inner.x, inner.y, inner.width, inner.height}};
}

std::optional<TextureFrame> frame_in(const Texture& sheet, const Texture& frame) {
    const SheetLayout& layout = sheet.layout();
    if (frame.frame_name.empty()) {
        return frame.cutout.fits(layout.width, layout.height)
                   ? std::optional(TextureFrame{.cutout = frame.cutout, .pivot = layout.pivot})
                   : std::nullopt;
    }
    const auto named = sheet.index->frames.find(frame.frame_name);
    if (named == sheet.index->frames.end()) {
        return std::nullopt;
    }

    TextureFrame found = layout.frames[named->second];
    if (frame.inner.width != 0) {
        if (!Cutout::of(frame.inner).fits(found.cutout.canvas.width, found.cutout.canvas.height)) {
            return std::nullopt;
        }
        found.cutout = found.cutout.part(frame.inner);
    }
    return found;
}

void cut(Texture& frame, Texture& sheet) {
    frame.name = frame.frame_name.empty() ? sheet.name : sheet.name + "#" + frame.frame_name;
    const std::optional<TextureFrame> found = frame_in(sheet, frame);
    if (!found) {
        make_clear(frame, sheet);
        return;
    }

    frame.cutout = found->cutout;
    frame.index = index_of(SheetLayout::of(*found));
    const Cutout stored = frame.cutout.scaled({sheet.layout().width, sheet.layout().height},
                                              {sheet.desc.width, sheet.desc.height});
    sconce_texture_desc& desc = frame.desc = sheet.desc;
    desc.width = stored.canvas.width;
    desc.height = stored.canvas.height;
    desc.format = plain_format(desc.format);
    desc.levels = desc.levels > 1 ? full_level_count(desc.width, desc.height) : 1;
    desc.flags &= ~SCONCE_TEXTURE_OWN_LEVELS;

    const Rows<const uint8_t> rows = first_level(sheet);
    if (!stored.is_plain() || rows.texel_bytes != 4) {
        copy_out(frame, rows, stored);
        return;
    }
    frame.storage = {};
    frame.row_bytes = rows.row_bytes;
    frame.texels = {rows.at(stored.area.x, stored.area.y), rows.at(0, rows.height)};
}

const TextureFrame& find_frame(const Texture& sheet, std::string_view name, const Origin& origin) {
    const auto found = sheet.index->frames.find(name);
    if (found == sheet.index->frames.end()) {
        refuse_name(
            sheet, "frame", name, sheet.index->frames,
            fmt::format(
                R"(Give it frames in {}.meta: {{"settings": {{"frames": {{"grid": [16, 16]}}}}}})",
                sheet.name),
            origin);
    }
    return sheet.layout().frames[found->second];
}

const TextureTag* find_tag(const Texture& sheet, const char* name, const Origin& origin) {
    if (name == nullptr || *name == 0) {
        return nullptr;
    }
    const auto found = sheet.index->tags.find(std::string_view(name));
    if (found == sheet.index->tags.end()) {
        refuse_name(sheet, "tag", name, sheet.index->tags,
                    "Export the sheet's JSON file beside it, with its tags.", origin);
    }
    return &sheet.layout().tags[found->second];
}

const TextureFrame* paired_frame(Texture& sheet, const std::string& name, sconce_texture handle,
                                 const Texture& map) {
    const auto own = sheet.index->frames.find(name);
    if (own == sheet.index->frames.end()) {
        return nullptr;
    }

    if (const auto known = sheet.pairings.find(handle.id);
        known == sheet.pairings.end() || known->second.map != map.index) {
        // Those of maps that are gone are the last to hold their index.
        std::erase_if(sheet.pairings,
                      [](const auto& entry) { return entry.second.map.use_count() == 1; });
        sheet.pairings[handle.id] = {map.index, pair_up(sheet.layout(), map.layout()).partners};
    }
    const uint32_t partner = sheet.pairings.at(handle.id).partners[own->second];
    return partner != Pairing::none ? &map.layout().frames[partner] : nullptr;
}

std::optional<Cutout> same_part_of(const Texture& map, const Texture& frame, const Texture& sheet) {
    const std::array size{map.layout().width, map.layout().height};
    const std::array sheet_size{sheet.layout().width, sheet.layout().height};
    const bool like_sheet = uint64_t{size[0]} * sheet_size[1] == uint64_t{size[1]} * sheet_size[0];
    const bool frame_sized =
        size == std::array{frame.layout().width, frame.layout().height} && size != sheet_size;
    if (map.texels.empty() || !like_sheet || frame_sized || !frame_in(sheet, frame)) {
        return std::nullopt;
    }

    const Cutout same = frame.cutout.scaled(sheet_size, size);
    const bool can_cut = same.fits(size[0], size[1]) && (map.sheet.id == 0 || same.is_plain());
    return can_cut ? std::optional(same) : std::nullopt;
}

bool shows_whole(const Texture& sheet, const Texture& map) {
    const SheetLayout& ours = sheet.layout();
    const SheetLayout& theirs = map.layout();
    return ours.frames.empty() || theirs.frames.empty() ||
           (ours.width == theirs.width && ours.height == theirs.height);
}

void fill_blank(std::span<uint8_t> pixels, uint32_t role) {
    const std::array<uint8_t, 4> blank = blank_texel(role);
    for (size_t at = 0; at + 4 <= pixels.size(); at += 4) {
        std::memcpy(&pixels[at], blank.data(), 4);
    }
}

} // namespace sconce::materials
