#include "tests/language/tests.h"

int main(void) {
    Suite *suite = suite_create("language");
    add_random_tests(suite);
    return run_suite(suite);
}
