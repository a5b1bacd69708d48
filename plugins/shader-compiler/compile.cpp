#include "compile.hpp"

#include "back_end.hpp"
#include "codes.hpp"
#include "expansion.hpp"
#include "front_end.hpp"
#include "gpu_floor.hpp"
#include "stages.hpp"

#include <sconce/device.h>

#include <fmt/core.h>

#include <algorithm>

namespace sconce::shader_compiler {
namespace {

struct Limit {
    size_t most;
    std::string_view noun;
    std::string_view keyword; ///< Of a declaration.
    bool by_size = false;
};

/// Blames the first resource in the source that does not fit.
void check_limit(const std::vector<Resource>& resources, Limit limit, const Listing& listing) {
    const auto cost = [&](const Resource& resource) { return limit.by_size ? resource.size : 1; };
    size_t total = 0;
    const Resource* culprit = nullptr;
    for (const Resource& resource : resources) {
        total += cost(resource);
        culprit = culprit == nullptr && total > limit.most ? &resource : culprit;
    }

    if (culprit != nullptr) {
        refuse("SHD011", listing.declaration_of(limit.keyword, culprit->name),
               fmt::format("with '{}', a stage uses {} {}, and every device has only {}",
                           culprit->name, total, limit.noun, limit.most),
               "Use fewer. Those of the domain and of other includes count too.");
    }
}

void check_uniforms(const EmittedStage& stage, const Listing& listing) {
    check_limit(stage.samplers, {gpu_floor::samplers, "samplers", "uniform"}, listing);
    check_limit(stage.blocks, {gpu_floor::blocks, "uniform blocks", "uniform"}, listing);

    for (const Resource& block : stage.blocks) {
        if (block.size > gpu_floor::block_bytes) {
            refuse("SHD011", listing.declaration_of("uniform", block.name),
                   fmt::format("the block '{}' takes {} bytes, and every device has only {}",
                               block.name, block.size, gpu_floor::block_bytes),
                   "Keep large tables in a texture.");
        }
    }
}

void check_interface(const EmittedStage& vertex, const EmittedStage& fragment,
                     const Expansion& source) {
    check_limit(vertex.inputs, {gpu_floor::attributes, "attributes", "in", true}, source.vertex);
    check_limit(vertex.outputs, {gpu_floor::varyings, "varyings", "out", true}, source.vertex);
    check_uniforms(vertex, source.vertex);
    check_uniforms(fragment, source.fragment);

    for (const Resource& output : fragment.outputs) {
        const Origin origin = source.fragment.declaration_of("out", output.name);
        const auto is_the_authors = [&](const ListedFile& file) {
            return !file.shared && file.path == origin.file;
        };
        if (std::any_of(source.fragment.files.begin(), source.fragment.files.end(),
                        is_the_authors)) {
            refuse(
                "SHD012", origin,
                fmt::format("'{}' is an output, and only the domain may declare one", output.name),
                "Write the colour to sconce_out. To pass a value from vertex(), declare it "
                "`varying`.");
        }
    }
    for (const Resource& input : fragment.inputs) {
        const auto feeds = [&](const Resource& output) { return output.name == input.name; };
        if (std::none_of(vertex.outputs.begin(), vertex.outputs.end(), feeds)) {
            refuse("SHD012", source.fragment.declaration_of("in", input.name),
                   fmt::format("the domain's vertex stage has no output '{}'", input.name),
                   "Use the inputs that the domain's include declares, or a parameter.");
        }
    }
}

/// A fault in emitted text has no line of the author's, but it mostly quotes a name of theirs.
Origin origin_of_name(std::string_view name, const Listing& listing) {
    return name.empty() ? listing.origin() : listing.mention_of(name).value_or(listing.origin());
}

void check_link(const std::string& vertex, const std::string& fragment, uint32_t api,
                const Listing& source) {
    if (const std::optional<Fault> fault = link_fault(vertex, fragment)) {
        refuse("SHD011", origin_of_name(fault->quoted_name(), source),
               fmt::format("the shader is not valid for {}: {}",
                           api == SCONCE_API_GL ? "OpenGL 3.3" : "OpenGL ES 3.0", fault->message));
    }
}

} // namespace

ShaderArtifact compile(const SourceFile& shader, const Includes& includes,
                       std::span<const std::string> variants, VertexCache* cache) {
    Expansion source = expand(shader, includes, variants);
    const Stages stages(source);
    const std::vector<uint32_t> fragment_spirv = stages.translate_fragment();

    std::string vertex_source = stages.vertex_source();
    std::shared_ptr vertex = cache != nullptr ? cache->find(vertex_source) : nullptr;
    const bool known = vertex != nullptr;
    if (!known) {
        const std::vector<uint32_t> spirv = stages.translate_vertex();
        vertex = std::make_shared<const VertexCache::Stage>(
            VertexCache::Stage{emit(spirv, SCONCE_API_GL, source.vertex),
                               emit(spirv, SCONCE_API_GLES, source.vertex)});
    }

    for (const uint32_t api : {SCONCE_API_GL, SCONCE_API_GLES}) {
        const EmittedStage& corners = (*vertex)[api];
        EmittedStage pixels = emit(fragment_spirv, api, source.fragment);
        check_interface(corners, pixels, source);
        check_link(known ? interface_of(corners) : corners.text, pixels.text, api, source.fragment);

        source.artifact.vertex[api] = corners.text;
        source.artifact.fragment[api] = std::move(pixels.text);
    }

    if (cache != nullptr && !known) {
        cache->add(std::move(vertex_source), std::move(vertex));
    }
    return std::move(source.artifact);
}

} // namespace sconce::shader_compiler
