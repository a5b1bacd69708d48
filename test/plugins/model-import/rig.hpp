/// Makes small models, and loads what they are cooked to.
#pragma once

#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/mesh_artifact.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/importers.h>
#include <sconce/sconce.h>

#include <fmt/format.h>

namespace sconce::test {

using Floats = std::vector<float>;

/// Anticlockwise from +Z.
inline const Floats one_triangle = {0, 0, 0, 1, 0, 0, 0, 1, 0};

/// Buffer views and accessors are numbered in the order in which they are added.
class Gltf {
public:
    Gltf& view(std::string_view bytes, std::string_view more = {}) {
        _views.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, {}}})",
                                     buffer.size(), bytes.size(), more));
        buffer.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
        return *this;
    }
    Gltf& accessor(std::string json) {
        _accessors.push_back(std::move(json));
        return *this;
    }

    /// A view, and an accessor of all of it.
    template <class Number>
    Gltf& add(const std::vector<Number>& numbers, size_t lanes, std::string_view more = {}) {
        constexpr int whole = sizeof(Number) == 4 ? 5125 : 5119 + 2 * sizeof(Number);
        const std::string type = lanes == 1    ? "SCALAR"
                                 : lanes == 16 ? "MAT4"
                                               : fmt::format("VEC{}", lanes);
        accessor(fmt::format(
            R"({{"bufferView": {}, "componentType": {}, "type": "{}", "count": {}, {}}})",
            _views.size(), std::is_same_v<Number, float> ? 5126 : whole - std::is_signed_v<Number>,
            type, numbers.size() / lanes, more));
        return view(bytes_of(numbers));
    }

    template <class Number>
    static std::string_view bytes_of(const std::vector<Number>& numbers) {
        return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
    }

    /// `members` are the rest of the top object's.
    [[nodiscard]] std::string text(std::string_view members, std::string_view uri) const {
        return fmt::format(R"({{"asset": {{"version": "2.0"}}, "bufferViews": [{}],
            "buffers": [{{"byteLength": {}, "uri": {}}}], "accessors": [{}], {}}})",
                           fmt::join(_views, ","), buffer.size(),
                           uri.empty() ? "null" : Json(std::string(uri)).dump(),
                           fmt::join(_accessors, ","), members);
    }

    [[nodiscard]] std::string glb(std::string_view members) const {
        std::string json = Json::parse(text(members, {}), {}, "TEST").dump();
        json.append((4 - json.size() % 4) % 4, ' ');
        const auto word = [](size_t number) {
            return std::string(bytes_of(std::vector{static_cast<uint32_t>(number)}));
        };
        return "glTF" + word(2) + word(28 + json.size() + buffer.size()) + word(json.size()) +
               "JSON" + json + word(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }

    std::string buffer;

private:
    std::vector<std::string> _views;
    std::vector<std::string> _accessors;
};

/// A node with a mesh of one primitive, which has these members.
inline std::string one_primitive(std::string_view members) {
    return fmt::format(R"("nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{{}}}]}}])",
                       members);
}

inline std::string tidy(std::string_view json) {
    return Json::parse(json, {}, "TEST").dump();
}

/// Seen from +Z, where anticlockwise counts as positive.
inline std::vector<double> areas_of(const Floats& corners) {
    std::vector<double> areas(corners.size() / 9);
    for (size_t face = 0; face < areas.size(); ++face) {
        const float* at = &corners[face * 9];
        areas[face] = ((at[3] - at[0]) * (at[7] - at[1]) - (at[4] - at[1]) * (at[6] - at[0])) / 2;
    }
    return areas;
}

struct LoadedMesh : MeshArtifact {
    std::vector<uint8_t> bytes;

    /// One stream's numbers for each corner of a batch in turn.
    [[nodiscard]] Floats corners(MeshStream which, size_t batch_number = 0) const {
        const MeshBatch& batch = batches[batch_number];
        const std::span<const float> numbers = stream<float>(batch, which);
        const size_t lanes = numbers.size() / batch.vertex_count;
        Floats all;
        for (size_t place = 0; place < batch.index_count; ++place) {
            const auto item = numbers.subspan(index(batch, place) * lanes, lanes);
            all.insert(all.end(), item.begin(), item.end());
        }
        return all;
    }

    /// As "1 Red, 2 Blue".
    [[nodiscard]] std::string slot_list() const {
        std::string list;
        for (const MeshSlot& slot : slots) {
            list +=
                fmt::format("{}{} {}", list.empty() ? "" : ", ", slot.number, text_of(slot.name));
        }
        return list;
    }
};

struct Rig : TestContext {
    using TestContext::TestContext;

    [[nodiscard]] Owned<sconce_asset> acquire(const char* kind,
                                              const std::string& reference) const {
        const auto& assets = service<sconce_assets>();
        const sconce_asset_request request{.kind = kind, .reference = reference.c_str()};
        return own(assets, assets.acquire, assets.release, &request);
    }
    [[nodiscard]] std::vector<uint8_t> bytes_of(sconce_asset asset) const {
        const auto& assets = service<sconce_assets>();
        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        const auto* first = static_cast<const uint8_t*>(info.bytes);
        return {first, first + info.byte_count};
    }
    [[nodiscard]] std::vector<uint8_t> load(const char* kind, const std::string& reference) const {
        const Owned<sconce_asset> asset = acquire(kind, reference);
        return bytes_of(asset);
    }

    [[nodiscard]] LoadedMesh mesh(const std::string& reference) const {
        std::vector<uint8_t> bytes = load("mesh", reference);
        return {read_mesh_artifact(bytes, reference, "TEST"), std::move(bytes)};
    }
    [[nodiscard]] Json json(const char* kind, const std::string& reference) const {
        const std::vector<uint8_t> bytes = load(kind, reference);
        return Json::parse({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, {}, "TEST");
    }
    [[nodiscard]] Json parameters(const std::string& reference) const {
        return json("material", reference).at("parameters");
    }

    Scratch scratch;
};

} // namespace sconce::test
