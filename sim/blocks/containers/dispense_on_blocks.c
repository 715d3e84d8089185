// The dispense behaviours that act on the block in front.
//
// Unverified: captures of the game check only buckets, shulker boxes, and flint and steel.
#include "sim/blocks/containers/dispense_behaviour.h"

#include "sim/blocks/building/respawn_anchor.h"
#include "sim/blocks/fire/fire.h"
#include "sim/blocks/fluids/buckets.h"
#include "sim/blocks/growth/growth.h"
#include "sim/blocks/interaction/placement.h"
#include "sim/blocks/interaction/small_uses.h"
#include "sim/blocks/interaction/tools.h"
#include "sim/blocks/mobs/beehive.h"
#include "sim/blocks/mobs/built_mobs.h"
#include "sim/blocks/redstone/tnt.h"
#include "sim/data/item_classes.h"
#include "sim/level/living/potions.h"

static sc_state in_front(const sc_dispensing *self) {
    return sc_get_block(self->level, self->front);
}

static void post(const sc_dispensing *self, sc_game_event_type type, sc_pos pos) {
    sc_block_game_event(self->level, type, pos, NULL, SC_AIR);
}

static void set_in_front(const sc_dispensing *self, sc_state state, sc_game_event_type type) {
    sc_set_block(self->level, self->front, state, SC_UPDATE_NEIGHBOURS);
    post(self, type, self->front);
}

int32_t sc_dispense_full_bucket(const sc_dispensing *self) {
    if (!sc_empty_bucket(self->level, self->front, *self->stack))
        return sc_throw_instead(self);
    sc_replace_one_with(self, sc_stack_of(SC_ITEM_BUCKET, 1));
    return SC_EVENT_DISPENSED;
}

int32_t sc_dispense_empty_bucket(const sc_dispensing *self) {
    sc_item filled = sc_fill_bucket(self->level, self->front, NULL);
    if (!filled)
        return sc_throw_one(self);
    post(self, SC_GAME_EVENT_FLUID_PICKUP, self->front);
    sc_replace_one_with(self, sc_stack_of(filled, 1));
    return SC_EVENT_DISPENSED;
}

static bool is_full_hive(const sc_dispensing *self) {
    return sc_tagged(&self->level->view, SC_TAG_BEEHIVES, in_front(self)) &&
           sc_state_get(in_front(self), SC_PROPERTY_HONEY_LEVEL) == SC_FULL_HIVE;
}

int32_t sc_dispense_bottle(const sc_dispensing *self) {
    sc_stack filled = sc_stack_of(SC_ITEM_HONEY_BOTTLE, 1);
    if (is_full_hive(self)) {
        sc_empty_hive(self->level, self->front);
    } else if (sc_state_fluid[in_front(self)].kind == SC_WATER) {
        filled = sc_potion_stack(&self->level->server->components, SC_ITEM_POTION, "water");
    } else {
        sc_throw_one(self);
        return SC_EVENT_NOT_DISPENSED;
    }
    post(self, SC_GAME_EVENT_FLUID_PICKUP, self->pos);
    sc_replace_one_with(self, filled);
    return SC_EVENT_DISPENSED;
}

int32_t sc_dispense_potion(const sc_dispensing *self) {
    if (!sc_makes_mud(self->level, *self->stack, self->front))
        return sc_throw_instead(self);
    sc_splash_bottle(self->level, self->pos);
    sc_set_block(self->level, self->front, sc_default_state(SC_BLOCK_MUD), SC_UPDATE_NEIGHBOURS);
    sc_replace_one_with(self, sc_stack_of(SC_ITEM_GLASS_BOTTLE, 1));
    return SC_EVENT_DISPENSED;
}

int32_t sc_dispense_bone_meal(const sc_dispensing *self) {
    if (!sc_use_bone_meal(self->level, self->front) &&
        !sc_use_bone_meal_on_water(self->level, self->front, SC_UP))
        return SC_EVENT_NOT_DISPENSED;
    sc_level_event(self->level, self->front, NULL, SC_EVENT_BONE_MEAL, SC_BONE_MEAL_PARTICLES);
    return sc_use_up_one(self);
}

