#include "tests/verify/tests.h"

int main(void) {
    Suite *suite = suite_create("verify");
    add_block_tests(suite);
    add_child_tests(suite);
    add_compare_tests(suite);
    return run_suite(suite);
}
