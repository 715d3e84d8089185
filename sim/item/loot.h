// What a block drops, by the packs' loot tables.
//
// Unverified: no capture of the game checks loot. The tables, conditions, functions, number
// providers and random sequences rest on the packs' data and on this project's tests alone.
#pragma once

#include "sim/item/stack.h"
#include "sim/world/view.h"

// A list of item stacks.
typedef SC_LIST(sc_stack) sc_stacks;

// A named generator. A table that names a random sequence draws from that, and not from the level's
// generator.
typedef struct {
    const char *name;
    sc_random random;
} sc_random_sequence;

// A world's loot tables and random sequences. Set the first three members, and start the rest from
// zero.
typedef struct {
    sc_packs *packs;
    sc_component_pool *components;
    int64_t seed;
    sc_doc tables[SC_BLOCK_COUNT]; // each read when first needed
    SC_LIST(sc_random_sequence) sequences;
    int32_t steps; // how many references the current roll has followed
    sc_arena arena;
} sc_loot;

// The circumstances in which a block drops its loot (the game's LootParams).
typedef struct {
    sc_view *view;
    sc_pos pos;
    sc_state state;
    const sc_nbt *block_components; // those of its block entity, or NULL
    sc_stack tool;
    bool by_player;
    float explosion_radius; // of the explosion, if it destroys some of the drops; else 0
} sc_loot_params;

// Appends the block's drops. A table that uses something that simctl does not model fails with
// SC_UNSUPPORTED.
bool sc_loot_roll(sc_loot *loot, const sc_loot_params *params, sc_stacks *drops, sc_error *error);

// Does the same for any table of the packs. `field` in `from` holds its id.
bool sc_loot_roll_table(sc_loot *loot, const sc_loot_params *params, const sc_doc *from,
                        const cJSON *field, sc_stacks *drops);

// Returns the generator of a random sequence, which is seeded on first use from the world's seed
// and the name. The pointer lasts until another sequence is made.
sc_random *sc_loot_sequence(sc_loot *loot, const char *name);

// Frees the random sequences.
void sc_loot_clear(sc_loot *loot);
