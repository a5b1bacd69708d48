#include "cooking.hpp"

#include "block_encoder.hpp"
#include "height_normals.hpp"

#include <sconce/cpp/blocks.hpp>
#include <sconce/cpp/halves.hpp>

#include <utility>

namespace sconce::texture_import {
namespace {

using Bytes = std::vector<uint8_t>;
using Size = std::array<uint32_t, 2>;

void append(Bytes& bytes, Bytes more) {
    if (bytes.empty()) {
        bytes = std::move(more);
    } else {
        bytes.insert(bytes.end(), more.begin(), more.end());
    }
}

Size size_within(const DecodedImage& image, uint32_t max_size) {
    const uint64_t longest = std::max(image.width, image.height);
    const uint64_t wanted = max_size != 0 ? std::min<uint64_t>(max_size, longest) : longest;
    const auto scaled = [&](uint64_t side) {
        return static_cast<uint32_t>(
            std::max<uint64_t>((side * wanted + longest / 2) / longest, 1));
    };
    return {scaled(image.width), scaled(image.height)};
}

void keep_levels(DecodedImage& image, uint32_t first, uint32_t count) {
    if (count == image.levels) {
        return;
    }

    Bytes kept;
    for (uint32_t face = 0; face < image.faces; ++face) {
        for (uint32_t level = first; level < first + count; ++level) {
            const std::span<const uint8_t> bytes = image.level(level, face);
            kept.insert(kept.end(), bytes.begin(), bytes.end());
        }
    }
    image.texels = std::move(kept);
    image.width = level_side(image.width, first);
    image.height = level_side(image.height, first);
    image.levels = count;
}

/// A file's own levels serve where one of them is small enough, unless the first is needed whole.
void choose_levels(Recipe& recipe, bool mipmaps) {
    DecodedImage& image = recipe.image;
    const uint32_t limit = recipe.settings.max_size;
    uint32_t first = 0;
    while (limit != 0 && level_side(std::max(image.width, image.height), first) > limit) {
        ++first;
    }

    if (first >= image.levels || recipe.settings.makes_normals() ||
        (first > 0 && !recipe.layout.frames.empty())) {
        keep_levels(image, 0, 1);
    } else {
        keep_levels(image, first, mipmaps ? image.levels - first : 1);
    }
}

/// Leaves the image without its texels if this is all of them.
DecodedImage take_level(DecodedImage& image, uint32_t level, uint32_t face) {
    DecodedImage part{.width = level_side(image.width, level),
                      .height = level_side(image.height, level),
                      .format = image.format,
                      .premultiplied = image.premultiplied};
    if (image.levels == 1 && image.faces == 1) {
        part.texels = std::move(image.texels);
    } else {
        const std::span<const uint8_t> bytes = image.level(level, face);
        part.texels.assign(bytes.begin(), bytes.end());
    }
    return part;
}

/// A shape that is drawn in black on nothing has only its alpha to tell.
GreySource natural_source(std::span<const uint8_t> pixels) {
    for (size_t at = 0; at < pixels.size(); at += 4) {
        if (pixels[at + 3] != 0 && (pixels[at] | pixels[at + 1] | pixels[at + 2]) != 0) {
            return GreySource::covered_brightness;
        }
    }
    return is_opaque(pixels) ? GreySource::covered_brightness : GreySource::alpha;
}

void convert_floats(DecodedImage& level, const Settings& settings) {
    const bool wanted = settings.alpha == Alpha::premultiply;
    for (size_t at = 0; at < level.texels.size() && is_color_role(settings.role); at += 8) {
        std::array<uint16_t, 4> texel{};
        std::memcpy(texel.data(), &level.texels[at], sizeof texel);

        const float alpha = std::clamp(from_half(texel[3]), 0.0F, 1.0F);
        if (wanted != level.premultiplied && alpha != 1) {
            const float scale = wanted ? alpha : alpha > 0 ? 1 / alpha : 0;
            for (size_t lane = 0; lane < 3; ++lane) {
                texel[lane] = to_half(from_half(texel[lane]) * scale);
            }
        }
        texel[3] = to_half(settings.role == SCONCE_ROLE_EMISSION ? 1 : alpha);
        std::memcpy(&level.texels[at], texel.data(), sizeof texel);
    }
}

/// Brings straight pixels into the form that `formats.h` gives for the role. What the pixels are
/// left to decide is decided by the first level, and stays in `settings` for the rest.
void convert_pixels(Bitmap& level, uint32_t format, Settings& settings) {
    if (is_one_channel_role(settings.role) || settings.makes_normals()) {
        if (!settings.channel) {
            settings.channel = natural_source(level.pixels);
        }
        make_grey(level.pixels, *settings.channel);
    } else if (settings.role == SCONCE_ROLE_NORMAL) {
        complete_normals(level.pixels);
        if (!settings.normal_y) {
            settings.normal_y = infer_normal_y({level.pixels.data(), level.width, level.height});
        }
        if (settings.normal_y == NormalY::down) {
            flip_green(level.pixels);
        }
        mend_normals(level.pixels, level.width);
    } else if (settings.role == SCONCE_ROLE_EMISSION) {
        for (size_t alpha = 3; alpha < level.pixels.size(); alpha += 4) {
            level.pixels[alpha] = UINT8_MAX;
        }
    } else if (settings.alpha == Alpha::premultiply) {
        premultiply(level.pixels, format);
    }
}

/// Each frame is also shrunk by itself, so that it takes no colour from its neighbours.
Bytes shrunk(const Bitmap& whole, Size size, const SheetLayout& layout, const TexelForm& form) {
    Bytes bytes(level_bytes(form.format, size[0], size[1]));
    const Rows<const uint8_t> from{whole.pixels.data(), whole.width, whole.height,
                                   form.texel_bytes()};
    const Rows<uint8_t> to{bytes.data(), size[0], size[1], form.texel_bytes()};

    shrink(from, to, form);
    for (const TextureFrame& frame : layout.frames) {
        const sconce_rect area = frame.cutout.scaled({whole.width, whole.height}, size).area;
        if (area.width > 0 && area.height > 0) {
            shrink(from.part(frame.cutout.area), to.part(area), form);
        }
    }
    return bytes;
}

/// One face at the artifact's size, with the levels that it is to be given.
Bytes finished(Bitmap first, TexelForm form, const TextureArtifact& shape) {
    if (shape.own_levels) {
        return std::move(first.pixels);
    }

    form.straight = form.straight && (form.texel_bytes() != 4 || !is_opaque(first.pixels));
    const Size size{shape.width, shape.height};
    Bytes bytes = size == Size{first.width, first.height} ? std::move(first.pixels)
                                                          : shrunk(first, size, shape.layout, form);
    if (shape.levels > 1) {
        append_levels(bytes, shape.width, shape.height, form);
    }
    return bytes;
}

void add_level(DecodedImage level, Recipe& recipe, CookedTexture& cooked) {
    const TextureArtifact& shape = cooked.shape;
    Settings& settings = recipe.settings;
    // An opaque surface shows every texel, so alpha does not weight its smaller levels.
    const TexelForm form{shape.format, shape.role, shape.straight && !settings.for_opaque};
    if (shape.format == SCONCE_FORMAT_RGBA16F) {
        convert_floats(level, settings);
        append(cooked.texels,
               finished({level.width, level.height, std::move(level.texels)}, form, shape));
        return;
    }

    level.premultiplied = level.premultiplied && shape.role != SCONCE_ROLE_DATA;
    Bitmap pixels = to_bitmap(std::move(level), recipe.name);
    convert_pixels(pixels, shape.format, settings);

    const auto normals = [&] {
        return finished(
            normals_from_height(pixels, shape.layout.frames, settings.height_strength, shape.wrap),
            {SCONCE_FORMAT_RGBA8, SCONCE_ROLE_NORMAL}, shape);
    };
    if (shape.has_normals && cooked.normals.empty()) {
        cooked.normals = normals();
    }
    append(cooked.texels, shape.role == SCONCE_ROLE_NORMAL && settings.makes_normals()
                              ? normals()
                              : finished(std::move(pixels), form, shape));
}

/// The block format that the settings ask for, or the one that the texels have.
uint32_t compressed_format(const CookedTexture& cooked, Compression compression) {
    const TextureArtifact& shape = cooked.shape;
    if (compression == Compression::none || shape.format == SCONCE_FORMAT_RGBA16F) {
        return shape.format;
    }

    const bool covers = shape.role != SCONCE_ROLE_COLOR || is_opaque(cooked.texels);
    if (compression == Compression::automatic && is_color_role(shape.role)) {
        compression = covers ? Compression::bc1 : Compression::bc3;
    } else if (compression == Compression::automatic && shape.role == SCONCE_ROLE_NORMAL) {
        compression = Compression::bc5;
    }

    const bool srgb = is_srgb_format(shape.format);
    switch (compression) {
    case Compression::bc1:
        return with_color_space(covers ? SCONCE_FORMAT_BC1_OPAQUE : SCONCE_FORMAT_BC1, srgb);
    case Compression::bc3:
        return with_color_space(SCONCE_FORMAT_BC3, srgb);
    case Compression::bc5:
        return SCONCE_FORMAT_BC5;
    default:
        return shape.format;
    }
}

void compress(CookedTexture& cooked, uint32_t format) {
    TextureArtifact& shape = cooked.shape;
    if (std::exchange(shape.format, format) == format) {
        return;
    }

    const Bytes plain = std::exchange(cooked.texels, {});
    const uint8_t* next = plain.data();
    for (uint32_t image = 0; image < shape.faces * shape.levels; ++image) {
        Bitmap level{level_side(shape.width, image % shape.levels),
                     level_side(shape.height, image % shape.levels),
                     {}};
        level.pixels.assign(next, next + size_t{4} * level.width * level.height);
        next += level.pixels.size();
        append(cooked.texels, encode_blocks(level, format));
    }
}

/// Whether blocks can give what the settings ask for without being decoded.
bool keeps_blocks(Recipe& recipe, Size size) {
    const DecodedImage& image = recipe.image;
    Settings& settings = recipe.settings;
    if (size != Size{image.width, image.height} || is_one_channel_role(settings.role) ||
        settings.makes_normals()) {
        return false;
    }
    if (settings.role == SCONCE_ROLE_NORMAL) {
        settings.normal_y = normal_y_of(recipe);
        return settings.normal_y == NormalY::up || image.format == SCONCE_FORMAT_BC5;
    }
    return settings.role != SCONCE_ROLE_COLOR ||
           (settings.alpha == Alpha::premultiply) == image.premultiplied;
}

void cook_blocks(Recipe& recipe, CookedTexture& cooked) {
    const Settings& settings = recipe.settings;
    cooked.shape.format =
        with_color_space(recipe.image.format, settings.color_space == ColorSpace::srgb);
    cooked.shape.levels = recipe.image.levels;
    cooked.texels = std::move(recipe.image.texels);
    if (settings.role == SCONCE_ROLE_NORMAL && settings.normal_y == NormalY::down) {
        flip_green_blocks(cooked.texels);
    }
}

void cook_pixels(Recipe& recipe, CookedTexture& cooked, bool mipmaps) {
    DecodedImage& image = recipe.image = without_blocks(std::move(recipe.image), recipe.name);
    TextureArtifact& shape = cooked.shape;
    const bool floats = image.format == SCONCE_FORMAT_RGBA16F &&
                        (is_color_role(shape.role) || shape.role == SCONCE_ROLE_DATA);
    const bool srgb = recipe.settings.color_space == ColorSpace::srgb;
    shape.format = floats ? SCONCE_FORMAT_RGBA16F : with_color_space(SCONCE_FORMAT_RGBA8, srgb);
    shape.levels =
        mipmaps && !shape.own_levels ? full_level_count(shape.width, shape.height) : image.levels;

    for (uint32_t face = 0; face < image.faces; ++face) {
        for (uint32_t level = 0; level < image.levels; ++level) {
            add_level(take_level(image, level, face), recipe, cooked);
        }
    }
}

} // namespace

CookedTexture cook_texels(Recipe recipe, bool for_atlas) {
    const Settings& settings = recipe.settings;
    const bool mipmaps = settings.mipmaps && !for_atlas;
    choose_levels(recipe, mipmaps);

    const Size size = size_within(recipe.image, settings.max_size);
    const uint32_t wrap = settings.wrap == Wrap::repeat ? SCONCE_WRAP_REPEAT : SCONCE_WRAP_CLAMP;
    CookedTexture cooked{
        {.width = size[0],
         .height = size[1],
         .role = settings.role,
         .filter = settings.filter,
         .wrap = wrap,
         .wrap_chosen = settings.wrap != Wrap::automatic,
         .faces = recipe.image.faces,
         .mipmaps = settings.mipmaps,
         .own_levels = recipe.image.levels > 1,
         .straight = settings.role == SCONCE_ROLE_COLOR && settings.alpha == Alpha::straight,
         .has_normals = settings.role == SCONCE_ROLE_HEIGHT && settings.makes_normals(),
         .layout = std::move(recipe.layout)}};

    if (is_block_format(recipe.image.format) && !for_atlas && keeps_blocks(recipe, size)) {
        cook_blocks(recipe, cooked);
    } else {
        cook_pixels(recipe, cooked, mipmaps);
        compress(cooked,
                 compressed_format(cooked, for_atlas ? Compression::none : settings.compression));
    }

    // What BC1 leaves transparent is black, so it is premultiplied as it is.
    if (with_color_space(cooked.shape.format, false) == SCONCE_FORMAT_BC1) {
        cooked.shape.straight = false;
    }
    return cooked;
}

NormalY normal_y_of(const Recipe& recipe) {
    if (recipe.settings.normal_y || recipe.settings.makes_normals()) {
        return recipe.settings.normal_y.value_or(NormalY::up);
    }
    Bitmap pixels = to_bitmap(recipe.image, recipe.name);
    complete_normals(pixels.pixels);
    return infer_normal_y({pixels.pixels.data(), pixels.width, pixels.height});
}

} // namespace sconce::texture_import
