// Loading chunks into a level, finding them there, and writing their live parts back.
#pragma once

#include "sim/level/level.h"

// Loads the area's chunks under tickets of the type `unknown`, which last for this tick and the
// next. It sets no chunk ticking.
void sc_load_for_a_read(sc_level *level, sc_area area);

// Empties the chunk cache and the section cache.
void sc_level_clear_caches(sc_level *level);

// Asks the host for those of the chunks that are not loaded yet. The positions must be distinct and
// sorted.
void sc_level_load(sc_level *level, const sc_chunk_pos *positions, size_t count);

// Adds a chunk to the level, which owns it from then on, and unpacks its block entities and
// entities. Its scheduled ticks are unpacked too, unless it comes from a snapshot, which holds them
// apart.
sc_live_chunk *sc_level_add_chunk(sc_level *level, sc_chunk *chunk, bool from_snapshot);

// The short name of each fluid type.
extern const char *const sc_fluid_type_names[SC_FLUID_TYPES];

// Returns the sc_block or sc_fluid_type that a saved tick names, or -1 if there is none.
int sc_saved_tick_type(sc_tick_kind kind, const char *name);

// Returns the loaded chunks, sorted by position. The caller owns the list.
sc_live_chunks sc_level_list_chunks(const sc_level *level);

// Returns the chunk, or NULL if it is not loaded.
static inline sc_live_chunk *sc_loaded_chunk(sc_level *level, sc_chunk_pos pos) {
    sc_live_chunk **cached =
        &level->chunks
             .chunk_cache[pos.x & (SC_CHUNK_CACHE_SIDE - 1)][pos.z & (SC_CHUNK_CACHE_SIDE - 1)];
    if (!*cached || !sc_chunk_pos_equal((*cached)->pos, pos))
        *cached = g_hash_table_lookup(level->chunks.by_position, &pos);
    return *cached;
}

// Returns the chunk, and loads it first if need be, as the game does. The result is NULL only once
// the level has failed.
static inline sc_live_chunk *sc_level_chunk(sc_level *level, sc_chunk_pos pos) {
    if (!sc_loaded_chunk(level, pos))
        sc_load_for_a_read(level, (sc_area){pos, pos});
    return sc_loaded_chunk(level, pos);
}

// Writes the scheduled ticks, the block entities and the entities into the stored chunk, as the
// game saves them. The ticks' delays count from `from_time`.
void sc_level_pack(sc_level *level, sc_live_chunk *live, int64_t from_time, bool for_snapshot);

// Does that for the scheduled ticks alone.
void sc_pack_ticks(sc_live_chunk *live, int64_t from_time);

// Returns the chunk's entities as an NBT list, and leaves the stored chunk as it is.
sc_nbt *sc_pack_entities(sc_level *level, sc_live_chunk *live, sc_arena *arena, bool for_snapshot);
