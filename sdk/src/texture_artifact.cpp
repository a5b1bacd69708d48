#include <sconce/cpp/json.hpp>
#include <sconce/cpp/roles.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/core.h>

namespace sconce {
namespace {

constexpr std::string_view texture_magic = "SCTX";
constexpr std::string_view atlas_magic = "SCAT";
constexpr size_t preamble_bytes = 8;
constexpr int64_t longest_side = SCONCE_MAX_IMAGE_BYTES / 4;

void write_header(std::string_view magic, const Json& json, sconce_writer out) {
    std::string header = json.dump();
    header.resize((header.size() + 7) / 8 * 8, ' ');

    std::string start(magic);
    for (int shift = 0; shift < 32; shift += 8) {
        start += static_cast<char>(header.size() >> shift & 0xFF);
    }
    write(out, start + header);
}

[[noreturn]] void refuse_as_damaged(const std::string& name, const char* code) {
    fail({.code = code,
          .message = "the cooked texture is damaged",
          .fix = "Import its source again.",
          .origin = {.file = name}});
}

/// Leaves in `bytes` what follows the header.
Json take_header(std::string_view magic, std::span<const uint8_t>& bytes, const std::string& name,
                 const char* code) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    size_t header_bytes = 0;
    for (size_t at = magic.size(); at < std::min(preamble_bytes, bytes.size()); ++at) {
        header_bytes |= size_t{bytes[at]} << 8 * (at - magic.size());
    }
    if (!text.starts_with(magic) || bytes.size() < preamble_bytes ||
        bytes.size() - preamble_bytes < header_bytes) {
        refuse_as_damaged(name, code);
    }

