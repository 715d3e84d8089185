// Loading chunks into a level, finding them there, and writing their live parts back.
#pragma once

#include "sim/level/level.h"

// Loads the area under tickets that last only for this tick and the next.
void sc_load_for_a_read(sc_level *level, sc_area area);

// Empties the caches of the chunks and sections that were read lately.
void sc_level_forget_near(sc_level *level);

// Loads those that are not loaded yet. They must be distinct and sorted.
void sc_level_load(sc_level *level, const sc_chunk_pos *positions, size_t count);

// Brings a chunk to life, with its ticks, block entities and entities. The level owns it.
sc_live_chunk *sc_level_adopt(sc_level *level, sc_chunk *chunk, bool from_snapshot);

// The loaded chunks, sorted. Free the items.
sc_live_chunks sc_level_list_chunks(const sc_level *level);

// NULL if it is not loaded.
static inline sc_live_chunk *sc_loaded_chunk(sc_level *level, sc_chunk_pos pos) {
    sc_live_chunk **near =
        &level->chunks.near[pos.x & (SC_NEAR_CHUNKS - 1)][pos.z & (SC_NEAR_CHUNKS - 1)];
    if (!*near || !sc_chunk_pos_equal((*near)->pos, pos))
        *near = g_hash_table_lookup(level->chunks.by_position, &pos);
    return *near;
}

// Loads the chunk if need be, as the game does. NULL only once the level has failed.
static inline sc_live_chunk *sc_level_chunk(sc_level *level, sc_chunk_pos pos) {
    if (!sc_loaded_chunk(level, pos))
        sc_load_for_a_read(level, (sc_area){pos, pos});
    return sc_loaded_chunk(level, pos);
}

// Writes the pending ticks, the block entities and the entities into the chunk, as the game saves
// them. Delays count from `from_time`.
void sc_level_pack(sc_level *level, sc_live_chunk *live, int64_t from_time, bool for_snapshot);

// Two parts of that. The entities are returned, and the chunk keeps those that it had.
void sc_pack_ticks(sc_live_chunk *live, int64_t from_time);
sc_nbt *sc_pack_entities(sc_level *level, sc_live_chunk *live, sc_arena *arena, bool for_snapshot);
