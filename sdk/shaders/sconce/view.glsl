// What every shader may know of the camera that it is drawn for.

layout(std140) uniform SconceView {
    vec4 sconce_view_axes;   // The columns of the matrix from world offsets to clip space.
    vec2 sconce_view_center; // The world point at the centre of the viewport.
    vec2 sconce_resolution;  // Of the viewport, in pixels.
    float sconce_zoom;       // Pixels per world unit.
    int sconce_display;      // One of the following.
    float sconce_time;       // Seconds, by the scene's clock.
};

const int SCONCE_DISPLAY_LIGHTING = 0;
const int SCONCE_DISPLAY_UNLIT = 1;
const int SCONCE_DISPLAY_NORMALS = 2;
const int SCONCE_DISPLAY_SHADOWS = 3;

vec4 sconce_to_clip(vec2 world) {
    vec2 offset = world - sconce_view_center;
    return vec4(sconce_view_axes.xy * offset.x + sconce_view_axes.zw * offset.y, 0.0, 1.0);
}

// The world point of the nearest corner of a pixel. A point halfway between two always goes the
// same way, whatever the rounding, so a sprite keeps its width.
vec2 sconce_snap(vec2 world) {
    vec2 half_size = 0.5 * sconce_resolution;
    vec2 pixel = floor((sconce_to_clip(world).xy + 1.0) * half_size + 0.504);
    mat2 to_clip = mat2(sconce_view_axes.xy, sconce_view_axes.zw);
    return sconce_view_center + inverse(to_clip) * (pixel / half_size - 1.0);
}
