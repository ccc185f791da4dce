// What each target needs before an OpenGL driver will take it.
#include "verify/child.h"
#include "verify/draw.h"

#include <string.h>

// Shadertoy's own frame around mainImage, as far as emitted shaders use it.
static const char shadertoy_vertex[] =
    "#version 300 es\n"
    "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }\n";
static const char shadertoy_before[] =
    "#version 300 es\n"
    "precision highp float;\n"
    "precision highp int;\n"
    "uniform vec3 iResolution;\n"
    "uniform float iTime;\n"
    "uniform highp sampler2D iChannel0, iChannel1, iChannel2, iChannel3;\n"
    "#line 1\n";
static const char shadertoy_after[] =
    "out vec4 shadertoy_out_color;\n"
    "void main() { mainImage(shadertoy_out_color, gl_FragCoord.xy); }\n";

static DriverStatus run_tool(Context *context, const char *const *arguments, int seconds,
                             const Source **text) {
    ChildStatus status = child_run(context, arguments, seconds, *text, text);
    if (status == CHILD_ABSENT) {
        report_error(context, (Span){0}, "running HLSL needs the program '%s'", arguments[0]);
        report_fix(context, "install glslang-tools and spirv-cross, or use --target glsl");
        return DRIVER_ABSENT;
    }
    return status == CHILD_DONE ? DRIVER_DONE : DRIVER_FAILED;
}

static DriverStatus translate_hlsl(Context *context, const Shader *shader, bool is_vertex,
                                   int seconds, const char **glsl) {
    const Interface *interface = &shader->interface;
    // clang-format off
    const char *const to_spirv[] = {
        "glslangValidator", "-D", "-V", "--stdin", "-o", CHILD_RESULT_PATH,
        "-S", is_vertex ? "vert" : "frag",
        "-e", is_vertex ? interface->vertex_entry : interface->fragment_entry,
        // The optimiser reorders arithmetic, but a texture cannot be an argument without it.
        interface->textures.count == 0 ? "-Od" : NULL, NULL};
    const char *const to_glsl[] = {
        "spirv-cross", "-", "--version", "450", "--output", CHILD_RESULT_PATH,
        // HLSL packs its buffers in ways that no GLSL block can.
        "--glsl-emit-ubo-as-plain-uniforms",
        "--combined-samplers-inherit-bindings", "--flip-vert-y", "--fixup-clipspace", NULL};
    // clang-format on
    const Source *text = source_create(context->arena, "", shader->source, strlen(shader->source));
    DriverStatus status = run_tool(context, to_spirv, seconds, &text);
    if (status == DRIVER_DONE) {
        status = run_tool(context, to_glsl, seconds, &text);
    }
    *glsl = text->text;
    return status;
}

DriverStatus translate_to_glsl(Context *context, const DriverOptions *options, const Shader *shader,
                               GlslProgram *glsl) {
    *glsl = (GlslProgram){.vertex = shader->vertex_source, .fragment = shader->source};
    if (string_equal(options->target, "shadertoy")) {
        glsl->fills_screen = true;
        glsl->vertex = shadertoy_vertex;
        glsl->fragment = string_format(context->arena, "%s%s\n%s", shadertoy_before, shader->source,
                                       shadertoy_after);
    } else if (string_equal(options->target, "hlsl")) {
        glsl->is_from_hlsl = true;
        DriverStatus status =
            translate_hlsl(context, shader, true, options->seconds, &glsl->vertex);
        return status != DRIVER_DONE
                   ? status
                   : translate_hlsl(context, shader, false, options->seconds, &glsl->fragment);
    }
    return DRIVER_DONE;
}
