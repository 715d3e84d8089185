// Pool aliases (PoolAliasBinding): names that stand for a template pool, chosen once for each
// start. A trial chamber uses them to give all its spawners of one kind the same mob.
#pragma once

#include "worldgen/structures/structure.h"

// A structure's aliases as the pack gives them, with their random choices still open.
typedef struct sc_alias_rule sc_alias_rule;

// One alias, with the pool that it stands for in one start.
typedef struct {
    const char *alias, *target; // interned
} sc_pool_alias;

// The aliases of one start.
typedef SC_LIST(sc_pool_alias) sc_pool_aliases;

// Reads the structure's "pool_aliases", which may be absent.
const sc_alias_rule *sc_read_aliases(const sc_structure_reader *reader);

// Chooses the aliases of the start at `pos`, with a random source of their own. The caller owns the
// list.
sc_pool_aliases sc_draw_aliases(const sc_alias_rule *rule, int64_t seed, sc_pos pos);

// Returns the pool that an interned name stands for, which is the name itself if it is no alias.
static inline const char *sc_follow_alias(const sc_pool_aliases *aliases, const char *pool) {
    for (size_t i = 0; i < aliases->count; i++)
        if (aliases->items[i].alias == pool)
            return aliases->items[i].target;
    return pool;
}
