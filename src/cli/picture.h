// Drawing a loaded scene into an image file, a band at a time.
#ifndef SGC_CLI_PICTURE_H
#define SGC_CLI_PICTURE_H

#include "cli/load.h"

extern const Flag picture_flags[]; // --display, --depth, --fail-on-nan

typedef struct {
    double compile_ms;
    double render_ms;
    double write_ms;
} Timings;

double milliseconds_now(void);

// Reports a name whose extension is not that of a format that can be written.
bool picture_format(Context *context, const char *path, ImageFormat *format);

// All of the encoding but `has_alpha`, which only a renderer knows.
Status picture_encoding(Context *context, const Loaded *loaded, ImageFormat format,
                        ImageEncoding *encoding);

// Adds the time that it takes to `timings`.
bool picture_write(Context *context, const Loaded *loaded, ImageEncoding encoding, const char *path,
                   Timings *timings);

#endif
