#include "sample_mean.hpp"

namespace sconce::gpu {
namespace {

// The shader compiler takes only what ES 3.0 has too, and that has no `sampler2DMS`.
constexpr const char* covering_triangle = R"(#version 330 core
void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
})";

constexpr const char* mean_of_four = R"(#version 330 core
uniform sampler2DMS picture;
out vec4 mean;
void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    mean = 0.25 * (texelFetch(picture, at, 0) + texelFetch(picture, at, 1) +
                   texelFetch(picture, at, 2) + texelFetch(picture, at, 3));
})";

} // namespace

void SampleMean::draw(Image& from) {
    const Device::Scope gl(_device);
    if (!_program) {
        _program = Device::Object(_device, Device::Kind::program);
        gl->AttachShader(_program.name(),
                         _stages.compile(Device::Kind::vertex_stage, covering_triangle));
        gl->AttachShader(_program.name(),
                         _stages.compile(Device::Kind::fragment_stage, mean_of_four));
        gl->LinkProgram(_program.name());
    }

    for (const GLenum capability : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST}) {
        gl->Disable(capability);
    }
    gl->UseProgram(_program.name());
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindSampler(0, 0);

    const GLint bound = get_integer(*gl, GL_TEXTURE_BINDING_2D_MULTISAMPLE);
    gl->BindTexture(GL_TEXTURE_2D_MULTISAMPLE, from.sample_texture());
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    gl->BindTexture(GL_TEXTURE_2D_MULTISAMPLE, bound);
}

} // namespace sconce::gpu
