#include "inspect/trace.h"

#include "base/map.h"
#include "inspect/pixel.h"
#include "inspect/probe.h"

#include <math.h>

// A NaN made from an infinity is a new fault, so the two are told apart.
typedef enum { FINITE, INFINITE, NOT_A_NUMBER } Fault;

// Past it, a loop that makes new faults at every step blames its latest on an earlier one.
enum { ORIGIN_LIMIT = 100000 };

typedef struct {
    Span span;
    const char *cause; // "'sqrt' made it from -1"
    const Function *function;
    NodePath path; // To the first named node that holds it, once there is one.
} Origin;

// What is blamed for each node's latest value. A call has one for each output, and a loop's end one
// for each carry.
typedef struct {
    Origin **of_node;
    Origin ***of_parts;
} Blame;

typedef struct {
    Arena *arena;
    const Program *program;
    Map blames; // By function.
    Blame *top;
    Origin *latest;
    size_t origin_count;
} Tracer;

static Fault fault_of(Type type, const Word *value) {
    Fault fault = FINITE;
    for (uint32_t i = 0;
         (type.kind == KIND_FLOAT || type.kind == KIND_GRADIENT) && i < type_word_count(type);
         i++) {
        const Fault own = isnan(value[i].real)   ? NOT_A_NUMBER
                          : isinf(value[i].real) ? INFINITE
                                                 : FINITE;
        fault = own > fault ? own : fault;
    }
    return fault;
}

static Blame *blame_of(Tracer *tracer, const Function *function) {
    Blame *blame = map_get_bytes(&tracer->blames, &function, sizeof function);
    if (!blame) {
        blame = ARENA_NEW(tracer->arena, Blame);
        blame->of_node = ARENA_ARRAY(tracer->arena, Origin *, function->nodes.count);
        blame->of_parts = ARENA_ARRAY(tracer->arena, Origin **, function->nodes.count);
        map_put_bytes(tracer->arena, &tracer->blames, &function, sizeof function, blame);
    }
    return blame;
}

static Origin **parts_of(Tracer *tracer, Blame *blame, NodeId id, size_t count) {
    if (!blame->of_parts[id]) {
        blame->of_parts[id] = ARENA_ARRAY(tracer->arena, Origin *, count);
    }
    return blame->of_parts[id];
}

static const char *describe_maker(Tracer *tracer, const WalkEvent *event, const Node *node) {
    const char *label = node_label(tracer->program, event->function, node);
    switch (node->operation) {
    case OPERATION_CALL:
        return string_format(tracer->arena, "'%s' made it",
                             tracer->program->functions.items[node->index]->name);
    case OPERATION_CONSTANT:
        return "a constant expression made it";
    case OPERATION_INPUT:
        return string_format(tracer->arena, "it came in with in.%s",
                             input_name((Input)node->index));
    case OPERATION_POW_WHOLE:
        return "'pow' made it";
    default:
        return operation_is_leaf(node->operation)
                   ? string_format(tracer->arena, "it came in with '%s'", label)
                   : string_format(tracer->arena, "'%s' made it",
                                   operation_info(node->operation)->spelling);
    }
}

static Origin *new_origin(Tracer *tracer, const WalkEvent *event) {
    if (++tracer->origin_count > ORIGIN_LIMIT) {
        return tracer->latest;
    }
    const Node *node = &event->function->nodes.items[event->node];
    Text cause = {.arena = tracer->arena};
    text_append(&cause, describe_maker(tracer, event, node));
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const Type type = node_operand(event->function, node, i)->type;
        const bool is_many = type_word_count(type) > 1;
        text_format(&cause, "%s%s",
                    i == 0                        ? " from "
                    : i + 1 < node->operand_count ? ", "
                                                  : " and ",
                    is_many ? "(" : "");
        reading_format(&cause, type, event->values[node->operands[i]]);
        text_append(&cause, is_many ? ")" : "");
    }
    tracer->latest = ARENA_NEW(tracer->arena, Origin);
    *tracer->latest =
        (Origin){.span = node->span, .cause = text_string(&cause), .function = event->function};
    return tracer->latest;
}

// An operand that is as bad as the result is to blame, unless it is a side that was not taken.
static Origin *inherited_origin(const WalkEvent *event, const Blame *blame, const Node *node,
                                Fault fault) {
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const NodeId operand = node->operands[i];
        bool is_taken = node->operation != OPERATION_SELECT;
        for (uint32_t j = 0; !is_taken && j < node_operand(event->function, node, 0)->type.width;
             j++) {
            is_taken = (event->values[node->operands[0]][j].bits != 0) == (i == 1);
        }
        if (is_taken && fault_of(node_operand(event->function, node, i)->type,
                                 event->values[operand]) >= fault) {
            return blame->of_node[operand];
        }
    }
    return NULL;
}

static Origin *carried_origin(const WalkEvent *event, const Blame *blame, NodeId loop,
                              uint32_t carry, bool has_stepped) {
    return has_stepped ? blame->of_parts[loop][carry]
                       : blame->of_node[event->function->nodes.items[loop + 1 + carry].operands[0]];
}

