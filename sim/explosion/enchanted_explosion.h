// The explosion that an enchantment's "explode" effect sets off, such as Wind Burst's.
#pragma once

#include "sim/level/entities.h"

// Sets off the effect's explosion at `pos`, for the entity that the effect acts on.
void sc_explode_by_enchantment(sc_level *level, const sc_doc *doc, const cJSON *effect,
                               sc_entity *user, sc_vec pos, int32_t enchantment_level);
