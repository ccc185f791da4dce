// Times sgc beside llvmpipe and a C compiler, and prints the tables of docs/performance.md.
//
// Usage: bench SGC PROJECT_FOLDER [NAME…]
#include "tests/bench/measure.h"

#include <math.h>

#define SIZE "1920x1080"

static const char *const paths[] = {
    "graphs/starfield/classic.sg",
    "graphs/starfield/starfield.sg",
    "graphs/skybox/skybox.sg",
    "graphs/cube_grid/cube_grid.sg",
    "graphs/night_sky/night_sky.sg",
    "graphs/sun/sun.sg",
    "tests/bench/graphs/warped_noise.sg",
    "tests/bench/graphs/voronoi.sg",
    "tests/bench/graphs/ray_marcher.sg",
    "tests/bench/graphs/mandelbrot.sg",
    "tests/bench/graphs/textured.sg",
    "tests/bench/graphs/ramp.sg",
};

typedef struct {
    const char *name;
    const Source *source;
    CommandCost command[2]; // These three are on one thread, and on all.
    double sgc[2];
    double llvmpipe[2];
    double avx2; // On one thread.
} Entry;

typedef struct {
    Context context;
    const char *sgc;
    size_t threads;
    const char *renderer;
    LIST(Entry) entries;
} Bench;

static void measure_frames(Bench *bench, Entry *entry) {
    Context *context = &bench->context;
    const Subject subject = load_subject(context, entry->source, SIZE);
    for (int all = 0; all < 2; all++) {
        const size_t threads = all ? bench->threads : 1;
        entry->sgc[all] = time_sgc(context, subject, NULL, threads);
        entry->llvmpipe[all] = time_llvmpipe(context, subject, threads, &bench->renderer);
    }
    entry->avx2 = time_sgc(context, subject, "avx2", 1);
}

static void print_frames(Bench *bench) {
    printf(
        "| Graph | sgc | llvmpipe | Ratio | With %s | Ratio | sgc, %zu threads | llvmpipe | Ratio "
        "| Gain from threads |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: | "
        "---: |\n",
        kernels_choose("avx2")->name, bench->threads);
    double means[4] = {1, 1, 1, 1};
    for (size_t i = 0; i < bench->entries.count; i++) {
        Entry *entry = &bench->entries.items[i];
        measure_frames(bench, entry);
        const double ratios[] = {entry->llvmpipe[0] / entry->sgc[0],
                                 entry->llvmpipe[0] / entry->avx2,
                                 entry->llvmpipe[1] / entry->sgc[1], entry->sgc[0] / entry->sgc[1]};
        printf("| `%s` | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f | %.2f |\n",
               entry->name, entry->sgc[0], entry->llvmpipe[0], ratios[0], entry->avx2, ratios[1],
               entry->sgc[1], entry->llvmpipe[1], ratios[2], ratios[3]);
        fflush(stdout);
        for (size_t j = 0; j < COUNT_OF(means); j++) {
            means[j] *= pow(ratios[j], 1 / (double)bench->entries.count);
        }
    }
    printf("| Geometric mean | | | %.1f | | %.1f | | | %.1f | %.2f |\n\n", means[0], means[1],
           means[2], means[3]);
    printf("Kernels: %s. Driver: %s.\n\n", kernels_choose(NULL)->name, bench->renderer);
}

static void print_commands(Bench *bench) {
    printf("| Graph | Compiling | Source to PNG | Over the frame | %zu threads | Over the frame | "
           "Peak MB |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: |\n",
           bench->threads);
    for (size_t i = 0; i < bench->entries.count; i++) {
        const Entry *entry = &bench->entries.items[i];
        const CommandCost *cost = entry->command;
        printf("| `%s` | %.1f | %.0f | %.1f | %.0f | %.1f | %.0f |\n", entry->name,
               time_compiling(&bench->context, entry->source), cost[0].milliseconds,
               cost[0].milliseconds / entry->sgc[0], cost[1].milliseconds,
               cost[1].milliseconds / entry->sgc[1], cost[1].megabytes);
    }
    printf("\n");
}

