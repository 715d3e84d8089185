// Decorating in the positional order, on demand: a chunk takes its turn when something needs it.
#pragma once

#include "worldgen/ladder/holders.h"

// The chunks that a finished chunk at (0, 0) can need when no feature reads far: the two rings that
// are decorated for its light, the earlier turns that those need, and two more rings of terrain and
// biomes.
#define SC_POSITIONAL_NEEDS ((sc_area){{-12, -6}, {14, 8}})

// Decorates the chunks within `radius` of the climber's centre, after all that they need.
void sc_decorate_positionally(sc_climber *self, int32_t radius);

// Lets go of the holders that far reads brought in, and frees the scratch space that they took.
void sc_release_far_reads(sc_climber *self);

// The two steps that this order does in its own way. The window's context is the climber.
void sc_take_positional_turn(sc_worker_context *worker, const sc_window *window);
void sc_merge_positional_turns(sc_worker_context *worker, const sc_window *window);
