// Fills a rule's formulas in with a node's inputs.
#include "import/materialx/application.h"
#include "import/phrases.h"

static const Value *fill(Application *application, const Expression *formula);

const Value *untyped_value(const Application *application, Expression *expression) {
    return expression ? value_create(application->arena, NULL, expression) : NULL;
}

Expression *value_expression(Application *application, const Value *value) {
    if (!value || value->expression || !value->text) {
        return value ? value->expression : NULL;
    }
    if (value->type->family == FAMILY_FILENAME) {
        return texture_expression(application, value);
    }
    // No mesh here has a model space apart from its object space.
    const char *text = string_equal(value->text, "model") ? "object" : value->text;
    const Span span =
        value->written ? element_span(application->arena, value->written) : application->span;
    return expression_string(application->arena, span, text);
}

static Expression *fill_expression(Application *application, const Expression *formula) {
    return value_expression(application, fill(application, formula));
}

const Value *rule_default(Application *application, const Expression *formula,
                          const PortType *type) {
    Value *value = value_create(application->arena, type, NULL);
    if (formula->kind == EXPRESSION_STRING) {
        value->text = formula->text;
    } else if (formula->kind != EXPRESSION_INT && formula->kind != EXPRESSION_FLOAT) {
        value->expression = fill_expression(application, formula);
    } else if (port_type_is_numeric(type)) {
        value->default_number =
            formula->kind == EXPRESSION_INT ? (float)formula->integer : formula->real;
        value->is_default = true;
        value->expression =
            filled_expression(application->arena, application->span, type, value->default_number);
    }
    return value;
}

static const Value *read_name(Application *application, const char *name) {
    map_put(application->arena, &application->read, name, name);
    return map_get(&application->values, name);
}

static void add_rest(Application *application, Expression *call) {
    const StatementList *parameters = &application->rule->parameters;
    for (size_t i = 0; i < parameters->count; i++) {
        const Statement *parameter = parameters->items[i];
        const Value *value = map_get(&application->values, parameter->name);
        if (value && !parameter->value && !map_get(&application->read, parameter->name) &&
            value->type->family != FAMILY_FILENAME && !is_sampler_setting(parameter->name)) {
            phrase_add_named(application->arena, call, parameter->name,
                             value_expression(application, value));
        }
    }
}

static const Value *fill_call(Application *application, const Expression *formula) {
    const ArgumentList *arguments = &formula->arguments;
    const RuleFunction function = find_rule_function(formula->text);
    if (function) {
        const Value *values[RULE_ARGUMENT_LIMIT] = {0};
        for (size_t i = 0; i < arguments->count; i++) {
            values[i] = fill(application, arguments->items[i].value);
        }
        return function(application, values);
    }
    Expression *call = expression_call(application->arena, application->span, formula->text);
    for (size_t i = 0; i < arguments->count; i++) {
        const Argument *argument = &arguments->items[i];
        if (string_equal(argument->value->text, "_rest")) {
            add_rest(application, call);
            continue;
        }
        Expression *value = fill_expression(application, argument->value);
        if (value && argument->label) {
            phrase_add_named(application->arena, call, argument->label->text, value);
        } else if (value) {
            expression_add_argument(application->arena, call, NULL, value);
        } else if (!argument->label) {
            return NULL;
        }
    }
    return untyped_value(application, call);
}

// As in `x * 1` and `x + 0`, where the number stands for an input that was not given. Surfaces
// mostly spell out their weights of 1.
static bool changes_nothing(const Application *application, Operator kind, const Value *left,
                            const Value *right) {
    if (left->type && right->type && left->type->count < right->type->count) {
        return false;
    }
    if (kind == OPERATOR_MULTIPLY && is_partial(application->rule) && value_is_all(right, 1)) {
        return true;
    }
    const bool scales = kind == OPERATOR_MULTIPLY || kind == OPERATOR_DIVIDE;
    const bool shifts = kind == OPERATOR_ADD || kind == OPERATOR_SUBTRACT;
    const float neutral = scales ? 1.0F : 0.0F;
    return right->is_default && (scales || shifts) && right->default_number == neutral;
}

static const Value *fill_operation(Application *application, const Expression *formula) {
    static const Value absent;
    const Value *values[3] = {&absent, &absent, &absent};
    Expression *operands[3] = {0};
    for (size_t i = 0; i < COUNT_OF(values) && formula->operands[i]; i++) {
        if (!(values[i] = fill(application, formula->operands[i]))) {
            return NULL;
        }
        operands[i] = values[i]->expression;
    }
    Arena *arena = application->arena;
    const Span span = application->span;
    const Operator kind = formula->operator_kind;
    switch (formula->kind) {
    case EXPRESSION_MEMBER:
        return values[0]->members.count > 0
                   ? value_member(values[0], formula->text)
                   : untyped_value(application,
                                   expression_member(arena, span, operands[0], formula->text));
    case EXPRESSION_INDEX:
        return untyped_value(application, expression_index(arena, span, operands[0], operands[1]));
    case EXPRESSION_UNARY:
        return untyped_value(application, expression_unary(arena, span, kind, operands[0]));
    case EXPRESSION_BINARY:
        return changes_nothing(application, kind, values[0], values[1])
                   ? values[0]
                   : untyped_value(application,
                                   expression_binary(arena, span, kind, operands[0], operands[1]));
    default:
        if (values[1]->is_default && values[2]->is_default) {
            return values[1];
        }
        return untyped_value(application, expression_conditional(arena, span, operands[0],
                                                                 operands[1], operands[2]));
    }
}

static const Value *fill(Application *application, const Expression *formula) {
    if (formula->kind == EXPRESSION_NAME) {
        return read_name(application, formula->text);
    }
    if (formula->kind == EXPRESSION_CALL) {
        return fill_call(application, formula);
    }
    if (formula->operands[0]) {
        return fill_operation(application, formula);
    }
    Expression *leaf = arena_copy(application->arena, formula, 1, sizeof(*formula));
    leaf->span = leaf->text_span = application->span;
    return untyped_value(application, leaf);
}

static const Value *with_type(Arena *arena, const Value *value, const PortType *type) {
    Value *copy = value_create(arena, type, NULL);
    if (value) {
        *copy = *value;
        copy->type = type;
        copy->is_default = false;
    }
    return copy;
}

// NULL for the outputs of a surface, which are not declared.
static const PortType *output_type(const Statement *rule, const char *name) {
    for (size_t i = 0; i < rule->outputs.count; i++) {
        if (string_equal(rule->outputs.items[i]->name, name)) {
            return port_type_find(rule->outputs.items[i]->type->name);
        }
    }
    return NULL;
}

const Value *run_rule(Application *application) {
    Arena *arena = application->arena;
    const Statement *rule = application->rule;
    Value *outputs = value_create(arena, application->type, NULL);
    for (size_t i = 0; i < rule->body.count; i++) {
        const Statement *statement = rule->body.items[i];
        const Value *value = fill(application, statement->value);
        if (statement->kind == STATEMENT_RETURN) {
            return with_type(arena, value, application->type);
        }
        if (value && statement->kind == STATEMENT_LET) {
            map_put(arena, &application->values, statement->name, value);
            lets_label(application->scope->lets, value->expression,
                       string_format(arena, "%s %s", application->node->name, statement->name));
        } else if (value) {
            const char *name = statement->target->text;
            const Value *output = with_type(arena, value, output_type(rule, name));
            LIST_PUSH(arena, &outputs->members, (Member){name, output});
        }
    }
    return outputs;
}
