// The manifest before it is text, for the page that carries one inside it.
#ifndef SGC_BACKENDS_MANIFEST_H
#define SGC_BACKENDS_MANIFEST_H

#include "backends/emit.h"

#include <jansson.h>

json_t *manifest_json(Arena *arena, const char *target, const Interface *interface);

// A scalar, or nested arrays: a matrix is its rows. What is not finite is "inf", "-inf" or "nan".
json_t *value_json(Type type, const Word *words);

json_t *render_state_json(RenderState state);

// Takes the reference to `value`.
const char *json_text(Arena *arena, json_t *value, size_t flags);

#endif
