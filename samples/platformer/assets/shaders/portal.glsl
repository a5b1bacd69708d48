// A whirl of light that is bright enough to bloom.
#pragma sconce abi 1
#pragma domain sprite

#pragma material
uniform vec4 Core; // @instance @color @default(1, 0.55, 0.08)
uniform vec4 Rim;  // @instance @color @default(0.35, 0.02, 0.7)
#pragma end

void fragment() {
    vec2 place = (sconce_local - 0.5) * vec2(1.5, 2.0);
    float radius = length(place);
    float turn = atan(place.y, place.x + 1e-6) + 5.0 * sqrt(radius) - 0.8 * sconce_time;
    float arms = pow(0.5 + 0.4 * sin(3.0 * turn) + 0.09 * sin(14.0 * turn), 4.0);

    float light = 0.05 + 6.0 * exp(-9.0 * radius) + 6.0 * arms * radius * exp(1.0 - 3.5 * radius);
    vec3 color = mix(Core.rgb, Rim.rgb, smoothstep(0.2, 0.8, radius));

    // The top is round, as the gate's is.
    vec2 from_spring = vec2(sconce_local.x - 0.5, 1.45 * min(sconce_local.y - 0.345, 0.0));
    sconce_out = vec4(color * light, 1.0) * step(length(from_spring), 0.5);
}
