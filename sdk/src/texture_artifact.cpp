#include <sconce/cpp/json.hpp>
#include <sconce/cpp/pixels.hpp>
#include <sconce/cpp/roles.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce {
namespace {

constexpr std::string_view magic = "SCTX";
constexpr size_t preamble_bytes = 8;

Json header_of(const TextureArtifact& artifact) {
    Json frames = Json::array();
    for (const auto& [name, area] : artifact.frames) {
        frames.items().push_back(Json::object({{"name", name},
                                               {"x", area.x},
                                               {"y", area.y},
                                               {"width", area.width},
                                               {"height", area.height}}));
    }

    Json channels = Json::array();
    for (const auto& [name, reference, role] : artifact.channels) {
        channels.items().push_back(
            Json::object({{"name", name}, {"reference", reference}, {"role", role}}));
    }

    Json header = Json::object({{"format", 1},
                                {"width", artifact.width},
                                {"height", artifact.height},
                                {"texels", artifact.format},
                                {"role", artifact.role},
                                {"filter", artifact.filter},
                                {"wrap", artifact.wrap},
                                {"levels", artifact.levels},
                                {"mipmaps", artifact.mipmaps}});
    header.set("frames", std::move(frames));
    header.set("channels", std::move(channels));
    return header;
}

uint32_t number(const Json& object, std::string_view key, int64_t min, int64_t max) {
    return static_cast<uint32_t>(object.at(key).integer(min, max));
}

sconce_rect read_area(const Json& frame, uint32_t width, uint32_t height) {
    const uint32_t x = number(frame, "x", 0, width - 1);
    const uint32_t y = number(frame, "y", 0, height - 1);
    return {static_cast<int32_t>(x), static_cast<int32_t>(y),
            static_cast<int32_t>(number(frame, "width", 1, width - x)),
            static_cast<int32_t>(number(frame, "height", 1, height - y))};
}

TextureArtifact read_header(const Json& header) {
    header.check_format(1);
    TextureArtifact artifact{.width = number(header, "width", 1, INT32_MAX),
                             .height = number(header, "height", 1, INT32_MAX),
                             .format = number(header, "texels", 0, INT32_MAX),
                             .role = number(header, "role", 0, last_role),
                             .filter = number(header, "filter", 0, SCONCE_FILTER_NEAREST),
                             .wrap = number(header, "wrap", 0, SCONCE_WRAP_REPEAT),
                             .levels = number(header, "levels", 1, INT32_MAX),
                             .mipmaps = header.at("mipmaps").boolean()};

    for (const Json& frame : header.at("frames").items()) {
        artifact.frames.push_back(
            {frame.at("name").string(), read_area(frame, artifact.width, artifact.height)});
    }
    for (const Json& channel : header.at("channels").items()) {
        artifact.channels.push_back({channel.at("name").string(), channel.at("reference").string(),
                                     number(channel, "role", 0, last_role)});
    }
    return artifact;
}

} // namespace

void write_texture_artifact(const TextureArtifact& artifact, sconce_writer out) {
    std::string header = header_of(artifact).dump();
    header.resize((header.size() + 7) / 8 * 8, ' ');

    std::string start(magic);
    for (int shift = 0; shift < 32; shift += 8) {
        start += static_cast<char>(header.size() >> shift & 0xFF);
    }
    write(out, start + header);
    write(out, artifact.texels);
}

TextureArtifact read_texture_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                      const char* code) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    size_t header_bytes = 0;
    for (size_t at = magic.size(); at < std::min(preamble_bytes, bytes.size()); ++at) {
        header_bytes |= size_t{bytes[at]} << 8 * (at - magic.size());
    }
    if (!text.starts_with(magic) || bytes.size() < preamble_bytes ||
        bytes.size() - preamble_bytes < header_bytes) {
        fail({.code = code,
              .message = "the cooked texture is damaged",
              .fix = "Import its source again.",
              .origin = {.file = name}});
    }

    TextureArtifact artifact =
        read_header(Json::parse(text.substr(preamble_bytes, header_bytes), {.file = name}, code));
    artifact.texels = bytes.subspan(preamble_bytes + header_bytes);
    check_texel_count(artifact, artifact.texels.size(), name, code);
    return artifact;
}

void check_texel_count(const TextureArtifact& shape, size_t byte_count, const std::string& name,
                       const char* code) {
    const auto refuse = [&](const std::string& cause, sconce_status status = SCONCE_INVALID) {
        fail({.code = code,
              .message = fmt::format("the texture '{}' of {} x {} {}", name, shape.width,
                                     shape.height, cause),
              .status = status});
    };

    const bool blocks = is_block_format(shape.format);
    if (!blocks && shape.format != SCONCE_FORMAT_SRGBA8 && shape.format != SCONCE_FORMAT_RGBA8) {
        refuse(fmt::format("has format {}, which is not one for textures", shape.format));
    }
    if (shape.width == 0 || shape.height == 0) {
        refuse("is empty");
    }
    if (uint64_t{shape.width} * shape.height > SCONCE_MAX_IMAGE_BYTES / 4) {
        refuse("is past the limit of 256 MiB of pixels", SCONCE_TOO_LARGE);
    }

    const uint32_t most_levels = blocks ? full_level_count(shape.width, shape.height) : 1;
    if (shape.levels < 1 || shape.levels > most_levels) {
        refuse(fmt::format("has {} levels, and can have 1 to {}", shape.levels, most_levels));
    }

    uint64_t expected = 0;
    for (uint32_t level = 0; level < shape.levels; ++level) {
        expected += level_bytes(shape.format, level_side(shape.width, level),
                                level_side(shape.height, level));
    }
    if (byte_count != expected) {
        refuse(fmt::format("needs {} bytes, and has {}", expected, byte_count));
    }
}

} // namespace sconce
