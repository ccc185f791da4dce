// MaterialX documents (.mtlx) into the syntax tree.
#ifndef SGC_IMPORT_MATERIALX_MATERIALX_H
#define SGC_IMPORT_MATERIALX_MATERIALX_H

#include "import/import.h"

// On the root element, attributes whose names start so carry @preview's arguments.
#define MATERIALX_PREVIEW_PREFIX "sgc_preview_"

// Whether a standard node's input of that name defaults to the mesh. MaterialX's own generators
// read the mesh there unless the input is connected, whatever value it holds.
bool is_geometric_input(const char *name);

Module *import_materialx(Context *context, const Source *source, const ImportOptions *options,
                         bool *output_is_color);

#endif
