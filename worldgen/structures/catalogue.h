// What lies behind structures.h: a dimension's sets and structures, and one thread's tools.
#pragma once

#include "worldgen/structures/jigsaw/pools.h"
#include "worldgen/structures/sets.h"
#include "worldgen/structures/start_cache.h"
#include "worldgen/structures/structures.h"
#include "worldgen/terrain/columns.h"

struct sc_structures {
    sc_structure_world world;
    sc_arena arena;
    sc_structure *all; // sorted by id. Only those that can start here have a type
    size_t count;
    sc_structure_set *sets;
    size_t set_count;
    sc_pools *pools;
    sc_start_cache *cache;
};

struct sc_structure_finder {
    sc_structures *structures;
    sc_biome_sampler *biomes;
    sc_columns *columns; // NULL until a height is asked for
    sc_beard *beard;
    sc_chunk_list candidates;

    sc_starts starts; // what the last query found, held until the next
    bool are_references;
    sc_chunk_pos referrer;

    struct {
        bool is_known;
        int32_t x, z; // in quarts
        sc_biome_set biomes;
    } last_column;
};

// NULL if the structure does not start there.
sc_start *sc_lay_out(sc_structure_finder *structure_finder, const sc_structure *structure,
                     sc_chunk_pos chunk);
