// Finding the blocks of a chunk whose stored light is wrong.
#pragma once

#include "goldens/saves/light/light_batch.h"

// What a comparison makes of one kind of light in a chunk, from best to worst.
typedef enum {
    SC_LIGHT_IS_RIGHT,
    // It is right, except that light from a lit neighbour has not come in. The game loses such
    // light if the chunk is being unloaded while the neighbour is lit.
    SC_LIGHT_IS_CUT_OFF,
    SC_LIGHT_IS_WRONG,
    SC_LIGHT_VERDICTS
} sc_light_verdict;

// A block whose stored light differs from the computed light.
typedef struct {
    sc_pos pos;
    sc_light_kind kind;
    int stored, computed;
} sc_light_difference;

// Compares one kind of light in a chunk that is not in the batch's ring. Unless it is right,
// `found` is set to the lowest block that shows the verdict.
sc_light_verdict sc_judge_light(const sc_light_batch *batch, const sc_batch_chunk *chunk,
                                sc_light_kind kind, sc_light_difference *found);
