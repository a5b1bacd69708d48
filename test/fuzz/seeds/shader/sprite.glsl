#pragma domain sprite, mesh2d
#pragma channel normal
#pragma keeps_opaque
#pragma material
uniform float Drop; // @instance @expand @default(2)
uniform sampler2D Bumps; // @channel(normal) @role(normal)
#pragma end
void fragment() { sconce_out = sconce_channel_normal(vec4(Drop)); }
