#include "trace_command.hpp"

#include <sconce/assets.h>
#include <sconce/codecs.h>
#include <sconce/cpp/contents.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/texels.h>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::lighting {
namespace {

constexpr const char* schema = R"({
  "type": "object",
  "properties": {
    "image": {"type": "string", "x-positional": true, "x-path": "read",
              "description": "An image, or one of its frames as sheet.png#name"},
    "threshold": {"type": "number", "minimum": 0, "maximum": 1, "default": 0.5,
                  "description": "The least alpha that is solid"},
    "tolerance": {"type": "number", "minimum": 0, "maximum": 8192, "default": 1,
                  "description": "How far the contour may stray, in texels"},
    "pixelsPerUnit": {"type": "number", "minimum": 0.001, "maximum": 1e6, "default": 32,
                      "description": "The sprite's texels for a world unit"}
  },
  "required": ["image"]
})";

uint8_t solidity_of(uint8_t alpha, double threshold) {
    return alpha > 0 && alpha >= threshold * 255 ? 1 : 0;
}

/// Decodes the image's file. The artifact says where a frame lies in it.
Silhouette silhouette_in_file(Context context, const std::string& image, double threshold) {
    const auto& assets = context.require<sconce_assets>();
    std::string whole;
    std::string part;
    check(assets.split(assets.self, image.c_str(), nullptr, append_to(whole), append_to(part)));
    const sconce_asset_request request{.kind = "texture", .reference = whole.c_str()};
    const auto asset = own(assets, assets.acquire, assets.release, &request);
    sconce_asset_info sheet;
    check(assets.describe(assets.self, asset, &sheet));

    const auto& codecs = context.require<sconce_codecs>();
    const std::string file = read_file(sheet.name, SCONCE_MAX_IMAGE_BYTES, "LGT004");
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> pixels;
    check(codecs.decode(codecs.self, sheet.name, file.data(), file.size(), &width, &height,
                        append_to(pixels)));

    const auto frames =
        read_texture_header(contents_as_bytes(sheet), sheet.name, "LGT004").layout.frames;
    const auto frame = std::find_if(frames.begin(), frames.end(),
                                    [&](const TextureFrame& each) { return each.name == part; });
    const Cutout cutout =
        frame != frames.end()
            ? frame->cutout
            : Cutout::of({0, 0, static_cast<int32_t>(width), static_cast<int32_t>(height)});
    if (!cutout.fits(width, height)) {
        fail({.code = "LGT004",
              .message = "the file has changed since it was loaded",
              .fix = "Trace it again.",
              .origin = {.file = image}});
    }

    Silhouette silhouette{cutout.canvas.width, cutout.canvas.height};
    silhouette.solid.resize(static_cast<size_t>(silhouette.width) * silhouette.height);
    const sconce_rect content = cutout.content();
    for (int32_t y = 0; y < content.height; ++y) {
        for (int32_t x = 0; x < content.width; ++x) {
            const size_t column = cutout.area.x + (cutout.turned ? content.height - 1 - y : x);
            const size_t row = cutout.area.y + (cutout.turned ? x : y);
            const size_t upright_row = content.y + y;
            silhouette.solid[upright_row * silhouette.width + content.x + x] =
                solidity_of(pixels[4 * (row * width + column) + 3], threshold);
        }
    }
    return silhouette;
}

} // namespace

TraceCommand::TraceCommand(Context context)
    : Provider(context), _table{.flags = SCONCE_COMMAND_READ_ONLY,
                                .self = this,
                                .name = "occluder trace",
                                .summary = "Make an occluder's points from a sprite's alpha",
                                .schema = schema,
                                .run = method<&TraceCommand::run>} {
    context.contribute(_table);
}

Silhouette TraceCommand::silhouette_of(sconce_texture texture, const std::string& image,
                                       double threshold) const {
    const auto& texels = context().require<sconce_texels>();
    sconce_texel_info info;
    check(texels.describe(texels.self, texture, &info));

    // A texture of blocks has no texels to look at, and only colour keeps its alpha.
    if (info.pixels == nullptr || info.desc.role != SCONCE_ROLE_COLOR) {
        return silhouette_in_file(context(), image, threshold);
    }

    Silhouette silhouette{static_cast<int32_t>(info.desc.width),
                          static_cast<int32_t>(info.desc.height)};
    silhouette.solid.reserve(size_t{info.desc.width} * info.desc.height);
    for (size_t y = 0; y < info.desc.height; ++y) {
        for (size_t x = 0; x < info.desc.width; ++x) {
            const uint8_t alpha = info.pixels[y * info.row_bytes + 4 * x + 3];
            silhouette.solid.push_back(solidity_of(alpha, threshold));
        }
    }
    return silhouette;
}

void TraceCommand::run(const sconce_invocation* invocation) const {
    const Json arguments = Json::parse(invocation->arguments, {}, "LGT004");
    const std::string& image = arguments.at("image").string();
    const double threshold = arguments.at("threshold").number();
    const auto& textures = context().require<sconce_textures>();
    const auto texture =
        own(textures, textures.load, textures.release, image.c_str(), SCONCE_ROLE_COLOR, nullptr);
    const Silhouette silhouette = silhouette_of(texture, image, threshold);

    const Trace trace = trace_contour(silhouette, arguments.at("tolerance").number());
    if (trace.points.empty()) {
        fail({.code = "LGT004",
              .message =
                  fmt::format("the texels with an alpha of {} or more make no contour", threshold),
              .fix = "Lower --threshold, or trace another image.",
              .origin = {.file = image}});
    }
    if (trace.pieces > 1) {
        context().warn({.code = "LGT004",
                        .message = fmt::format("the image has {} separate shapes, and a contour "
                                               "is one: only the largest is traced",
                                               trace.pieces),
                        .fix = "For a sheet, trace one frame, as in sheet.png#0.",
                        .origin = {.file = image}});
    }

    // In the space of a node whose sprite has its origin at the centre. `maxSize` takes away
    // texels, and leaves the size.
    uint32_t width = 0;
    uint32_t height = 0;
    check(textures.pixel_size(textures.self, texture, &width, &height));
    const auto placed = [&](double texel, int32_t texels, uint32_t side) {
        return static_cast<float>((texel - texels / 2.0) * side / texels /
                                  arguments.at("pixelsPerUnit").number());
    };

    Json points = Json::array();
    for (const auto [x, y] : trace.points) {
        const std::array local{placed(x, silhouette.width, width),
                               placed(silhouette.height - double{y}, silhouette.height, height)};
        points.items().push_back(Json::array_of(local));
    }
    write(invocation->text, fmt::format("\"points\": {}\n", points.dump()));
    write(invocation->result, Json::object({{"points", std::move(points)}}).dump());
}

} // namespace sconce::lighting
