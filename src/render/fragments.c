#include "render/fragments.h"

// Pixels side by side, in lanes side by side.
typedef struct {
    const Triangle *triangle;
    int32_t x;
    int32_t y;
    uint32_t lane;
    uint32_t count;
} Strip;

struct Fragments {
    const Pipeline *pipeline;
    Runner *runner;
    Target target;

    // The lanes of every input that the tape reads: flat words, smooth words, and then the rest.
    Word **inputs;
    size_t input_count;
    size_t flat_count;
    size_t smooth_count;
    Word *pixel[2];
    Word *front_face;

    uint32_t used; // Lanes, or four for each quad.
    bool holds_quads;
    size_t strip_count;
    Strip strips[TILE_LANES];

    bool has_failed;
    Integers non_finite;
};

static Word *add_input(Fragments *fragments, Operation operation, uint32_t index, uint32_t word) {
    Word *lanes = runner_input(fragments->runner, operation, index, word);
    if (lanes) {
        fragments->inputs[fragments->input_count++] = lanes;
    }
    return lanes;
}

Fragments *fragments_create(Arena *arena, const Pipeline *pipeline, Runner *runner) {
    Fragments *fragments = ARENA_NEW(arena, Fragments);
    fragments->pipeline = pipeline;
    fragments->runner = runner;
    fragments->flat_count = pipeline->flat.count;
    fragments->smooth_count = pipeline->smooth.count;
    fragments->inputs =
        ARENA_ARRAY(arena, Word *, pipeline->flat.count + pipeline->smooth.count + 3);
    const VaryingWords *const lists[] = {&pipeline->flat, &pipeline->smooth};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t index = 0; index < lists[list]->count; index++) {
            VaryingWord word = lists[list]->items[index];
            add_input(fragments, OPERATION_INTERPOLATED, word.varying, word.word);
        }
    }
    fragments->pixel[0] = add_input(fragments, OPERATION_INPUT, INPUT_PIXEL, 0);
    fragments->pixel[1] = add_input(fragments, OPERATION_INPUT, INPUT_PIXEL, 1);
    fragments->front_face = add_input(fragments, OPERATION_INPUT, INPUT_FRONT_FACE, 0);
    return fragments;
}

void fragments_begin(Fragments *fragments, const Target *target) {
    fragments->target = *target;
}

// The bottom left of the quad that is filled once so many lanes are used.
static inline uint32_t quad_lane(uint32_t used) {
    uint32_t quad = used / GROUP_LANES;
    return quad / (TILE_WIDTH / 2) * 2 * TILE_WIDTH + quad % (TILE_WIDTH / 2) * 2;
}

static inline void put(Word *lanes, Reals values, bool as_quad) {
    if (as_quad) {
        memcpy(lanes, &values, sizeof values / 2);
        memcpy(lanes + TILE_WIDTH, (char *)&values + sizeof values / 2, sizeof values / 2);
    } else {
        reals_store(lanes, values);
    }
}

static inline __attribute__((always_inline)) void load_group(const Fragments *fragments,
                                                             const Triangle *triangle, Integers x,
                                                             Integers y, uint32_t lane,
                                                             bool as_quad) {
    SamplePoint sample = fragments->target.sample;
    Word *const *input = fragments->inputs;
    const Word *attribute = triangle->attributes;
    for (size_t left = fragments->flat_count; left > 0; left--) {
        put(*input++ + lane, reals_of_word(*attribute++), as_quad);
    }
    if (fragments->smooth_count > 0) {
        Weights weights = triangle_weights(triangle, triangle_places(triangle, sample, x, y));
        for (size_t left = fragments->smooth_count; left > 0; left--, attribute += 3) {
            put(*input++ + lane, interpolate(attribute, weights), as_quad);
        }
    }
    if (fragments->pixel[0]) {
        put(fragments->pixel[0] + lane,
            __builtin_convertvector(x, Reals) + (float)sample.x / SUBPIXELS, as_quad);
    }
    if (fragments->pixel[1]) {
        put(fragments->pixel[1] + lane,
            __builtin_convertvector(y, Reals) + (float)sample.y / SUBPIXELS, as_quad);
    }
    if (fragments->front_face) {
        put(fragments->front_face + lane, reals_of_word(triangle->is_front), as_quad);
    }
}

// The last group may spill past its pixels, into lanes that the next run takes back.
void fragments_add_run(Fragments *fragments, const Triangle *triangle, Run run, int32_t y) {
    while (run.first < run.end) {
        if (fragments->used + GROUP_LANES > TILE_LANES) {
            fragments_flush(fragments);
        }
        uint32_t lane = fragments->used;
        uint32_t room = (TILE_LANES - lane) / GROUP_LANES * GROUP_LANES;
        uint32_t count = (uint32_t)(run.end - run.first);
        count = count < room ? count : room;
        fragments->strips[fragments->strip_count++] = (Strip){triangle, run.first, y, lane, count};
        Integers x = run.first + (Integers){0, 1, 2, 3};
        for (uint32_t done = 0; done < count; done += GROUP_LANES, x += GROUP_LANES) {
            load_group(fragments, triangle, x, (Integers){y, y, y, y}, lane + done, false);
        }
        fragments->used += count;
        run.first += (int32_t)count;
    }
}

void fragments_add_quad(Fragments *fragments, const Triangle *triangle, int32_t x, int32_t y,
                        unsigned covered) {
    if (fragments->used == TILE_LANES) {
        fragments_flush(fragments);
    }
    uint32_t lane = quad_lane(fragments->used);
    load_group(fragments, triangle, x + (Integers){0, 1, 0, 1}, y + (Integers){0, 0, 1, 1}, lane,
               true);
    fragments->used += GROUP_LANES;
    fragments->holds_quads = true;
    for (uint32_t row = 0; row < 2; row++, covered >>= 2) {
        uint32_t skipped = (covered & 1) == 0;
        if (covered & 3) {
            fragments->strips[fragments->strip_count++] =
                (Strip){triangle, x + (int32_t)skipped, y + (int32_t)row,
                        lane + row * TILE_WIDTH + skipped, (covered & 3) == 3 ? 2 : 1};
        }
    }
}

