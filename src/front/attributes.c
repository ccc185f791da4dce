#include "front/attributes.h"

#include "base/suggest.h"
#include "front/constants.h"
#include "front/errors.h"
#include "front/expressions.h"

enum { ONE_OR_MORE = -1, NAMED = -2 };

typedef struct {
    const char *name;
    unsigned places;
    const char *home; // The places in words.
    int argument_count;
    const char *example;
    bool is_librarys; // For the node reference, which alone reads the arguments.
} Rule;

static const Rule rules[] = {
    {"allow", ~(unsigned)(PLACE_PARAMETER | PLACE_OTHER), "a statement, a subgraph or a graph", 1,
     "(\"sine_hash\")", false},
    {"blend", PLACE_GRAPH, "a graph", 1, "(\"alpha\")", false},
    {"cull", PLACE_GRAPH, "a graph", 1, "(\"off\")", false},
    {"data", PLACE_OUTPUT, "an output of the graph", 0, "", false},
    {"depth_write", PLACE_GRAPH, "a graph", 1, "(false)", false},
    {"example", PLACE_SUBGRAPH, "a subgraph", 1, "(node(1))", true},
    {"flat", PLACE_VARYING, "a varying", 0, "", false},
    {"hdr", PLACE_PROPERTY, "a property", 0, "", false},
    {"label", PLACE_PROPERTY, "a property", 1, "(\"Edge width\")", false},
    {"lit", PLACE_GRAPH, "a graph", 0, "", false},
    {"options", PLACE_PARAMETER | PLACE_SUBGRAPH, "a string parameter", ONE_OR_MORE,
     "(\"a\", \"b\")", false},
    {"picture", PLACE_SUBGRAPH, "a subgraph", 1, "(node(in.uv))", true},
    {"preview", PLACE_GRAPH, "a graph", NAMED, "(size: \"512x512\", time: 1)", false},
    {"range", PLACE_PROPERTY, "a property", 2, "(0, 1)", false},
    {"reference", PLACE_PROPERTY, "a property", 1, "(\"_Tint\")", false},
    {"skybox", PLACE_GRAPH, "a graph", 0, "", false},
};

static const Rule *find_rule(const char *name) {
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (string_equal(rules[i].name, name)) {
            return &rules[i];
        }
    }
    return NULL;
}

static bool arguments_fit(const Rule *rule, const Attribute *attribute) {
    const ArgumentList *arguments = &attribute->arguments;
    for (size_t i = 0; i < arguments->count; i++) {
        const Expression *label = arguments->items[i].label;
        if ((rule->argument_count == NAMED) != (label != NULL)) {
            return false;
        }
    }
    if (rule->argument_count < 0) {
        return arguments->count > 0 || rule->argument_count == NAMED;
    }
    return arguments->count == (size_t)rule->argument_count;
}

static void refuse_unknown(Body *body, const Attribute *attribute) {
    fail(body->front, attribute->span, "unknown attribute '@%s'", attribute->name);
    Suggestion suggestion = {.written = attribute->name};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (!rules[i].is_librarys) {
            suggestion_consider(&suggestion, rules[i].name);
        }
    }
    suggestion_report(body->context, &suggestion);
}

bool check_attributes(Body *body, const Statement *statement, Place place) {
    size_t faults = body->front->fault_count;
    bool is_present[COUNT_OF(rules)] = {false};
    for (size_t i = 0; i < statement->attributes.count && !body->front->has_stopped; i++) {
        const Attribute *attribute = &statement->attributes.items[i];
        const Rule *rule = find_rule(attribute->name);
        if (!rule || (rule->is_librarys && !body->scope.unit->is_library)) {
            refuse_unknown(body, attribute);
            continue;
        }
        if (!(rule->places & place)) {
            fail(body->front, attribute->span, "'@%s' cannot stand here", rule->name);
            report_fix(body->context, "it goes directly before %s", rule->home);
        } else if (!arguments_fit(rule, attribute)) {
            fail(body->front, attribute->span, "'@%s' has the wrong arguments", rule->name);
            report_fix(body->context, "write it as in '@%s%s'", rule->name, rule->example);
        } else if (is_present[rule - rules]) {
            fail(body->front, attribute->span, "'@%s' is given twice", rule->name);
        }
        is_present[rule - rules] = true;
    }
    return body->front->fault_count == faults;
}

const Attribute *find_attribute(const Statement *statement, const char *name) {
    for (size_t i = 0; i < statement->attributes.count; i++) {
        const Attribute *attribute = &statement->attributes.items[i];
        if (string_equal(attribute->name, name)) {
            return arguments_fit(find_rule(name), attribute) ? attribute : NULL;
        }
    }
    return NULL;
}

Value attribute_value(Body *body, const Attribute *attribute, size_t position) {
    return lower_expression(body, attribute->arguments.items[position].value);
}

const char *attribute_string(Body *body, const Attribute *attribute, size_t position) {
    Value value = attribute_value(body, attribute, position);
    if (value.form == VALUE_NODE) {
        fail(body->front, value.span, "'@%s' takes a string, not %s", attribute->name,
             type_name(value.type).text);
    }
    return value.string;
}

const Word *attribute_constant(Body *body, const Attribute *attribute, size_t position, Type type) {
    return constant_of_type(body, attribute_value(body, attribute, position), type,
                            string_format(body->arena, "'@%s'", attribute->name));
}

bool allows_sine_hash(Body *body, const Statement *statement) {
    static const char *const warnings[] = {"sine_hash"};
    const Attribute *allow = find_attribute(statement, "allow");
    return allow && choose_option(body, attribute_value(body, allow, 0), warnings,
                                  COUNT_OF(warnings), "'@allow'") == 0;
}
