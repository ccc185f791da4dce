// The manifest before it is text, for the page that carries one inside it.
#ifndef SGC_BACKENDS_MANIFEST_H
#define SGC_BACKENDS_MANIFEST_H

#include "backends/emit.h"

#include <jansson.h>

json_t *manifest_json(Arena *arena, const char *target, const Interface *interface);

// A scalar, or nested arrays: a matrix is its rows. What is not finite is "inf", "-inf" or "nan".
json_t *value_json(Arena *arena, Type type, const Word *words);

json_t *render_state_json(RenderState state);

// These take the reference to `value`. Jansson's only failure here is for want of memory, which
// shows as a NULL value or object, and ends the work as any other allocation's would.
void json_put(Arena *arena, json_t *object, const char *key, json_t *value);
void json_put_all(Arena *arena, json_t *object, json_t *value);
void json_push(Arena *arena, json_t *array, json_t *value);
const char *json_text(Arena *arena, json_t *value, size_t flags);

#endif
