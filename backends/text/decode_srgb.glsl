vec4 decode_srgb(vec4 coded) {
    vec3 curve = pow((max(coded.rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curve, coded.rgb / 12.92, lessThanEqual(coded.rgb, vec3(0.04045))), coded.a);
}
