// The graph's clip space has Y up, and depth from 0 to 1. Godot's depth runs the other way.
mat4 clip_from_godot(mat4 projection, float far) {
    float scale = 1.0 / (1.0 - far);
    return mat4(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, sign(projection[1][1]), 0.0, 0.0),
        vec4(0.0, 0.0, -scale, 0.0), vec4(0.0, 0.0, scale, 1.0));
}
