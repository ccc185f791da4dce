// The command's jobs, done through the library: client FILE TARGET|image [OPTION VALUE]...
// It prints a shader, or the pixels of an 8x8 PFM, and exits with the library's status.
#include "api/sgc.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 8 };

static sgc_status print_image(sgc_graph *graph) {
    static float pixels[SIDE * SIDE][4];
    const sgc_status status = sgc_render(graph, SIDE, SIDE, pixels[0]);
    for (int i = 0; i < SIDE * SIDE && status == SGC_OK; i++) {
        fwrite(pixels[i], sizeof(float), 3, stdout);
    }
    return status;
}

static sgc_status print_shader(sgc_graph *graph, const char *target) {
    const sgc_shader *shader;
    const sgc_status status = sgc_emit(graph, target, &shader);
    if (status == SGC_OK) {
        fputs(shader->source, stdout);
        fputs(shader->manifest, stdout);
    }
    return status;
}

int main(int argc, char **argv) {
    sgc_graph *graph = argc >= 3 ? sgc_create() : NULL;
    sgc_status status = graph ? sgc_load_file(graph, argv[1]) : SGC_OUT_OF_MEMORY;
    for (int i = 3; i + 1 < argc && status == SGC_OK; i += 2) {
        status = sgc_set_option(graph, argv[i], argv[i + 1]);
    }
    if (status == SGC_OK) {
        status = strcmp(argv[2], "image") == 0 ? print_image(graph) : print_shader(graph, argv[2]);
    }
    for (size_t i = 0; sgc_diagnostic_at(graph, i); i++) {
        fputs(sgc_diagnostic_at(graph, i)->text, stderr);
    }
    sgc_destroy(graph);
    return (int)status;
}
