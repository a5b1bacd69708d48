#pragma sconce abi 1
#pragma domain sprite mesh2d
#pragma keeps_opaque
#include "sconce/sprite.glsl"
#include "sconce/lit.glsl"

#pragma channel emission
#pragma hint sconce_has_EmissionIntensity

#pragma material
uniform sampler2D NormalMap;     // @role(normal) @channel(normal)
uniform sampler2D EmissionMap;   // @role(emission-rgb) @channel(emission)
uniform float NormalStrength;    // @instance @default(1) @range(0, 4)
uniform vec4 EmissionColor;      // @instance @color @default(1, 1, 1, 1)
uniform float EmissionIntensity; // @instance @default(0) @range(0, 16)
uniform bool ReceiveShadows;     // @instance @default(true)
#pragma end

void fragment() {
    vec3 emission = vec3(0.0);
    if (sconce_has_EmissionIntensity || sconce_any_override2) {
        emission = EmissionColor.rgb * EmissionIntensity * sconce_channel_emission(vec4(1.0)).rgb;
    }
    sconce_out = sconce_lit(
        SconceSurface(sconce_sample(), sconce_normal(NormalStrength), emission, ReceiveShadows));
}
