// Target selectors, such as @e[type=item,limit=1]. There are no players, so theirs find nothing.
#pragma once

#include "sim/command/call.h"

typedef struct {
    sc_entity **items; // in the call's arena
    size_t count;
} sc_targets;

// With no level, it only checks the selector.
sc_targets sc_read_targets(sc_call *call);

// The name under which an entity's scores are kept.
const char *sc_holder_of(sc_arena *arena, const sc_entity *entity);

// NULL if the holder has no score there.
sc_nbt *sc_find_score(const sc_command_data *command_data, const char *objective,
                      const char *holder);

bool sc_has_tag(const sc_entity *entity, const char *tag);
