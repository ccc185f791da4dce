// Draws each box's value. A value that is the same everywhere is written out instead.
#include "inspect/diagram.h"
#include "inspect/expose.h"
#include "inspect/snapshot.h"
#include "verify/compare.h"

#include <math.h>
#include <string.h>

// Drawn at twice the size shown, for sharp screens and for zooming in.
enum { OVERSAMPLING = 2 };

// Behind a mesh: a dark grey that no graph is likely to give to the bit.
static const float backdrop[4] = {0.0116122f, 0.0129831f, 0.0159963f, 1};

// The one value that the surface has everywhere, or NULL.
static const float *uniform_value(const Image *image) {
    const float *value = NULL;
    const float *end = image->pixels + (size_t)image->width * (size_t)image->height * 4;
    for (const float *pixel = image->pixels; pixel < end; pixel += 4) {
        if (pixel_error(pixel, backdrop) == 0) {
            continue;
        }
        if (value && pixel_error(pixel, value) != 0) {
            return NULL;
        }
        value = pixel;
    }
    return value;
}

static void add_uniform_value(Arena *arena, Box *box, Type type, const float *value) {
    Word words[4];
    memcpy(words, value, sizeof words);
    for (size_t i = 0; i < type.width && type.kind == KIND_BOOL; i++) {
        words[i].bits = words[i].real != 0;
    }
    Text text = {.arena = arena};
    text_append(&text, "= ");
    value_format(&text, type.kind == KIND_BOOL ? type : type_with_kind(type, KIND_FLOAT), words);
    box_add_text(arena, box, text.bytes);
}

// A loop over neighbours, from -1 to 1, shows most at the middle one.
static void prefer_step_zero(const Program *program, NodePath *path) {
    const Function *function = program->main;
    for (size_t i = 0; i + 1 < path->count; i++) {
        const Node *node = &function->nodes.items[path->items[i].node];
        if (node->operation == OPERATION_CALL) {
            function = program->functions.items[node->index];
            continue;
        }
        const Word *first = node_operand(function, node, 0)->value;
        const Word *end = node_operand(function, node, 1)->value;
        path->items[i].has_counter = first && end && first->integer < 0 && end->integer > 0;
        path->items[i].counter = 0;
    }
}

static void add_thumbnail(Arena *arena, const Subject *subject, NodePath path,
                          const Function *function, Box *box) {
    // A node that cannot be drawn simply has no thumbnail.
    Context quiet = context_create(arena_child(arena));
    path.items = arena_copy(quiet.arena, path.items, path.count, sizeof(PathStep));
    path.capacity = path.count;
    path_extend(quiet.arena, &path, function, box->shown);
    prefer_step_zero(subject->program, &path);
    RenderOptions options = subject->render;
    options.output = EXPOSED_OUTPUT;
    Image image;
    if (render_image(&quiet, expose_node(quiet.arena, subject->program, &path), subject->scene,
                     &options, &image)) {
        Thumbnail thumbnail = {.width = image.width / OVERSAMPLING,
                               .height = image.height / OVERSAMPLING};
        const float *value = uniform_value(&image);
        if (value) {
            add_uniform_value(arena, box, function->nodes.items[box->shown].type, value);
        } else if ((thumbnail.png = png_in_memory(&quiet, &image, false, true, options.workers,
                                                  &thumbnail.length))) {
            thumbnail.png = arena_copy(arena, thumbnail.png, thumbnail.length, 1);
            box->thumbnail = thumbnail;
        }
    }
    arena_destroy(quiet.arena);
}

static int thumbnail_side(int side, int other_side) {
    const double shown = fmin(1, (double)side / other_side) * THUMBNAIL_SIZE;
    return (int)fmax(shown, THUMBNAIL_SIZE / 4.0) * OVERSAMPLING;
}

void diagram_add_thumbnails(Arena *arena, const Subject *subject, const NodePath *call,
                            Diagram *diagram) {
    Scene scene = *subject->scene;
    scene.samples = 1;
    memcpy(scene.background, backdrop, sizeof backdrop);
    const Setting size = {.name = "size",
                          .value = string_format(arena, "%dx%d",
                                                 thumbnail_side(scene.width, scene.height),
                                                 thumbnail_side(scene.height, scene.width))};
    Context quiet = context_create(arena);
    scene_apply(&quiet, &scene, &size);
    Subject small = *subject;
    small.scene = &scene;
    for (size_t i = 0; i < diagram->boxes.count; i++) {
        Box *box = &diagram->boxes.items[i];
        const Node *node =
            box->shown == NO_NODE ? NULL : &diagram->function->nodes.items[box->shown];
        // A constant is written out already, and the resolution would be the thumbnail's own.
        if (node && type_can_be_drawn(node->type) && (node->name || !node->value) &&
            !(node->operation == OPERATION_INPUT && node->index == INPUT_RESOLUTION)) {
            add_thumbnail(arena, &small, *call, diagram->function, box);
        }
    }
}
