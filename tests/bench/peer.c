// Built with -Ofast -march=native. The loop over a row is vectorised, with libmvec's sines.
#include "tests/bench/peer.h"

#include <math.h>
#include <stddef.h>

#define INLINE static inline __attribute__((always_inline))

enum { LAYERS = 6 };

INLINE float frac(float x) {
    return x - floorf(x);
}

INLINE float smoothstep(float from, float to, float x) {
    const float t = fminf(fmaxf((x - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

INLINE float rays(float x, float y) {
    return fmaxf(0, 1 - fabsf(x * y * 1000));
}

INLINE float star(float x, float y, float flare) {
    const float sine = sinf(3.1415F / 4);
    const float cosine = cosf(3.1415F / 4);
    const float distance = sqrtf(x * x + y * y);
    const float turned = rays(x * cosine + y * sine, y * cosine - x * sine);
    return (0.05F / distance + (rays(x, y) + turned * 0.3F) * flare) *
           smoothstep(1, 0.2F, distance);
}

INLINE float hash(float x, float y) {
    x = frac(x * 123.34F);
    y = frac(y * 456.21F);
    const float shift = x * (x + 45.32F) + y * (y + 45.32F);
    return frac((x + shift) * (y + shift));
}

typedef struct {
    float red;
    float green;
    float blue;
} Color;

INLINE Color add_layer(Color total, float u, float v, float time, float fade) {
#pragma GCC unroll 9
    for (int cell = 0; cell < 9; cell++) {
        const int row = cell / 3;
        const float across = (float)(cell % 3 - 1);
        const float up = (float)(row - 1);
        const float n = hash(floorf(u) + across, floorf(v) + up);
        const float size = frac(n * 345.32F);
        const float hue = frac(n * 2345.2F) * 123.2F;
        const float light = star(frac(u) - across - n, frac(v) - up - frac(n * 34),
                                 smoothstep(0.9F, 1, size) * 0.6F) *
                            (sinf(time * 3 + n * 6.2831F) * 0.5F + 1) * size * fade;
        total.red += light * (sinf(0.2F * hue) * 0.5F + 0.9F);
        total.green += light * (sinf(0.3F * hue) * 0.125F + 0.525F);
        total.blue += light * ((sinf(0.9F * hue) * 0.5F + 0.5F) * (1 + size) + 0.2F);
    }
    return total;
}

void draw_classic_in_c(int width, int height, float time, float *pixels) {
    const float sine = sinf(time);
    const float cosine = cosf(time);
    for (int y = 0; y < height; y++) {
        float *row = pixels + (size_t)y * (size_t)width * 4;
        const float v = ((float)y + 0.5F) / (float)height - 0.5F;
        for (int x = 0; x < width; x++) {
            const float u = ((float)x + 0.5F) / (float)width - 0.5F;
            Color total = {0};
#pragma GCC unroll 6
            for (int layer = 0; layer < LAYERS; layer++) {
                const float phase = (float)layer / LAYERS;
                const float depth = frac(phase + time);
                const float scale = 20 - 19.5F * depth;
                total = add_layer(total, (u * cosine + v * sine) * scale + phase * 453.2F,
                                  (v * cosine - u * sine) * scale + phase * 453.2F, time,
                                  depth * smoothstep(1, 0.9F, depth));
            }
            float *pixel = row + (size_t)x * 4;
            pixel[0] = powf(total.red, 0.4545F);
            pixel[1] = powf(total.green, 0.4545F);
            pixel[2] = powf(total.blue, 0.4545F);
            pixel[3] = 1;
        }
    }
}
