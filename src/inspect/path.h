// The way to one value of one node, through calls and loop steps: `layer=2/StarGrid#2/size`.
#ifndef SGC_INSPECT_PATH_H
#define SGC_INSPECT_PATH_H

#include "graph/walk.h"

typedef struct {
    NodeId node;      // A CALL, a LOOP, or at the end of the path the node itself.
    bool has_counter; // Without one, a loop's first step is meant.
    int32_t counter;
} PathStep;
typedef LIST(PathStep) NodePath;

// What a node is called: its own name, or its parameter's, property's or instance's. Or NULL.
const char *node_label(const Program *program, const Function *function, const Node *node);

NodePath path_from_scope(Arena *arena, const WalkScope *scope, NodeId node);

// Adds the loops around `node`, each at its first step, and then the node.
void path_extend(Arena *arena, NodePath *path, const Function *function, NodeId node);

// Finds the first node that fits `written`, in which any step but the last may be left out.
bool path_find(Context *context, const Program *program, const char *written, NodePath *path);

// The way to the first call of a subgraph. Returns NULL, reporting nothing, if there is none.
const Function *path_find_call(Arena *arena, const Program *program, const char *name,
                               NodePath *path);

// Spells paths, and remembers the work that this takes.
typedef struct PathWriter PathWriter;
PathWriter *path_writer_create(Arena *arena, const Program *program);
// `Ring` for a function's first call of that subgraph, and `Ring#2` for its second.
const char *path_call_name(PathWriter *writer, const Function *function, NodeId call);
void path_write(PathWriter *writer, Text *text, const NodePath *path);

#endif
