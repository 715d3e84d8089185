// The reach of what simctl does not simulate: the blocks and entities that may differ from the
// game's because of it. Whatever lies outside can be judged. docs/scope.md states the rule.
#pragma once

#include "sim/level/unsupported.h"

// Why something may differ from the game's. Both are NULL if it cannot.
typedef struct {
    const char *unsupported; // what would have acted
    const char *mob;         // the type of a mob whose AI would have
} sc_doubt;

// Returns whether there is a doubt.
static inline bool sc_is_doubt(sc_doubt doubt) {
    return doubt.unsupported || doubt.mob;
}

// Returns the doubt that a mob casts.
static inline sc_doubt sc_doubt_of_mob(const sc_roaming_mob *mob) {
    return (sc_doubt){.mob = sc_entity_types[mob->type].name};
}

// Returns the first of two doubts that is one.
static inline sc_doubt sc_either_doubt(sc_doubt first, sc_doubt second) {
    return sc_is_doubt(first) ? first : second;
}

// Returns a sentence that gives the reason. Free it with g_free.
char *sc_describe_doubt(sc_doubt doubt);

// The reach in a whole world at one moment.
typedef struct sc_reach sc_reach;

// Works it out. Following the redstone takes a pass over the loaded blocks, so it may be left out.
// The result is NULL, which the functions below accept, if nothing has any reach.
sc_reach *sc_reach_create(sc_server *server, bool follows_redstone);

// Frees it. It may be NULL.
void sc_reach_free(sc_reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_reach, sc_reach_free)

// Returns the doubt that covers the whole world.
sc_doubt sc_doubt_everywhere(const sc_reach *reach);

// Returns the doubt about a block and its block entity.
sc_doubt sc_doubt_about_block(const sc_reach *reach, sc_level *level, sc_pos pos);

// Returns the doubt about something that depends on the blocks around, as light and power do.
sc_doubt sc_doubt_around(const sc_reach *reach, sc_level *level, sc_box box);

// Returns the doubt about an entity's being there, and about its data. `by_place` adds its
// position, motion and rotation.
sc_doubt sc_doubt_about_entity(const sc_reach *reach, const sc_entity *entity, bool by_place);

// A search for entities, as a selector makes one.
typedef struct {
    sc_box outer;   // it finds nothing outside this
    sc_box inner;   // and where a mob stands within this makes no difference
    int type;       // the only sc_entity_type that it finds, or -1
    bool needs_tag; // it finds only entities that have a scoreboard tag
} sc_entity_search;

// Returns the doubt about whether the game's search would have found some other entity.
sc_doubt sc_doubt_about_search(const sc_reach *reach, sc_level *level,
                               const sc_entity_search *search);
