#include "sim/blocks/plants/plant_contact.h"

#include "sim/blocks/families.h"
#include "sim/level/living/living_rules.h"

enum { WITHER_TICKS = 40, BEE_POISON_TICKS = 25 };

// A bush that has grown hurts only what moves in it.
static void prick(sc_level *level, sc_state state, sc_entity *entity) {
    if (entity->type == SC_ENTITY_FOX || entity->type == SC_ENTITY_BEE)
        return;
    sc_make_stuck_in_block(entity, 0.8F, 0.75);
    sc_vec moved = sc_vec_subtract(entity->old_pos, entity->pos);
    if (sc_state_get(state, SC_PROPERTY_AGE) > 0 &&
        (fabs(moved.x) >= 0.003F || fabs(moved.z) >= 0.003F))
        sc_entity_hurt(level, entity, 1, sc_damage_of("sweet_berry_bush"));
}

void sc_brush_against_plant(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity) {
    bool is_peaceful = level->server->difficulty == SC_PEACEFUL;
    if (sc_state_is(state, SC_BLOCK_SWEET_BERRY_BUSH)) {
        prick(level, state, entity);
    } else if (sc_state_is(state, SC_BLOCK_WITHER_ROSE)) {
        if (!is_peaceful && !sc_is_immune(level, entity, sc_damage_of("wither")))
            sc_add_effect(entity, (sc_effect){.type = SC_EFFECT_WITHER, .ticks = WITHER_TICKS});
    } else if (sc_state_is(state, SC_BLOCK_OPEN_EYEBLOSSOM)) {
        if (!is_peaceful && entity->type == SC_ENTITY_BEE &&
            !sc_has_effect(entity, SC_EFFECT_POISON))
            sc_add_effect(entity, (sc_effect){.type = SC_EFFECT_POISON, .ticks = BEE_POISON_TICKS});
    } else if (entity->type == SC_ENTITY_RAVAGER && sc_tagged(&level->view, SC_TAG_CROPS, state) &&
               !sc_state_is(state, SC_BLOCK_MELON_STEM) &&
               !sc_state_is(state, SC_BLOCK_PUMPKIN_STEM) &&
               level->server->game_rules[SC_RULE_MOB_GRIEFING]) {
        sc_destroy_block(level, pos, true);
    }
}
