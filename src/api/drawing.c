// Shaders and pictures.
#include "api/handle.h"
#include "backends/emit.h"
#include "backends/target.h"
#include "render/render.h"

typedef struct {
    const char *target;
    const sgc_shader **shader;
} Emission;

// As for a PNG: a colour is encoded and other outputs are not, unless "display" says.
static bool displays_srgb(const sgc_graph *graph) {
    const char *display = setting_value(&graph->options, "display");
    display = display ? display : setting_value(&graph->compiled.program->preview, "display");
    return display ? !string_equal_ignoring_case(display, "raw") : !graph->compiled.output;
}

static bool emit(Context *context, sgc_graph *graph, void *data) {
    const Emission *emission = data;
    if (!is_loaded(context, graph) || !is_given(context, emission->target, "target") ||
        !is_given(context, emission->shader, "shader")) {
        return false;
    }
    const SettingList *given = &graph->options;
    const ShaderTarget *target = target_find(context, emission->target);
    EmitOptions options = {
        .target = emission->target,
        .stages = {.surface = SURFACE_MESH,
                   .output = graph->compiled.output,
                   .instanced_transform = option_is_on(given, "instance-matrices"),
                   .freeze = option_is_on(given, "freeze")},
        .precise = option_is_on(given, "precise"),
        .arithmetic_selects = string_equal(setting_value(given, "select"), "arithmetic"),
        .encode_srgb = displays_srgb(graph),
    };
    if (target && target->needs_scene) {
        options.scene = graph_scene(context, graph, NULL);
        if (!options.scene) {
            return false;
        }
        options.stages.surface = options.scene->surface;
        options.stages.instanced_transform |= options.scene->instanced_transform;
    }
    Shader shader;
    if (!target || !emit_shader(context, graph->compiled.program, &options, &shader)) {
        return false;
    }
    const sgc_shader result = {shader.source, shader.vertex_source,
                               shader_manifest(context->arena, &options, &shader)};
    *emission->shader = arena_copy(context->arena, &result, 1, sizeof result);
    return true;
}

sgc_status sgc_emit(sgc_graph *graph, const char *target, const sgc_shader **shader) {
    return run_call(graph, emit, &(Emission){target, shader});
}

static bool draw(Context *context, const sgc_graph *graph, const Image *image) {
    const Scene *scene = graph_scene(
        context, graph, string_format(context->arena, "%dx%d", image->width, image->height));
    if (!scene) {
        return false;
    }
    const RenderOptions options = {
        .workers = workers_create(context->arena, option_number(&graph->options, "threads", 0)),
        .tape.step_limit = option_number(&graph->options, "max-steps", DEFAULT_LOOP_STEP_LIMIT),
        .output = graph->compiled.output,
    };
    Renderer *renderer = renderer_create(context, graph->compiled.program, scene, &options);
    return renderer && renderer_draw_rows(renderer, 0, image->height, image->pixels);
}

static bool render(Context *context, sgc_graph *graph, void *data) {
    const Image *image = data;
    Context scratch = context_scratch(context); // So that the threads end with the call.
    const bool is_drawn = is_loaded(context, graph) && is_given(context, image->pixels, "pixels") &&
                          draw(&scratch, graph, image);
    arena_destroy(scratch.arena);
    return is_drawn;
}

sgc_status sgc_render(sgc_graph *graph, int width, int height, float *pixels) {
    return run_call(graph, render, &(Image){width, height, pixels});
}
