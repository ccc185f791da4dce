// The language's tests, and what they share.
#ifndef SGC_TESTS_LANGUAGE_TESTS_H
#define SGC_TESTS_LANGUAGE_TESTS_H

#include "front/front.h"
#include "tests/support/support.h"

void add_random_tests(Suite *suite);

// NULL after an error. What it returns has passed the validator. `options` may be NULL.
Program *compile_source(const Source *source, FrontOptions *options);

// These fail the test if the text has, or lacks, an error.
Program *compile_text(const char *text);
void assert_refused(const char *text, const char *message);

// The value of an output at the bottom left pixel of an image 4 by 4, at time 2.
const Word *output_words(const Program *program, const char *name);
// The same, as `sgc eval` prints it.
const char *output_text(const Program *program, const char *name);

size_t count_nodes(const Function *function, Operation operation);

#endif
