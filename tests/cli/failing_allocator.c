// Preloaded into sgc: fails the allocation numbered FAIL_AT, and with FAIL_AT=0 prints the count.
// What the dynamic loader and other libraries' constructors allocate before main is left alone.
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's own entry points.
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

#define EXPORTED __attribute__((visibility("default")))

static atomic_long allocations;
static long fail_at = -1;

__attribute__((constructor)) static void start(void) {
    const char *text = getenv("FAIL_AT");
    allocations = 0;
    fail_at = text ? strtol(text, NULL, 10) : -1;
}

__attribute__((destructor)) static void finish(void) {
    if (fail_at == 0) {
        fprintf(stderr, "allocations %ld\n", (long)allocations);
    }
}

static bool must_fail(void) {
    if (++allocations != fail_at) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
EXPORTED void *malloc(size_t size) {
    return must_fail() ? NULL : __libc_malloc(size);
}

EXPORTED void *calloc(size_t count, size_t size) {
    return must_fail() ? NULL : __libc_calloc(count, size);
}

EXPORTED void *realloc(void *memory, size_t size) {
    return must_fail() ? NULL : __libc_realloc(memory, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
