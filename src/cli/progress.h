// A progress bar on standard error, where that is a terminal.
#ifndef SGC_CLI_PROGRESS_H
#define SGC_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *unit;
    uint32_t total;
    bool is_shown;
    double start_ms;
} Progress;

Progress progress_start(const char *unit, uint32_t total);
void progress_show(const Progress *progress, uint32_t done);

// Wipes the bar, so that messages start on a clean line.
void progress_finish(const Progress *progress);

#endif
