// What an explosion does to the entities around it.
#pragma once

#include "sim/explosion/explosion.h"

// Hurts and knocks back the entities within twice its radius.
void sc_blast_entities(sc_level *level, const sc_explosion *explosion);
