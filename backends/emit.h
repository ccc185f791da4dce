// From the typed graph to shader source.
#ifndef SGC_BACKENDS_EMIT_H
#define SGC_BACKENDS_EMIT_H

#include "render/scene.h"

typedef struct {
    const char *target; // As --target spells it.
    StageOptions stages;
    bool precise;
    bool arithmetic_selects;
    const Scene *scene; // For targets that carry their scene along.
} EmitOptions;

typedef struct {
    // What `sgc compile` writes: the whole file, or the fragment stage where a target has two.
    const char *source;
    const char *vertex_source; // NULL where `source` holds both.
    const char *manifest;      // JSON.
} Shader;

bool emit_shader(Context *context, const Program *program, const EmitOptions *options,
                 Shader *shader);

#endif
