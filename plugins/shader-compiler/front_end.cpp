#include "front_end.hpp"

#include "codes.hpp"
#include "source_lines.hpp"
#include "token_limits.hpp"
#include "tree_limits.hpp"

#include <fmt/core.h>
#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <charconv>

namespace sconce::shader_compiler {
namespace {

constexpr int source_version = 330;

void start_glslang() {
    // It is never terminated: another context may be compiling.
    static const bool started = glslang::InitializeProcess();
    if (!started) {
        fail({.code = "PLG012", .message = "glslang did not start", .status = SCONCE_FAILED});
    }
}

/// Reads "ERROR: 0:12: 'name' : cause". The errors after the first are mostly its echoes.
Fault first_error(std::string_view log) {
    constexpr std::string_view marker = "ERROR: ";
    if (const size_t start = log.find(marker); start != std::string_view::npos) {
        log.remove_prefix(start + marker.size());
    }

    // The linker names what it misses on a line of its own.
    const size_t end = log.find('\n');
    std::string_view text = trimmed(log.substr(0, end));
    Fault error;
    if (text.ends_with(':') && end != std::string_view::npos) {
        const std::string_view next = log.substr(end + 1);
        error.function = trimmed(next.substr(0, next.find_first_of("(\n")));
        error.recursive = text.find("Recursion") != std::string_view::npos;
    }

    if (text.starts_with("0:")) {
        const auto parsed = std::from_chars(text.data() + 2, text.data() + text.size(), error.line);
        text.remove_prefix(std::min<size_t>(parsed.ptr - text.data() + 1, text.size()));
    }
    text = trimmed(text);
    text.remove_prefix(text.starts_with("'' :") ? 4 : 0);
    error.message = trimmed(fmt::format("{} {}", trimmed(text), error.function));
    return error;
}

constexpr auto spirv_messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgSuppressWarnings);

EShLanguage language_of(Stage stage) {
    return stage == Stage::vertex ? EShLangVertex : EShLangFragment;
}

void aim_at_spirv(glslang::TShader& shader) {
    shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientOpenGL, 100);
    shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
    shader.setAutoMapLocations(true);
    shader.setAutoMapBindings(true);
}

bool parse(glslang::TShader& shader, const std::string& text, EShMessages messages) {
    const char* const source = text.c_str();
    shader.setStrings(&source, 1);
    return shader.parse(GetDefaultResources(), source_version, false, messages);
}

void check_uniform(const glslang::TIntermSymbol& symbol, const Listing& listing) {
    const glslang::TType& type = symbol.getType();
    const bool block = type.getBasicType() == glslang::EbtBlock;
    const bool sampler = type.getBasicType() == glslang::EbtSampler;
    const std::string_view name = block ? type.getTypeName() : symbol.getName();

    if (!block && !sampler) {
        refuse("SHD012", listing.declaration_of("uniform", name),
               fmt::format("nothing could set the uniform '{}': it is not a parameter", name));
    }
    if (type.isArray()) {
        refuse("SHD012", listing.declaration_of("uniform", name),
               fmt::format("nothing could set '{}': samplers and blocks are bound by name", name),
               "Declare each element of the array by itself.");
    }

    const auto is_everywhere = [](const glslang::TSampler& kind) {
        return !kind.ms && (kind.dim == glslang::Esd2D || kind.dim == glslang::Esd3D ||
                            kind.dim == glslang::EsdCube);
    };
    if (sampler && !is_everywhere(type.getSampler())) {
        refuse("SHD011", listing.declaration_of("uniform", name),
               fmt::format("OpenGL ES 3.0 has no sampler of the type that '{}' has", name),
               "Use a sampler2D.");
    }
}

void check_tree(const glslang::TIntermediate& tree, const Listing& listing) {
    check_tree_size(*tree.getTreeRoot(), listing);
    for (const TIntermNode* node : tree.findLinkerObjects()->getSequence()) {
        const glslang::TIntermSymbol* symbol = node->getAsSymbolNode();
        if (symbol != nullptr && symbol->getQualifier().storage == glslang::EvqUniform) {
            check_uniform(*symbol, listing);
        }
    }
}

} // namespace

