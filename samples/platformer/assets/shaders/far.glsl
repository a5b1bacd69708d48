// Parallax: the further a sprite is, the more it goes along with the camera.
#pragma sconce abi 1
#pragma domain sprite

#pragma material
uniform float Distance; // @instance @default(1) @range(0, 1)
#pragma end

void vertex() {
    sconce_position.x += Distance * sconce_view_center.x;
}

void fragment() {
    sconce_out = sconce_sample();
}
