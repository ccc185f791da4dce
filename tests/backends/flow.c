// Random control flow over integers, on which a driver must agree with the CPU to the bit. This is
// what tests the sharing of variables, and the order in which a loop's carries are assigned.
#include "tests/backends/tests.h"

#include "tests/support/random_expression.h"

#include <stdlib.h>

enum { SUBGRAPH_COUNT = 6, BLOCK_DEPTH_LIMIT = 3 };

static const char *pick_variable(Generator *generator) {
    static const char *const names[] = {"a", "b", "c", "a", "b", "v.x", "v[c & 1]", "t[a % 3]"};
    return names[random_below(generator, COUNT_OF(names))];
}

static void write_sum(Generator *generator) {
    static const char *const symbols[] = {"+", "-", "^", "* 3 +"};
    text_append(&generator->text, pick_variable(generator));
    for (unsigned terms = random_below(generator, 3); terms > 0; terms--) {
        const char *symbol = symbols[random_below(generator, COUNT_OF(symbols))];
        const char *operand = random_below(generator, 4) ? pick_variable(generator) : "k";
        text_format(&generator->text, " %s %s", symbol, operand);
    }
}

static void write_block(Generator *generator, int depth, bool is_in_loop);

static void write_branch(Generator *generator, int depth, bool is_in_loop) {
    Text *text = &generator->text;
    text_format(text, "if (%s & 3) == 1 {\n", pick_variable(generator));
    write_block(generator, depth + 1, is_in_loop);
    text_append(text, is_in_loop && random_below(generator, 2) ? "break;\n}" : "}");
    if (random_below(generator, 3) == 0) {
        text_append(text, " else {\n");
        write_block(generator, depth + 1, is_in_loop);
        text_append(text, "}");
    }
}

static void write_statement(Generator *generator, int depth, bool is_in_loop) {
    Text *text = &generator->text;
    size_t label = text->length;
    const char *first = pick_variable(generator);
    const char *second = pick_variable(generator);
    switch (random_below(generator, depth < BLOCK_DEPTH_LIMIT ? 10 : 7)) {
    case 0:
        text_format(text, "let old%zu = %s; %s = %s; %s = old%zu;", label, first, first, second,
                    second, label);
        break;
    case 1:
        text_format(text, "let pair%zu = Pair(%s, t); a = pair%zu.sum; t = pair%zu.turned;", label,
                    first, label, label);
        break;
    case 2:
        text_format(text, "v = v.yx + %s;", first);
        break;
    case 7:
        text_format(text, "for i%zu in 0..<%s {\nc += i%zu;\n", label,
                    random_below(generator, 2) ? "3" : "steps", label);
        write_block(generator, depth + 1, true);
        text_append(text, "}");
        break;
    case 8:
    case 9:
        write_branch(generator, depth, is_in_loop);
        break;
    default:
        text_format(text, "%s %s ", first, random_below(generator, 2) ? "=" : "+=");
        write_sum(generator);
        text_append(text, ";");
    }
    text_append(text, "\n");
}

static void write_block(Generator *generator, int depth, bool is_in_loop) {
    for (unsigned count = 1 + random_below(generator, depth == 0 ? 6 : 3); count > 0; count--) {
        write_statement(generator, depth, is_in_loop);
    }
}

static const char *random_flow(uint64_t seed) {
    Generator generator = {.text.arena = test_context->arena, .state = seed};
    Text *text = &generator.text;
    text_append(text, "subgraph Pair(x: int, list: int[3]) -> (sum: int, turned: int[3]) {\n"
                      "    out.sum = x + list[0];\n    out.turned = [list[1], list[2], x];\n}\n");
    for (int i = 0; i < SUBGRAPH_COUNT; i++) {
        text_format(text,
                    "subgraph Flow%d(k: int, steps: int) -> int {\n"
                    "var a = k; var b = 0; var c = 0; var v = int2(k, 5); var t = [1, 2, k];\n"
                    "for step in 0..<steps {\n",
                    i);
        write_block(&generator, 1, true);
        text_append(text, "}\n");
        write_block(&generator, 0, false);
        text_append(
            text,
            "return a + 3 * b + 5 * c + 7 * v.x + 11 * v.y + 13 * t[0] + 17 * t[1] + t[2];\n}\n");
    }
    text_append(
        text,
        "graph G {\nproperty steps: int = 4;\nlet k = int(in.pixel.x) * 7 - 20;\nlet all = [");
    for (int i = 0; i < SUBGRAPH_COUNT; i++) {
        text_format(text, "%sFlow%d(k, steps)", i ? ", " : "", i);
    }
    text_append(text, "];\nlet bits = uint(all[int(in.pixel.y)]);\n"
                      "out.color = float3(uint3(bits & 0xFFFFu, bits >> 16, 0));\n}\n");
    return text_string(text);
}

START_TEST(random_flow_gives_the_same_bits) {
    DriverOptions options = {.target = _i % 2 ? "hlsl" : "glsl", .arithmetic_selects = _i % 4 == 2};
    const char *size = string_format(test_context->arena, "16x%d", SUBGRAPH_COUNT);
    Image driver;
    Image cpu;
    if (!draw_both(compile_text(random_flow((uint64_t)_i + 1)), size, options, &driver, &cpu)) {
        return;
    }
    for (int i = 0; i < cpu.width * cpu.height * 4; i++) {
        if (driver.pixels[i] != cpu.pixels[i]) {
            ck_abort_msg("Flow%d differs on %s", i / 4 / cpu.width, options.target);
        }
    }
}
END_TEST

void add_flow_tests(Suite *suite) {
    const char *count = getenv("SGC_FLOW_SEEDS");
    tcase_add_loop_test(test_case(suite, "flow"), random_flow_gives_the_same_bits, 0,
                        count ? (int)strtol(count, NULL, 10) : 4);
}
