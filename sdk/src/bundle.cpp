#include <sconce/cpp/bundle.hpp>
#include <sconce/cpp/records.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>

#include <array>
#include <cstring>

namespace sconce {

auto fields_of(Record<BundleEntry> auto& entry) {
    return std::tie(entry.name, entry.kind, entry.offset, entry.size);
}

namespace {

constexpr size_t bundle_alignment = 16;

} // namespace

bool is_model(std::string_view path) {
    return has_extension(path, ".glb") || has_extension(path, ".gltf") ||
           has_extension(path, ".obj");
}

const char* bundle_of(std::string_view part) {
    if (part.starts_with("material/")) {
        return material_bundle;
    }
    return part.starts_with("image/") ? image_bundle : shape_bundle;
}

sconce_writer BundleWriter::add(const char* kind, const std::string& name) {
    pad();
    _entries.push_back({name, kind, _size});
    return {this, [](void* self, const void* bytes, size_t size) {
                auto& bundle = *static_cast<BundleWriter*>(self);
                bundle._size += size;
                bundle._entries.back().size += size;
                return bundle._out.write(bundle._out.self, bytes, size);
            }};
}

void BundleWriter::pad() {
    constexpr std::array<uint8_t, bundle_alignment> zeros{};
    const size_t padding = (bundle_alignment - _size % bundle_alignment) % bundle_alignment;
    write(_out, std::span(zeros).first(padding));
    _size += padding;
}

void BundleWriter::finish() {
    const std::string list = RecordWriter()(_entries).bytes();
    const uint64_t size = list.size();
    write(_out, list);
    write(_out, {reinterpret_cast<const uint8_t*>(&size), sizeof size});
}

std::map<std::string, BundlePart, std::less<>>
read_bundle(std::span<const uint8_t> bytes, const std::string& name, const char* code) {
    const auto require = [&](bool sound) {
        if (!sound) {
            fail({.code = code,
                  .message = "the imported model '" + name + "' is damaged",
                  .origin = {.file = name}});
        }
    };

    uint64_t size = 0;
    require(bytes.size() >= sizeof size);
    std::memcpy(&size, bytes.last(sizeof size).data(), sizeof size);
    require(size <= bytes.size() - sizeof size);
    bytes = bytes.first(bytes.size() - sizeof size - size);

    std::vector<BundleEntry> entries;
    RecordReader reader(
        {reinterpret_cast<const char*>(bytes.data() + bytes.size()), static_cast<size_t>(size)});
    reader(entries);
    require(reader.ended_well());

    std::map<std::string, BundlePart, std::less<>> parts;
    for (BundleEntry& entry : entries) {
        require(entry.offset % bundle_alignment == 0 && entry.offset <= bytes.size() &&
                entry.size <= bytes.size() - entry.offset);
        parts[std::move(entry.name)] = {std::move(entry.kind),
                                        bytes.subspan(entry.offset, entry.size)};
    }
    return parts;
}

} // namespace sconce
