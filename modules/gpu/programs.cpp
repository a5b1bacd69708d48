#include "programs.hpp"

#include <fmt/core.h>

namespace sconce::gpu {
namespace {

constexpr uint32_t max_hints = 32;
constexpr GLsizei longest_name = 1024;
constexpr GLsizei longest_log = 4096;

std::string with_hints_off(std::string text, uint32_t hints_off) {
    std::string defines;
    for (uint32_t hint = 0; hint < max_hints; ++hint) {
        if ((hints_off >> hint & 1) != 0) {
            defines += fmt::format("#define SCONCE_HINT_{} false\n", hint);
        }
    }
    return text.insert(text.find('\n') + 1, defines);
}

/// Calls one of GL's functions that fill a buffer with text.
template <class Read>
std::string read_text(GLsizei capacity, Read&& read) {
    std::string text(capacity, '\0');
    GLsizei length = 0;
    read(capacity, &length, text.data());
    text.resize(length);
    return text.erase(text.find_last_not_of('\n') + 1);
}

} // namespace

Program::Program(Device& device, Slots& slots, Stages& stages, const sconce_program_desc& desc)
    : _device(device), _slots(slots), _stages(stages), _name(required_text(desc.name, "name")) {
    for (size_t api = 0; api < _vertex.size(); ++api) {
        _vertex[api] = required_text(desc.vertex[api], "vertex");
        _fragment[api] = required_text(desc.fragment[api], "fragment");
    }

    if (desc.hint_count > max_hints) {
        misuse(fmt::format("a program has at most {} hints", max_hints));
    }
    for (uint32_t hint = 0; hint < desc.hint_count; ++hint) {
        const char* name = (&required(desc.hints, "hints"))[hint];
        _hint_slots.push_back(slots.number_of(required_text(name, "hints")));
    }

    const Device::Scope gl(_device);
    linked();
}

const LinkedProgram& Program::linked() {
    uint32_t hints_off = 0;
    const bool software = (_device.capabilities().traits & SCONCE_DEVICE_SOFTWARE) != 0;
    for (size_t hint = 0; software && hint < _hint_slots.size(); ++hint) {
        hints_off |= (_slots[_hint_slots[hint]].hint ? 0U : 1U) << hint;
    }

    LinkedProgram& found = _by_hints_off[hints_off];
    if (!found.object) {
        found = link(hints_off);
    }
    return found;
}

LinkedProgram Program::link(uint32_t hints_off) const {
    const Device::Scope gl(_device);
    const uint32_t api = _device.capabilities().api;

    LinkedProgram linked{.object = Device::Object(_device, Device::Kind::program)};
    const GLuint program = linked.object.name();
    attach(program, Device::Kind::vertex_stage, _vertex[api], hints_off);
    attach(program, Device::Kind::fragment_stage, _fragment[api], hints_off);
    gl->LinkProgram(program);

    GLint status = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &status);
    if (status == GL_FALSE) {
        refuse(
            read_text(longest_log, [&](auto... out) { gl->GetProgramInfoLog(program, out...); }));
    }

    gl->UseProgram(program);
    assign_samplers(linked);
    assign_blocks(linked);
    return linked;
}

void Program::attach(GLuint program, Device::Kind stage, const std::string& text,
                     uint32_t hints_off) const {
    const Device::Scope gl(_device);
    const GLuint shader = _stages.compile(stage, with_hints_off(text, hints_off));
    gl->AttachShader(program, shader);

    GLint status = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &status);
    if (status == GL_FALSE) {
        refuse(read_text(longest_log, [&](auto... out) { gl->GetShaderInfoLog(shader, out...); }));
    }
}

void Program::assign_samplers(LinkedProgram& linked) const {
    const Device::Scope gl(_device);
    const GLuint program = linked.object.name();

    GLint count = 0;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint index = 0; index < count; ++index) {
        GLint elements = 0;
        GLenum type = 0;
        const std::string name =
            read_text(longest_name, [&](GLsizei capacity, GLsizei* length, char* text) {
                gl->GetActiveUniform(program, index, capacity, length, &elements, &type, text);
            });

        const GLint location = gl->GetUniformLocation(program, name.c_str());
        if (location < 0) {
            continue;
        }
        if (elements != 1 || (type != GL_SAMPLER_2D && type != GL_UNSIGNED_INT_SAMPLER_2D)) {
            refuse(fmt::format("'{}' is outside a block, and is not one sampler2D or usampler2D",
                               name));
        }
        if (linked.samplers.size() == _device.capabilities().max_samplers) {
            refuse(fmt::format("it has more than {} samplers", linked.samplers.size()));
        }

        gl->Uniform1i(location, static_cast<GLint>(linked.samplers.size()));
        linked.samplers.push_back({_slots.number_of(name), type != GL_SAMPLER_2D});
    }
}

void Program::assign_blocks(LinkedProgram& linked) const {
    const Device::Scope gl(_device);
    const GLuint program = linked.object.name();

    GLint count = 0;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    if (static_cast<GLuint>(count) > block_count) {
        refuse(fmt::format("it has more than {} blocks", block_count));
    }

    for (GLint index = 0; index < count; ++index) {
        const std::string name = read_text(longest_name, [&](auto... out) {
            gl->GetActiveUniformBlockName(program, index, out...);
        });
        GLint size = 0;
        gl->GetActiveUniformBlockiv(program, index, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        if (static_cast<size_t>(size) > _device.capabilities().max_block_bytes) {
            refuse(fmt::format("the block '{}' has more than {} bytes", name,
                               _device.capabilities().max_block_bytes));
        }

        gl->UniformBlockBinding(program, index, index);
        linked.blocks.push_back({_slots.number_of(name), static_cast<size_t>(size)});
    }
}

void Program::refuse(std::string_view cause) const {
    fail({.code = "GPU004",
          .message = fmt::format("the device refuses the shader: {}", cause),
          .origin = {.file = _name},
          .status = SCONCE_UNSUPPORTED});
}

} // namespace sconce::gpu
