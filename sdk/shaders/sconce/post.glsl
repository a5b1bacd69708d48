// The post domain: fragment() runs once for each pixel of a camera's viewport, and what it writes
// to sconce_out replaces that pixel. Colour is linear and premultiplied. It may use:
//
//   sconce_sample()         the picture so far, at this pixel
//   sconce_sample_at(local) the same elsewhere; beyond the viewport, its nearest edge
//   sconce_local            0 to 1 across the viewport, from its top left
//   sconce_texel_size()     one pixel, in those units

#include "sconce/color.glsl"
#include "sconce/view.glsl"

#ifdef SCONCE_VERTEX

out vec2 sconce_local;

// One triangle that covers the viewport.
void main() {
    sconce_local = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(sconce_local * 2.0 - 1.0, 0.0, 1.0);
}

#else

in vec2 sconce_local;

uniform sampler2D sconce_picture;

layout(location = 0) out vec4 sconce_out;

vec2 sconce_texel_size() {
    return 1.0 / vec2(textureSize(sconce_picture, 0));
}

vec4 sconce_sample() {
    ivec2 pixel = ivec2(sconce_local * vec2(textureSize(sconce_picture, 0)));
    return texelFetch(sconce_picture, pixel, 0);
}

vec4 sconce_sample_at(vec2 local) {
    return textureLod(sconce_picture, local, 0.0);
}

void fragment();

void main() {
    sconce_load_parameters();
    fragment();
}

#endif
