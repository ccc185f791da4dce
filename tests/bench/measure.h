// The benchmark's stopwatches. Each time is the quickest of several, in milliseconds, and a
// failure ends the program.
#ifndef SGC_TESTS_BENCH_MEASURE_H
#define SGC_TESTS_BENCH_MEASURE_H

#include "render/render.h"

// What overrides a graph's @preview, as the flags spell it.
typedef struct {
    const char *size;
    const char *instances; // Or NULL.
} View;

typedef struct {
    Program *program;
    Scene *scene;
} Subject;

typedef struct {
    double milliseconds;
    double megabytes; // At the peak.
} CommandCost;

// At one sample a pixel, and otherwise as its @preview says.
Subject load_subject(Context *context, const Source *source, View view);

// From a graph's text to its tape.
double time_compiling(Context *context, const Source *source, View view);

// One frame into memory. `threads` may be 0, for all.
double time_sgc(Context *context, Subject subject, TapeOptions tape, size_t threads);
double time_llvmpipe(Context *context, Subject subject, size_t threads, const char **renderer);
double time_c_peer(Context *context, const Scene *scene);

// `sgc render` from the source to a PNG. A child's peak starts from this process's, so call this
// before anything is drawn here.
CommandCost time_command(Context *context, const char *sgc, const char *path, View view,
                         size_t threads, int rounds);

_Noreturn void give_up(const Context *context, const char *what);

#endif
