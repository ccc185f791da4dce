// "Did you mean": the nearest of some names to a misspelt one.
#ifndef SGC_BASE_SUGGEST_H
#define SGC_BASE_SUGGEST_H

#include "base/context.h"

// Start one with `Suggestion suggestion = {.written = name};`.
typedef struct {
    const char *written;
    const char *best; // NULL until a candidate is near enough.
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

// Makes the best candidate the latest diagnostic's fix. Returns whether there was one.
bool suggestion_report(Context *context, const Suggestion *suggestion);

#endif
