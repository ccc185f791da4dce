/* Asks the CPU for the height that the GPU draws, then for a picture and a shader.
 * cc terrain.c $(pkg-config --cflags --libs sgc) */
#include <sgc.h>
#include <stdio.h>
#include <string.h>

static const char terrain[] = "graph Terrain {\n"
                              "    property amplitude: float = 1;\n"
                              "    let height = amplitude * (1 - length(in.position.xz) / 10);\n"
                              "    out.position = in.position + float3(0, height, 0);\n"
                              "    out.color = float3(0.25, 0.5, 0.125);\n"
                              "}\n";

static int show(sgc_graph *graph) {
    const double amplitude = 4;
    if (sgc_load_memory(graph, "terrain.sg", terrain, strlen(terrain)) != SGC_OK ||
        sgc_set_property(graph, "amplitude", &amplitude, 1) != SGC_OK) {
        return 1;
    }

    const float positions[] = {0, 0, 0, 3, 0, 4};
    const sgc_input input = {"in.position", positions, 3};
    float heights[2];
    if (sgc_evaluate(graph, "height", &input, 1, 2, heights, 1) != SGC_OK) {
        return 1;
    }
    printf("heights: %g %g\n", heights[0], heights[1]);

    float pixels[16 * 16 * 4];
    if (sgc_set_property_text(graph, "amplitude", "0") != SGC_OK ||
        sgc_render(graph, 16, 16, pixels) != SGC_OK) {
        return 1;
    }
    printf("first pixel: %g %g %g\n", pixels[0], pixels[1], pixels[2]);

    const sgc_shader *shader;
    if (sgc_emit(graph, "hlsl", &shader) != SGC_OK) {
        return 1;
    }
    fputs(shader->source, stdout);
    return 0;
}

int main(void) {
    sgc_graph *graph = sgc_create();
    const int status = show(graph);
    const sgc_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = sgc_diagnostic_at(graph, i)); i++) {
        fputs(diagnostic->text, stderr);
    }
    sgc_destroy(graph);
    return status;
}