    Json header = Json::parse(text.substr(preamble_bytes, header_bytes), {.file = name}, code);
    header.check_format(1);
    bytes = bytes.subspan(preamble_bytes + header_bytes);
    return header;
}

template <class Items, class Convert>
Json list_of(const Items& items, Convert convert) {
    std::vector<Json> list;
    list.reserve(items.size());
    for (const auto& item : items) {
        list.push_back(convert(item));
    }
    return Json::array(std::move(list));
}

Json json_of(sconce_rect area) {
    return Json::array({area.x, area.y, area.width, area.height});
}

uint32_t number(const Json& object, std::string_view key, int64_t min, int64_t max) {
    return static_cast<uint32_t>(object.at(key).integer(min, max));
}

sconce_rect read_rect(const Json& json) {
    if (json.items().size() != 4) {
        json.refuse("a rectangle must have four numbers");
    }
    const auto at = [&](size_t index) {
        return static_cast<int32_t>(json.items()[index].integer(0, longest_side));
    };
    return {at(0), at(1), at(2), at(3)};
}

Json json_of(const SheetLayout& layout) {
    Json json = Json::object({{"width", layout.width},
                              {"height", layout.height},
                              {"pivot", Json::array_of(layout.pivot)}});
    json.set("frames", list_of(layout.frames, [](const TextureFrame& frame) {
                 return Json::object({{"name", frame.name},
                                      {"area", json_of(frame.cutout.area)},
                                      {"canvas", json_of(frame.cutout.canvas)},
                                      {"turned", frame.cutout.turned},
                                      {"pivot", Json::array_of(frame.pivot)},
                                      {"seconds", frame.seconds}});
             }));
    json.set("tags", list_of(layout.tags, [](const TextureTag& tag) {
                 const auto same = [](uint32_t index) { return Json(index); };
                 return Json::object({{"name", tag.name}, {"frames", list_of(tag.frames, same)}});
             }));
    return json;
}

SheetLayout read_layout(const Json& json) {
    SheetLayout layout{number(json, "width", 1, longest_side),
                       number(json, "height", 1, longest_side)};
    json.at("pivot").reals(layout.pivot);

    for (const Json& item : json.at("frames").items()) {
        TextureFrame frame{.name = item.at("name").string(),
                           .cutout = {read_rect(item.at("area")), read_rect(item.at("canvas")),
                                      item.at("turned").boolean()},
                           .seconds = item.at("seconds").real()};
        item.at("pivot").reals(frame.pivot);
        if (!frame.cutout.fits(layout.width, layout.height)) {
            item.refuse("a frame lies outside the cooked texture");
        }
        layout.frames.push_back(std::move(frame));
    }

    const auto last_frame = static_cast<int64_t>(layout.frames.size()) - 1;
    for (const Json& item : json.at("tags").items()) {
        TextureTag tag{item.at("name").string()};
        for (const Json& index : item.at("frames").items()) {
            tag.frames.push_back(static_cast<uint32_t>(index.integer(0, last_frame)));
        }
        layout.tags.push_back(std::move(tag));
    }
    return layout;
}

Json header_of(const TextureArtifact& artifact) {
    Json header = Json::object({{"format", 1},
                                {"width", artifact.width},
                                {"height", artifact.height},
                                {"texels", artifact.format},
                                {"role", artifact.role},
                                {"filter", artifact.filter},
                                {"wrap", artifact.wrap},
                                {"wrapChosen", artifact.wrap_chosen},
                                {"levels", artifact.levels},
                                {"faces", artifact.faces},
                                {"mipmaps", artifact.mipmaps},
                                {"ownLevels", artifact.own_levels},
                                {"straight", artifact.straight},
                                {"normals", artifact.has_normals},
                                {"atlas", artifact.atlas},
                                {"member", artifact.member}});
    header.set("layout", json_of(artifact.layout));
    header.set("channels", list_of(artifact.channels, [](const TextureChannel& channel) {
                   return Json::object({{"name", channel.name},
                                        {"reference", channel.reference},
                                        {"role", channel.role},
                                        {"state", static_cast<int>(channel.state)}});
               }));
    return header;
}

TextureArtifact read_header(const Json& header) {
    TextureArtifact artifact{.width = number(header, "width", 1, longest_side),
                             .height = number(header, "height", 1, longest_side),
                             .format = number(header, "texels", 0, INT32_MAX),
                             .role = number(header, "role", 0, last_role),
                             .filter = number(header, "filter", 0, SCONCE_FILTER_NEAREST),
                             .wrap = number(header, "wrap", 0, SCONCE_WRAP_REPEAT),
                             .wrap_chosen = header.at("wrapChosen").boolean(),
                             .levels = number(header, "levels", 1, 32),
                             .faces = number(header, "faces", 1, 6),
                             .mipmaps = header.at("mipmaps").boolean(),
                             .own_levels = header.at("ownLevels").boolean(),
                             .straight = header.at("straight").boolean(),
                             .has_normals = header.at("normals").boolean(),
                             .layout = read_layout(header.at("layout")),
                             .atlas = header.at("atlas").string(),
                             .member = header.at("member").string()};
    if (artifact.width > artifact.layout.width || artifact.height > artifact.layout.height) {
        header.refuse("the cooked texture is larger than its source");
    }

    for (const Json& channel : header.at("channels").items()) {
        artifact.channels.push_back(
            {channel.at("name").string(), channel.at("reference").string(),
             number(channel, "role", 0, last_role),
             static_cast<TextureChannel::State>(number(channel, "state", 0, 2))});
    }
    return artifact;
}

AtlasArtifact::Member read_member(const Json& json, std::span<const AtlasArtifact::Page> pages) {
    AtlasArtifact::Member member{number(json, "width", 1, longest_side),
                                 number(json, "height", 1, longest_side)};
    for (const Json& item : json.at("pieces").items()) {
        const sconce_rect area = read_rect(item.at("area"));
        const AtlasArtifact::Piece piece{
            area, number(item, "page", 0, static_cast<int64_t>(pages.size()) - 1),
            static_cast<int32_t>(number(item, "x", 0, longest_side)),
            static_cast<int32_t>(number(item, "y", 0, longest_side))};

        const Rows<const uint8_t>& page = pages[piece.page].rows;
        if (!Cutout::of(area).fits(member.width, member.height) ||
            !Cutout::of({piece.x, piece.y, area.width, area.height})
                 .fits(page.width, page.height)) {
            item.refuse("a piece of the cooked atlas lies outside its page or its texture");
        }
        member.pieces.push_back(piece);
    }
    return member;
}

} // namespace

void write_texture_artifact(const TextureArtifact& artifact, sconce_writer out) {
    write_header(texture_magic, header_of(artifact), out);
    for (const std::span<const uint8_t> bytes : {artifact.normals, artifact.texels}) {
        if (!bytes.empty()) {
            write(out, bytes);
        }
    }
}

TextureArtifact read_texture_header(std::span<const uint8_t> bytes, const std::string& name,
                                    const char* code) {
    return read_header(take_header(texture_magic, bytes, name, code));
}

