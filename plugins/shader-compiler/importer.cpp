#include "importer.hpp"

#include "compile.hpp"
#include "contributed_includes.hpp"
#include "description.hpp"

#include <sconce/cpp/cookery.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::shader_compiler {
namespace {

/// Raise it with any change to what the compiler emits.
constexpr uint32_t compiler_version = 1;

bool names_a_domain(std::string_view text) {
    constexpr std::string_view keyword = "pragma";
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));

        std::string_view code = line.substr(0, line.find("//"));
        for (size_t at = 0; (at = code.find(keyword)) != std::string_view::npos;) {
            code.remove_prefix(at + keyword.size());
            code.remove_prefix(std::min(code.find_first_not_of(" \t"), code.size()));
            if (code.starts_with("domain")) {
                return true;
            }
        }
    }
    return false;
}

uint32_t accepts(void* /*self*/, const sconce_source* source) {
    const std::string_view path = source != nullptr && source->path != nullptr ? source->path : "";
    if (source == nullptr || !has_extension(path, ".glsl")) {
        return 0;
    }

    // Includes have the extension of shaders, and do not compile alone.
    const bool whole = source->bytes != nullptr &&
                       names_a_domain({static_cast<const char*>(source->bytes),
                                       std::min(source->byte_count, max_source_bytes)}) &&
                       path.find("assets/shaders/include/") == std::string_view::npos;
    return whole ? SCONCE_ACCEPT : SCONCE_ACCEPT_IF_ASKED;
}

std::vector<std::string> split_options(const char* options) {
    std::vector<std::string> names;
    for (const std::string_view word : split_words(options != nullptr ? options : "")) {
        if (word != ",") {
            names.emplace_back(word);
        }
    }
    return names;
}

} // namespace

Importer::Importer(Context context)
    : Provider(context), _table{.version = compiler_version,
                                .self = this,
                                .kind = "shader",
                                .accepts = accepts,
                                .cook = method<&Importer::cook>,
                                .describe = method<&Importer::describe>,
                                .fingerprint = method<&Importer::fingerprint>} {}

ShaderArtifact Importer::prepare(const sconce_source* given) const {
    const sconce_source source = read_sized(given, "source");
    SourceFile file{.path = std::string(required_text(source.path, "path"))};
    if (source.byte_count > 0) {
        // One byte past the limit is enough for the compiler to refuse it.
        file.text.assign(&required(static_cast<const char*>(source.bytes), "bytes"),
                         std::min(source.byte_count, max_source_bytes + 1));
    }

    Includes includes = contributed_includes(context());
    if (source.on_disk != 0) {
        const auto note = [&](const std::string& path) {
            if (source.dependencies.write != nullptr) {
                write(source.dependencies, path);
            }
        };
        add_neighbours(includes, file.path, note);
    }
    return compile(file, includes, split_options(source.options), &_cache);
}

void Importer::cook(const sconce_source* source, sconce_writer out) const {
    const ShaderArtifact artifact = prepare(source);
    const Cookery cookery(read_sized(source, "source"));
    for (const ShaderParameter& parameter : artifact.parameters) {
        if (!parameter.default_texture.empty()) {
            cookery.refer({.kind = "texture",
                           .reference = parameter.default_texture,
                           .role = parameter.role});
        }
    }
    write(out, write_shader_artifact(artifact));
}

void Importer::fingerprint(sconce_writer out) const {
    const Includes includes = contributed_includes(context());
    for (const std::string& name : includes.shared_names) {
        write(out, name);
        write(out, includes.shared(name)->text);
    }
}

void Importer::describe(const sconce_source* source, sconce_writer out) const {
    write(out, description_of(prepare(source)).dump());
}

} // namespace sconce::shader_compiler
