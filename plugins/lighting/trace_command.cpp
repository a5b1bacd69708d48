#include "trace_command.hpp"

#include <sconce/codecs.h>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/texels.h>

#include <fmt/core.h>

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
    std::vector<uint8_t> decoded;
    if (info.pixels == nullptr || info.desc.role != SCONCE_ROLE_COLOR) {
        const auto& codecs = context().require<sconce_codecs>();
        const std::string file = read_file(image, SCONCE_MAX_IMAGE_BYTES, "LGT004");
        check(codecs.decode(codecs.self, image.c_str(), file.data(), file.size(), &info.desc.width,
                            &info.desc.height, append_to(decoded)));
        info.pixels = decoded.data();
        info.row_bytes = 4 * info.desc.width;
    }

    Silhouette silhouette{static_cast<int32_t>(info.desc.width),
                          static_cast<int32_t>(info.desc.height)};
    silhouette.solid.reserve(size_t{info.desc.width} * info.desc.height);
    for (size_t y = 0; y < info.desc.height; ++y) {
        for (size_t x = 0; x < info.desc.width; ++x) {
            const uint8_t alpha = info.pixels[y * info.row_bytes + 4 * x + 3];
            silhouette.solid.push_back(alpha > 0 && alpha >= threshold * 255 ? 1 : 0);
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
