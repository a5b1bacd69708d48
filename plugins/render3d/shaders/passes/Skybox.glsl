// Shows the environment's map in the direction of each pixel.

#pragma sconce abi 1
#pragma domain post
#include "sconce/post.glsl"
#include "sconce/camera3d.glsl"
#include "sconce/environment3d.glsl"

uniform sampler2D sconce_sky;

void fragment() {
    // Without perspective all pixels look the same way, so the sky is seen through 45 degrees.
    vec2 focal = vec2(sconce_projection[0].x, sconce_projection[1].y);
    focal *= sconce_projection[3].w == 0.0 ? 1.0 : 2.4142136 / abs(focal.y);

    vec3 direction = vec3((2.0 * sconce_local - 1.0) / focal, -1.0) * mat3(sconce_to_camera);
    vec3 light = textureLod(sconce_sky, sconce_map_place(direction), sconce_sky_level).rgb;
    sconce_out = sconce_expose(vec4(light * sconce_map_intensity, 1.0));
}
