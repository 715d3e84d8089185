// Decorating in the positional order, on demand: a chunk takes its turn when something needs it.
// positional_order.h defines the order, and positional.c explains how it is run.
#pragma once

#include "worldgen/ladder/holders.h"

// The chunks that a finished chunk at (0, 0) can need if no feature reads two chunks away: the two
// rings that are decorated for its light, the earlier turns that those need, and two more rings of
// terrain and biomes. An area that is too small would change no block, but holders would be freed
// too soon and made again.
#define SC_POSITIONAL_NEEDS ((sc_area){{-12, -6}, {14, 8}})

// Decorates the chunks within `radius` of the task's centre, after all the turns that they need.
void sc_decorate_positionally(sc_ladder_task *self, int32_t radius);

// Unpins the holders that the worker's far reads brought in, and frees their worker contexts.
void sc_release_far_reads(sc_ladder_task *self);

// This order's form of SC_STEP_DECORATED: decorates the chunk and keeps the turn's log. The input's
// context must be the sc_ladder_task.
void sc_take_positional_turn(sc_worker_context *worker, const sc_step_input *input);

// This order's form of SC_STEP_MERGED: gives the chunk all that its nine writers logged for it, in
// their order. The input's context must be the sc_ladder_task.
void sc_merge_positional_turns(sc_worker_context *worker, const sc_step_input *input);
