#include "importer.hpp"

#include "emitters.hpp"
#include "file.hpp"

#include <sconce/cpp/references.hpp>
#include <sconce/cpp/shader_artifact.hpp>
#include <sconce/cpp/sized.hpp>
#include <sconce/cpp/writer.hpp>

#include <fmt/format.h>

namespace sconce::shader_graph {
namespace {

/// Raise it with any change to the GLSL that a graph becomes.
constexpr uint32_t composer_version = 2;
/// What the shader compiler takes, less room for the domain's includes.
constexpr size_t max_glsl_bytes = size_t{900} << 10;

constexpr const char* blank_file = R"({
  "format": 1,
  "kind": "shadergraph",
  "target": "sprite2d",
  "nodes": [],
  "edges": []
}
)";

uint32_t accepts(void* /*self*/, const sconce_source* source) {
    return source != nullptr && source->path != nullptr && has_extension(source->path, ".shader")
               ? SCONCE_ACCEPT
               : 0;
}

std::optional<sconce_importer> glsl_importer(Context context) {
    constexpr std::string_view text = "#pragma domain sprite\n";
    const sconce_source probe{
        .path = "graph.glsl", .bytes = text.data(), .byte_count = text.size()};

    std::optional<sconce_importer> found;
    context.each<sconce_importer>([&](const sconce_importer& importer) {
        if (importer.kind != nullptr && std::string_view(importer.kind) == "shader" &&
            importer.accepts != nullptr && importer.cook != nullptr &&
            importer.accepts(importer.self, &probe) != 0) {
            found = importer;
        }
    });
    return found;
}

/// Gives a program's GLSL to one function of the importer of `.glsl` files.
std::string pass_on(Context context, const Program& program, const std::string& name,
                    decltype(sconce_importer::cook) sconce_importer::*function) {
    const std::optional<sconce_importer> importer = glsl_importer(context);
    if (!importer || (*importer).*function == nullptr) {
        fail({.code = "GRF011",
              .message = "no loaded plugin compiles the GLSL that a graph becomes",
              .origin = {.file = name},
              .status = SCONCE_UNSUPPORTED});
    }

    const std::string glsl = emit_glsl(program);
    if (glsl.size() > max_glsl_bytes) {
        fail({.code = "GRF009",
              .message =
                  fmt::format("the graph becomes more than {} KiB of GLSL", max_glsl_bytes >> 10),
              .origin = {.file = name},
              .status = SCONCE_TOO_LARGE});
    }

    const std::string path = name + " (as GLSL)";
    const sconce_source source{
        .path = path.c_str(), .bytes = glsl.data(), .byte_count = glsl.size()};
    std::string result;
    if (((*importer).*function)(importer->self, &source, append_to(result)) != SCONCE_OK) {
        fail({.code = "GRF010",
              .message = "the GLSL of the graph's nodes is refused",
              .origin = {.file = name}});
    }
    return result;
}

std::string_view text_of(const sconce_source& source) {
    return source.byte_count > 0
               ? std::string_view(&required(static_cast<const char*>(source.bytes), "bytes"),
                                  source.byte_count)
               : "";
}

} // namespace

std::string prepare(Context context, const Graph& graph, const Outputs& outputs,
                    const std::string& name) {
    const Program program = lower(graph, outputs, Language::glsl);
    ShaderArtifact artifact = read_shader_artifact(
        pass_on(context, program, name, &sconce_importer::cook), name, "GRF010");

    // The runtime finds a number by its offset, and a texture with an offset N as the sampler mapN.
    for (size_t place = 0; place < program.parameters.size(); ++place) {
        const Parameter& parameter = program.parameters[place];
        ShaderParameter& prepared = artifact.parameters.at(place);
        prepared.name = parameter.name;
        prepared.offset = parameter.lanes > 0 ? prepared.offset : parameter.number;
    }
    return write_shader_artifact(artifact);
}

Importer::Importer(Context context)
    : Provider(context), _importer{.version = composer_version,
                                   .self = this,
                                   .kind = "shader",
                                   .accepts = accepts,
                                   .cook = method<&Importer::cook>,
                                   .describe = method<&Importer::describe>,
                                   .fingerprint = method<&Importer::fingerprint>},
      _document_kind{.self = this,
                     .name = "shadergraph",
                     .extension = ".shader",
                     .blank = blank_file,
                     .validate = method<&Importer::validate>} {
    context.contribute(_importer);
    context.contribute(_document_kind);
}

void Importer::cook(const sconce_source* given, sconce_writer out) const {
    const sconce_source source = read_sized(given, "source");
    const std::string path(required_text(source.path, "path"));
    Graph graph(context());
    const Outputs outputs = read_graph(graph, text_of(source), {.file = path});
    write(out, prepare(context(), graph, outputs, path));
}

void Importer::describe(const sconce_source* given, sconce_writer out) const {
    const sconce_source source = read_sized(given, "source");
    const std::string path(required_text(source.path, "path"));
    Graph graph(context());
    const Outputs outputs = read_graph(graph, text_of(source), {.file = path});
    const Program program = lower(graph, outputs, Language::glsl);

    Json facts =
        Json::parse(pass_on(context(), program, path, &sconce_importer::describe), {}, "GRF010");
    Json parameters = facts.at("parameters");
    for (size_t place = 0; place < program.parameters.size(); ++place) {
        parameters.items().at(place).set("name", program.parameters[place].name);
    }
    facts.set("parameters", parameters);
    facts.set("target", std::string(target_names[outputs.target]));
    write(out, facts.dump());
}

void Importer::fingerprint(sconce_writer out) const {
    write(out, Catalogue(context()).fingerprint());
    if (const std::optional<sconce_importer> importer = glsl_importer(context())) {
        write(out, std::to_string(importer->version));
        if (importer->fingerprint != nullptr) {
            check(importer->fingerprint(importer->self, out));
        }
    }
}

void Importer::validate(const char* path, const char* text) const {
    const sconce_source source{
        .path = path, .bytes = text, .byte_count = required_text(text, "text").size()};
    std::string artifact;
    cook(&source, append_to(artifact));
}

} // namespace sconce::shader_graph
