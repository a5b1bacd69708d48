// Water that glows near its surface, which is a little below the sprite's top.
#pragma sconce abi 1
#pragma domain sprite

#pragma material
uniform vec4 Glow;       // @color @default(0.015, 0.26, 0.38)
uniform sampler2D Noise; // @role(data) @default(builtin:Noise)
#pragma end

void fragment() {
    float x = sconce_world.x;
    float waves = 0.015 * sin(1.3 * x + 2.0 * sconce_time) + 0.01 * sin(2.9 * x - 2.6 * sconce_time);
    float depth = sconce_local.y - 0.05 + waves;

    vec2 drift = vec2(0.012 * sconce_time, 0.0);
    vec2 at = sconce_world * vec2(0.03, 0.2);
    float ripples = texture(Noise, at + drift).r * texture(Noise, 1.7 * at - drift).r;
    float light = exp(-4.5 * depth) * (0.55 + 0.9 * smoothstep(0.35, 0.6, ripples));
    float crest = 3.0 * exp(-70.0 * abs(depth - 0.01));

    vec3 color = vec3(0.002, 0.012, 0.035) + Glow.rgb * (light + crest);
    sconce_out = vec4(color, 0.92) * smoothstep(0.0, 0.012, depth);
}
