#include "verify/compare.h"

#include <math.h>
#include <string.h>

static float channel_error(float first, float second) {
    if (first == second || (isnan(first) && isnan(second))) {
        return 0;
    }
    if (!isfinite(first) || !isfinite(second)) {
        return INFINITY;
    }
    return fabsf(first - second) / fmaxf(1, fminf(fabsf(first), fabsf(second)));
}

float pixel_error(const float *first, const float *second) {
    float worst = 0;
    for (int channel = 0; channel < 4; channel++) {
        float error = channel_error(first[channel], second[channel]);
        worst = error > worst ? error : worst;
    }
    return worst;
}

Comparison compare_images(const Image *first, const Image *second, Tolerance tolerance) {
    Comparison comparison = {.pixel_count = (size_t)first->width * (size_t)first->height};
    for (int y = 0; y < first->height; y++) {
        for (int x = 0; x < first->width; x++) {
            float error = pixel_error(image_pixel(first, x, y), image_pixel(second, x, y));
            comparison.outlier_count += error > tolerance.error;
            if (error > comparison.worst_error) {
                comparison.worst_error = error;
                comparison.worst_x = x;
                comparison.worst_y = y;
            }
        }
    }
    // Rounded as the allowance was, so that 1 pixel in 1,000 is within 0.1%.
    float percent =
        (float)(100.0 * (double)comparison.outlier_count / (double)comparison.pixel_count);
    comparison.passed = percent <= tolerance.outlier_percent;
    return comparison;
}

static void shade(float *heat, const float *pixel, float error, float tolerance) {
    // Errors this large, and larger, are pure red.
    const float red_error = 0.25f;
    float grey = 0.06f * fminf(fmaxf((pixel[0] + pixel[1] + pixel[2]) / 3, 0), 1);
    float color[4] = {grey, grey, grey, 1};
    if (error > tolerance) {
        color[0] = 1;
        color[1] = 1 - sqrtf(fminf(error / red_error, 1));
        color[2] = 0;
    } else if (error > 0) {
        color[2] += 0.5f * error / tolerance;
    }
    memcpy(heat, color, sizeof color);
}

Image heat_map(Arena *arena, const Image *first, const Image *second, Tolerance tolerance) {
    Image heat = image_create(arena, first->width, first->height);
    for (int y = 0; y < first->height; y++) {
        for (int x = 0; x < first->width; x++) {
            const float *pixel = image_pixel(first, x, y);
            shade(image_pixel(&heat, x, y), pixel, pixel_error(pixel, image_pixel(second, x, y)),
                  tolerance.error);
        }
    }
    return heat;
}
