// The material of glTF, with its clear coat and unlit extensions, and displacement.

#pragma sconce abi 1
#pragma domain mesh3d
#include "sconce/mesh3d.glsl"

#pragma material
uniform vec4 BaseColor;             // @instance @color @default(1, 1, 1, 1)
uniform float Metallic;             // @instance @default(1) @range(0, 1)
uniform float Roughness;            // @instance @default(1) @range(0, 1)
uniform vec4 Emissive;              // @instance @color @default(0, 0, 0, 1)
uniform float EmissiveStrength;     // @instance @default(1) @range(0, 100)
uniform float NormalScale;          // @instance @default(1) @range(0, 4)
uniform float OcclusionStrength;    // @instance @default(1) @range(0, 1)
uniform float AlphaCutoff;          // @instance @default(0.5) @range(0, 1)
uniform float Clearcoat;            // @range(0, 1)
uniform float ClearcoatRoughness;   // @range(0, 1)
uniform float ClearcoatNormalScale; // @default(1) @range(0, 4)
uniform bool Unlit;
uniform float DisplacementScale;    // @expand World units; negative sinks what is bright.
uniform float DisplacementMidpoint; // @default(0.5) @range(0, 1)
uniform float DisplacementMipLevel; // @range(0, 12)

uniform sampler2D BaseColorMap;
uniform sampler2D MetallicRoughnessMap;  // @role(data) Green is roughness, and blue is metal.
uniform sampler2D NormalMap;             // @role(normal)
uniform sampler2D OcclusionMap;          // @role(data) Red.
uniform sampler2D EmissiveMap;
uniform sampler2D ClearcoatMap;          // @role(data) Red.
uniform sampler2D ClearcoatRoughnessMap; // @role(data) Green.
uniform sampler2D ClearcoatNormalMap;    // @role(normal)
uniform sampler2D DisplacementMap;       // @role(data) Red.
#pragma end

#pragma hint sconce_has_BaseColorMap
#pragma hint sconce_has_MetallicRoughnessMap
#pragma hint sconce_has_NormalMap
#pragma hint sconce_has_OcclusionMap
#pragma hint sconce_has_EmissiveMap
#pragma hint sconce_has_Clearcoat
#pragma hint sconce_has_DisplacementMap

void vertex() {
    if (sconce_has_DisplacementMap && sconce_map_given(DisplacementMap)) {
        float height = sconce_map_level(DisplacementMap, DisplacementMipLevel).r;
        float rise = clamp(height - DisplacementMidpoint, -1.0, 1.0) * DisplacementScale;
        mat3 to_world = mat3(sconce_model);
        vec3 outward = sconce_unit(sconce_carry_normal(to_world, sconce_normal));
        sconce_position += inverse(to_world) * (rise * outward);
    }
}

void fragment() {
    sconce_surface.base_color *= BaseColor;
    sconce_surface.metallic = Metallic;
    sconce_surface.roughness = Roughness;
    sconce_surface.emissive = Unlit ? vec3(0.0) : Emissive.rgb * EmissiveStrength;
    sconce_surface.alpha_cutoff = AlphaCutoff;
    sconce_surface.unlit = sconce_surface.unlit || Unlit;

    if (sconce_has_BaseColorMap && sconce_map_given(BaseColorMap)) {
        sconce_surface.base_color *= sconce_map(BaseColorMap);
    }
    if (sconce_has_MetallicRoughnessMap && sconce_map_given(MetallicRoughnessMap)) {
        vec4 texel = sconce_map(MetallicRoughnessMap);
        sconce_surface.roughness *= texel.g;
        sconce_surface.metallic *= texel.b;
    }
    if (sconce_has_NormalMap) {
        sconce_surface.normal = sconce_map_normal(NormalMap, NormalScale);
    }
    if (sconce_has_OcclusionMap && sconce_map_given(OcclusionMap)) {
        sconce_surface.occlusion = mix(1.0, sconce_map(OcclusionMap).r, OcclusionStrength);
    }
    if (sconce_has_EmissiveMap && sconce_map_given(EmissiveMap)) {
        sconce_surface.emissive *= sconce_map(EmissiveMap).rgb;
    }
    if (sconce_has_Clearcoat && Clearcoat > 0.0) {
        sconce_surface.clearcoat = Clearcoat * sconce_map(ClearcoatMap).r;
        sconce_surface.clearcoat_roughness = ClearcoatRoughness * sconce_map(ClearcoatRoughnessMap).g;
        sconce_surface.clearcoat_normal = sconce_map_normal(ClearcoatNormalMap, ClearcoatNormalScale);
    }
}
