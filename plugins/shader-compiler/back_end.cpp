#include "back_end.hpp"

#include "codes.hpp"

#include <sconce/device.h>

#include <fmt/core.h>
#include <spirv_cross_c.h>

#include <memory>

namespace sconce::shader_compiler {
namespace {

using Reflected = std::span<const spvc_reflected_resource>;

std::string with_hint_macros(std::string text) {
    constexpr std::string_view theirs = "SPIRV_CROSS_CONSTANT_ID_";
    for (size_t at = text.find(theirs); at != std::string::npos; at = text.find(theirs, at)) {
        text.replace(at, theirs.size(), "SCONCE_HINT_");
    }
    return text;
}

class Emitter {
public:
    Emitter(std::span<const uint32_t> spirv, const Listing& listing);

    EmittedStage emit(uint32_t api);

private:
    void check(spvc_result result) const;
    void set_options(uint32_t api);
    [[nodiscard]] Reflected list(spvc_resource_type type) const;
    [[nodiscard]] size_t vectors_in(spvc_type_id id) const;
    [[nodiscard]] std::vector<Resource> variables(spvc_resource_type type) const;
    [[nodiscard]] std::vector<Resource> blocks() const;
    void check_name_kept(const spvc_reflected_resource& resource, std::string_view emitted) const;

    const Listing& _listing;
    std::unique_ptr<spvc_context_s, void (*)(spvc_context)> _context{nullptr, spvc_context_destroy};
    spvc_compiler _compiler = nullptr;
    spvc_resources _resources = nullptr;
};

Emitter::Emitter(std::span<const uint32_t> spirv, const Listing& listing) : _listing(listing) {
    spvc_context context = nullptr;
    if (spvc_context_create(&context) != SPVC_SUCCESS) {
        throw std::bad_alloc();
    }
    _context.reset(context);

    spvc_parsed_ir parsed = nullptr;
    check(spvc_context_parse_spirv(context, spirv.data(), spirv.size(), &parsed));
    check(spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, parsed,
                                       SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &_compiler));

    spvc_set used = nullptr;
    check(spvc_compiler_get_active_interface_variables(_compiler, &used));
    check(spvc_compiler_set_enabled_interface_variables(_compiler, used));
    check(spvc_compiler_create_shader_resources_for_active_variables(_compiler, &_resources, used));
}

void Emitter::check(spvc_result result) const {
    if (result != SPVC_SUCCESS) {
        refuse("SHD011", _listing.origin(),
               fmt::format("the shader cannot be written for every API: {}",
                           spvc_context_get_last_error_string(_context.get())));
    }
}

void Emitter::set_options(uint32_t api) {
    spvc_compiler_options options = nullptr;
    check(spvc_compiler_create_compiler_options(_compiler, &options));
    const auto set = [&](spvc_compiler_option option, unsigned value) {
        check(spvc_compiler_options_set_uint(options, option, value));
    };

    const bool embedded = api == SCONCE_API_GLES;
    set(SPVC_COMPILER_OPTION_GLSL_VERSION, embedded ? 300 : 330);
    set(SPVC_COMPILER_OPTION_GLSL_ES, embedded ? 1 : 0);
    set(SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION, 0);
    set(SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, 0);
    set(SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, 1);
    set(SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP, 1);
    check(spvc_compiler_install_compiler_options(_compiler, options));
}

Reflected Emitter::list(spvc_resource_type type) const {
    const spvc_reflected_resource* first = nullptr;
    size_t count = 0;
    check(spvc_resources_get_resource_list_for_type(_resources, type, &first, &count));
    return {first, count};
}

size_t Emitter::vectors_in(spvc_type_id id) const {
    spvc_type type = spvc_compiler_get_type_handle(_compiler, id);
    const unsigned members = spvc_type_get_num_member_types(type);

    size_t vectors = members == 0 ? spvc_type_get_columns(type) : 0;
    for (unsigned member = 0; member < members; ++member) {
        vectors += vectors_in(spvc_type_get_member_type(type, member));
    }
    for (unsigned axis = 0; axis < spvc_type_get_num_array_dimensions(type); ++axis) {
        vectors *= spvc_type_get_array_dimension(type, axis);
    }
    return vectors;
}

std::vector<Resource> Emitter::variables(spvc_resource_type type) const {
    std::vector<Resource> found;
    for (const spvc_reflected_resource& resource : list(type)) {
        found.push_back({resource.name, vectors_in(resource.type_id)});
    }
    return found;
}

std::vector<Resource> Emitter::blocks() const {
    std::vector<Resource> found;
    for (const spvc_reflected_resource& block : list(SPVC_RESOURCE_TYPE_UNIFORM_BUFFER)) {
        size_t bytes = 0;
        check(spvc_compiler_get_declared_struct_size(
            _compiler, spvc_compiler_get_type_handle(_compiler, block.base_type_id), &bytes));
        found.push_back({block.name, bytes});
    }
    return found;
}

/// SPIRV-Cross renames what some version of GLSL reserves, and the runtime binds by name.
void Emitter::check_name_kept(const spvc_reflected_resource& resource,
                              std::string_view emitted) const {
    if (emitted != resource.name) {
        refuse("SHD012", _listing.declaration_of("uniform", resource.name),
               fmt::format("the name '{}' is reserved in some versions of GLSL", resource.name),
               "Rename it.");
    }
}

EmittedStage Emitter::emit(uint32_t api) {
    set_options(api);

    // An anonymous block would be named after its id, which differs between the stages, and some
    // drivers then refuse to link them.
    const Reflected uniform_blocks = list(SPVC_RESOURCE_TYPE_UNIFORM_BUFFER);
    for (const spvc_reflected_resource& block : uniform_blocks) {
        spvc_compiler_set_name(_compiler, block.id, fmt::format("the{}", block.name).c_str());
    }

    const char* text = nullptr;
    check(spvc_compiler_compile(_compiler, &text));

    for (const spvc_reflected_resource& block : uniform_blocks) {
        check_name_kept(block, spvc_compiler_get_remapped_declared_block_name(_compiler, block.id));
    }
    for (const spvc_reflected_resource& sampler : list(SPVC_RESOURCE_TYPE_SAMPLED_IMAGE)) {
        check_name_kept(sampler, spvc_compiler_get_name(_compiler, sampler.id));
    }

    return {.text = with_hint_macros(text),
            .inputs = variables(SPVC_RESOURCE_TYPE_STAGE_INPUT),
            .outputs = variables(SPVC_RESOURCE_TYPE_STAGE_OUTPUT),
            .samplers = variables(SPVC_RESOURCE_TYPE_SAMPLED_IMAGE),
            .blocks = blocks()};
}

} // namespace

EmittedStage emit(std::span<const uint32_t> spirv, uint32_t api, const Listing& listing) {
    return Emitter(spirv, listing).emit(api);
}

std::string interface_of(const EmittedStage& stage) {
    // SPIRV-Cross declares everything ahead of the first function, whose heading is one line.
    const size_t heading_end = stage.text.find(")\n{\n");
    return stage.text.substr(0, stage.text.rfind('\n', heading_end)) + "\nvoid main() {}\n";
}

} // namespace sconce::shader_compiler
