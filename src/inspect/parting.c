#include "inspect/parting.h"

#include "base/clock.h"
#include "base/map.h"
#include "graph/passes.h"
#include "inspect/expose.h"
#include "inspect/probe.h"

// Each node costs a run of the driver, and the verdict is already known.
enum { SEARCH_MILLISECONDS = 30000 };

typedef struct {
    Subject subject;
    DriverOptions driver;
    Tolerance tolerance;
    int x;
    int y;
} Search;

// An unused node cannot be why the pictures differ.
static Program *without_unused_nodes(Arena *arena, const Program *program) {
    Program *copy = program_copy(arena, program);
    remove_dead_nodes(arena, copy->main);
    remove_dead_functions(arena, copy, &copy->main, 1);
    return copy;
}

// Of a node that is worked out many times, the first value and the last are tried.
static bool *choose_readings(Arena *arena, const Program *program, const ReadingList *readings) {
    bool *is_chosen = ARENA_ARRAY(arena, bool, readings->count);
    for (int from_end = 0; from_end < 2; from_end++) {
        Map seen = {0};
        for (size_t step = 0; step < readings->count; step++) {
            const size_t i = from_end ? readings->count - 1 - step : step;
            const Node *node =
                readings->items[i].path.count ? path_node(program, &readings->items[i].path) : NULL;
            if (node && !operation_is_leaf(node->operation) && type_can_be_drawn(node->type) &&
                !map_get_bytes(&seen, &node, sizeof node)) {
                map_put_bytes(arena, &seen, &node, sizeof node, node);
                is_chosen[i] = true;
            }
        }
    }
    return is_chosen;
}

static const float *pixel_at(const Image *image, int x, int y) {
    return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * 4;
}

static const char *pixel_text(Arena *arena, const float *pixel, Type type) {
    const Word words[] = {
        {.real = pixel[0]}, {.real = pixel[1]}, {.real = pixel[2]}, {.real = pixel[3]}};
    Text text = {.arena = arena};
    value_format(&text, type_with_kind(type, KIND_FLOAT), words);
    return text.bytes;
}

static bool report_if_parted(Context *context, Context *quiet, const Search *search,
                             const Reading *reading) {
    const Subject *subject = &search->subject;
    const Program *program = expose_node(quiet->arena, subject->program, &reading->path);
    Image cpu;
    DriverResult drawn;
    if (!render_image(quiet, program, subject->scene, &subject->render, &cpu) ||
        driver_render(quiet, program, subject->scene, &search->driver, &drawn) != DRIVER_DONE) {
        return false;
    }
    int x = search->x;
    int y = search->y;
    if (pixel_error(pixel_at(&cpu, x, y), pixel_at(&drawn.image, x, y)) <=
        search->tolerance.error) {
        const Comparison comparison = compare_images(&cpu, &drawn.image, search->tolerance);
        if (comparison.passed) {
            return false;
        }
        x = comparison.worst_x;
        y = comparison.worst_y;
    }
    report_warning(context, path_node(subject->program, &reading->path)->span,
                   "the driver and the CPU first part at node '%s': at pixel %d,%d the CPU has %s "
                   "and %s has %s",
                   reading->name, x, y,
                   pixel_text(quiet->arena, pixel_at(&cpu, x, y), reading->type),
                   search->driver.target,
                   pixel_text(quiet->arena, pixel_at(&drawn.image, x, y), reading->type));
    if (!search->driver.precise) {
        report_fix(context,
                   "if the driver has fused or reordered arithmetic, --precise forbids it");
    }
    return true;
}

void report_parting_node(Context *context, const Subject *subject, const DriverOptions *driver,
                         Tolerance tolerance, int x, int y) {
    // Whatever goes wrong in the search only leaves the difference unexplained.
    Context quiet = context_create(arena_child(context->arena));
    Search search = {*subject, *driver, tolerance, x, y};
    search.subject.program = without_unused_nodes(quiet.arena, subject->program);
    ReadingList readings;
    if (probe_pixel(&quiet, &search.subject, x, y, NULL, &readings)) {
        const bool *is_chosen = choose_readings(quiet.arena, search.subject.program, &readings);
        search.subject.render.output = search.driver.output = EXPOSED_OUTPUT;
        const double deadline = milliseconds_now() + SEARCH_MILLISECONDS;
        bool has_parted = false;
        for (size_t i = 0; i < readings.count && !has_parted && milliseconds_now() < deadline;
             i++) {
            Context attempt = context_scratch(&quiet);
            has_parted =
                is_chosen[i] && report_if_parted(context, &attempt, &search, &readings.items[i]);
            arena_destroy(attempt.arena);
        }
    }
    arena_destroy(quiet.arena);
}