std::string_view Fault::quoted_name() const {
    const std::vector<std::string_view> words = split_words(message);
    return words.size() > 1 && words[0] == "'" && is_identifier(words[1]) ? words[1] : "";
}

Listing preprocess(Listing listing, Stage stage) {
    check_token_limits(listing);
    start_glslang();

    glslang::TShader shader(language_of(stage));
    aim_at_spirv(shader);
    const std::string text = listing.text();
    const char* const source = text.c_str();
    shader.setStrings(&source, 1);

    std::string output;
    glslang::TShader::ForbidIncluder includer;
    if (!shader.preprocess(GetDefaultResources(), source_version, ENoProfile, false, false,
                           spirv_messages, &output, includer)) {
        throw Error(problem_of(first_error(shader.getInfoLog()), listing));
    }

    // glslang writes each token on the line that it was read from.
    std::string_view rest = output;
    for (ListedLine& line : listing.lines) {
        line.code = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.code.size() + 1, rest.size()));
    }
    return listing;
}

Translation translate(const Listing& listing, Stage stage) {
    check_token_limits(listing);
    start_glslang();

    glslang::TShader shader(language_of(stage));
    aim_at_spirv(shader);
    if (!parse(shader, listing.text(), spirv_messages)) {
        return {.fault = first_error(shader.getInfoLog())};
    }
    check_tree(*shader.getIntermediate(), listing);

    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(spirv_messages) || !program.mapIO()) {
        return {.fault = first_error(program.getInfoLog())};
    }

    check_calls(*program.getIntermediate(shader.getStage())->getTreeRoot(), listing);

    Translation translation;
    glslang::GlslangToSpv(*program.getIntermediate(shader.getStage()), translation.spirv);
    return translation;
}

Problem problem_of(const Fault& fault, const Listing& listing) {
    Problem problem{.code = "SHD001",
                    .message = fault.message,
                    .fix = usual_fix("SHD001"),
                    .origin = listing.origin_at(fault.line)};

    // Generated code is well formed, so it is only where the parser noticed.
    const bool generated = fault.line > 0 && (fault.line > listing.lines.size() ||
                                              listing.lines[fault.line - 1].number == 0);
    if (generated && fault.message.starts_with("syntax error")) {
        problem.message = "the source ends in the middle of a function or a declaration";
        problem.fix = "Add the '}' or the ';' that is missing.";
    }
    if (fault.function.empty()) {
        return problem;
    }

    problem.origin = listing.mention_of(fault.function + "(").value_or(listing.domain);
    if (fault.recursive) {
        problem.message = fmt::format("{}() calls itself, or calls what calls it", fault.function);
        problem.fix = "Write a loop: GLSL has no recursion.";
    } else if (fault.function == "fragment") {
        problem.message = "the shader has no `void fragment()`, which its domain calls";
        problem.fix = "Define it, such as `void fragment() { sconce_out = vec4(1.0); }`.";
    } else {
        problem.message = fmt::format("{}() is called, and has no body", fault.function);
        problem.fix = "Define it, with the types that it is declared with.";
    }
    return problem;
}

std::optional<Fault> link_fault(const std::string& vertex, const std::string& fragment) {
    start_glslang();

    glslang::TShader vertex_shader(EShLangVertex);
    if (!parse(vertex_shader, vertex, EShMsgSuppressWarnings)) {
        return first_error(vertex_shader.getInfoLog());
    }
    glslang::TShader fragment_shader(EShLangFragment);
    if (!parse(fragment_shader, fragment, EShMsgSuppressWarnings)) {
        return first_error(fragment_shader.getInfoLog());
    }

    glslang::TProgram program;
    program.addShader(&vertex_shader);
    program.addShader(&fragment_shader);
    return program.link(EShMsgSuppressWarnings) ? std::nullopt
                                                : std::optional(first_error(program.getInfoLog()));
}

} // namespace sconce::shader_compiler
