// The values of literals, from their text.
#include "base/number.h"
#include "grammar/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Expression *literal_integer(Parser *parser, const char *text) {
    bool is_hexadecimal = text[1] == 'x' || text[1] == 'X';
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, is_hexadecimal ? 16 : 10);
    if (value > UINT32_MAX) {
        syntax_error(parser, parser->scanned, "for a float, add '.0'",
                     "this integer does not fit in 32 bits");
    } else if (text[0] == '0' && !is_hexadecimal && end - text > 1) {
        syntax_error(parser, parser->scanned, "remove the leading zero",
                     "an integer cannot start with 0, which in C would make it octal");
    }
    Expression *literal = expression_int(parser->arena, parser->scanned, 0);
    literal->kind = *end == '\0' ? EXPRESSION_INT : EXPRESSION_UINT;
    literal->integer = (uint32_t)value;
    return literal;
}

Expression *literal_float(Parser *parser, const char *text) {
    float value = 0;
    number_scan(text, &value);
    if (isinf(value)) {
        syntax_error(parser, parser->scanned, "the largest is 3.4028235e38",
                     "this number is too large for a float");
    }
    return expression_float(parser->arena, parser->scanned, value);
}

static void report_bad_color(Parser *parser, const char *text) {
    static const struct {
        const char *directive;
        const char *fix;
    } directives[] = {
        {"#include", "write 'import \"file.sg\";'"},
        {"#define", "write 'const name = value;', or a subgraph"},
        {"#if", "use 'if' on a const: the side not taken is removed"},
        {"#pragma", "remove this line"},
        {"#version", "remove this line"},
    };
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (string_starts_with(text, directives[i].directive)) {
            syntax_error(parser, parser->scanned, directives[i].fix, "there is no preprocessor");
            return;
        }
    }
    const char *fix = text[1] == '\0' ? "a comment starts with '//'"
                                      : "write #rgb, #rrggbb or #rrggbbaa, in hexadecimal";
    syntax_error(parser, parser->scanned, fix, "'%.40s' is not a colour", text);
}

Expression *literal_color(Parser *parser, const char *text) {
    size_t count = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[count + 1] != '\0' || (count != 3 && count != 6 && count != 8)) {
        report_bad_color(parser, text);
        return NULL;
    }
    char digits[] = "ffffffff";
    for (size_t i = 0; i < (count == 3 ? 6 : count); i++) {
        digits[i] = text[1 + (count == 3 ? i / 2 : i)];
    }
    Expression *literal = expression_int(parser->arena, parser->scanned, 0);
    literal->kind = EXPRESSION_COLOR;
    literal->integer = (uint32_t)strtoul(digits, NULL, 16);
    return literal;
}

Expression *literal_string(Parser *parser, const char *text) {
    static const char escapes[] = ESCAPE_LETTERS;
    static const char meanings[] = ESCAPE_MEANINGS;
    char *value = ARENA_ARRAY(parser->arena, char, strlen(text));
    size_t length = 0;
    for (uint32_t i = 1; text[i] != '"'; i++) {
        if (text[i] != '\\') {
            value[length++] = text[i];
            continue;
        }
        const char *escape = strchr(escapes, text[++i]);
        if (escape == NULL) {
            uint32_t at = parser->scanned.start + i;
            syntax_error(parser, (Span){parser->scanned.source, at - 1, at + 1},
                         "separate folders with '/', and write a backslash as '\\\\'",
                         "unknown escape: there are only \\\", \\\\, \\n, \\r and \\t");
            break;
        }
        value[length++] = meanings[escape - escapes];
    }
    return expression_string(parser->arena, parser->scanned, value);
}