static void fill_spare_lanes(const Fragments *fragments) {
    for (size_t index = 0; index < fragments->input_count; index++) {
        Word *lanes = fragments->inputs[index];
        Word first = lanes[0];
        uint32_t used = fragments->used;
        for (; used % GROUP_LANES != 0; used++) {
            lanes[used] = first;
        }
        for (; used < TILE_LANES; used += GROUP_LANES) {
            put(lanes + (fragments->holds_quads ? quad_lane(used) : used), reals_of_word(first),
                fragments->holds_quads);
        }
    }
}

// From four runs of one channel each to whole pixels.
static void gather_pixels(const Runner *runner, uint32_t lane_count, Reals pixels[TILE_LANES]) {
    const Word *channels[4];
    for (uint32_t channel = 0; channel < 4; channel++) {
        channels[channel] = runner_output(runner, COLOR_OUTPUT, channel);
    }
    for (uint32_t lane = 0; lane < lane_count; lane += GROUP_LANES) {
        Reals red = reals_load(channels[0] + lane);
        Reals green = reals_load(channels[1] + lane);
        Reals blue = reals_load(channels[2] + lane);
        Reals alpha = reals_load(channels[3] + lane);
        Reals first_red_green = __builtin_shufflevector(red, green, 0, 4, 1, 5);
        Reals last_red_green = __builtin_shufflevector(red, green, 2, 6, 3, 7);
        Reals first_blue_alpha = __builtin_shufflevector(blue, alpha, 0, 4, 1, 5);
        Reals last_blue_alpha = __builtin_shufflevector(blue, alpha, 2, 6, 3, 7);
        pixels[lane] = __builtin_shufflevector(first_red_green, first_blue_alpha, 0, 1, 4, 5);
        pixels[lane + 1] = __builtin_shufflevector(first_red_green, first_blue_alpha, 2, 3, 6, 7);
        pixels[lane + 2] = __builtin_shufflevector(last_red_green, last_blue_alpha, 0, 1, 4, 5);
        pixels[lane + 3] = __builtin_shufflevector(last_red_green, last_blue_alpha, 2, 3, 6, 7);
    }
}

static bool takes_depth(const Target *target, const Triangle *triangle, int32_t x, int32_t y) {
    Places places = triangle_places(triangle, target->sample, (Integers){x}, (Integers){y});
    float depth = triangle_depth(triangle, places)[0];
    float *stored = target_depth(target, x, y);
    if (depth > *stored) {
        return false;
    }
    *stored = depth;
    return true;
}

// Returns where what it wrote is not finite.
static Integers copy_strip(const Target *target, const Strip *strip, const Reals *pixels) {
    float *color = target_color(target, strip->x, strip->y);
    Integers non_finite = {0};
    for (const Reals *end = pixels + strip->count; pixels < end; pixels++, color += 4) {
        reals_store(color, *pixels);
        non_finite |= reals_are_not_finite(*pixels);
    }
    return non_finite;
}

static Integers blend_strip(const Target *target, const Strip *strip, const Reals *pixels,
                            const Word *clipped, Blend blend) {
    float *color = target_color(target, strip->x, strip->y);
    Integers is_alpha = {0, 0, 0, blend == BLEND_OPAQUE ? 0 : -1};
    Integers non_finite = {0};
    for (uint32_t index = 0; index < strip->count; index++, color += 4) {
        if ((clipped && clipped[strip->lane + index].bits) ||
            (target->depths &&
             !takes_depth(target, strip->triangle, strip->x + (int32_t)index, strip->y))) {
            continue;
        }
        Reals source = pixels[index];
        Reals blended = blend_colors(blend, source, reals_all(source[3]), reals_load(color));
        blended = reals_select(is_alpha, reals_all(1), blended);
        reals_store(color, blended);
        non_finite |= reals_are_not_finite(blended);
    }
    return non_finite;
}

static void write_strips(Fragments *fragments) {
    const Target target = fragments->target;
    Blend blend = fragments->pipeline->state.blend;
    const Word *clipped =
        fragments->pipeline->has_clip ? runner_output(fragments->runner, CLIP_OUTPUT, 0) : NULL;
    bool is_plain = blend == BLEND_OPAQUE && !clipped && !target.depths;
    Reals pixels[TILE_LANES];
    gather_pixels(fragments->runner, fragments->holds_quads ? TILE_LANES : fragments->used, pixels);
    for (size_t index = 0; index < fragments->strip_count; index++) {
        const Strip *strip = &fragments->strips[index];
        fragments->non_finite |=
            is_plain ? copy_strip(&target, strip, pixels + strip->lane)
                     : blend_strip(&target, strip, pixels + strip->lane, clipped, blend);
    }
}

void fragments_flush(Fragments *fragments) {
    if (fragments->used > 0 && !fragments->has_failed) {
        fill_spare_lanes(fragments);
        fragments->has_failed = !runner_run(fragments->runner);
        if (!fragments->has_failed) {
            write_strips(fragments);
        }
    }
    fragments->used = 0;
    fragments->strip_count = 0;
}

const Runner *fragments_failed_runner(const Fragments *fragments) {
    return fragments->has_failed ? fragments->runner : NULL;
}

bool fragments_met_non_finite(const Fragments *fragments) {
    return any_lane(fragments->non_finite);
}
