// A tile, decorated in one order.
//
// A run holds no decorated chunks. It holds the record of each chunk's turn (see decoration.h),
// apart from the tile's bare terrain. So any chunk can be assembled as it was at any turn, and
// after a change of order only the turns that the change reaches have to be taken again.
// take_turns.h fills a run in, and final_chunk.h gives its result.
#pragma once

#include "goldens/saves/decoration/worker_pool.h"

// Besides the order, two accidents of timing change what a turn does in the game. These are flags.
typedef enum {
    // The chunk was unloaded before its turn. It has then lost its two _WG heightmaps, which are
    // those of the bare terrain, and makes them again from blocks that may include trees. Its
    // structure
    // references change their order too.
    SC_WAS_UNLOADED = 1,
    // The same happened to the eight chunks around it.
    SC_NEIGHBOURS_WERE_UNLOADED = 2,
    // Lighting had begun beside the chunk, so it reads as dark instead of open to the sky, and
    // mushrooms can be placed.
    SC_IS_DARK = 4,
    // This is no accident of the game's. The turn adds the pool's `reseeding` to the world's seed.
    SC_IS_RESEEDED = 8,
} sc_timing_accident;

// Returns the flags of the accidents that can have happened in a tile, and can make a difference.
static inline uint8_t sc_possible_accidents(const sc_tile *tile) {
    return (tile->may_have_unloaded ? SC_WAS_UNLOADED | SC_NEIGHBOURS_WERE_UNLOADED : 0) |
           (tile->generator->type.has_sky_light ? SC_IS_DARK : 0);
}

// The arrays are indexed by cell.
typedef struct {
    const sc_worker_pool *pool;
    const sc_tile *tile;
    int32_t *turns;              // each decorated cell's place in the order, from 0
    uint8_t *accidents;          // flags of sc_timing_accident
    sc_decoration **decorations; // NULL where no turn has been taken
} sc_decoration_run;

// Makes a run in which no turn has been taken yet. It takes over `turns`, and copies `accidents`,
// which may be NULL for none.
sc_decoration_run *sc_decoration_run_create(const sc_worker_pool *pool, int32_t *turns,
                                            const uint8_t *accidents);

// Frees the run and its decorations.
void sc_decoration_run_free(sc_decoration_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_decoration_run, sc_decoration_run_free)

// Returns the record of the turn of a cell's neighbour.
static inline const sc_decoration *sc_decoration_near(const sc_decoration_run *run, int cell,
                                                      int near) {
    return run->decorations[sc_cell_near(run->tile, cell, near)];
}

// Returns what the turn of a cell's neighbour did to that cell.
static inline const sc_decoration_part *sc_part_written_by(const sc_decoration_run *run, int cell,
                                                           int near) {
    return &sc_decoration_near(run, cell, near)->parts[sc_opposite_near(near)];
}

// Tells whether the turn of `cell` sees the writes of `other`. In the patch order none does.
static inline bool sc_comes_before(const sc_decoration_run *run, int other, int cell) {
    return !run->pool->is_patch && run->tile->chunks[other].is_decorated &&
           run->turns[other] < run->turns[cell];
}

// Returns a hash of what a cell's turn depends on: its accidents, and what earlier turns wrote in
// and close to it. While the hash stays the same, what the turn does nearly always stays the same.
uint64_t sc_turn_input_hash(const sc_decoration_run *run, int cell);

// A cell is stale if its turn has not been taken, or if its input has changed since.
static inline bool sc_is_stale(const sc_decoration_run *run, int cell) {
    return !run->decorations[cell] ||
           run->decorations[cell]->input_hash != sc_turn_input_hash(run, cell);
}

// Sorts cells by their turns.
void sc_sort_by_turn(const sc_decoration_run *run, int *cells, size_t count);

// Lists the near indices of the cells that can have written to `cell` before the turn `end`, in the
// order of their turns, and returns how many there are. Pass INT32_MAX for all of them.
int sc_list_writers(const sc_decoration_run *run, int cell, int32_t end, int writers[SC_NEAR]);

// Assembles a cell's chunk in the buffer, as it was just before the turn `end`, and returns it.
sc_chunk *sc_assemble_chunk(const sc_decoration_run *run, int cell, int32_t end,
                            sc_chunk_buffer *into);
