/// The only code that knows libwebp.
#include "formats.hpp"
#include "orientation.hpp"

#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

namespace sconce::texture_import {
namespace {

Orientation orientation_of(const WebPDemuxer& chunks) {
    WebPChunkIterator exif{};
    if (WebPDemuxGetChunk(&chunks, "EXIF", 1, &exif) == 0) {
        return {};
    }
    return exif_orientation({reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size});
}

/// From the first chunk, whatever follows it.
void check_claimed_size(ImageReader file) {
    const auto side = [&file](size_t offset) {
        return (file.part_at(offset - 1, 4).little<uint32_t>() >> 8) + 1;
    };
    if (file.part_at(12, 4).text(4) == "VP8X") {
        file.check_sides(side(24), side(27));
    } else if (int width = 0, height = 0;
               WebPGetInfo(file.rest().data(), file.left(), &width, &height) != 0) {
        file.check_sides(width, height);
    }
}

} // namespace

DecodedImage decode_webp(ImageReader file) {
    const WebPData data{file.rest().data(), file.left()};
    check_claimed_size(file);
    file.skip(4);
    const auto promised_bytes = file.little<uint32_t>();
    file.skip(promised_bytes);

    // A still image is its own first frame, and an animation's may cover only part of the canvas.
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> chunks(WebPDemux(&data),
                                                                          WebPDemuxDelete);
    WebPIterator frame{};
    if (!chunks || WebPDemuxGetFrame(chunks.get(), 1, &frame) == 0) {
        file.damaged("its chunks do not make a picture");
    }
    DecodedImage image{.width = WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_WIDTH),
                       .height = WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_HEIGHT)};
    file.check_sides(image.width, image.height);

    image.allocate();
    const std::span<uint8_t> from_corner = image.level(0).subspan(
        (static_cast<size_t>(frame.y_offset) * image.width + frame.x_offset) * 4);
    if (WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, from_corner.data(),
                           from_corner.size(), static_cast<int>(image.width * 4)) == nullptr) {
        file.damaged("its pixels do not decode");
    }
    make_upright(image, orientation_of(*chunks));
    return image;
}

} // namespace sconce::texture_import
