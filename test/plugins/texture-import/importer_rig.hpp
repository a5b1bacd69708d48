#pragma once

#include "support/folders.hpp"
#include "support/picture.hpp"
#include "support/test_context.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/texture_artifact.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/importers.h>

namespace sconce::test {

inline std::string meta_of(const std::string& settings) {
    return "{\"settings\": {\n" + settings + "}}";
}

/// A level of an artifact in four bytes a texel.
inline Picture picture_of(const TextureArtifact& artifact, uint32_t level = 0) {
    const uint32_t width = level_side(artifact.width, level);
    const uint32_t height = level_side(artifact.height, level);
    const auto bytes = artifact.texels.subspan(
        chain_bytes(artifact.format, artifact.width, artifact.height, level),
        size_t{4} * width * height);
    return {static_cast<int>(width), static_cast<int>(height), {bytes.begin(), bytes.end()}};
}

/// Cooks "hero.png", as a loose file.
struct Importer {
    /// `settings` are on line 2 of the `.meta`.
    void save(const std::string& settings) const {
        scratch.write("hero.png", file.empty() ? picture.png() : file);
        scratch.write("hero.png.meta", meta_of(settings));
    }

    sconce_status try_cook(const std::string& settings, uint32_t role = SCONCE_ROLE_COLOR) {
        save(settings);
        const auto& assets = sconce.service<sconce_assets>();
        const sconce_asset_request request{
            .role = role, .kind = "texture", .reference = path.c_str()};
        sconce_asset asset{};
        if (const sconce_status status = assets.acquire(assets.self, &request, &asset)) {
            return status;
        }

        sconce_asset_info info;
        check(assets.describe(assets.self, asset, &info));
        const auto* bytes = static_cast<const uint8_t*>(info.bytes);
        cooked.assign(bytes, bytes + info.byte_count);
        return assets.release(assets.self, asset);
    }

    /// Its texels last until the next call.
    TextureArtifact cook(const std::string& settings, uint32_t role = SCONCE_ROLE_COLOR) {
        check(try_cook(settings, role));
        return read_texture_artifact(cooked, path, "TEX003");
    }

    /// The values in effect; null where the settings are refused.
    Json effective(const std::string& settings) const {
        save(settings);
        std::string text;
        const bool valid =
            imports.settings(imports.self, path.c_str(), nullptr, append_to(text)) == SCONCE_OK;
        return valid ? Json::parse(text, {}, "TST001") : Json();
    }

    Scratch scratch;
    std::string path = scratch.path("hero.png");
    Picture picture = Picture::filled(5, 4, {128, 128, 128, 128});
    std::string file; ///< In place of the picture, in any format.
    std::vector<uint8_t> cooked;
    TestContext sconce;
    const sconce_imports& imports = sconce.service<sconce_imports>();
};

} // namespace sconce::test
