// The post domain: fragment() runs once for each pixel of the viewport, and writes sconce_out.

#include "sconce/view.glsl"

#ifdef SCONCE_VERTEX

// One triangle that covers the viewport.
void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}

#else

// The picture so far: linear and premultiplied, with its top in row 0.
uniform sampler2D sconce_picture;

layout(location = 0) out vec4 sconce_out;

void fragment();

void main() {
    fragment();
}

#endif
