// Drawing a graph from a test, and the parts of the suite.
#ifndef SGC_TESTS_RENDER_DRAWING_H
#define SGC_TESTS_RENDER_DRAWING_H

#include "render/render.h"
#include "tests/support/support.h"

#include <math.h>

// `flags` is as on the command line, without dashes: "size=8x8 on=cube". "set=a=1" sets a property.
typedef struct {
    const char *text; // The graph, or NULL to read `path`.
    const char *path;
    const char *flags;
    const char *file;   // The contents of any file that a flag names, or NULL for the real one.
    size_t file_length; // If it is not a string.
    bool is_preview;
} Request;

typedef struct {
    Program *program;
    Scene *scene; // NULL after an error.
    RenderOptions options;
} Prepared;

Prepared prepare(Request request);
Image draw_prepared(const Prepared *prepared);
Image draw_request(Request request);
#define draw(...) draw_request((Request){__VA_ARGS__})

const float *pixel_at(const Image *image, int x, int y);
bool images_are_identical(const Image *one, const Image *other);
size_t count_pixels(const Image *image, float red);

#define assert_color(pixel, red, green, blue, tolerance)                                           \
    do {                                                                                           \
        const float *got = (pixel);                                                                \
        const double wanted[] = {(red), (green), (blue)};                                          \
        for (int channel = 0; channel < 3; channel++) {                                            \
            ck_assert_msg(fabs((double)got[channel] - wanted[channel]) <= (tolerance),             \
                          "channel %d is %.9g, not %.9g", channel, (double)got[channel],           \
                          wanted[channel]);                                                        \
        }                                                                                          \
    } while (0)

void add_stage_tests(Suite *suite);
void add_surface_tests(Suite *suite);
void add_raster_tests(Suite *suite);
void add_sameness_tests(Suite *suite);
void add_mesh_tests(Suite *suite);
void add_instance_tests(Suite *suite);
void add_star_tests(Suite *suite);
void add_example_tests(Suite *suite);

#endif
