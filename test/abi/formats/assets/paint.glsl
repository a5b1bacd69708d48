#pragma sconce abi 1
#pragma domain sprite mesh2d
#pragma variant SWAP

#pragma material
uniform vec4 Paint; // @color @default(1, 1, 1)
uniform float Gain; // @instance @default(1) @range(0, 1)
#pragma end

void fragment() {
    sconce_out = sconce_sample() * vec4(Paint.rgb * Gain, 1.0);
#ifdef SWAP
    sconce_out.rgb = sconce_out.bgr;
#endif
}
