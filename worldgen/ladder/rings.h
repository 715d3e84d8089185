// The rings of unfinished chunks that a save needs around a job's own, so that the game can carry
// on from it. From the inside out they are:
//
// - the chunks that had to be decorated for the job's own. Their status says so, and the game will
//   not decorate them again;
// - a ring of carved chunks, which hold what those wrote across their borders;
// - a ring with biomes, and eight with structure starts, as the game leaves them.
//
// In the positional order the first kind takes in every earlier turn that the job needed, and so
// has a ragged edge. The save is then a state that the whole world passes through in that order.
#pragma once

#include "worldgen/ladder/holders.h"

// Which rings to make, and where they go.
typedef struct {
    // The chunks that the rings surround. They have the status and the order of the ladder's job.
    const sc_area *areas;
    size_t area_count;
    // If set, there is one area, and only the rings' chunks that are nearest to this part of it are
    // made.
    const sc_area *tile;
    sc_chunk_sink *sink;
    void *context;
} sc_ring_job;

// Does what sc_run_ladder does, and makes the rings too. In a sequential order the two jobs must
// have the same areas. In any other the ladder's job may have a part of them, or none. If it has a
// save, the rings are only the chunks that change.
bool sc_run_ladder_with_rings(const sc_generator *generator, const sc_ladder_job *job,
                              const sc_ring_job *rings, sc_error *error);

// Gives out each chunk of the rings that was waiting only for the turn at `pos`. Call it when the
// turn's work is done, and before any other worker can know that.
void sc_give_out_rings(sc_ladder_task *task, sc_chunk_pos pos);
