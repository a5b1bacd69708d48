#include "codes.hpp"

#include <sconce/cpp/plugin.hpp>

namespace sconce::shader_compiler {
namespace {

constexpr sconce_code table[] = {
    {"SHD001", "A shader is not valid GLSL 3.30.", "Correct the GLSL at or just before this line."},
    {"SHD002", "A shader's source cannot be read, is not text, or is past a limit of size.",
     "Save it as UTF-8, and keep it with its includes under 1 MiB."},
    {"SHD003", "An #include is malformed, or names a file that is not there.",
     "Give a path from the including file's folder or from the project's assets/shaders/include, "
     "or the \"sconce/...\" name of a loaded plugin's include."},
    {"SHD004", "Files include each other, or includes nest too deeply.",
     "Move what the files share into one that includes none of them."},
    {"SHD005", "A #pragma is unknown, malformed or out of place.",
     "Use one of: sconce abi 1, domain NAME, variant NAME, material, end, channel NAME, hint NAME, "
     "needs NAME, keeps_opaque."},
    {"SHD006", "A shader is written for another version of Sconce's shader ABI, or of GLSL.",
     "Write GLSL 3.30 under `#pragma sconce abi 1`, or use a newer Sconce."},
    {"SHD007",
     "A shader names no domain or an unknown one, mixes domains that do not go together, or has a "
     "main() of its own.",
     "Start the shader with a line such as `#pragma domain sprite`."},
    {"SHD008", "A line of a material block does not declare one parameter with a name of its own.",
     "Write one parameter on each line: `uniform float Fade; // @default(1)`."},
    {"SHD009", "A parameter's annotation is unknown, malformed, or does not suit its type.",
     "Numbers take @instance, @default(...) and @range(a, b), a vec4 also @color, and a float "
     "@expand. A sampler2D takes @default(...), @role(...) and @channel(...)."},
    {"SHD010", "A shader has too many channels, hints, variants or @instance parameters.",
     "Remove some, or pack several numbers into one vector."},
    {"SHD011", "A shader needs more than OpenGL 3.3, OpenGL ES 3.0 and WebGL 2 all promise.",
     "Keep to what GLSL ES 3.00 has, and in each stage to 16 samplers, 12 blocks of 16 KiB, and "
     "15 varyings."},
    {"SHD012",
     "A shader has a uniform or an input that nothing could set, or an output of its own.",
     "Declare it between `#pragma material` and `#pragma end`."},
    {"SHD013",
     "A shader has a vertex() or an @expand parameter that cannot be used as it is written.",
     "Write the hook as `void vertex()`, in a domain that has corners to move, such as sprite."},
    {"SHD014", "A file given to sconce_add_shaders() cannot be embedded.",
     "List .glsl and .material files, no two of one kind with the same name."},
    {"SHD015", "`shader compile` cannot do what it is asked, or cannot write its output.",
     "Give it a .glsl or .shader file, and an output that is not a source. Only a graph has WGSL."},
};

} // namespace

constinit const sconce_codes codes = code_table(table);

std::string usual_fix(std::string_view code) {
    for (const sconce_code& entry : table) {
        if (entry.code == code) {
            return entry.fix;
        }
    }
    return {};
}

void refuse(const char* code, Origin origin, std::string message, std::string fix) {
    fail({.code = code,
          .message = std::move(message),
          .fix = fix.empty() ? usual_fix(code) : std::move(fix),
          .origin = std::move(origin)});
}

} // namespace sconce::shader_compiler
