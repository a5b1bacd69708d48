/// How a model's sub-assets get artifacts of their own. Reading the source once for each would take
/// quadratic time, so those of a sort are cooked together, as one form of the model: a *bundle*.
#pragma once

#include <sconce/cpp/error.hpp>

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sconce {

/// That of a model's own artifact, and so of every request for one of its bundles.
inline constexpr const char* model_kind = "mesh";

/// The options that ask a model for each bundle.
inline constexpr const char* material_bundle = "materials";
inline constexpr const char* image_bundle = "images";
inline constexpr const char* shape_bundle = "shapes"; ///< Meshes, the hierarchy and the clips.

/// The options of a request for a texture that a model makes: colour is straight, and a normal's
/// green points up. They make no difference where the texture's settings have a "role".
inline constexpr const char* for_a_model = "model";

/// By its extension.
bool is_model(std::string_view path);
/// The one that holds a sub-asset, such as "mesh/Wheel".
const char* bundle_of(std::string_view part);

struct BundleEntry {
    std::string name;
    std::string kind;
    uint64_t offset = 0;
    uint64_t size = 0;
};

/// Writes the artifacts, each padded to a multiple of 16, then their list, then its size.
class BundleWriter {
public:
    explicit BundleWriter(sconce_writer out) : _out(out) {}

    /// Starts the next artifact, and gives what takes its bytes.
    sconce_writer add(const char* kind, const std::string& name);
    void finish();

private:
    void pad();

    sconce_writer _out;
    uint64_t _size = 0;
    std::vector<BundleEntry> _entries;
};

struct BundlePart {
    std::string kind;
    std::span<const uint8_t> bytes;
};

/// By name. The spans point into `bytes`. Damage is an `Error` with `code` that names `name`.
std::map<std::string, BundlePart, std::less<>>
read_bundle(std::span<const uint8_t> bytes, const std::string& name, const char* code);

} // namespace sconce
