// Draws one bin's triangles.
#ifndef SGC_RENDER_PAINTER_H
#define SGC_RENDER_PAINTER_H

#include "render/batches.h"
#include "render/fragments.h"

// One thread's.
typedef struct Painter Painter;
Painter *painter_create(Arena *arena, const Pipeline *pipeline, Fragments *fragments,
                        bool needs_quads);

// The target lies within the bin. Its depths are those kept between batches, or NULL if there is
// only one. The first batch clears the target.
void painter_draw(Painter *painter, Bin bin, const Target *target, bool is_first_batch);

#endif
