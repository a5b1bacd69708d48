#include "gltf_file.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace sconce::model_import {
namespace {

constexpr std::string_view supported_extensions[] = {
    "EXT_mesh_gpu_instancing", "EXT_meshopt_compression",
    "EXT_texture_webp",        "KHR_draco_mesh_compression",
    "KHR_lights_punctual",     "KHR_materials_clearcoat",
    "KHR_materials_unlit",     "KHR_materials_emissive_strength",
    "KHR_mesh_quantization",   "KHR_texture_basisu",
    "KHR_texture_transform"};

constexpr size_t glb_header_bytes = 12;
constexpr size_t chunk_header_bytes = 8;

/// meshopt's codecs take at least two bits for 16 bytes, and a byte for a triangle.
constexpr uint64_t best_meshopt_ratio = 64;
constexpr uint64_t longest_meshopt_stride = 256;

bool is_supported(const Json& name) {
    return std::count(std::begin(supported_extensions), std::end(supported_extensions),
                      name.string()) > 0;
}

uint32_t word_at(std::string_view bytes, size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

std::string decode_base64(const Json& uri, std::string_view text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values{};
    values.fill(-1);
    for (size_t place = 0; place < digits.size(); ++place) {
        values[static_cast<uint8_t>(digits[place])] = static_cast<int>(place);
    }

    std::string bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    uint32_t bits = 0;
    int count = 0;
    for (const char digit : text) {
        const int value = values[static_cast<uint8_t>(digit)];
        if (value >= 0) {
            bits = bits << 6 | value;
            count += 6;
        } else if (std::string_view("= \r\n").find(digit) == std::string_view::npos) {
            uri.refuse("its data URI is not valid base64");
        }
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count);
        }
    }
    return bytes;
}

void apply_filter(const Json& filter, std::string& bytes, size_t count, size_t stride) {
    constexpr std::string_view names[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    const size_t choice = filter.choice(names);
    if ((choice == 1 && stride != 4 && stride != 8) || (choice == 2 && stride != 8) ||
        (choice == 3 && stride % 4 != 0)) {
        filter.refuse(fmt::format("the filter {} takes no stride of {}", names[choice], stride));
    }

    constexpr std::array filters = {meshopt_decodeFilterOct, meshopt_decodeFilterQuat,
                                    meshopt_decodeFilterExp};
    if (choice > 0) {
        filters[choice - 1](bytes.data(), count, stride);
    }
}

} // namespace

const Json* member(const Json* object, std::string_view key) {
    const Json* found = object != nullptr ? object->find(key) : nullptr;
    return found != nullptr && !found->is(Json::Type::null) ? found : nullptr;
}

std::span<const Json> items_of(const Json* object, std::string_view key) {
    const Json* found = member(object, key);
    return found != nullptr ? std::span(found->items()) : std::span<const Json>();
}

const Json* extension(const Json& object, std::string_view name) {
    return member(member(object, "extensions"), name);
}

float real_or(const Json* object, std::string_view key, float fallback) {
    const Json* found = member(object, key);
    return found != nullptr ? found->real() : fallback;
}

uint64_t size_or(const Json& object, std::string_view key, uint64_t fallback) {
    return member(object, key) != nullptr ? size_of(object, key) : fallback;
}

uint64_t size_of(const Json& object, std::string_view key) {
    return static_cast<uint64_t>(object.at(key).integer(0, UINT32_MAX));
}

std::string name_of(const Json& object) {
    const Json* name = member(object, "name");
    return name != nullptr ? clean_name(name->string()) : "";
}

std::optional<std::string> decode_data_uri(const Json& uri) {
    const std::string_view text = uri.string();
    if (!text.starts_with("data:")) {
        return std::nullopt;
    }
    const size_t comma = text.find(',');
    if (comma == std::string_view::npos) {
        uri.refuse("its data URI has no comma");
    }

    const std::string_view data = text.substr(comma + 1);
    if (!text.substr(0, comma).ends_with(";base64")) {
        return path_of_uri(data);
    }
    return data.find('%') != std::string_view::npos ? decode_base64(uri, path_of_uri(data))
                                                    : decode_base64(uri, data);
}