TextureArtifact read_texture_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                      const char* code) {
    TextureArtifact artifact = read_header(take_header(texture_magic, bytes, name, code));
    const auto bytes_in = [&](uint32_t format) {
        return chain_bytes(format, artifact.width, artifact.height, artifact.levels);
    };

    const uint64_t normal_bytes = artifact.has_normals ? bytes_in(SCONCE_FORMAT_RGBA8) : 0;
    if (normal_bytes > bytes.size()) {
        refuse_as_damaged(name, code);
    }
    artifact.normals = bytes.first(normal_bytes);
    artifact.texels = bytes.subspan(normal_bytes);

    const bool in_atlas = !artifact.atlas.empty();
    if (in_atlas && (artifact.format > SCONCE_FORMAT_RGBA8 || artifact.levels > 1)) {
        refuse_as_damaged(name, code);
    }
    check_texel_count(artifact, artifact.texels.size() + (in_atlas ? bytes_in(artifact.format) : 0),
                      name, code);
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

    if (!is_block_format(shape.format) && shape.format != SCONCE_FORMAT_SRGBA8 &&
        shape.format != SCONCE_FORMAT_RGBA8 && shape.format != SCONCE_FORMAT_RGBA16F) {
        refuse(fmt::format("has format {}, which is not one for textures", shape.format));
    }
    if (shape.width == 0 || shape.height == 0) {
        refuse("is empty");
    }
    if (uint64_t{shape.width} * shape.height > SCONCE_MAX_IMAGE_BYTES / 4) {
        refuse("is past the limit of 256 MiB of pixels", SCONCE_TOO_LARGE);
    }

    const uint32_t most_levels = full_level_count(shape.width, shape.height);
    if (shape.levels < 1 || shape.levels > most_levels) {
        refuse(fmt::format("has {} levels, and can have 1 to {}", shape.levels, most_levels));
    }

    const uint64_t expected =
        shape.faces * chain_bytes(shape.format, shape.width, shape.height, shape.levels);
    if (byte_count != expected) {
        refuse(fmt::format("needs {} bytes, and has {}", expected, byte_count));
    }
}

std::array<uint8_t, 4> blank_texel(uint32_t role) {
    if (role == SCONCE_ROLE_NORMAL) {
        return {128, 128, 255, 0};
    }
    const bool opaque = role == SCONCE_ROLE_EMISSION || is_one_channel_role(role);
    return {0, 0, 0, static_cast<uint8_t>(opaque ? UINT8_MAX : 0)};
}

bool suits_channel(uint32_t role, uint32_t wanted) {
    return role == wanted || (role == SCONCE_ROLE_EMISSION_MASK && wanted == SCONCE_ROLE_EMISSION);
}

void write_atlas_artifact(const AtlasArtifact& atlas, sconce_writer out) {
    Json header = Json::object({{"format", 1}});
    header.set("pages", list_of(atlas.pages, [](const AtlasArtifact::Page& page) {
                   return Json::object({{"width", page.rows.width},
                                        {"height", page.rows.height},
                                        {"texels", page.format}});
               }));
    header.set("members", list_of(atlas.members, [](const auto& entry) {
                   const auto& [key, member] = entry;
                   Json json = Json::object(
                       {{"key", key}, {"width", member.width}, {"height", member.height}});
                   json.set("pieces", list_of(member.pieces, [](const AtlasArtifact::Piece& piece) {
                                return Json::object({{"area", json_of(piece.area)},
                                                     {"page", piece.page},
                                                     {"x", piece.x},
                                                     {"y", piece.y}});
                            }));
                   return json;
               }));

    write_header(atlas_magic, header, out);
    for (const auto& [format, rows] : atlas.pages) {
        write(out, std::span(rows.first, rows.height * rows.row_bytes));
    }
}

AtlasArtifact read_atlas_artifact(std::span<const uint8_t> bytes, const std::string& name,
                                  const char* code) {
    const Json header = take_header(atlas_magic, bytes, name, code);

    AtlasArtifact atlas;
    for (const Json& page : header.at("pages").items()) {
        const Rows<const uint8_t> rows{bytes.data(), number(page, "width", 1, longest_side),
                                       number(page, "height", 1, longest_side)};
        if (uint64_t{rows.height} * rows.row_bytes > bytes.size()) {
            refuse_as_damaged(name, code);
        }
        atlas.pages.push_back({number(page, "texels", 0, SCONCE_FORMAT_RGBA8), rows});
        bytes = bytes.subspan(rows.height * rows.row_bytes);
    }
    for (const Json& member : header.at("members").items()) {
        atlas.members.emplace(member.at("key").string(), read_member(member, atlas.pages));
    }
    return atlas;
}

} // namespace sconce
