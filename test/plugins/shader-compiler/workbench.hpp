#pragma once

#include "compile.hpp"
#include "support/folders.hpp"

#include <sconce/cpp/error.hpp>

#include <catch2/catch.hpp>

#include <filesystem>
#include <map>

namespace sconce::test {

/// Two lines, so what follows it starts on line 3.
inline const std::string sprite_head = "#pragma sconce abi 1\n#pragma domain sprite\n";
inline const std::string plain_fragment = "void fragment() { sconce_out = vec4(1.0); }\n";

/// Compiles "art/main.glsl" among files that live in memory, with the SDK's includes.
struct Workbench {
    std::map<std::string, std::string> files;
    shader_compiler::VertexCache* cache = nullptr;

    Workbench() {
        for (const auto& entry :
             std::filesystem::directory_iterator(source_path("sdk/shaders/sconce"))) {
            files["sconce/" + entry.path().filename().string()] = contents_of(entry.path());
        }
    }

    [[nodiscard]] ShaderArtifact compile(const std::string& text,
                                         const std::vector<std::string>& variants = {}) const {
        const auto find = [this](const std::string& name) {
            const auto found = files.find(name);
            return found != files.end()
                       ? std::optional(shader_compiler::SourceFile{name, found->second})
                       : std::nullopt;
        };

        shader_compiler::Includes includes{find, find};
        for (const auto& [name, contents] : files) {
            if (name.starts_with("sconce/")) {
                includes.shared_names.push_back(name);
            }
        }
        return shader_compiler::compile({"art/main.glsl", text}, includes, variants, cache);
    }

    /// Fails the test unless the shader is refused, with a fix and no invented column.
    [[nodiscard]] Problem refusal(const std::string& text) const {
        try {
            static_cast<void>(compile(text));
        } catch (const Error& error) {
            UNSCOPED_INFO(error.problem().message << "\n" << error.problem().fix);
            REQUIRE((error.problem().origin.column == 0 && !error.problem().fix.empty()));
            UNSCOPED_INFO(error.problem().message << "\n" << error.problem().fix);
            return error.problem();
        }
        FAIL("this was not refused:\n" << text);
        return {};
    }
};

/// "SHD001 art/main.glsl:3"
inline std::string summary(const Problem& problem) {
    return problem.code + " " + problem.origin.file + ":" + std::to_string(problem.origin.line);
}

/// `count` copies of `pattern`, with the copy's number in place of each `$`.
inline std::string numbered(std::string_view pattern, int count) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        for (const char letter : pattern) {
            text += letter == '$' ? std::to_string(number) : std::string(1, letter);
        }
    }
    return text;
}

} // namespace sconce::test
