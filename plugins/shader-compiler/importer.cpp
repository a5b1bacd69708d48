#include "importer.hpp"

#include "compile.hpp"

#include <sconce/cpp/json.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <map>

namespace sconce::shader_compiler {
namespace {

uint32_t accepts(void* /*self*/, const sconce_source* source) {
    constexpr std::string_view extension = ".glsl";
    constexpr std::string_view capitals = ".GLSL";
    const std::string_view path = source != nullptr && source->path != nullptr ? source->path : "";
    return path.ends_with(extension) || path.ends_with(capitals) ? 1 : 0;
}

/// Of two includes with one name, the later plugin's wins.
Includes contributed_includes(Context context) {
    std::map<std::string, std::string_view> texts;
    context.each<sconce_builtins>([&](const sconce_builtins& table) {
        for (const sconce_builtin& builtin : std::span(table.builtins, table.count)) {
            if (std::string_view(builtin.kind) == "include") {
                texts[builtin.name] = {static_cast<const char*>(builtin.bytes), builtin.byte_count};
            }
        }
    });

    Includes includes;
    for (const auto& [name, text] : texts) {
        includes.shared_names.push_back(name);
    }
    includes.shared = [texts = std::move(texts)](const std::string& name) {
        const auto found = texts.find(name);
        return found != texts.end() ? std::optional(SourceFile{name, std::string(found->second)})
                                    : std::nullopt;
    };
    return includes;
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

Json default_of(const ShaderParameter& parameter) {
    const auto& lanes = parameter.defaults;
    switch (parameter.type) {
    case ParameterType::texture:
        return {};
    case ParameterType::boolean:
        return lanes[0] != 0;
    case ParameterType::real:
    case ParameterType::integer:
        return lanes[0];
    default:
        return Json::array(
            std::vector<Json>(lanes.begin(), lanes.begin() + lane_count(parameter.type)));
    }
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
    return compile(file, includes, split_options(source.options));
}

void Importer::cook(const sconce_source* source, sconce_writer out) const {
    write(out, write_shader_artifact(prepare(source)));
}

void Importer::describe(const sconce_source* source, sconce_writer out) const {
    const ShaderArtifact artifact = prepare(source);

    Json parameters = Json::array();
    for (const ShaderParameter& parameter : artifact.parameters) {
        const std::string type(parameter_type_names[static_cast<size_t>(parameter.type)]);
        parameters.items().push_back(Json::object({{"name", parameter.name},
                                                   {"type", type},
                                                   {"default", default_of(parameter)},
                                                   {"instance", parameter.instance}}));
    }
    write(out,
          Json::object({{"domain", artifact.domains.front()}, {"parameters", parameters}}).dump());
}

} // namespace sconce::shader_compiler
