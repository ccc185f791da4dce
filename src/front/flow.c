#include "front/flow.h"

#include "front/budget.h"
#include "front/errors.h"

enum { LAST_PARAMETER_BIT = 60 };

#define SOURCE_PARAMETERS (SOURCE_SINE_HASH - 1)

typedef struct {
    Sources sources; // For a CALL, those of the arguments that share the last bit.
    // For a LOOP, what the conditions of its breaks rest on; for a CARRY, its values there.
    Sources at_breaks;
    NodeId loop; // The innermost that holds the node, or NO_NODE. A LOOP is not inside itself.
} Fact;

typedef struct {
    Body *body;
    const Function *function;
    Fact *facts;
    bool has_grown; // A carry has gained a source, which earlier nodes have not seen.
} Analysis;

static Sources parameter_bit(uint32_t index) {
    return UINT64_C(1) << (index < LAST_PARAMETER_BIT ? index : LAST_PARAMETER_BIT);
}

static Sources input_sources(Input input) {
    return input_rate(input) > RATE_FRAME ? SOURCE_PIXEL : 0;
}

static Sources parameter_sources(const Analysis *analysis, uint32_t index) {
    const Variant *variant = analysis->body->variant;
    size_t written = analysis->function->parameters.count - variant->inputs.count;
    return index < written ? parameter_bit(index)
                           : input_sources(variant->inputs.items[index - written]);
}

static const Variant *callee_of(const Analysis *analysis, const Node *call) {
    return analysis->body->front->built.items[call->index];
}

// What those of a call's arguments that are among `parameters` rest on.
static Sources argument_sources(const Analysis *analysis, const Node *call, Sources parameters) {
    NodeId id = (NodeId)(call - analysis->function->nodes.items);
    Sources sources =
        parameters & parameter_bit(LAST_PARAMETER_BIT) ? analysis->facts[id].sources : 0;
    for (uint32_t i = 0; i < call->operand_count && i < LAST_PARAMETER_BIT; i++) {
        if (parameters & parameter_bit(i)) {
            sources |= analysis->facts[call->operands[i]].sources;
        }
    }
    return sources;
}

static Sources callee_output(const Analysis *analysis, const Node *result) {
    const Node *call = node_operand(analysis->function, result, 0);
    return callee_of(analysis, call)->flow.outputs[result->index];
}

static Sources own_sources(const Analysis *analysis, const Node *node) {
    switch (node->operation) {
    case OPERATION_PARAMETER:
        return parameter_sources(analysis, node->index);
    case OPERATION_INPUT:
        return input_sources((Input)node->index);
    case OPERATION_INSTANCE:
    case OPERATION_VARYING:
    case OPERATION_SAMPLE:
    case OPERATION_SAMPLE_LEVEL:
    case OPERATION_SAMPLE_DERIVATIVES:
        return SOURCE_PIXEL;
    case OPERATION_DDX:
    case OPERATION_DDY:
    case OPERATION_FWIDTH:
        return SOURCE_PIXEL | SOURCE_DERIVATIVE;
    case OPERATION_RESULT:
        return callee_output(analysis, node) & (SOURCE_PIXEL | SOURCE_DERIVATIVE);
    default:
        return 0;
    }
}

static Sources inherited_sources(const Analysis *analysis, const Node *node) {
    const Fact *facts = analysis->facts;
    if (node->operation == OPERATION_RESULT) {
        return argument_sources(analysis, node_operand(analysis->function, node, 0),
                                callee_output(analysis, node) & SOURCE_PARAMETERS);
    }
    if (node->operation == OPERATION_LOOP_RESULT) {
        const Fact *carry = &facts[facts[node->operands[0]].loop + 1 + node->index];
        return carry->sources | carry->at_breaks;
    }
    Sources sources = 0;
    uint32_t first = node->operation == OPERATION_CALL ? LAST_PARAMETER_BIT : 0;
    for (uint32_t i = first; i < node->operand_count; i++) {
        sources |= facts[node->operands[i]].sources;
    }
    return sources;
}

static void pass_break(Analysis *analysis, const Node *node, NodeId loop) {
    // The condition lines up with the LOOP, and each value with its CARRY.
    for (uint32_t i = 0; i < node->operand_count; i++) {
        analysis->facts[loop + i].at_breaks |= analysis->facts[node->operands[i]].sources;
    }
}

