// Entities going from one dimension to another.
#pragma once

#include "sim/level/entity_states.h"

// Counts its cooldown down, and takes it through a portal that it was in. True if it has gone.
bool sc_use_portal(sc_entity *entity);

// The dragon's ticket, held while a player is near enough to see its health. There is no fight.
void sc_watch_the_end(sc_level *level);
