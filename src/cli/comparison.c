#include "cli/comparison.h"

#include "base/number.h"
#include "cli/output.h"
#include "cli/picture.h"

#include <math.h>

const Flag comparison_flags[] = {
    {"tolerance", 0, "X", "How far a pixel may be off, such as 0.01 or 2/255; relative above 1."},
    {"outliers", 0, "PERCENT", "The share of pixels that may be further off."},
    {"out", 'o', "HEAT.png", "Write a heat map of the differences."},
    {0},
};

static bool parse_fraction(const char *text, float *value) {
    float divisor = 1;
    const char *end = number_scan(text, value);
    if (!end || (*end && (*end != '/' || !number_parse(end + 1, &divisor)))) {
        return false;
    }
    *value /= divisor;
    return isfinite(*value) && *value >= 0;
}

static bool parse_percent(const char *text, float *value) {
    const char *end = number_scan(text, value);
    return end && (!*end || string_equal(end, "%")) && *value >= 0 && *value <= 100;
}

bool comparison_read_flags(Context *context, const Arguments *arguments, Tolerance *tolerance) {
    const char *error = flag_value(arguments, "tolerance");
    if (error && !parse_fraction(error, &tolerance->error)) {
        usage_error(context, "--tolerance takes a number such as 0.01 or 2/255, not '%s'", error);
        return false;
    }
    const char *percent = flag_value(arguments, "outliers");
    if (percent && !parse_percent(percent, &tolerance->outlier_percent)) {
        usage_error(context, "--outliers takes a percentage from 0 to 100, not '%s'", percent);
        return false;
    }
    const char *path = flag_value(arguments, "out");
    ImageFormat format;
    return !path || picture_format(context, path, &format);
}

static void print_pixel(const NamedImage *named, const Comparison *comparison) {
    const float *pixel = image_pixel(&named->image, comparison->worst_x, comparison->worst_y);
    printf("    %s:", named->name);
    for (int channel = 0; channel < 4; channel++) {
        printf(" %s", number_format(pixel[channel]).text);
    }
    putchar('\n');
}

void comparison_print(const char *title, const Comparison *comparison, float shown_error,
                      const NamedImage *first, const NamedImage *second) {
    // Rounded down, so that 100% means every pixel.
    size_t hundredths =
        (comparison->pixel_count - comparison->outlier_count) * 10000 / comparison->pixel_count;
    printf("%s: %zu.%02zu%% of pixels within %.3g (%zu of %zu are not)\n", title, hundredths / 100,
           hundredths % 100, (double)shown_error, comparison->outlier_count,
           comparison->pixel_count);
    if (comparison->worst_error > 0) {
        printf("  worst pixel %d,%d, off by %.3g\n", comparison->worst_x, comparison->worst_y,
               (double)comparison->worst_error);
        print_pixel(first, comparison);
        print_pixel(second, comparison);
    }
}

bool comparison_write_heat_map(Context *context, const Arguments *arguments, const Image *first,
                               const Image *second, Tolerance tolerance) {
    const char *path = flag_value(arguments, "out");
    if (!path) {
        return true;
    }
    Image heat = heat_map(context->arena, first, second, tolerance);
    ImageEncoding encoding = {
        .width = heat.width, .height = heat.height, .depth = 8, .encode_srgb = true};
    image_format_of(path, &encoding.format);
    Output *output = output_open(context, path);
    return output &&
           image_encode(context, output_stream(output), &encoding, NULL, image_copy_rows, &heat) &&
           output_commit(context, output);
}
