// Where only the nearest triangle can show, depth is settled first and each pixel is shaded once.
// Blending and out.clip make the order matter, and then triangles are shaded in turn.
#include "render/painter.h"

#include "graph/walk.h"

enum {
    // A group of lanes may reach past the end of a row, and a quad past the last row.
    ROW_STRIDE = BIN_WIDTH + GROUP_LANES,
    // Pixels are shaded in columns this wide, so that lanes hold near neighbours.
    COLUMN_WIDTH = 32,
    NO_OWNER = 0,
};

struct Painter {
    const Pipeline *pipeline;
    Fragments *fragments;
    bool needs_quads;
    Bin bin;
    Target target;
    float depths[BIN_HEIGHT * ROW_STRIDE];
    int32_t owners[BIN_HEIGHT * ROW_STRIDE]; // A triangle's place in the bin, from 1.
};

Painter *painter_create(Arena *arena, const Pipeline *pipeline, Fragments *fragments,
                        bool needs_quads) {
    Painter *painter = ARENA_NEW(arena, Painter);
    painter->pipeline = pipeline;
    painter->fragments = fragments;
    painter->needs_quads = needs_quads;
    return painter;
}

static inline ptrdiff_t place_in_bin(const Rectangle *area, int32_t x, int32_t y) {
    return (ptrdiff_t)(y - area->bottom) * ROW_STRIDE + (x - area->left);
}

static void paint_background(const Painter *painter, Run run, int32_t y) {
    Reals background = reals_load(painter->pipeline->scene->background);
    float *color = target_color(&painter->target, run.first, y);
    for (int32_t x = run.first; x < run.end; x++, color += 4) {
        reals_store(color, background);
    }
}

static void claim_pixels(Painter *painter, const Triangle *triangle, int32_t owner) {
    const Rectangle area = painter->target.area;
    const SamplePoint sample = painter->target.sample;
    const Triangle outline = *triangle;
    Integers writes_depth = (Integers){0} - (int32_t)painter->pipeline->state.depth_write;
    Reals owners = reals_of_word((Word){.integer = owner});
    Run runs[BIN_HEIGHT];
    Rectangle part = triangle_runs(triangle, sample, area, runs);
    for (int32_t y = part.bottom; y < part.top; y++) {
        Run run = runs[y - area.bottom];
        Integers x = run.first + (Integers){0, 1, 2, 3};
        ptrdiff_t place = place_in_bin(&area, run.first, y);
        for (int32_t left = run.end - run.first; left > 0; left -= GROUP_LANES) {
            Reals depth = triangle_depth(
                &outline, triangle_places(&outline, sample, x, (Integers){y, y, y, y}));
            Reals stored = reals_load(painter->depths + place);
            Integers wins = (depth <= stored) & (x < run.end);
            reals_store(painter->depths + place, reals_select(wins & writes_depth, depth, stored));
            reals_store(painter->owners + place,
                        reals_select(wins, owners, reals_load(painter->owners + place)));
            x += GROUP_LANES;
            place += GROUP_LANES;
        }
    }
}

static void shade_owned_runs(Painter *painter, Run columns, bool clears) {
    const Rectangle area = painter->target.area;
    for (int32_t y = area.bottom; y < area.top; y++) {
        const int32_t *owners = painter->owners + place_in_bin(&area, columns.first, y);
        for (Run run = {columns.first, columns.first}; run.end < columns.end; run.first = run.end) {
            int32_t owner = owners[run.first - columns.first];
            do {
                run.end++;
            } while (run.end < columns.end && owners[run.end - columns.first] == owner);
            if (owner == NO_OWNER && clears) {
                paint_background(painter, run, y);
            } else if (owner != NO_OWNER && !painter->needs_quads) {
                fragments_add_run(painter->fragments, painter->bin.triangles[owner - 1], run, y);
            }
        }
    }
}

// A quad is shaded once for each triangle that owns any of it.
static void shade_owned_quad(Painter *painter, int32_t x, int32_t y) {
    const Rectangle area = painter->target.area;
    int32_t owners[QUAD_CORNERS];
    for (int32_t corner = 0; corner < QUAD_CORNERS; corner++) {
        int32_t row = y + corner / 2;
        owners[corner] = row >= area.bottom && row < area.top
                             ? painter->owners[place_in_bin(&area, x + corner % 2, row)]
                             : NO_OWNER;
    }
    for (int corner = 0; corner < QUAD_CORNERS; corner++) {
        int32_t owner = owners[corner];
        unsigned covered = 0;
        for (int other = corner; owner != NO_OWNER && other < QUAD_CORNERS; other++) {
            covered |= (unsigned)(owners[other] == owner) << other;
            owners[other] = owners[other] == owner ? NO_OWNER : owners[other];
        }
        if (covered) {
            fragments_add_quad(painter->fragments, painter->bin.triangles[owner - 1], x, y,
                               covered);
        }
    }
}

