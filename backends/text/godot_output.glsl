// The Compatibility renderer takes sRGB, decodes it by a cubic, and encodes the result by a plain
// power. This finds what that turns into the right colour, which matters most in the dark.
vec3 to_godot(vec3 light) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    vec3 toe = pow((max(light, 0.0) * 12.92 + 0.055) / 1.055, vec3(2.4));
    vec3 wanted = mix(light, toe, lessThanEqual(light, vec3(0.0031308)));
    vec3 x = pow(wanted, vec3(1.0 / 2.2));
    for (int i = 0; i < 2; i++) {
        x -= (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - wanted) /
            (x * (x * 0.915918 + 1.364342) + 0.012523);
    }
    return x;
#else
    return light;
#endif
}
