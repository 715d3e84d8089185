// An end crystal explodes when anything but a blast or fire hurts it. A blast only removes it.
#include "sim/entity/kinds.h"
#include "sim/explosion/explosion.h"

static void hurt(sc_level *level, sc_entity *crystal, float damage, sc_damage_source source) {
    sc_entity_discard(level, crystal);
    if (source != SC_DAMAGE_EXPLOSION)
        sc_explode(level, (sc_blast){.center = crystal->pos,
                                     .radius = 6,
                                     .decay_rule = SC_RULE_BLOCK_EXPLOSION_DROP_DECAY,
                                     .source = crystal});
}

const sc_entity_rules sc_end_crystal_entity_rules = {.tick = sc_touch_blocks, .hurt = hurt};
