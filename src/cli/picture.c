#include "cli/picture.h"

#include "cli/output.h"

#include <time.h>

const Flag picture_flags[] = {
    {"display", 0, "srgb|raw", "How a PNG encodes values; by default sRGB for the colour only."},
    {"depth", 0, "8|16", "Bits in each channel of a PNG."},
    {"fail-on-nan", 0, NULL, "Make a NaN or an infinity in the image an error."},
    {0},
};

double milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

bool picture_format(Context *context, const char *path, ImageFormat *format) {
    if (image_format_of(path, format)) {
        return true;
    }
    usage_error(context, "cannot tell the image format from the name '%s'", path);
    report_fix(context, "end it in .png, .exr or .pfm");
    return false;
}

Status picture_encoding(Context *context, const Loaded *loaded, ImageFormat format,
                        ImageEncoding *encoding) {
    int is_deep = 0;
    const Status status =
        loaded_choice(context, loaded, "depth", (const char *[]){"8", "16", NULL}, &is_deep);
    *encoding = (ImageEncoding){.format = format,
                                .width = loaded->scene->width,
                                .height = loaded->scene->height,
                                .depth = is_deep ? 16 : 8,
                                .encode_srgb = loaded->is_srgb};
    return status;
}

typedef struct {
    Renderer *renderer;
    double milliseconds;
} TimedRenderer;

static bool draw_timed_rows(void *data, int first_row, int row_count, float *pixels) {
    TimedRenderer *timed = data;
    const double start = milliseconds_now();
    const bool is_drawn = renderer_draw_rows(timed->renderer, first_row, row_count, pixels);
    timed->milliseconds += milliseconds_now() - start;
    return is_drawn;
}

// Returns false if what it found is an error.
static bool report_non_finite(Context *context, const Loaded *loaded, const Renderer *renderer) {
    int x;
    int y;
    if (!renderer_first_non_finite(renderer, &x, &y)) {
        return true;
    }
    const bool is_error = loaded_setting(loaded, "fail-on-nan") != NULL;
    (is_error ? report_error : report_warning)(context, loaded->program->main->span,
                                               "pixel %d,%d is not a finite number", x, y);
    return !is_error;
}

static bool draw_and_encode(Context *context, const Loaded *loaded, ImageEncoding encoding,
                            const char *path, Timings *timings) {
    const double start = milliseconds_now();
    TimedRenderer timed = {
        renderer_create(context, loaded->program, loaded->scene, &loaded->render), 0};
    const double ready = milliseconds_now();
    Output *output = timed.renderer ? output_open(context, path) : NULL;
    if (!output) {
        return false;
    }
    encoding.has_alpha = renderer_has_alpha(timed.renderer);
    FILE *stream = output_stream(output);
    // A stream that failed is reported by the commit.
    const bool is_written = (image_encode(context, stream, &encoding, loaded->render.workers,
                                          draw_timed_rows, &timed) ||
                             ferror(stream)) &&
                            report_non_finite(context, loaded, timed.renderer) &&
                            output_commit(context, output);

    // On a mesh, nearly all of getting ready is running the vertex stage.
    *(loaded->scene->surface == SURFACE_MESH ? &timings->render_ms : &timings->compile_ms) +=
        ready - start;
    timings->render_ms += timed.milliseconds;
    timings->write_ms += milliseconds_now() - ready - timed.milliseconds;
    return is_written;
}

bool picture_write(Context *context, const Loaded *loaded, ImageEncoding encoding, const char *path,
                   Timings *timings) {
    Context scratch = context_scratch(context);
    const bool is_written = draw_and_encode(&scratch, loaded, encoding, path, timings);
    arena_destroy(scratch.arena);
    return is_written;
}
