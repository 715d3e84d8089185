#include "sim/level/inside_effects.h"

#include "sim/data/tags.h"
#include "sim/level/damage.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/entity_states.h"
#include "sim/level/living/equipment.h"
#include "sim/level/living/living_rules.h"

enum { FIRE_BURN_TICKS = 160, LAVA_BURN_TICKS = 300, LAVA_DAMAGE = 4 };

bool sc_can_freeze(const sc_entity *entity) {
    if (entity->living &&
        (entity->living->rules->never_freezes || sc_is_player_in(entity, SC_SPECTATOR)))
        return false;
    for (sc_equipment_slot slot = SC_FEET; entity->living && slot <= SC_BODY; slot++)
        if (sc_item_has_tag(entity->level->server->packs, sc_equipment(entity, slot)->item,
                            "freeze_immune_wearables", &entity->level->error))
            return false;
    return !sc_entity_type_is_in(entity, "freeze_immune_entity_types");
}

bool sc_walks_on_powder_snow(const sc_entity *entity) {
    return entity->living && (sc_equipment(entity, SC_FEET)->item == SC_ITEM_LEATHER_BOOTS ||
                              sc_entity_type_is_in(entity, "powder_snow_walkable_mobs"));
}

// A player's fire ticks start below zero, so it catches fire only after a while in the flames.
static void catch_fire(sc_entity *entity) {
    if (entity->fire_ticks < 0)
        entity->fire_ticks++;
    else if (entity->player)
        sc_set_fire_ticks(entity, sc_wrap_add32(entity->fire_ticks,
                                                sc_random_inclusive(&entity->level->random, 1, 2)));
    if (entity->fire_ticks >= 0)
        sc_ignite(entity, FIRE_BURN_TICKS);
}

static void apply(sc_entity *entity, sc_inside_effect effect) {
    if (effect == SC_INSIDE_FREEZE) {
        entity->is_in_powder_snow = true;
        if (sc_can_freeze(entity))
            entity->frozen_ticks = MIN(entity->frozen_ticks, SC_TICKS_TO_FREEZE - 1) + 1;
    } else if (effect == SC_INSIDE_CLEAR_FREEZE) {
        entity->frozen_ticks = 0;
    } else if (effect == SC_INSIDE_EXTINGUISH) {
        entity->fire_ticks = MIN(entity->fire_ticks, 0);
    } else if (sc_is_fireproof(entity)) {
        return;
    } else if (effect == SC_INSIDE_FIRE_IGNITE) {
        catch_fire(entity);
    } else {
        sc_ignite(entity, LAVA_BURN_TICKS);
    }
}

// Applies one effect of the requests from `first` to `end`, if any asks for it, with all of their
// actions.
static void apply_in_step(sc_entity *entity, const struct sc_inside_request *first,
                          const struct sc_inside_request *end, sc_inside_effect effect) {
    bool is_wanted = false;
    for (const struct sc_inside_request *each = first; each < end; each++) {
        is_wanted |= each->effect == effect;
        if (each->effect == effect && each->before && sc_is_alive(entity))
            each->before(entity->level, each->pos, entity);
    }
    if (is_wanted && sc_is_alive(entity))
        apply(entity, effect);
    for (const struct sc_inside_request *each = first; is_wanted && each < end; each++)
        if (each->effect == effect && each->after && sc_is_alive(entity))
            each->after(entity->level, each->pos, entity);
}

void sc_apply_inside_effects(sc_entity *entity, const sc_inside_collector *collector) {
    for (int first = 0, end = 0; first < collector->count; first = end) {
        while (end < collector->count &&
               collector->requests[end].step == collector->requests[first].step)
            end++;
        for (sc_inside_effect effect = 0; effect < SC_INSIDE_EFFECTS; effect++)
            apply_in_step(entity, &collector->requests[first], &collector->requests[end], effect);
    }
}

void sc_add_inside_effect(sc_entity *entity, sc_inside_effect effect, sc_pos pos,
                          sc_inside_action *before, sc_inside_action *after) {
    sc_inside_collector *collector = entity->collector;
    struct sc_inside_request request = {collector ? collector->step : 0, effect, pos, before,
                                        after};
    if (!collector)
        apply_in_step(entity, &request, &request + 1, effect);
    else if (collector->count < (int)G_N_ELEMENTS(collector->requests))
        collector->requests[collector->count++] = request;
}

static void hurt_by_lava(sc_level *level, sc_pos pos, sc_entity *entity) {
    if (!sc_entity_hurt(level, entity, LAVA_DAMAGE, sc_damage_of("lava")) || entity->is_silent)
        return;
    // An item hisses only now and then, and when it burns up.
    if (entity->kind != SC_KIND_ITEM || sc_as_item(entity)->health <= 0 || entity->ticks % 10 == 0)
        sc_sound_at_entity(entity, "entity.generic.burn", 0.4F,
                           2 + sc_random_float(&entity->random) * 0.4F);
}

void sc_touch_lava(sc_entity *entity, sc_pos pos) {
    sc_add_inside_effect(entity, SC_INSIDE_CLEAR_FREEZE, pos, NULL, NULL);
    sc_add_inside_effect(entity, SC_INSIDE_LAVA_IGNITE, pos, NULL, hurt_by_lava);
}