int32_t sc_dispense_flint_and_steel(const sc_dispensing *self) {
    sc_level *level = self->level;
    sc_state state = in_front(self);
    if (sc_offer_to_mobs(self))
        return sc_wear_dispensed(self, 1);
    if (sc_can_place_fire(level, self->front)) {
        set_in_front(self, sc_fire_for(&level->view, self->front), SC_GAME_EVENT_BLOCK_PLACE);
    } else if (sc_can_light(&level->view, state)) {
        set_in_front(self, sc_state_with_flag(state, SC_PROPERTY_LIT, true),
                     SC_GAME_EVENT_BLOCK_CHANGE);
    } else if (sc_state_is(state, SC_BLOCK_TNT)) {
        if (!sc_prime_tnt(level, self->front))
            return SC_EVENT_NOT_DISPENSED;
        sc_remove_block(level, self->front);
    } else if (!sc_view_has_change(&level->view, SC_DISPENSED_STEEL_ALWAYS_WEARS)) {
        return SC_EVENT_NOT_DISPENSED;
    }
    return sc_wear_dispensed(self, 1);
}

// Leads are cut before anything is shorn.
static bool shear_entity(const sc_dispensing *self) {
    sc_level *level = self->level;
    SC_EACH_ENTITY (entity, level, sc_box_of_block(self->front)) {
        const sc_entity_rules *rules = sc_entity_rules_of(level, entity);
        if (level->rules.offer_item(level, entity, *self->stack))
            return true;
        if (sc_is_alive(entity) && rules->shear && rules->shear(level, entity, *self->stack)) {
            post(self, SC_GAME_EVENT_SHEAR, self->front);
            return true;
        }
    }
    return false;
}

int32_t sc_dispense_shears(const sc_dispensing *self) {
    if (!is_full_hive(self))
        return shear_entity(self) ? sc_wear_dispensed(self, 1) : SC_EVENT_NOT_DISPENSED;
    sc_block_sound(self->level, self->front, NULL, "block.beehive.shear", 1, 1);
    sc_drop_honeycomb(self->level, self->front, *self->stack, NULL);
    sc_empty_hive(self->level, self->front);
    post(self, SC_GAME_EVENT_SHEAR, self->front);
    return sc_wear_dispensed(self, 1);
}

// The box faces up if it has a block under it. One that cannot be placed stays in the dispenser.
int32_t sc_dispense_shulker_box(const sc_dispensing *self) {
    bool is_over_air = sc_state_has(sc_get_beside(self->level, self->front, SC_DOWN), SC_IS_AIR);
    sc_state box = sc_state_facing(sc_default_state(sc_items[self->stack->item].block),
                                   is_over_air ? self->facing : SC_UP);
    return sc_place_item(self->level, self->front, box, *self->stack) ? sc_use_up_one(self)
                                                                      : SC_EVENT_NOT_DISPENSED;
}

int32_t sc_dispense_glowstone(const sc_dispensing *self) {
    if (!sc_state_is(in_front(self), SC_BLOCK_RESPAWN_ANCHOR))
        return sc_throw_one(self);
    return sc_charge_anchor(self->level, self->front, NULL) ? sc_use_up_one(self)
                                                            : SC_EVENT_NOT_DISPENSED;
}

int32_t sc_dispense_honeycomb(const sc_dispensing *self) {
    sc_state waxed = sc_converted(in_front(self), SC_WAXED);
    if (waxed == SC_AIR)
        return sc_throw_one(self);
    sc_set_block(self->level, self->front, waxed, SC_UPDATE_NEIGHBOURS);
    sc_announce_wax(self->level, self->front, NULL);
    return sc_use_up_one(self);
}

// A head that completes no mob is put on whoever is in front, or else stays in the dispenser.
static int32_t wear_head(const sc_dispensing *self) {
    return sc_dispense_equipment(self) ? SC_EVENT_DISPENSED : SC_EVENT_NOT_DISPENSED;
}

int32_t sc_dispense_pumpkin(const sc_dispensing *self) {
    if (!sc_state_has(in_front(self), SC_IS_AIR) || !sc_can_build_golem(self->level, self->front))
        return wear_head(self);
    set_in_front(self, sc_default_state(SC_BLOCK_CARVED_PUMPKIN), SC_GAME_EVENT_BLOCK_PLACE);
    return sc_use_up_one(self);
}

int32_t sc_dispense_wither_skull(const sc_dispensing *self) {
    if (!sc_state_has(in_front(self), SC_IS_AIR) || !sc_can_build_wither(self->level, self->front))
        return wear_head(self);
    int rotation =
        sc_is_horizontal(self->facing) ? sc_rotation_of_yaw(sc_yaw_of_direction(self->facing)) : 0;
    set_in_front(self,
                 sc_state_with(sc_default_state(SC_BLOCK_WITHER_SKELETON_SKULL),
                               SC_PROPERTY_ROTATION, rotation),
                 SC_GAME_EVENT_BLOCK_PLACE);
    sc_try_build_wither(self->level, self->front);
    return sc_use_up_one(self);
}