static void draw_nearest(Painter *painter, bool clears) {
    const Rectangle area = painter->target.area;
    memset(painter->owners, 0, sizeof painter->owners);
    for (size_t index = 0; index < painter->bin.count; index++) {
        claim_pixels(painter, painter->bin.triangles[index], (int32_t)index + 1);
    }
    for (int32_t left = area.left; left < area.right; left += COLUMN_WIDTH) {
        Run columns = {left, left + COLUMN_WIDTH < area.right ? left + COLUMN_WIDTH : area.right};
        shade_owned_runs(painter, columns, clears);
        for (int32_t y = area.bottom & ~1; painter->needs_quads && y < area.top; y += 2) {
            for (int32_t x = columns.first; x < columns.end; x += 2) {
                shade_owned_quad(painter, x, y);
            }
        }
    }
}

// A stored depth only falls, so what is behind it now need not wait to be tested.
static Run trim_hidden(const Painter *painter, const Triangle *triangle, Run run, int32_t y) {
    const Target *target = &painter->target;
    while (run.first < run.end) {
        Integers ends = {run.first, run.end - 1};
        Reals depth = triangle_depth(
            triangle, triangle_places(triangle, target->sample, ends, (Integers){y, y}));
        bool first_is_hidden = depth[0] > *target_depth(target, ends[0], y);
        bool last_is_hidden = depth[1] > *target_depth(target, ends[1], y);
        if (!first_is_hidden && !last_is_hidden) {
            break;
        }
        run = (Run){run.first + first_is_hidden, run.end - last_is_hidden};
    }
    return run;
}

static unsigned pair_covered(Run run, int32_t x) {
    return (unsigned)(x >= run.first && x < run.end) |
           (unsigned)(x + 1 >= run.first && x + 1 < run.end) << 1;
}

static void shade_quad_row(Painter *painter, const Triangle *triangle, Run lower, Run upper,
                           int32_t y) {
    Run both = lower.first < lower.end ? lower : upper;
    if (upper.first < upper.end) {
        both.first = upper.first < both.first ? upper.first : both.first;
        both.end = upper.end > both.end ? upper.end : both.end;
    }
    for (int32_t x = both.first & ~1; x < both.end; x += 2) {
        unsigned covered = pair_covered(lower, x) | pair_covered(upper, x) << 2;
        if (covered) {
            fragments_add_quad(painter->fragments, triangle, x, y, covered);
        }
    }
}

static void shade_triangle(Painter *painter, const Triangle *triangle) {
    const Target *target = &painter->target;
    Run runs[BIN_HEIGHT];
    Rectangle part = triangle_runs(triangle, target->sample, target->area, runs);
    Run lower = {0};
    for (int32_t y = part.bottom; y < part.top; y++) {
        Run run = runs[y - target->area.bottom];
        run = target->depths ? trim_hidden(painter, triangle, run, y) : run;
        if (!painter->needs_quads) {
            fragments_add_run(painter->fragments, triangle, run, y);
        } else if (y % 2 == 1) {
            shade_quad_row(painter, triangle, lower, run, y - 1);
        } else if (y + 1 == part.top) {
            shade_quad_row(painter, triangle, run, (Run){0}, y);
        }
        lower = run;
    }
}

static void draw_in_order(Painter *painter, bool clears) {
    const Rectangle area = painter->target.area;
    for (int32_t y = area.bottom; clears && y < area.top; y++) {
        paint_background(painter, (Run){area.left, area.right}, y);
    }
    for (size_t index = 0; index < painter->bin.count; index++) {
        shade_triangle(painter, painter->bin.triangles[index]);
    }
}

// Between the bin's own depths and those kept for later batches.
static void exchange_depths(Painter *painter, const Target *kept, bool is_saving) {
    size_t size = (size_t)(kept->area.right - kept->area.left) * sizeof(float);
    for (int32_t y = kept->area.bottom; y < kept->area.top; y++) {
        float *own = painter->depths + place_in_bin(&kept->area, kept->area.left, y);
        float *theirs = target_depth(kept, kept->area.left, y);
        memcpy(is_saving ? theirs : own, is_saving ? own : theirs, size);
    }
}

void painter_draw(Painter *painter, Bin bin, const Target *target, bool is_first_batch) {
    if (bin.count == 0 && !is_first_batch) {
        return;
    }
    const RenderState *state = &painter->pipeline->state;
    bool order_matters = state->blend != BLEND_OPAQUE || painter->pipeline->has_clip;
    painter->bin = bin;
    painter->target = *target;
    painter->target.depths = order_matters && state->depth_write ? painter->depths : NULL;
    painter->target.depth_stride = ROW_STRIDE;
    if (!is_first_batch) {
        exchange_depths(painter, target, false);
    } else if (!order_matters || state->depth_write || target->depths) {
        for (size_t place = 0; place < COUNT_OF(painter->depths); place++) {
            painter->depths[place] = 1;
        }
    }
    fragments_begin(painter->fragments, &painter->target);
    (order_matters || bin.count == 0 ? draw_in_order : draw_nearest)(painter, is_first_batch);
    fragments_flush(painter->fragments);
    if (target->depths) {
        exchange_depths(painter, target, true);
    }
}
