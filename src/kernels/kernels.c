#include "kernels/kernels.h"

#include <strings.h>

extern const Kernels kernels_portable, kernels_avx2, kernels_avx512, kernels_neon;

static bool allows(const char *cap, const char *name) {
    return !cap || !*cap || strcasecmp(cap, name) == 0;
}

const Kernels *kernels_choose(const char *cap) {
#if defined(__x86_64__)
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (allows(cap, "avx512") && has_avx2 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512dq")) {
        return &kernels_avx512;
    }
    if ((allows(cap, "avx512") || allows(cap, "avx2")) && has_avx2) {
        return &kernels_avx2;
    }
#elif defined(__aarch64__)
    if (allows(cap, "neon")) {
        return &kernels_neon;
    }
#endif
    const bool is_known = allows(cap, "portable") || allows(cap, "avx2") || allows(cap, "avx512") ||
                          allows(cap, "neon");
    return is_known ? &kernels_portable : NULL;
}
