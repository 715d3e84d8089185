// Natural spawning (the game's NaturalSpawner), and the other work in the chunks near players.
#pragma once

#include "sim/level/level.h"

// A mob that has a spawn cost in its biome.
typedef struct {
    sc_pos pos;
    double charge;
} sc_point_charge;

// The mobs that count toward the mob caps in one tick (the game's SpawnState).
typedef struct {
    sc_level *level;
    sc_spawn_placement placement;
    int32_t counted_chunks; // how many distinct chunks are around players
    int32_t counts[SC_MOB_CATEGORIES];
    int32_t (*counts_near)[SC_MOB_CATEGORIES]; // the same for each player, for the local caps
    SC_LIST(sc_point_charge) charges;
    sc_arena arena; // owns the last two
} sc_spawn_state;

// Counts the level's mobs.
void sc_start_spawn_state(sc_spawn_state *self, sc_level *level);

// Frees what the state holds.
static inline void sc_spawn_state_clear(sc_spawn_state *self) {
    sc_arena_free(&self->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_spawn_state, sc_spawn_state_clear)

// Returns a category's global cap, from its cap for one player.
int32_t sc_scaled_cap(const sc_spawn_state *self, int32_t cap);

// Returns whether this is one of the ticks in which animals spawn.
bool sc_are_animals_due(const sc_level *level);

// Returns a bit for each category that is under its global cap, but for monsters and animals unless
// those are admitted.
unsigned sc_open_categories(const sc_spawn_state *self, bool admits_monsters, bool admits_animals);

// Tries each of those categories once in a chunk, if it is under a local cap there.
void sc_spawn_for_chunk(sc_spawn_state *self, sc_chunk_pos chunk, unsigned categories);

// Runs lightning and spawning in the chunks that are near a player, in a random order.
void sc_tick_chunks_near_players(sc_level *level);
