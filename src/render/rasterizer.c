#include "render/rasterizer.h"

#include "render/painter.h"

typedef struct {
    Fragments *fragments;
    Painter *painter;
} Worker;

struct Rasterizer {
    Context *context;
    const Pipeline *pipeline;
    Batches *batches;
    Worker *workers;
    size_t worker_count;
    bool streams;
    Target rows; // Of the current call.
};

Rasterizer *rasterizer_create(Context *context, Pipeline *pipeline) {
    Arena *arena = context->arena;
    const Tape *tape = tape_build(context, pipeline->stages->program, pipeline->stages->fragment,
                                  &pipeline->scene->frame, &pipeline->tape);
    if (!tape) {
        return NULL;
    }
    Rasterizer *rasterizer = ARENA_NEW(arena, Rasterizer);
    rasterizer->context = context;
    rasterizer->pipeline = pipeline;
    rasterizer->worker_count = workers_count(pipeline->workers);
    rasterizer->workers = ARENA_ARRAY(arena, Worker, rasterizer->worker_count);
    for (size_t index = 0; index < rasterizer->worker_count; index++) {
        Runner *runner = runner_create(arena, tape);
        if (index == 0) {
            pipeline_list_varyings(arena, pipeline, runner);
        }
        Worker *worker = &rasterizer->workers[index];
        worker->fragments = fragments_create(arena, pipeline, runner);
        worker->painter =
            painter_create(arena, pipeline, worker->fragments, tape_needs_quads(tape));
    }
    rasterizer->batches = batches_create(context, pipeline);
    if (!rasterizer->batches) {
        return NULL;
    }
    rasterizer->streams = !batches_at_last(rasterizer->batches);
    return rasterizer;
}

bool rasterizer_streams(const Rasterizer *rasterizer) {
    return rasterizer->streams;
}

static int32_t bins_across(const Rectangle *area) {
    return (area->right + BIN_WIDTH - 1) / BIN_WIDTH;
}

static void draw_bin(void *data, size_t job, size_t worker) {
    const Rasterizer *rasterizer = data;
    const Target *rows = &rasterizer->rows;
    int32_t x = (int32_t)job % bins_across(&rows->area) * BIN_WIDTH;
    int32_t y =
        ((int32_t)job / bins_across(&rows->area) + rows->area.bottom / BIN_HEIGHT) * BIN_HEIGHT;
    Target target = *rows;
    target.area = rectangle_overlap(rows->area, (Rectangle){x, x + BIN_WIDTH, y, y + BIN_HEIGHT});
    target.colors = target_color(rows, x, target.area.bottom);
    target.depths = rows->depths ? target_depth(rows, x, target.area.bottom) : NULL;
    painter_draw(rasterizer->workers[worker].painter, batches_bin(rasterizer->batches, x, y),
                 &target, batches_at_first(rasterizer->batches));
}

static bool draw_batch(Rasterizer *rasterizer) {
    const Rectangle *area = &rasterizer->rows.area;
    int32_t bins_up = (area->top - 1) / BIN_HEIGHT - area->bottom / BIN_HEIGHT + 1;
    workers_run(rasterizer->pipeline->workers, (size_t)bins_across(area) * (size_t)bins_up,
                draw_bin, rasterizer);
    for (size_t worker = 0; worker < rasterizer->worker_count; worker++) {
        const Runner *failed = fragments_failed_runner(rasterizer->workers[worker].fragments);
        if (failed) {
            runner_report(rasterizer->context, failed);
            return false;
        }
    }
    return true;
}

bool rasterizer_draw_rows(Rasterizer *rasterizer, int first_row, int row_count, SamplePoint sample,
                          float *pixels) {
    size_t width = (size_t)rasterizer->pipeline->scene->width;
    Arena *scratch = arena_child(rasterizer->context->arena);
    rasterizer->rows = (Target){
        .area = {0, (int32_t)width, first_row, first_row + row_count},
        .sample = sample,
        .colors = pixels,
        .color_stride = width * 4,
        .depths =
            rasterizer->streams ? ARENA_ARRAY(scratch, float, width *(size_t)row_count) : NULL,
        .depth_stride = width,
    };
    bool is_drawn = batches_rewind(rasterizer->batches) && draw_batch(rasterizer);
    while (is_drawn && !batches_at_last(rasterizer->batches)) {
        is_drawn = batches_advance(rasterizer->batches) && draw_batch(rasterizer);
    }
    arena_destroy(scratch);
    return is_drawn;
}

bool rasterizer_met_non_finite(const Rasterizer *rasterizer) {
    bool has_met = false;
    for (size_t worker = 0; worker < rasterizer->worker_count; worker++) {
        has_met |= fragments_met_non_finite(rasterizer->workers[worker].fragments);
    }
    return has_met;
}
