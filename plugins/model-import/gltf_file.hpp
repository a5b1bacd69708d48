/// The container of a glTF or GLB file: its JSON, and the bytes that this points at.
#pragma once

#include "source.hpp"

#include <sconce/cpp/json.hpp>

#include <map>

namespace sconce::model_import {

/// Null where it is absent or null. `object` may be null too.
const Json* member(const Json* object, std::string_view key);
inline const Json* member(const Json& object, std::string_view key) {
    return member(&object, key);
}
/// Empty where it is absent.
std::span<const Json> items_of(const Json* object, std::string_view key);
const Json* extension(const Json& object, std::string_view name);
float real_or(const Json* object, std::string_view key, float fallback);
/// A count or an offset, which no sum or product of two overflows.
uint64_t size_or(const Json& object, std::string_view key, uint64_t fallback);
uint64_t size_of(const Json& object, std::string_view key);
std::string name_of(const Json& object);

/// The bytes of a "data:" URI; nothing for any other.
std::optional<std::string> decode_data_uri(const Json& uri);
/// With its percent signs decoded.
std::string path_of_uri(std::string_view uri);

/// Of each of a file's lists: its nodes, meshes, images, skins and animations.
inline constexpr size_t max_items = 1'000'000;

/// Buffers are read, and views decompressed, when they are first asked for.
class GltfFile {
public:
    /// Fails where the file requires an extension that is not supported.
    explicit GltfFile(Source& source);

    [[nodiscard]] Source& source() const { return _source; }
    [[nodiscard]] const Json& root() const { return _root; }
    /// One of the arrays at the top, such as "meshes".
    [[nodiscard]] std::span<const Json> list(std::string_view name) const {
        return items_of(&_root, name);
    }
    /// Checks that `value` is an index into that array.
    [[nodiscard]] size_t index(const Json& value, std::string_view name) const;
    [[nodiscard]] const Json& item(const Json& value, std::string_view name) const {
        return list(name)[index(value, name)];
    }

    /// Runs `step` on an item of an array, and has any error name that item.
    template <class Step>
    auto with(std::string_view name, size_t place, const Step& step) const {
        return about([&] { return label(name, place); }, [&] { return step(list(name)[place]); });
    }

    /// The bytes of the buffer view that `value` names.
    std::string_view view(const Json& value);

    void warn_of_unknown_extensions() const;

private:
    [[nodiscard]] std::string label(std::string_view name, size_t place) const;
    std::string_view read_chunks();
    void check_version() const;
    std::string_view buffer(size_t place);
    std::string_view range_of(const Json& holder);
    std::string decompress(const Json& compression);

    Source& _source;
    Json _root;
    std::optional<std::string_view> _binary;
    std::map<size_t, std::string> _buffers;
    std::map<size_t, std::string> _decompressed;
};

} // namespace sconce::model_import
