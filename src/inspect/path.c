#include "inspect/path.h"

#include "base/map.h"
#include "base/number.h"
#include "base/suggest.h"

#include <string.h>

const char *node_label(const Program *program, const Function *function, const Node *node) {
    switch (node->operation) {
    case OPERATION_PARAMETER: {
        const Port *parameter = &function->parameters.items[node->index];
        return parameter->is_implied ? NULL : parameter->name;
    }
    case OPERATION_PROPERTY:
        return program->properties.items[node->index].name;
    case OPERATION_INSTANCE:
        return program->instances.items[node->index].name;
    default:
        return node->name;
    }
}

static void add_scope(Arena *arena, NodePath *path, const WalkScope *scope) {
    if (scope) {
        add_scope(arena, path, scope->outer);
        LIST_PUSH(arena, path, (PathStep){scope->node, true, scope->counter});
    }
}

NodePath path_from_scope(Arena *arena, const WalkScope *scope, NodeId node) {
    NodePath path = {0};
    add_scope(arena, &path, scope);
    LIST_PUSH(arena, &path, (PathStep){.node = node});
    return path;
}

void path_extend(Arena *arena, NodePath *path, const Function *function, NodeId node) {
    // A counter is inside its own loop, so a path to it names the loop twice.
    for (NodeId id = 0; id <= node; id++) {
        if (function->nodes.items[id].operation == OPERATION_LOOP) {
            LIST_PUSH(arena, path, (PathStep){.node = id});
        } else if (function->nodes.items[id].operation == OPERATION_END_LOOP) {
            path->count--;
        }
    }
    LIST_PUSH(arena, path, (PathStep){.node = node});
}

// Which call of its subgraph each CALL is, counting from 1 within the function.
static const uint32_t *number_calls(Arena *arena, const Program *program,
                                    const Function *function) {
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, function->nodes.count);
    Map latest = {0};
    for (size_t i = 0; i < function->nodes.count; i++) {
        if (function->nodes.items[i].operation == OPERATION_CALL) {
            const char *name = program->functions.items[function->nodes.items[i].index]->name;
            const uint32_t *previous = map_get(&latest, name);
            numbers[i] = previous ? *previous + 1 : 1;
            map_put(arena, &latest, name, &numbers[i]);
        }
    }
    return numbers;
}

struct PathWriter {
    Arena *arena;
    const Program *program;
    Map call_numbers; // By function.
};

PathWriter *path_writer_create(Arena *arena, const Program *program) {
    return arena_copy(arena, &(PathWriter){.arena = arena, .program = program}, 1,
                      sizeof(PathWriter));
}

static uint32_t call_number(PathWriter *writer, const Function *function, NodeId call) {
    const uint32_t *numbers = map_get_bytes(&writer->call_numbers, &function, sizeof function);
    if (!numbers) {
        numbers = number_calls(writer->arena, writer->program, function);
        map_put_bytes(writer->arena, &writer->call_numbers, &function, sizeof function, numbers);
    }
    return numbers[call];
}

const char *path_call_name(PathWriter *writer, const Function *function, NodeId call) {
    const char *name = writer->program->functions.items[function->nodes.items[call].index]->name;
    const uint32_t number = call_number(writer, function, call);
    return number > 1 ? string_format(writer->arena, "%s#%u", name, number) : name;
}

void path_write(PathWriter *writer, Text *text, const NodePath *path) {
    const Function *function = writer->program->main;
    for (size_t i = 0; i < path->count; i++) {
        const PathStep *step = &path->items[i];
        const Node *node = &function->nodes.items[step->node];
        if (i + 1 == path->count) {
            const char *label = node_label(writer->program, function, node);
            text_append(text, label ? label : operation_info(node->operation)->spelling);
        } else if (node->operation == OPERATION_CALL) {
            text_format(text, "%s/", path_call_name(writer, function, step->node));
            function = writer->program->functions.items[node->index];
        } else if (step->has_counter) {
            text_format(text, "%s=%d/", node->name ? node->name : "step", step->counter);
        }
    }
}

// One step as it is written.
typedef struct {
    const char *name;
    char mark; // '=' for a loop's step, '#' for a numbered call, or 0.
    int32_t number;
} Pattern;

typedef struct {
    Arena *arena;
    PathWriter *writer;
    LIST(Pattern) patterns;
    bool wants_call; // The last pattern names a subgraph rather than a node.
    Map failures;    // A function and a position in the patterns, so that none is searched twice.
    Suggestion suggestion;
    NodePath path;
} Search;

