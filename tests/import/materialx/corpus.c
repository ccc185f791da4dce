// MaterialX's own test documents, against the images that its generator drew.
#include "base/file.h"
#include "tests/import/materialx/tests.h"

// Returns what is wrong with a case, or NULL.
static const char *check_case(const char *document, const char *output, const char *picture) {
    const Source *source = read_file(document);
    const Image drawn = draw(source, output);
    const Image converted = draw(convert_to_text(source, output), NULL);
    Image expected;
    bool is_float = false;
    if (!image_decode(test_context, read_file(picture), (Span){0}, &expected, &is_float) ||
        largest_difference(&drawn, &expected) > 2.0F / 255) {
        return "differs from MaterialX's image";
    }
    return same_bits(&drawn, &converted) ? NULL : "differs once converted";
}

START_TEST(every_case_matches) {
    const char *folder = test_shared_path("corpus/materialx");
    if (!folder) {
        return;
    }
    Context *lasting = test_context;
    Arena *arena = lasting->arena;
    char *table = string_copy(arena, read_file(path_join(arena, folder, "cases.tsv"))->text);
    Text misses = {.arena = arena};
    size_t count = 0;
    char *row[4];
    next_row(&table, row, COUNT_OF(row));
    for (; next_row(&table, row, COUNT_OF(row)); count++) {
        Context scratch = context_create(arena_child(arena));
        test_context = &scratch;
        const char *fault =
            check_case(path_join(arena, folder, row[0]), row[1], path_join(arena, folder, row[3]));
        test_context = lasting;
        arena_destroy(scratch.arena);
        if (fault) {
            text_format(&misses, "%s %s: %s\n", path_name(row[0]), row[1], fault);
        }
    }
    ck_assert_uint_eq(count, 405);
    ck_assert_str_eq(text_string(&misses), "");
}
END_TEST

void add_corpus_tests(Suite *suite) {
    tcase_add_test(test_case(suite, "corpus"), every_case_matches);
}
