// What a document offers to be drawn.
#ifndef SGC_IMPORT_MATERIALX_OUTPUTS_H
#define SGC_IMPORT_MATERIALX_OUTPUTS_H

#include "import/materialx/document.h"

// An output or a node, and which of the node's outputs (NULL for its first).
typedef struct {
    const Element *element;
    const char *output;
} Choice;

// Materials, then surfaces, the top level's outputs and those of its nodegraphs; failing all of
// those, its last node or a definition's output. The document's own come before included ones.
ElementList document_outputs(const Document *document);

// By "nodegraph/output", "nodegraph", "output", "nodegraph/node" or "node/output". The element is
// NULL if there is none.
Choice document_find_output(const Document *document, const char *path);

void report_no_output(const Document *document, const char *path);

#endif
