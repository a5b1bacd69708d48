#pragma once

#include "importer_rig.hpp"
#include "sheet_maker.hpp"

#include <sconce/sheets.h>

#include <catch2/catch.hpp>

#include <thread>

namespace sconce::test {

/// What a texture without the channel gives.
inline constexpr Rgba no_map{-1, -1, -1, -1};

struct Sheets : Stage {
    void write(const std::string& name, const Picture& picture,
               const std::string& settings = {}) const {
        files.write(name, picture.png());
        files.write(name + ".meta", meta_of(settings));
    }

    void write(const std::string& stem, const PackedSheet& sheet) const {
        files.write(stem + ".png", sheet.picture.png());
        files.write(stem + ".json", sheet.json);
    }

    [[nodiscard]] Texture load(const std::string& reference) const {
        return renderer.load_texture(files.path(reference).c_str());
    }

    /// The middle texel of a channel.
    [[nodiscard]] Rgba middle(sconce_texture texture, const char* channel = "normal") const {
        const Picture map = channel_of(*this, texture, channel);
        return map.width != 0 ? map.at(map.width / 2, map.height / 2) : no_map;
    }

    [[nodiscard]] Rgba middle(const std::string& reference, const char* channel = "normal") const {
        const Texture texture = load(reference);
        return middle(texture, channel);
    }

    /// Each step as the red of its first texel, and its milliseconds.
    [[nodiscard]] std::string sequence(sconce_texture sheet, const char* tag) const {
        const auto& sheets = service<sconce_sheets>();
        const auto& textures = service<sconce_textures>();
        uint32_t length = 0;
        check(sheets.length(sheets.self, sheet, tag, nullptr, &length));

        std::string text;
        for (uint32_t index = 0; index < length; ++index) {
            float seconds = 0;
            const auto frame =
                own(sheets, sheets.step, textures.release, sheet, tag, index, &seconds);
            text += fmt::format("{}:{:.0f} ", pixels_of(*this, frame).at(0, 0)[0], seconds * 1000);
        }
        return text;
    }

    void await_swap() const {
        for (int tries = 0; renderer.reload() == 0; ++tries) {
            REQUIRE(tries < 4000);
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    }

    Scratch files;
};

} // namespace sconce::test
