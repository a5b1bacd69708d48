#include "importer.hpp"

#include "compile.hpp"
#include "contributed_includes.hpp"
#include "description.hpp"

#include <sconce/cpp/references.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

namespace sconce::shader_compiler {
namespace {

uint32_t accepts(void* /*self*/, const sconce_source* source) {
    const std::string_view path = source != nullptr && source->path != nullptr ? source->path : "";
    return has_extension(path, ".glsl") ? 1 : 0;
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
    : Provider(context), _table{.self = this,
                                .kind = "shader",
                                .accepts = accepts,
                                .cook = method<&Importer::cook>,
                                .describe = method<&Importer::describe>} {}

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
    write(out, write_shader_artifact(prepare(source)));
}

void Importer::describe(const sconce_source* source, sconce_writer out) const {
    write(out, description_of(prepare(source)).dump());
}

} // namespace sconce::shader_compiler
