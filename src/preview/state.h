// What the page needs to know to build its controls.
#ifndef SGC_PREVIEW_STATE_H
#define SGC_PREVIEW_STATE_H

#include "preview/watch.h"

// JSON.
const char *describe_state(Arena *arena, const Watch *watch);

#endif
