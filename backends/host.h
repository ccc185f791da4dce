// What the targets share that write for an engine, which supplies the inputs and edits properties.
#ifndef SGC_BACKENDS_HOST_H
#define SGC_BACKENDS_HOST_H

#include "backends/target.h"

// The most scalars and vectors that one property may be spread over.
enum { PART_LIMIT = 64 };

// A file of backends/text.
const char *host_text(const char *name);

// Splits the stages for an engine, which projects and lights by itself.
bool prepare_for_engine(Context *context, const Program *program, EmitOptions *options);
// The graph's own, as the surface and the output that were asked for leave it.
RenderState host_state(const ShaderWriter *writer);

// The first node of a stage that reads the leaf, or else the graph.
Span leaf_span(const ShaderWriter *writer, Operation operation, uint32_t index);

// Reports that the target cannot express `what`, and returns false.
bool target_refuses(const ShaderWriter *writer, Span span, const char *what);

// Sets the leaves of the inputs in use from the host's expressions, through a local where one is
// more than a name. An input that has none is reported.
bool read_inputs(ShaderWriter *writer, const Usage *usage,
                 const char *const expressions[INPUT_COUNT]);

// No engine keeps an array or a gradient in a material, so one is spread over scalars and vectors:
// an array by element, a matrix by row, and a gradient into its positions and then its colours.
// Names the properties, instances and textures, and binds each such part as a uniform.
bool bind_material(ShaderWriter *writer, const char *prefix, const Usage *usage,
                   Interface *interface);

// The property or instance declaration that a part is of.
const Property *part_owner(const ShaderWriter *writer, const Binding *part);
bool part_is_color(const ShaderWriter *writer, const Binding *part);
// What an editor should call a thing: "Noise map" for noise_map.
const char *label_of(Arena *arena, const char *name);
const char *part_label(const ShaderWriter *writer, const Binding *part);
// Its default as a colour picker shows it, or false if that is not an ordinary colour.
bool part_as_srgb(const ShaderWriter *writer, const Binding *part, Word srgb[4]);

// Sets the leaves of the properties and instances in use, given how the host reads one part.
void read_parts(ShaderWriter *writer, const Usage *usage, const BindingList *parts,
                Term (*read)(ShaderWriter *writer, const Binding *part));

// How to set the texture up in an editor: "clouds.png: sRGB, mipmaps, linear, repeat".
const char *texture_instructions(const ShaderWriter *writer, uint32_t texture);

// What an engine offers for a texture that has not been assigned.
typedef struct {
    const char *name;
    float color[4];
} StockTexture;

// The first for an image. For a plain colour the nearest, with a warning unless it is the same.
const char *stock_texture(const ShaderWriter *writer, uint32_t texture, const StockTexture *stock,
                          size_t count);

// texture_passing.c

// Makes every texture that a function reads a parameter of it, up to the entry point. Such a
// parameter's `node` is the texture that it stands for, counted from 1.
NodeId texture_parameter_rule(Rewriter *rewriter, const Node *node);
// The reverse: calls a copy of the function that reads the very textures it was given.
NodeId texture_binding_rule(Rewriter *rewriter, const Node *node);
// The texture that a node holds, or NO_NODE if that is a parameter.
uint32_t texture_of(const Builder *builder, NodeId node);

#endif
