// The private side of structures.h: a dimension's structures and structure sets, and the state of
// one thread's structure finder.
#pragma once

#include "worldgen/structures/jigsaw/pools.h"
#include "worldgen/structures/sets.h"
#include "worldgen/structures/start_cache.h"
#include "worldgen/structures/structures.h"
#include "worldgen/terrain/base_columns.h"

// After loading, only what is atomic or has a lock of its own ever changes.
struct sc_structures {
    sc_structure_world world;
    sc_arena arena;
    // Every structure of the packs, in the game's order. Only those that can start here have a
    // type.
    sc_structure *all;
    size_t count;
    sc_structure_set *sets;
    size_t set_count;
    sc_template_pools *pools;
    sc_start_cache *cache;
};

// One thread's caches and scratch space.
struct sc_structure_finder {
    sc_structures *structures;
    sc_biome_sampler *biomes;
    sc_base_columns *columns;  // NULL until a height is asked for
    sc_beardifier *beardifier; // what sc_beard_of returns
    sc_chunk_list candidates;  // scratch space

    // What the last query found. `held` has the same starts, in any order, and a reference to each
    // that is released at the next query.
    sc_structure_starts starts;
    SC_LIST(sc_structure_start *) held;

    // Whether `starts` are the references of the chunk at `referrer`, which each step of a chunk's
    // decoration asks for again.
    bool are_references;
    sc_chunk_pos referrer;

    // All the biomes of the column that a layout last asked about.
    struct {
        bool is_known;
        int32_t x, z; // in quarts
        sc_biome_set biomes;
    } last_column;

    sc_arena arena;
};

// Takes the starts of one structure that reach a chunk, sorted by their own chunks, and puts them
// in the order in which the game places them.
void sc_order_references(const sc_structure_start **starts, size_t count);

// Lays out a start of the structure in that chunk, and gives the caller a reference to it. Returns
// NULL if the structure does not start there.
sc_structure_start *sc_lay_out(sc_structure_finder *structure_finder, const sc_structure *structure,
                               sc_chunk_pos chunk);
