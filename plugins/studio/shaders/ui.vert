layout(std140) uniform StudioScreen {
    vec4 studio_screen; // Its size in pixels.
};

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 coordinates;
layout(location = 2) in uint color;

out vec2 uv;
out vec4 tint;

void main() {
    uv = coordinates;
    tint = vec4(uvec4(color, color >> 8, color >> 16, color >> 24) & 255u) / 255.0;
    tint.rgb *= tint.a;

    // A window's first row is its bottom.
    gl_Position = vec4((position / studio_screen.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