std::string path_of_uri(std::string_view uri) {
    std::string path;
    for (size_t at = 0; at < uri.size(); ++at) {
        uint8_t byte = 0;
        const char* digits = uri.data() + at + 1;
        const bool escaped = uri[at] == '%' && at + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += escaped ? static_cast<char>(byte) : uri[at];
        at += escaped ? 2 : 0;
    }
    return path;
}

GltfFile::GltfFile(Source& source) : _source(source) {
    const std::string_view text =
        source.bytes().starts_with("glTF") ? read_chunks() : source.bytes();
    _root = Json::parse(text, {.file = source.path()}, "MDL001");
    check_version();

    source.check_count(list("materials").size(), max_materials, "materials");
    for (const char* name : {"nodes", "meshes", "images", "skins", "animations"}) {
        source.check_count(list(name).size(), max_items, name);
    }
    for (const Json& name : list("extensionsRequired")) {
        if (!is_supported(name)) {
            fail({.code = "MDL003",
                  .message = fmt::format("the model requires the extension {}, which Sconce lacks",
                                         clean_name(name.string())),
                  .origin = name.origin(),
                  .status = SCONCE_UNSUPPORTED});
        }
    }
}

/// Gives the JSON.
std::string_view GltfFile::read_chunks() {
    std::string_view bytes = _source.bytes();
    if (bytes.size() < glb_header_bytes || word_at(bytes, 8) > bytes.size()) {
        _source.refuse("MDL001", "the GLB file is cut short", "Copy or export it again.");
    }
    if (word_at(bytes, 4) != 2) {
        _source.refuse("MDL001", fmt::format("this is GLB version {}", word_at(bytes, 4)),
                       "Export it as glTF 2.0.");
    }
    bytes = bytes.substr(0, word_at(bytes, 8));
    bytes.remove_prefix(std::min(bytes.size(), glb_header_bytes));

    std::optional<std::string_view> text;
    while (bytes.size() >= chunk_header_bytes) {
        const std::string_view type = bytes.substr(4, 4);
        const size_t size = word_at(bytes, 0);
        if (size > bytes.size() - chunk_header_bytes) {
            _source.refuse("MDL001", "a chunk runs past the end of the GLB file");
        }
        if (type == "JSON" && !text) {
            text = bytes.substr(chunk_header_bytes, size);
        } else if (type == std::string_view("BIN\0", 4) && !_binary) {
            _binary = bytes.substr(chunk_header_bytes, size);
        }
        bytes.remove_prefix(chunk_header_bytes + size);
    }
    if (!text) {
        _source.refuse("MDL001", "the GLB file has no JSON chunk");
    }

    // Some writers pad it with zeros.
    return text->substr(0, text->find_last_not_of('\0') + 1);
}

void GltfFile::check_version() const {
    const Json& asset = _root.at("asset");
    const Json* least = member(asset, "minVersion");
    const Json& version = least != nullptr ? *least : asset.at("version");
    if (least != nullptr ? version.string() != "2.0" : !version.string().starts_with('2')) {
        version.refuse(fmt::format("this is glTF {}", clean_name(version.string())),
                       "Export it as glTF 2.0.");
    }
}

void GltfFile::warn_of_unknown_extensions() const {
    for (const Json& name : list("extensionsUsed")) {
        if (!is_supported(name)) {
            _source.context().warn(
                {.code = "MDL004",
                 .message = fmt::format("the extension {} is left out, as Sconce lacks it",
                                        clean_name(name.string())),
                 .origin = name.origin()});
        }
    }
}

