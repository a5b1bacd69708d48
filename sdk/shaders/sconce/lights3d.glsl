// The lights that reach a point in 3D, besides the environment. A plugin that has any binds this
// block in its view input; where none does, the block reads as zeros and the list is empty.

struct SconceLight3D {
    vec3 direction; // Toward the light, of length 1.
    vec3 light;     // What a white, matte surface that faces it shows.
};

layout(std140) uniform SconceLights3D {
    int sconce_distant_count;
    SconceLight3D sconce_distant[4];
};

// Off until a plugin that has lights turns it on.
#pragma hint sconce_any_light3d

int sconce_light_count() {
    return sconce_any_light3d ? min(sconce_distant_count, 4) : 0;
}

SconceLight3D sconce_light_at(int index) {
    return sconce_distant[index];
}
