/// The fonts that tests use.
#pragma once

#include "support/folders.hpp"

namespace sconce::test {

/// From Debian's fonts-dejavu-core: TrueType, with both GPOS and `kern`.
inline const std::string dejavu_sans = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
inline const std::string dejavu_mono = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";

/// In the corpus: TrueType with kerning by classes, and CFF.
inline constexpr const char* lora = "fonts/Lora/Lora-Regular.ttf";
inline constexpr const char* inconsolata = "fonts/Inconsolata/Inconsolata-Regular.otf";

/// Copies a font with a .meta that keeps only some characters, which is quick to import.
inline std::string write_font(const Scratch& folder, const std::string& name,
                              const std::string& from = dejavu_sans,
                              const std::string& settings = R"({"characters": "latin"})") {
    folder.write(name + ".meta", R"({"settings": )" + settings + "}");
    return folder.write(name, contents_of(from));
}

} // namespace sconce::test
