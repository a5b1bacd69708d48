#pragma once

#include "support/folders.hpp"
#include "support/stage.hpp"

#include <chrono>

namespace sconce::test {

/// A sprite shader whose colour is the `vec3` that `color` gives. `head` starts on line 2.
std::string painting(std::string_view color, std::string_view head = {});
/// A material block.
std::string declaring(std::string_view uniforms);
std::string png_of(Rgba color, int width = 2, int height = 2);

/// A stage and a folder of files that change under it.
class Workshop : public Stage {
public:
    using Stage::Stage;

    [[nodiscard]] Material material(std::string_view name, std::string_view text) const;
    [[nodiscard]] Texture load_texture(std::string_view reference) const;

    /// The one pixel that a sprite covers, over black.
    Rgba shown(sconce_material material, sconce_texture texture = {});
    Rgba shown(sconce_texture texture) { return shown({}, texture); }

    /// Reloads until a call swaps something, and returns how many assets that call swapped.
    uint32_t await_swap();
    /// Reloads until something is reported. Throws if anything is swapped first.
    std::vector<Problem> await_problems();
    /// Keeps reloading, and returns how many assets were swapped.
    uint32_t reload_for(std::chrono::milliseconds time);
    /// For longer than any change or report is put off, but for a file that is held open.
    uint32_t reload_for_a_while() { return reload_for(std::chrono::milliseconds(600)); }

    Scratch files;
};

} // namespace sconce::test
