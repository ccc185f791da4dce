// The elements of one MaterialX file.
#ifndef SGC_IMPORT_MATERIALX_ELEMENT_H
#define SGC_IMPORT_MATERIALX_ELEMENT_H

#include "base/context.h"
#include "base/map.h"

typedef struct {
    const char *name;
    const char *value;
} XmlAttribute;

typedef struct Element Element;
typedef LIST(Element *) ElementList;

struct Element {
    const char *category; // The tag, with its prefix.
    const char *name;     // "" if it has none.
    const char *comment;  // The XML comment just before it, or NULL.
    Span span;
    Element *parent; // For the root of an included file, the root that includes it.
    LIST(XmlAttribute) attributes;
    ElementList children;
    Map children_by_name;
};

// Returns the root. Nothing outside `source` is read, and entity declarations are refused.
Element *element_parse(Context *context, const Source *source);

bool element_is(const Element *element, const char *category);

// NULL if it is absent or empty.
const char *element_attribute(const Element *element, const char *name);
void element_set_attribute(Arena *arena, Element *element, const char *name, const char *value);

// The attribute of the nearest of the element and its ancestors to have it, or NULL.
const char *element_inherited(const Element *element, const char *name);

// The first child of that category, or NULL.
Element *element_first(const Element *element, const char *category);

// "nodegraph/node/input".
const char *element_path(Arena *arena, const Element *element);

// Its place, with a source whose diagnostics name it.
Span element_span(Arena *arena, const Element *element);

#endif
