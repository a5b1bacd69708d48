/// The text of small shaders.
#pragma once

#include <string>

namespace sconce::test {

inline std::string shader_text(const std::string& domain, const std::string& declarations,
                               const std::string& color) {
    return "#pragma sconce abi 1\n#pragma domain " + domain + "\n#include \"sconce/" + domain +
           ".glsl\"\n#pragma material\n" + declarations + "\n#pragma end\n" +
           "void fragment() { sconce_out = " + color + "; }\n";
}

inline std::string sprite_shader(const std::string& declarations,
                                 const std::string& color = "sconce_sample()") {
    return shader_text("sprite", declarations, color);
}

/// Declares the `@instance` floats P0, P1 and so on.
inline std::string numbered_floats(int count) {
    std::string declarations;
    for (int index = 0; index < count; ++index) {
        declarations += "uniform float P" + std::to_string(index) + "; // @instance\n";
    }
    return declarations;
}

} // namespace sconce::test
