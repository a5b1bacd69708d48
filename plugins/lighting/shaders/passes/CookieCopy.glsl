// Copies one mip level of a cookie to its place on the page.

#pragma sconce abi 1
#pragma domain post

layout(std140) uniform SconceCookie {
    float sconce_cookie_level;
    float sconce_cookie_bottom_up;
};

void fragment() {
    vec2 at = vec2(sconce_local.x, abs(sconce_cookie_bottom_up - sconce_local.y));
    sconce_out = vec4(textureLod(sconce_picture, at, sconce_cookie_level).r);
}
