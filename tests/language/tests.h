// The language's tests, and what they share.
#ifndef SGC_TESTS_LANGUAGE_TESTS_H
#define SGC_TESTS_LANGUAGE_TESTS_H

#include "front/front.h"
#include "tests/support/support.h"

void add_case_tests(Suite *suite);
void add_expression_tests(Suite *suite);
void add_hash_tests(Suite *suite);
void add_interface_tests(Suite *suite);
void add_limit_tests(Suite *suite);
void add_random_tests(Suite *suite);

// NULL after an error. What it returns has passed the validator. `options` may be NULL.
Program *compile_source(const Source *source, FrontOptions *options);

// These fail the test if the text has, or lacks, an error.
Program *compile_text(const char *text);
void assert_refused(const char *text, const char *message);

// The outputs at the bottom left pixel of an image 4 by 4, at time 2.
const Word **walk_outputs(const Program *program);
// One of them, as `sgc eval` prints it.
const char *output_text(const Program *program, const char *name);

size_t count_nodes(const Function *function, Operation operation);

#endif
