// Gathers pixels of any triangles until they fill the interpreter's lanes, shades them, and writes
// them in the order in which they came.
#ifndef SGC_RENDER_FRAGMENTS_H
#define SGC_RENDER_FRAGMENTS_H

#include "render/pipeline.h"
#include "render/triangle.h"

// Where one bin's pixels go. Both arrays start at the bottom left of `area`.
typedef struct {
    Rectangle area;
    SamplePoint sample;
    float *colors;
    size_t color_stride; // Floats in a row.
    float *depths;       // To test and write as each pixel is written, or NULL.
    size_t depth_stride;
} Target;

static inline float *target_color(const Target *target, int32_t x, int32_t y) {
    return target->colors + (size_t)(y - target->area.bottom) * target->color_stride +
           (size_t)(x - target->area.left) * 4;
}

static inline float *target_depth(const Target *target, int32_t x, int32_t y) {
    return target->depths + (size_t)(y - target->area.bottom) * target->depth_stride +
           (size_t)(x - target->area.left);
}

// One thread's.
typedef struct Fragments Fragments;
Fragments *fragments_create(Arena *arena, const Pipeline *pipeline, Runner *runner);

void fragments_begin(Fragments *fragments, const Target *target);

// For a tape that needs no quads: some pixels of a row.
void fragments_add_run(Fragments *fragments, const Triangle *triangle, Run run, int32_t y);

// For one that does: the quad at even x and y. Bit i says whether corner i is written; the others
// only help with derivatives.
void fragments_add_quad(Fragments *fragments, const Triangle *triangle, int32_t x, int32_t y,
                        unsigned covered);

// Shades what is waiting.
void fragments_flush(Fragments *fragments);

// Both stay as they are once set. Nothing more is shaded after a failure.
const Runner *fragments_failed_runner(const Fragments *fragments);
bool fragments_met_non_finite(const Fragments *fragments);

#endif
