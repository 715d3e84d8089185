// Target selectors (EntitySelector in the game), such as @e[type=item,limit=1], and players' names.
#pragma once

#include "sim/command/call.h"

// The entities that a selector found, in its sort order.
typedef struct {
    sc_entity **items; // in the call's arena
    size_t count;
} sc_targets;

// Reads a selector or a player's name, and returns the entities that it selects. If the call has no
// level, it only checks the syntax and finds none.
sc_targets sc_read_targets(sc_command_call *call);

// Returns an entity's name as a score holder: a player's own name, or else its UUID.
const char *sc_score_holder_of(sc_arena *arena, const sc_entity *entity);

// Returns a holder's score in an objective as an NBT int, or NULL if it is not set.
sc_nbt *sc_find_score(const sc_command_data *command_data, const char *objective,
                      const char *holder);

// Does the same for a running command. It fails as unsupported if the game would be keeping that
// score itself, by the objective's criterion, for a player who is in the world.
const sc_nbt *sc_read_score(sc_command_call *call, const char *objective, const char *holder);
