#include "import/materialx/outputs.h"

#include "base/suggest.h"

#include <string.h>

typedef enum {
    RANK_MATERIAL,
    RANK_SURFACE,
    RANK_OUTPUT,
    RANK_GRAPH,
    RANK_NODE, // From here on, only a last resort.
    RANK_DEFINITION,
    RANK_NONE,
} Rank;

static bool is_node(const Element *element) {
    static const char *const others[] = {"input",          "token",        "nodedef",
                                         "implementation", "output",       "geompropdef",
                                         "property",       "attributedef", "geomprop"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (element_is(element, others[i])) {
            return false;
        }
    }
    return element_attribute(element, "type") != NULL;
}

static Rank rank_of(const Element *element) {
    if (element_is(element, "nodegraph")) {
        return element_attribute(element, "nodedef") ? RANK_DEFINITION : RANK_GRAPH;
    }
    if (!is_node(element)) {
        return element_is(element, "output") ? RANK_OUTPUT : RANK_NONE;
    }
    const char *type = element_attribute(element, "type");
    return string_equal(type, "material")        ? RANK_MATERIAL
           : string_equal(type, "surfaceshader") ? RANK_SURFACE
                                                 : RANK_NODE;
}

static void add_outputs(Arena *arena, ElementList *outputs, Element *element, Rank rank) {
    if (rank == RANK_NODE) {
        outputs->count = 0;
    }
    if (!element_is(element, "nodegraph")) {
        LIST_PUSH(arena, outputs, element);
        return;
    }
    for (size_t i = 0; i < element->children.count; i++) {
        if (element_is(element->children.items[i], "output")) {
            LIST_PUSH(arena, outputs, element->children.items[i]);
        }
    }
}

ElementList document_outputs(const Document *document) {
    ElementList outputs = {0};
    for (int is_included = 0; is_included <= 1 && outputs.count == 0; is_included++) {
        for (Rank rank = 0; rank < RANK_NONE && (rank < RANK_NODE || outputs.count == 0); rank++) {
            for (size_t i = 0; i < document->elements.count; i++) {
                Element *element = document->elements.items[i];
                if (rank_of(element) == rank &&
                    (element->parent != document->root) == is_included) {
                    add_outputs(document->context->arena, &outputs, element, rank);
                }
            }
        }
    }
    return outputs;
}

static Choice follow_path(const Document *document, const char *path) {
    Arena *arena = document->context->arena;
    size_t length = strcspn(path, "/");
    const Element *element =
        document_find(document, document->root, string_slice(arena, path, length));
    while (path[length] && element_is(element, "nodegraph")) {
        path += length + 1;
        length = strcspn(path, "/");
        element = map_get(&element->children_by_name, string_slice(arena, path, length));
    }
    if (element_is(element, "nodegraph")) {
        element = element_first(element, "output");
    }
    if (!element || !(is_node(element) || element_is(element, "output"))) {
        return (Choice){0};
    }
    const bool has_several = string_equal(element_attribute(element, "type"), "multioutput");
    if (path[length] && !has_several && !string_equal(path + length, "/out")) {
        return (Choice){0};
    }
    return (Choice){element, path[length] ? path + length + 1 : NULL};
}

Choice document_find_output(const Document *document, const char *path) {
    Choice choice = follow_path(document, path);
    if (choice.element) {
        return choice;
    }
    // A nodegraph's output may go by its own name where no other has it.
    const ElementList outputs = document_outputs(document);
    size_t count = 0;
    for (size_t i = 0; i < outputs.count; i++) {
        if (string_equal(outputs.items[i]->name, path)) {
            choice.element = outputs.items[i];
            count++;
        }
    }
    return count == 1 ? choice : (Choice){0};
}

void report_no_output(const Document *document, const char *path) {
    enum { SHOWN_LIMIT = 8 };
    Context *context = document->context;
    const Span span = span_of_file(context->arena, document->source->path);
    const ElementList outputs = document_outputs(document);
    if (outputs.count == 0) {
        report_error(context, span, "the document has no material, output or node to draw");
        return;
    }
    report_error(context, span, "the document has no output or node '%s'", path);
    Suggestion suggestion = {.written = path};
    Text names = {.arena = context->arena};
    for (size_t i = 0; i < outputs.count; i++) {
        const char *name = element_path(context->arena, outputs.items[i]);
        suggestion_consider(&suggestion, name);
        if (i <= SHOWN_LIMIT) {
            text_format(&names, "%s%s", i > 0 ? ", " : "", i < SHOWN_LIMIT ? name : "...");
        }
    }
    if (!suggestion_report(context, &suggestion)) {
        report_fix(context, "it has %s", text_string(&names));
    }
}
