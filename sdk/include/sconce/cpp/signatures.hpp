/// Telling people what a file is, when it is not what they think.
#pragma once

#include <string_view>

namespace sconce {

struct FileGuess {
    std::string_view what; ///< Follows "is": "a JPEG image". Empty where the bytes do not tell.
    std::string_view fix;  ///< Empty for a sound file, which only needs a reader.
};

/// Judges by the first bytes.
FileGuess guess_file(std::string_view bytes);

} // namespace sconce