size_t GltfFile::index(const Json& value, std::string_view name) const {
    const auto place = static_cast<size_t>(value.integer(0, UINT32_MAX));
    if (place >= list(name).size()) {
        value.refuse(
            fmt::format("{}[{}] is out of range: the file has {}", name, place, list(name).size()));
    }
    return place;
}

std::string GltfFile::label(std::string_view name, size_t place) const {
    const Json* own = list(name)[place].find("name", Json::Type::string);
    return own != nullptr ? fmt::format("{}[{}] '{}'", name, place, clean_name(own->string()))
                          : fmt::format("{}[{}]", name, place);
}

std::string_view GltfFile::buffer(size_t place) {
    return with("buffers", place, [&](const Json& buffer) {
        const Json* uri = member(buffer, "uri");
        if (uri == nullptr && (place != 0 || !_binary)) {
            _source.refuse("MDL002", "it has no URI, and is not a GLB file's own");
        }
        if (uri != nullptr && !_buffers.contains(place)) {
            std::optional<std::string> bytes = decode_data_uri(*uri);
            const std::string path = bytes ? "" : path_of_uri(uri->string());
            if (is_remote(path)) {
                _source.refuse("MDL007", fmt::format("'{}' is no path, and nothing is fetched",
                                                     clean_name(uri->string())));
            }
            _buffers[place] = bytes ? std::move(*bytes) : _source.read(clean_name(path), "MDL002");
            _source.spend(_buffers[place].size());
        }

        const std::string_view bytes = uri != nullptr ? _buffers[place] : *_binary;
        const uint64_t length = size_of(buffer, "byteLength");
        if (length > bytes.size()) {
            _source.refuse(
                "MDL002", fmt::format("it has {} bytes, and should have {}", bytes.size(), length));
        }
        return bytes.substr(0, length);
    });
}

std::string_view GltfFile::range_of(const Json& holder) {
    const std::string_view bytes = buffer(index(holder.at("buffer"), "buffers"));
    const uint64_t offset = size_or(holder, "byteOffset", 0);
    const uint64_t length = size_of(holder, "byteLength");
    if (offset + length > bytes.size()) {
        holder.refuse(fmt::format("it ends at byte {}, and its buffer has {}", offset + length,
                                  bytes.size()));
    }
    return bytes.substr(offset, length);
}

std::string GltfFile::decompress(const Json& compression) {
    constexpr std::string_view modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    const size_t mode = compression.at("mode").choice(modes);
    const uint64_t count = size_of(compression, "count");
    const uint64_t stride = size_of(compression, "byteStride");
    const std::string_view packed = range_of(compression);

    // The library asserts all of this.
    const bool fits = mode == 0 ? stride > 0 && stride % 4 == 0 && stride <= longest_meshopt_stride
                                : (stride == 2 || stride == 4) && (mode == 2 || count % 3 == 0);
    if (!fits || count * stride > packed.size() * best_meshopt_ratio) {
        compression.refuse(fmt::format("{} bytes of meshopt {} cannot hold {} items of {} bytes",
                                       packed.size(), modes[mode], count, stride));
    }

    _source.spend(count * stride);
    std::string bytes(count * stride, '\0');
    using Decode = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
    constexpr std::array<Decode, 3> decoders = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    if (decoders[mode](bytes.data(), count, stride, reinterpret_cast<const uint8_t*>(packed.data()),
                       packed.size()) != 0) {
        compression.refuse("its meshopt data is damaged");
    }
    if (const Json* filter = member(compression, "filter")) {
        apply_filter(*filter, bytes, count, stride);
    }
    return bytes;
}

std::string_view GltfFile::view(const Json& value) {
    const size_t place = index(value, "bufferViews");
    return with("bufferViews", place, [&](const Json& view) -> std::string_view {
        const Json* compression = extension(view, "EXT_meshopt_compression");
        if (compression == nullptr) {
            return range_of(view);
        }
        if (!_decompressed.contains(place)) {
            _decompressed.emplace(place, decompress(*compression));
        }
        return _decompressed[place];
    });
}

} // namespace sconce::model_import
