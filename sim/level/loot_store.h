// What a server keeps for the sake of loot: its random sequences, its maps, and what has been read
// of the packs. The rules that use it are in sim/loot.
#pragma once

#include "sim/base/position.h"
#include "sim/base/random.h"
#include "sim/data/blocks.h"

// A named generator. A table that names a random sequence draws from that, and not from the level's
// generator.
typedef struct {
    const char *name;
    sc_random random;
} sc_random_sequence;

// Set the seed, and start the rest from zero.
typedef struct {
    int64_t seed;            // for new sequences: the world's, unless a save says otherwise
    bool omits_sequence_ids; // a new sequence's seed does not depend on its name
    SC_LIST(sc_random_sequence) sequences;
    GHashTable *sequence_places; // from a name to one more than its index there; NULL at first
    int32_t map_count;           // how many maps have been given an id
    sc_positions mapped; // the structures that a map leads to, and that the next map passes over

    sc_doc tables[SC_BLOCK_COUNT]; // each read when first needed
    GHashTable *enchantments;      // by id, each read when first needed
    GHashTable *modifier_ids;      // a set that owns the ids of enchantments' attribute modifiers
    // The enchantments of each set of components in the pool, by its number, or NULL until asked.
    SC_LIST(const struct sc_enchantment_levels *) levels;
    int effect_depth; // how many effects of enchantments are running, one inside another
    sc_arena arena;
} sc_loot;

// Returns the generator of a random sequence, which is seeded on first use from the world's seed
// and the name. The pointer lasts until another sequence is made.
sc_random *sc_loot_sequence(sc_loot *loot, const char *name);

// Makes a random sequence, or sets one that exists, and returns its generator likewise.
sc_random *sc_set_loot_sequence(sc_loot *loot, const char *name, sc_random random);

// Frees all that it holds.
void sc_loot_clear(sc_loot *loot);