static void pass_end_of_step(Analysis *analysis, const Node *node, NodeId loop) {
    Fact *facts = analysis->facts;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        Sources next = facts[node->operands[i]].sources | facts[loop].at_breaks;
        analysis->has_grown |= (next & ~facts[loop + 1 + i].sources) != 0;
        facts[loop + 1 + i].sources |= next;
    }
}

static void sweep(Analysis *analysis) {
    NodeId loop = NO_NODE;
    for (NodeId id = 0; id < analysis->function->nodes.count; id++) {
        const Node *node = &analysis->function->nodes.items[id];
        Fact *fact = &analysis->facts[id];
        fact->loop = loop;
        fact->sources |= own_sources(analysis, node) | inherited_sources(analysis, node);
        if (node->operation == OPERATION_LOOP) {
            loop = id;
        } else if (node->operation == OPERATION_BREAK) {
            pass_break(analysis, node, loop);
        } else if (node->operation == OPERATION_END_LOOP) {
            pass_end_of_step(analysis, node, loop);
            loop = analysis->facts[loop].loop;
        }
    }
}

// " in 'Name'", for a fault that a call's arguments cause inside the callee.
static const char *inside(const Analysis *analysis, const Node *node) {
    if (node->operation != OPERATION_CALL) {
        return "";
    }
    return string_format(analysis->body->arena, " in '%s'",
                         callee_of(analysis, node)->function->name);
}

static void check_bounds(Analysis *analysis, const Node *node, Sources sources) {
    Body *body = analysis->body;
    body->variant->flow.loop_bounds |= sources & SOURCE_PARAMETERS;
    if (sources & SOURCE_PIXEL) {
        fail(body->front, node->span, "the bounds of a loop%s must be the same for every pixel",
             inside(analysis, node));
        report_fix(body->context, "loop up to a constant or a property, and leave early with "
                                  "'if i >= count { break; }'");
    }
}

static void check_derivative(Analysis *analysis, const Node *node, Sources breaks) {
    Body *body = analysis->body;
    body->variant->flow.derivative_breaks |= breaks & SOURCE_PARAMETERS;
    if (!(breaks & SOURCE_PIXEL)) {
        return;
    }
    const char *taker = operation_info(node->operation)->spelling;
    if (node->operation == OPERATION_CALL || node->operation == OPERATION_RESULT) {
        const Node *call =
            node->operation == OPERATION_CALL ? node : node_operand(analysis->function, node, 0);
        taker = callee_of(analysis, call)->function->name;
    }
    fail(body->front, node->span,
         "'%s' takes a derivative in a loop whose 'break' depends on the pixel", taker);
    report_fix(body->context, "take the derivative before the loop");
}

static void check_node(Analysis *analysis, NodeId id) {
    const Node *node = &analysis->function->nodes.items[id];
    Fact *fact = &analysis->facts[id];
    Sources breaks = fact->loop == NO_NODE ? 0 : analysis->facts[fact->loop].at_breaks;
    if (node->operation == OPERATION_LOOP) {
        fact->at_breaks |= breaks; // So that its nodes see the breaks of all the loops around them.
        check_bounds(analysis, node, fact->sources);
    } else if (node->operation == OPERATION_CALL) {
        const Flow *flow = &callee_of(analysis, node)->flow;
        check_bounds(analysis, node, argument_sources(analysis, node, flow->loop_bounds));
        check_derivative(analysis, node, argument_sources(analysis, node, flow->derivative_breaks));
    } else if (own_sources(analysis, node) & SOURCE_DERIVATIVE) {
        check_derivative(analysis, node, breaks);
    }
}

void analyze_flow(Body *body) {
    const Function *function = body->builder.function;
    Arena *scratch = arena_child(body->arena);
    Analysis analysis = {body, function, ARENA_ARRAY(scratch, Fact, function->nodes.count), false};
    for (size_t i = 0; i < body->sine_hashes.count; i++) {
        analysis.facts[body->sine_hashes.items[i]].sources = SOURCE_SINE_HASH;
    }
    do {
        analysis.has_grown = false;
        sweep(&analysis);
    } while (analysis.has_grown &&
             spend_on_search(body->front, function->nodes.count, function->span));
    for (NodeId id = 0; id < function->nodes.count && !body->front->has_stopped; id++) {
        check_node(&analysis, id);
    }
    Sources *outputs = ARENA_ARRAY(body->arena, Sources, function->outputs.count);
    for (size_t i = 0; i < function->outputs.count; i++) {
        outputs[i] = analysis.facts[function->outputs.items[i].node].sources;
    }
    body->variant->flow.outputs = outputs;
    arena_destroy(scratch);
}
