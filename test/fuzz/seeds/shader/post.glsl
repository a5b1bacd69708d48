#pragma domain post
#pragma needs hdr
#pragma material
uniform float Amount; // @default(1) @range(0, 2)
uniform int Steps; // @default(2)
uniform vec4 Glow; // @color @default(1, 0.5, 0)
uniform sampler2D Grain; // @role(data) @default(builtin:Noise)
#pragma end
void fragment() { sconce_out = sconce_sample() * Amount + Glow * texture(Grain, vec2(Steps)); }
