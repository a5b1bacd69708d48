#include "compile_command.hpp"

#include "codes.hpp"
#include "compile.hpp"
#include "contributed_includes.hpp"
#include "description.hpp"

#include <sconce/cpp/files.hpp>
#include <sconce/cpp/handles.hpp>
#include <sconce/cpp/json.hpp>
#include <sconce/cpp/references.hpp>
#include <sconce/cpp/writer.hpp>
#include <sconce/device.h>
#include <sconce/graphs.h>

#include <fmt/format.h>

namespace sconce::shader_compiler {
namespace {

constexpr const char* schema = R"({
  "type": "object",
  "properties": {
    "file": {"type": "string", "x-positional": true, "x-path": "read",
             "description": "A .glsl shader, or a .shader graph"},
    "target": {"type": "string", "enum": ["glsl330", "es300", "wgsl"], "default": "glsl330",
               "description": "What -o writes; both GLSL targets are always checked"},
    "output": {"type": "string", "x-short": "o",
               "description": "Write the fragment stage, with no variant on, or the WGSL module"}
  },
  "required": ["file"]
})";

struct Request {
    std::string file;
    std::optional<std::string> output;
    uint32_t api = SCONCE_API_GL;
    bool graph = false;
    bool wgsl = false;
};

Request read_request(const char* text) {
    const Json arguments = Json::parse(text, {}, "SHD015");
    const std::string& target = arguments.at("target").string();
    Request request{.file = arguments.at("file").string()};
    request.api = target == "es300" ? SCONCE_API_GLES : SCONCE_API_GL;
    if (const Json* output = arguments.find("output")) {
        request.output = output->string();
    }

    if (request.file.empty() || request.output == "") {
        fail({.code = "SHD015",
              .message = "a file's name is empty",
              .fix = "Write it as in: shader compile fade.glsl -o fade.frag.",
              .status = SCONCE_WRONG_USAGE});
    }

    request.graph = has_extension(request.file, ".shader");
    request.wgsl = target == "wgsl";
    if (request.wgsl && !request.graph) {
        refuse("SHD015", {.file = request.file},
               "WGSL is made only from shader graphs, and this is GLSL",
               "Use --target glsl330 or --target es300.");
    }
    return request;
}

/// Each variant is checked alone: there are too many ways to combine them.
void check_variants(const SourceFile& shader, const Includes& includes,
                    std::span<const std::string> variants, const sconce_invocation& invocation) {
    for (uint32_t done = 0; done < variants.size(); ++done) {
        if (invocation.cancelled(invocation.self) != 0) {
            refuse("SHD015", {.file = shader.path}, "stopped before each variant was checked",
                   "Run the command again.");
        }
        invocation.progress(invocation.self, done, static_cast<uint32_t>(variants.size()));

        try {
            compile(shader, includes, variants.subspan(done, 1));
        } catch (Error& error) {
            error.problem().message += fmt::format(" (with the variant {})", variants[done]);
            throw;
        }
    }
}

void check_not_a_source(const std::string& output, const std::vector<std::string>& sources) {
    for (const std::string& source : sources) {
        std::error_code absent;
        if (std::filesystem::equivalent(to_path(source), to_path(output), absent)) {
            refuse("SHD015", {.file = output},
                   fmt::format("the output would replace '{}', which is a source", source),
                   "Give -o another name.");
        }
    }
}

std::string listed(const Json& description, const ShaderArtifact& artifact) {
    std::string text = fmt::format("domains: {}\n", fmt::join(artifact.domains, ", "));
    if (!artifact.variants.empty()) {
        text += fmt::format("variants: {}\n", fmt::join(artifact.variants, ", "));
    }

    for (const Json& parameter : description.at("parameters").items()) {
        const Json& value = parameter.at("default");
        text +=
            fmt::format("{} {}{}{}\n", parameter.at("type").string(), parameter.at("name").string(),
                        value.is(Json::Type::null) ? "" : " = " + value.dump(),
                        parameter.at("instance").boolean() ? " (instance)" : "");
    }
    return text;
}

void write_result(const sconce_invocation& invocation, const ShaderArtifact& artifact) {
    const Json description = description_of(artifact);
    write(invocation.result, description.dump());
    write(invocation.text, listed(description, artifact));
}

ShaderArtifact compile_graph(Context context, const Request& request) {
    const auto* graphs = context.find<sconce_graphs>();
    if (graphs == nullptr) {
        refuse("SHD015", {.file = request.file}, "no loaded plugin reads shader graphs",
               "Load the shader-graph plugin.");
    }

    const std::string text = read_file(request.file, Json::max_bytes, "SHD002");
    if (text.find('\0') != std::string::npos) {
        refuse("SHD002", {.file = request.file}, "this is not UTF-8 text", "Save it as UTF-8.");
    }
    const sconce_origin origin{.file = request.file.c_str()};
    const Owned<sconce_graph> graph = own(*graphs, graphs->create, graphs->destroy);
    sconce_graph_outputs outputs;
    check(graphs->read(graphs->self, graph, text.c_str(), &origin, &outputs));
    const auto emit = [&](uint32_t form) {
        std::string emitted;
        check(graphs->emit(graphs->self, graph, &outputs, form, append_to(emitted)));
        return emitted;
    };

    ShaderArtifact artifact =
        read_shader_artifact(emit(SCONCE_GRAPH_ARTIFACT), request.file, "SHD015");
    if (request.output) {
        check_not_a_source(*request.output, {request.file});
        write_file(*request.output,
                   request.wgsl ? emit(SCONCE_GRAPH_WGSL) : artifact.fragment[request.api],
                   "SHD015");
    }
    return artifact;
}

} // namespace

CompileCommand::CompileCommand(Context context)
    : Provider(context),
      _table{.self = this,
             .name = "shader compile",
             .summary = "Check a shader and its variants, and list its parameters",
             .schema = schema,
             .run = method<&CompileCommand::run>} {}

void CompileCommand::run(const sconce_invocation* invocation) const {
    const Request request = read_request(invocation->arguments);
    if (request.graph) {
        write_result(*invocation, compile_graph(context(), request));
        return;
    }

    const SourceFile shader{request.file, read_file(request.file, max_source_bytes, "SHD002")};
    std::vector<std::string> sources{shader.path};
    Includes includes = contributed_includes(context());
    add_neighbours(includes, shader.path,
                   [&](const std::string& path) { sources.push_back(path); });

    const ShaderArtifact artifact = compile(shader, includes);
    check_variants(shader, includes, artifact.variants, *invocation);

    if (request.output) {
        for (const ShaderParameter& parameter : artifact.parameters) {
            if (!parameter.default_texture.empty()) {
                sources.push_back(from_path(to_path(shader.path).parent_path() /
                                            to_path(parameter.default_texture)));
            }
        }
        check_not_a_source(*request.output, sources);
        write_file(*request.output, artifact.fragment[request.api], "SHD015");
    }

    write_result(*invocation, artifact);
}

} // namespace sconce::shader_compiler