static bool parse_patterns(Search *search, const char *written) {
    for (const char *start = written; start;) {
        const size_t length = strcspn(start, "/.");
        char *name = string_slice(search->arena, start, length);
        char *mark = name + strcspn(name, "=#");
        int64_t number = 0;
        if (*mark && !number_parse_integer(mark + 1, INT32_MIN, INT32_MAX, &number)) {
            return false;
        }
        LIST_PUSH(search->arena, &search->patterns, (Pattern){name, *mark, (int32_t)number});
        *mark = '\0';
        start = start[length] ? start + length + 1 : NULL;
    }
    return true;
}

static bool search_range(Search *search, const Function *function, NodeId first, NodeId end,
                         size_t position);

// A var's last value is the one meant.
static bool search_names(Search *search, const Function *function, NodeId first, NodeId end) {
    const char *wanted = search->patterns.items[search->patterns.count - 1].name;
    NodeId found = NO_NODE;
    for (NodeId id = first; id < end; id++) {
        const Node *node = &function->nodes.items[id];
        const char *label = node_label(search->writer->program, function, node);
        if (node->operation == OPERATION_LOOP) {
            id = loop_end(function, id);
        } else if (label) {
            found = string_equal(label, wanted) ? id : found;
            suggestion_consider(&search->suggestion, label);
        }
    }
    if (found == NO_NODE && first > 0 &&
        string_equal(function->nodes.items[first - 1].name, wanted)) {
        found = first - 1; // The loop's counter.
    }
    if (found != NO_NODE) {
        LIST_PUSH(search->arena, &search->path, (PathStep){.node = found});
    }
    return found != NO_NODE;
}

static bool search_call(Search *search, const Function *function, NodeId id, size_t position) {
    const Function *callee =
        search->writer->program->functions.items[function->nodes.items[id].index];
    const Pattern *pattern = &search->patterns.items[position];
    const bool is_last = position + 1 == search->patterns.count;
    const bool fits =
        pattern->mark != '=' && string_equal(pattern->name, callee->name) &&
        (!pattern->mark || (int32_t)call_number(search->writer, function, id) == pattern->number);
    if (is_last && search->wants_call && fits) {
        return true;
    }
    const uintptr_t key[] = {(uintptr_t)callee, position + (fits && !is_last)};
    if ((callee->from_library && !fits) || map_get_bytes(&search->failures, key, sizeof key)) {
        return false;
    }
    map_put_bytes(search->arena, &search->failures, key, sizeof key, callee);
    return search_range(search, callee, 0, (NodeId)callee->nodes.count, key[1]);
}

static bool search_range(Search *search, const Function *function, NodeId first, NodeId end,
                         size_t position) {
    const bool is_last = position + 1 == search->patterns.count;
    if (is_last && !search->wants_call && search_names(search, function, first, end)) {
        return true;
    }
    const Pattern *pattern = &search->patterns.items[position];
    for (NodeId id = first; id < end; id++) {
        const Node *node = &function->nodes.items[id];
        if (node->operation != OPERATION_CALL && node->operation != OPERATION_LOOP) {
            continue;
        }
        const bool is_step =
            !is_last && pattern->mark == '=' && string_equal(pattern->name, node->name);
        LIST_PUSH(search->arena, &search->path, (PathStep){id, is_step, pattern->number});
        const NodeId last = node->operation == OPERATION_LOOP ? loop_end(function, id) : id;
        if (node->operation == OPERATION_LOOP
                ? search_range(search, function, id + 1, last, position + is_step)
                : search_call(search, function, id, position)) {
            return true;
        }
        search->path.count--;
        id = last;
    }
    return false;
}

static bool search_program(Search *search, const Program *program, const char *written) {
    search->writer = path_writer_create(search->arena, program);
    if (!parse_patterns(search, written)) {
        return false;
    }
    search->suggestion.written = search->patterns.items[search->patterns.count - 1].name;
    return search_range(search, program->main, 0, (NodeId)program->main->nodes.count, 0);
}

bool path_find(Context *context, const Program *program, const char *written, NodePath *path) {
    Search search = {.arena = context->arena};
    if (search_program(&search, program, written)) {
        *path = search.path;
        return true;
    }
    report_error(context, program->main->span, "this graph has no node '%s'", written);
    if (!suggestion_report(context, &search.suggestion)) {
        report_fix(context, "'sgc probe' lists the nodes");
    }
    return false;
}

const Function *path_find_call(Arena *arena, const Program *program, const char *name,
                               NodePath *path) {
    Search search = {.arena = arena, .wants_call = true};
    if (!search_program(&search, program, name)) {
        return NULL;
    }
    *path = search.path;
    const Function *function = program->main;
    for (size_t i = 0; i < path->count; i++) {
        const Node *node = &function->nodes.items[path->items[i].node];
        function =
            node->operation == OPERATION_CALL ? program->functions.items[node->index] : function;
    }
    return function;
}
