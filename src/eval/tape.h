// The interpreter: a stage's function as a flat scalar program, run over many lanes at once.
#ifndef SGC_EVAL_TAPE_H
#define SGC_EVAL_TAPE_H

#include "graph/graph.h"

// Lanes form a tile, row by row from the bottom left, and derivatives are taken inside its
// aligned 2x2 quads. Without derivatives, lanes are independent and may hold anything.
enum { TILE_WIDTH = 16, TILE_HEIGHT = 16, TILE_LANES = TILE_WIDTH * TILE_HEIGHT };

typedef struct {
    const char *simd;    // Caps the instruction set, as SGC_SIMD spells it, or NULL.
    uint32_t disabled;   // Optimisations to switch off; all ones is the plain path.
    uint64_t step_limit; // Loop steps in one lane.
    // Promises that INPUT_PIXEL's x changes only along a row, and its y only up a column.
    bool is_grid;
} TapeOptions;

// Never changed once built, so threads share it.
typedef struct Tape Tape;

// Properties and the inputs set in `frame` are built in; every other leaf is read from lanes.
Tape *tape_build(Context *context, const Program *program, const Function *function,
                 const Frame *frame, const TapeOptions *options);

bool tape_needs_quads(const Tape *tape);

// One thread's memory. Running allocates nothing.
typedef struct Runner Runner;
Runner *runner_create(Arena *arena, const Tape *tape);

// Where to put TILE_LANES values of one word of an INPUT, INSTANCE or INTERPOLATED before each
// run, or NULL if the tape does not read it. The address holds for the runner's life.
Word *runner_input(Runner *runner, Operation operation, uint32_t index, uint32_t word);

// Runs every lane, so fill spare ones with a copy of a real one. Returns false if a lane passed
// the step limit; runner_report then says in which loop.
bool runner_run(Runner *runner);
void runner_report(Context *context, const Runner *runner);

// TILE_LANES values of one word of an output, valid until the next run. A NaN may have any bits.
const Word *runner_output(const Runner *runner, uint32_t output, uint32_t word);

#endif
