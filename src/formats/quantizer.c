#include "formats/quantizer.h"

#include <math.h>

// Newton's method, for values from 0.008 to 1. It starts above the root and falls until it stops.
static double fifth_root(double value) {
    double root = sqrt(sqrt(sqrt(value * sqrt(value))));
    for (;;) {
        double square = root * root;
        double next = (4 * root + value / (square * square)) / 5;
        if (!(next < root)) {
            return root;
        }
        root = next;
    }
}

double srgb_decode(double encoded) {
    if (encoded <= 0.04045) {
        return encoded / 12.92;
    }
    double base = (encoded + 0.055) / 1.055;
    return base * base * fifth_root(base * base);
}

static float round_up_to_float(double value) {
    Word nearest = {.real = (float)value};
    nearest.bits += (double)nearest.real < value;
    return nearest.real;
}

Quantizer quantizer_create(Arena *arena, int depth, bool srgb) {
    unsigned maximum = (1u << depth) - 1;
    Quantizer quantizer = {
        .limits = ARENA_ARRAY(arena, float, maximum + 1),
        .bucket_shift = depth == 8 ? 15 : 10,
    };
    for (unsigned code = 0; code < maximum; code++) {
        double halfway = (code + 0.5) / maximum;
        quantizer.limits[code] = round_up_to_float(srgb ? srgb_decode(halfway) : halfway);
    }
    quantizer.limits[maximum] = INFINITY;

    uint32_t last = ((Word){.real = 1}.bits - QUANTIZER_FLOOR.bits) >> quantizer.bucket_shift;
    quantizer.bucket_codes = ARENA_ARRAY(arena, uint16_t, last + 1);
    uint16_t code = 0;
    for (uint32_t bucket = 0; bucket <= last; bucket++) {
        Word lowest = {.bits = QUANTIZER_FLOOR.bits + (bucket << quantizer.bucket_shift)};
        while (lowest.real >= quantizer.limits[code]) {
            code++;
        }
        quantizer.bucket_codes[bucket] = code;
    }
    return quantizer;
}
