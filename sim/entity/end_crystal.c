// An end crystal is immune to fire. An explosion only removes it, and any other damage makes it
// explode.
//
// Unverified: no tick capture of the game has an end crystal, so none checks this rule or its
// radius.
#include "sim/entity/kinds.h"
#include "sim/entity/move.h"
#include "sim/explosion/explosion.h"
#include "sim/level/damage.h"
#include "sim/level/entities.h"

static bool hurt(sc_level *level, sc_entity *crystal, float damage, sc_damage_source source) {
    sc_entity_discard(level, crystal);
    if (!sc_damage_is(level, source, "is_explosion"))
        sc_explode(level, (sc_explosion){.center = crystal->pos,
                                         .radius = 6,
                                         .decay_rule = SC_RULE_BLOCK_EXPLOSION_DROP_DECAY,
                                         .source = crystal});
    return true;
}

const sc_entity_rules sc_end_crystal_entity_rules = {.tick = sc_apply_block_effects, .hurt = hurt};
