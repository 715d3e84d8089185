// An end crystal is immune to fire and to the dragon. An explosion only removes it, and any other
// damage makes it explode.
//
// Unverified: no tick capture of the game has an end crystal, so none checks this rule or its
// radius.
#include "sim/entity/kinds.h"
#include "sim/entity/move.h"
#include "sim/explosion/explosion.h"
#include "sim/level/damage.h"
#include "sim/level/reads.h"
#include "sim/level/writes.h"

enum { POWER = 6, PHASES = 100000 };

// Where the dragon is fought, it keeps a fire alight in its own block.
static void tick(sc_level *level, sc_entity *crystal) {
    sc_pos pos = sc_pos_at(crystal->pos);
    sc_apply_block_effects(level, crystal);
    if (level->view.dimension.is_the_end && sc_state_has(sc_get_block(level, pos), SC_IS_AIR))
        sc_set_block(level, pos, level->rules.fire_for(&level->view, pos), SC_UPDATE_NEIGHBOURS);
}

static bool hurt(sc_level *level, sc_entity *crystal, float damage, sc_damage_source source) {
    if (source.attacker && source.attacker->type == SC_ENTITY_ENDER_DRAGON)
        return false;
    sc_entity_discard(level, crystal);
    if (!sc_damage_is(level, source, "is_explosion"))
        sc_explode(level, (sc_explosion){.center = crystal->pos,
                                         .radius = POWER,
                                         .decay_rule = SC_RULE_BLOCK_EXPLOSION_DROP_DECAY,
                                         .source = crystal,
                                         .damage = sc_explosion_damage(crystal, source.attacker)});
    return true;
}

// The game draws the phase in which it bobs.
static void start(sc_entity *crystal) {
    sc_random_below(&crystal->random, PHASES);
}

const sc_entity_rules sc_end_crystal_entity_rules = {.start = start, .tick = tick, .hurt = hurt};
