#pragma once

namespace sconce {

/// Of ASCII alone, in any locale.
constexpr char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

} // namespace sconce
