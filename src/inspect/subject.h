// What the authoring tools look at: a graph, and how it is drawn.
#ifndef SGC_INSPECT_SUBJECT_H
#define SGC_INSPECT_SUBJECT_H

#include "render/render.h"

typedef struct {
    const Program *program;
    const Scene *scene;
    RenderOptions render;
    bool is_srgb; // Whether values are encoded as sRGB to be shown.
} Subject;

#endif