static Origin *origin_of_value(Tracer *tracer, const WalkEvent *event, const Blame *blame,
                               Fault fault) {
    const Node *nodes = event->function->nodes.items;
    const Node *node = &nodes[event->node];
    const WalkScope *scope = event->scope;
    switch (node->operation) {
    case OPERATION_PARAMETER:
        while (scope->function == event->function) {
            scope = scope->outer;
        }
        return blame_of(tracer, scope->function)
            ->of_node[scope->function->nodes.items[scope->node].operands[node->index]];
    case OPERATION_RESULT:
        return blame->of_parts[node->operands[0]][node->index];
    case OPERATION_CARRY:
        return carried_origin(event, blame, scope->node, event->node - scope->node - 1,
                              scope->counter !=
                                  event->values[nodes[scope->node].operands[0]]->integer);
    case OPERATION_LOOP_RESULT: {
        const NodeId loop = loop_start(event->function, node->operands[0]);
        const int64_t first = event->values[nodes[loop].operands[0]]->integer;
        const int64_t end = event->values[nodes[loop].operands[1]]->integer;
        return carried_origin(event, blame, loop, node->index, first < end + nodes[loop].index);
    }
    default: {
        Origin *inherited = inherited_origin(event, blame, node, fault);
        return inherited ? inherited : new_origin(tracer, event);
    }
    }
}

// A fault made inside the library is laid at the author's call.
static void trace_call(Tracer *tracer, const WalkEvent *event, Blame *blame, const Node *call) {
    const Function *callee = tracer->program->functions.items[call->index];
    Origin **outputs = parts_of(tracer, blame, event->node, callee->outputs.count);
    for (size_t i = 0; i < callee->outputs.count; i++) {
        outputs[i] = blame_of(tracer, callee)->of_node[callee->outputs.items[i].node];
        if (outputs[i] && outputs[i]->function->from_library && !event->function->from_library) {
            outputs[i] = new_origin(tracer, event);
        }
    }
}

static void trace_event(void *data, const WalkEvent *event) {
    Tracer *tracer = data;
    Blame *blame = blame_of(tracer, event->function);
    tracer->top = event->scope ? tracer->top : blame;
    const Node *node = &event->function->nodes.items[event->node];
    if (node->operation == OPERATION_CALL) {
        trace_call(tracer, event, blame, node);
    } else if (node->operation == OPERATION_BREAK || node->operation == OPERATION_END_LOOP) {
        const uint32_t first = node->operation == OPERATION_BREAK;
        Origin **carries = parts_of(tracer, blame, event->scope->node, node->operand_count);
        for (uint32_t i = first; i < node->operand_count; i++) {
            carries[i - first] = blame->of_node[node->operands[i]];
        }
    } else {
        const Fault fault = fault_of(node->type, event->values[event->node]);
        Origin *origin = fault == FINITE ? NULL : origin_of_value(tracer, event, blame, fault);
        if (origin && origin->path.count == 0 && node->name && !event->function->from_library) {
            origin->path = path_from_scope(tracer->arena, event->scope, event->node);
        }
        blame->of_node[event->node] = origin;
    }
}

static const Port *drawn_output(const Subject *subject) {
    const Function *graph = subject->program->main;
    const char *color = subject->program->state.is_lit ? LIT_COLOR_OUTPUT : "color";
    return function_output(graph, subject->render.output ? subject->render.output : color);
}

void report_non_finite(Context *context, const Subject *subject, int x, int y, Severity severity) {
    void (*report)(Context *, Span, const char *, ...) =
        severity == SEVERITY_ERROR ? report_error : report_warning;
    // Whatever goes wrong while tracing only makes the report less exact.
    Context quiet = context_create(arena_child(context->arena));
    Tracer tracer = {.arena = quiet.arena, .program = subject->program};
    const Port *output = drawn_output(subject);
    const Word **values;
    const bool is_walked =
        output && walk_pixel(&quiet, subject, x, y, trace_event, &tracer, &values) == PIXEL_WALKED;
    const Origin *origin = is_walked ? tracer.top->of_node[output->node] : NULL;
    if (origin) {
        const Fault fault =
            fault_of(output->type, values[output - subject->program->main->outputs.items]);
        Text node = {.arena = quiet.arena};
        if (origin->path.count > 0) {
            text_append(&node, ", in node '");
            path_write(path_writer_create(quiet.arena, subject->program), &node, &origin->path);
            text_append(&node, "'");
        }
        report(context, origin->span, "pixel %d,%d is %s: %s%s", x, y,
               fault == NOT_A_NUMBER ? "NaN" : "infinite", origin->cause, text_string(&node));
    } else {
        report(context, subject->program->main->span, "pixel %d,%d is NaN or infinite", x, y);
    }
    report_fix(context, "GPUs differ here; 'sgc probe --pixel %d,%d' shows every node's value", x,
               y);
    arena_destroy(quiet.arena);
}
