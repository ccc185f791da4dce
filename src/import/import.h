// Any graph file into the syntax tree.
#ifndef SGC_IMPORT_IMPORT_H
#define SGC_IMPORT_IMPORT_H

#include "base/file.h"
#include "syntax/tree.h"

typedef struct {
    Files *files;
    // --output, or NULL. A MaterialX document holds many graphs, and this picks one.
    const char *output;
    // Where none is picked, also keeps the others as @data outputs.
    bool every_output;
} ImportOptions;

// Chooses the reader by the extension, and takes anything unknown as .sg text. Sets
// `output_is_color` if the reader used up `options->output` by making it the graph's colour.
Module *import_module(Context *context, const Source *source, const ImportOptions *options,
                      bool *output_is_color);

#endif
