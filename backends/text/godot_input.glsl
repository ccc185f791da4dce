// The Compatibility renderer leaves colours and textures in sRGB.
vec4 from_godot(vec4 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    return decode_srgb(color);
#else
    return color;
#endif
}