// A chain of steps that nothing can fold, share or skip.
static const Source *write_chain(Arena *arena, int steps) {
    Text text = {.arena = arena};
    text_append(&text, "graph Chain {\nvar x = in.uv.x * in.uv.y;\n");
    for (int i = 0; i < steps; i++) {
        text_format(&text, "x = frac(x * 1.%d + 0.25);\n", i + 1);
    }
    text_append(&text, "out.color = x;\n}\n");
    return source_create(arena, "chain.sg", text_string(&text), text.length);
}

static void print_pair(const char *what, double first, double second) {
    printf("| %s | %.1f | %.1f | %.1f |\n", what, first, second, second / first);
}

static void print_comparisons(Bench *bench, CommandCost largest) {
    Context *context = &bench->context;
    const Entry *classic = &bench->entries.items[0];
    const Source *chains[] = {write_chain(context->arena, 2000),
                              write_chain(context->arena, 20000)};
    printf("| On one thread | First | Second | Ratio |\n| --- | ---: | ---: | ---: |\n");
    print_pair("`classic`: sgc, and C built with `-Ofast -march=native`", classic->sgc[0],
               time_c_peer(context, load_subject(context, classic->source, SIZE).scene));
    print_pair("`classic`: 1920×1080, and 6072×3415", classic->sgc[0],
               time_sgc(context, load_subject(context, classic->source, "6072x3415"), NULL, 1));
    print_pair("A chain of 6,000 nodes, and of 60,000: drawing 256×256",
               time_sgc(context, load_subject(context, chains[0], "256x256"), NULL, 1),
               time_sgc(context, load_subject(context, chains[1], "256x256"), NULL, 1));
    print_pair("The same two: compiling", time_compiling(context, chains[0]),
               time_compiling(context, chains[1]));
    printf("\nA 16,384×16,384 PNG of `ramp` takes %.1f s and %.0f MB.\n",
           largest.milliseconds / 1000, largest.megabytes);
}

static void add_entry(Bench *bench, const char *path) {
    Context *context = &bench->context;
    Entry entry = {.name = path_stem(context->arena, path),
                   .source = file_read(context, path, SOURCE_SIZE_LIMIT, (Span){0})};
    if (!entry.source) {
        give_up(context, path);
    }
    for (int all = 0; all < 2; all++) {
        const char *threads = string_format(context->arena, "%zu", all ? bench->threads : 1);
        entry.command[all] = time_command(context, bench->sgc, path, SIZE, threads, 3);
    }
    LIST_PUSH(context->arena, &bench->entries, entry);
}

int main(int count, char **arguments) {
    Arena *arena = arena_create();
    if (count < 3 || !arena) {
        fprintf(stderr, "Usage: bench SGC PROJECT_FOLDER [NAME...]\n");
        return 2;
    }
    Bench bench = {.context = context_create(arena),
                   .sgc = arguments[1],
                   .threads = workers_count(workers_create(arena, 0))};
    const bool is_whole = count == 3;
    const char *path = NULL;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        bool is_wanted = is_whole;
        path = path_join(arena, arguments[2], paths[i]);
        for (int name = 3; name < count; name++) {
            is_wanted |= string_equal(arguments[name], path_stem(arena, path));
        }
        if (is_wanted) {
            add_entry(&bench, path);
        }
    }
    if (bench.entries.count == 0) {
        give_up(&bench.context, "finding a graph of that name");
    }
    const char *threads = string_format(arena, "%zu", bench.threads);
    const CommandCost largest =
        is_whole ? time_command(&bench.context, bench.sgc, path, "16384x16384", threads, 1)
                 : (CommandCost){0};
    print_frames(&bench);
    print_commands(&bench);
    if (is_whole) {
        print_comparisons(&bench, largest);
    }
    arena_destroy(arena);
    return 0;
}
