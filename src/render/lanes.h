// Four values at once: a quad, four pixels of a row, or one pixel's channels. Every processor has
// vectors of this size, and they round as scalars do.
#ifndef SGC_RENDER_LANES_H
#define SGC_RENDER_LANES_H

#include "graph/graph.h"

#include <string.h>

enum { GROUP_LANES = 4 };

typedef float Reals __attribute__((vector_size(16)));
// Also a mask: a comparison gives all ones where it holds.
typedef int32_t Integers __attribute__((vector_size(16)));

static inline Reals reals_load(const void *from) {
    Reals values;
    memcpy(&values, from, sizeof values);
    return values;
}

static inline void reals_store(void *to, Reals values) {
    memcpy(to, &values, sizeof values);
}

static inline Reals reals_all(float value) {
    return (Reals){value, value, value, value};
}

// Whatever its kind.
static inline Reals reals_of_word(Word word) {
    return (Reals)(Integers){word.integer, word.integer, word.integer, word.integer};
}

static inline Reals reals_select(Integers mask, Reals if_true, Reals if_false) {
    return (Reals)(((Integers)if_true & mask) | ((Integers)if_false & ~mask));
}

static inline Integers reals_are_not_finite(Reals values) {
    const int32_t exponent = 0x7F800000;
    return ((Integers)values & exponent) == exponent;
}

static inline bool any_lane(Integers mask) {
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
}

// Unity's factors, for the colour. Alpha needs none: the background is opaque.
static inline Reals blend_colors(Blend blend, Reals source, Reals alpha, Reals behind) {
    switch (blend) {
    case BLEND_ALPHA:
        return source * alpha + behind * (1 - alpha);
    case BLEND_PREMULTIPLIED:
        return source + behind * (1 - alpha);
    case BLEND_ADDITIVE:
        return source * alpha + behind;
    case BLEND_MULTIPLY:
        return source * behind;
    default:
        return source;
    }
}

#endif
