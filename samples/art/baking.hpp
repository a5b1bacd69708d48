#pragma once

#include "painting.hpp"

#include <filesystem>

namespace sconce::art {

/// Writes `<name>.png`, with `<name>_n.png` or `<name>_h.png` if it has relief, and `<name>_e.png`
/// if it glows.
void bake(const Art& art, const std::filesystem::path& folder);

} // namespace sconce::art
