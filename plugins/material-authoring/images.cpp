#include "images.hpp"

#include "relay.hpp"

#include <sconce/cpp/digest.hpp>
#include <sconce/cpp/files.hpp>
#include <sconce/cpp/utf8.hpp>

#include <cstring>

namespace sconce::authoring {

std::string read_image(const std::string& path) {
    return read_file(path, max_image_bytes, "AUT006");
}

std::string fingerprint_of(std::string_view bytes) {
    return "xxh128:" + digest_of(bytes).text();
}

void with_lane(const Work& work, const ImageFile& file, size_t lane,
               const std::function<void(Pixels, bool)>& use) {
    struct Borrower {
        const Work& work;
        const std::function<void(Pixels, bool)>& use;
        Relay relay;
    } borrower{work, use};

    const sconce_loan loan{
        .lane = static_cast<uint32_t>(lane),
        .self = &borrower,
        .take =
            [](void* self, const void* pixels, uint32_t width, uint32_t height, uint32_t deep) {
                auto& from = *static_cast<Borrower*>(self);
                return from.relay.run([&] {
                    from.work.proceed();
                    from.use({static_cast<const uint8_t*>(pixels), width, height}, deep != 0);
                });
            },
        .proceed =
            [](void* self) {
                auto& from = *static_cast<Borrower*>(self);
                return from.relay.run([&] { from.work.proceed(); });
            }};

    work.proceed();
    const sconce_codecs& codecs = work.codecs();
    borrower.relay.finish(
        codecs.lend(codecs.self, file.name.c_str(), file.bytes.data(), file.bytes.size(), &loan));
}

void with_pixels(const Work& work, const ImageFile& file, const std::function<void(Pixels)>& use) {
    with_lane(work, file, SCONCE_ALL_LANES, [&](Pixels pixels, bool /*deep*/) { use(pixels); });
}

void write_png(Work& work, const std::string& name, const ImageShape& shape,
               const std::function<void(uint32_t, uint8_t*)>& fill) {
    const std::string path = work.file(name);
    struct Maker {
        const Work& work;
        const std::function<void(uint32_t, uint8_t*)>& fill;
        NewFile file;
        Relay relay;
    } maker{work, fill, {path, "AUT007"}};

    const sconce_image_rows rows{.width = shape.width,
                                 .height = shape.height,
                                 .lanes = shape.lanes,
                                 .bits = shape.bits,
                                 .palette_size = static_cast<uint32_t>(shape.palette.size()),
                                 .palette = shape.palette.data(),
                                 .self = &maker,
                                 .fill = [](void* self, uint32_t y, void* row) {
                                     auto& from = *static_cast<Maker*>(self);
                                     return from.relay.run([&] {
                                         from.work.proceed();
                                         from.fill(y, static_cast<uint8_t*>(row));
                                     });
                                 }};
    const sconce_writer to_file{&maker, [](void* self, const void* bytes, size_t size) {
                                    auto& from = *static_cast<Maker*>(self);
                                    return from.relay.run([&] {
                                        from.file.write({static_cast<const char*>(bytes), size});
                                    });
                                }};

    maker.relay.finish(work.codecs().encode_png(work.codecs().self, path.c_str(), &rows, to_file));
    maker.file.commit();
}

void write_png(Work& work, const std::string& name, Pixels pixels) {
    write_png(work, name, {pixels.width, pixels.height}, [&](uint32_t y, uint8_t* row) {
        std::memcpy(row, pixels.at(0, y), size_t{pixels.width} * 4);
    });
}

void write_bytes(Work& work, const std::string& name, std::string_view bytes) {
    NewFile file(work.file(name), "AUT007");
    file.write(bytes);
    file.commit();
}

void write_settings(Work& work, const std::string& name, Json settings) {
    write_bytes(work, name + ".meta",
                Json::object({{"format", 1}, {"settings", std::move(settings)}}).pretty());
}

std::string name_prefix(std::string_view name) {
    constexpr size_t longest = 64;
    std::string prefix;
    while (!name.empty() && prefix.size() < longest) {
        const std::string_view before = name;
        const uint32_t character = take_character(name);
        const bool plain = character < 0x80
                               ? std::isalnum(static_cast<int>(character)) != 0
                               : character >= 0xC0 && character != replacement_character;
        if (plain) {
            prefix += before.substr(0, before.size() - name.size());
        } else if (!prefix.empty() && !prefix.ends_with('_')) {
            prefix += '_';
        }
    }
    return prefix.empty() || prefix.ends_with('_') ? prefix : prefix + '_';
}

} // namespace sconce::authoring
