// What every shader may know of the camera that it is drawn for.

layout(std140) uniform SconceView {
    vec4 sconce_view_axes;   // The columns of the matrix from world offsets to clip space.
    vec2 sconce_view_center; // The world point at the centre of the viewport.
    vec2 sconce_resolution;  // Of the viewport, in pixels.
    float sconce_zoom;       // Pixels per world unit.
    int sconce_display;      // One of the following.
};

const int SCONCE_DISPLAY_LIGHTING = 0;
const int SCONCE_DISPLAY_UNLIT = 1;
const int SCONCE_DISPLAY_NORMALS = 2;
const int SCONCE_DISPLAY_SHADOWS = 3;

vec4 sconce_to_clip(vec2 world) {
    vec2 offset = world - sconce_view_center;
    return vec4(sconce_view_axes.xy * offset.x + sconce_view_axes.zw * offset.y, 0.0, 1.0);
}
