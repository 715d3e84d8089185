// The dispense behaviours that make an entity, or act on one that is in front.
//
// Unverified: recordings of the game check only charges and armour stands.
#include "sim/blocks/containers/dispense_behaviour.h"

#include "sim/blocks/interaction/entity_items.h"
#include "sim/blocks/interaction/placement.h"
#include "sim/blocks/rails/rail_shape.h"
#include "sim/blocks/redstone/tnt.h"
#include "sim/item/components.h"
#include "sim/level/living/equipment.h"
#include "sim/level/projectiles.h"

// A firework starts just outside the block, a charge a block from its centre, and the rest between
// those and a little higher.
static sc_vec muzzle(const sc_dispensing *self) {
    switch (self->stack->item) {
    case SC_ITEM_FIREWORK_ROCKET: return sc_vec_toward(self->facing, 0.5 + 1e-5F);
    case SC_ITEM_FIRE_CHARGE:
    case SC_ITEM_WIND_CHARGE: return sc_vec_toward(self->facing, 1);
    default: return sc_vec_add(sc_vec_toward(self->facing, 0.7), sc_vec_of(0, 0.1, 0));
    }
}

int32_t sc_dispense_shot(const sc_dispensing *self) {
    enum { EVENT_LAUNCHED = 1002 };
    int32_t event = sc_dispense_config_of(self->stack->item)->event;
    sc_vec at = sc_vec_add(sc_centre_of(self->pos), muzzle(self));
    sc_dispense_projectile(self->level, sc_stack_split(self->stack, 1), at, self->facing);
    return event ? event : EVENT_LAUNCHED;
}

static sc_entity *spawn_vehicle(const sc_dispensing *self, sc_vec at) {
    sc_entity *vehicle = sc_entity_spawn(self->level, sc_items[self->stack->item].entity, at);
    sc_apply_stack_to_entity(vehicle, *self->stack, false);
    return vehicle;
}

// A minecart needs a rail in front, or one under the air in front. It is placed half a block higher
// on a slope.
int32_t sc_dispense_minecart(const sc_dispensing *self) {
    sc_state front = sc_get_block(self->level, self->front),
             under = sc_get_beside(self->level, self->front, SC_DOWN);
    sc_vec at = sc_vec_add(sc_centre_of(self->pos), sc_vec_toward(self->facing, 1.125));
    if (sc_is_rail(front))
        at.y = self->front.y + (sc_rail_slopes(sc_rail_shape(front)) ? 0.6 : 0.1);
    else if (sc_state_has(front, SC_IS_AIR) && sc_is_rail(under))
        at.y = self->front.y +
               (self->facing != SC_DOWN && sc_rail_slopes(sc_rail_shape(under)) ? -0.4 : -0.9);
    else
        return sc_throw_instead(self);
    spawn_vehicle(self, at);
    return sc_use_up_one(self);
}

// A boat needs water in front, or water under the air in front.
int32_t sc_dispense_boat(const sc_dispensing *self) {
    sc_state front = sc_get_block(self->level, self->front);
    bool is_afloat = sc_state_fluid[front].kind == SC_WATER;
    if (!is_afloat &&
        !(sc_state_has(front, SC_IS_AIR) &&
          sc_state_fluid[sc_get_beside(self->level, self->front, SC_DOWN)].kind == SC_WATER))
        return sc_throw_instead(self);
    double width = sc_entity_types[sc_items[self->stack->item].entity].width,
           reach = sc_is_horizontal(self->facing) ? 0.5625 + width / 2 : 1.125;
    sc_vec at = sc_vec_add(sc_centre_of(self->pos), sc_vec_toward(self->facing, reach));
    at.y += is_afloat ? 1 : 0;
    spawn_vehicle(self, at)->yaw = sc_yaw_of_direction(self->facing);
    return sc_use_up_one(self);
}

// It is given a random yaw, as any spawned entity is, before it turns to face away.
int32_t sc_dispense_armour_stand(const sc_dispensing *self) {
    sc_entity *stand = sc_create_mob(self->level, SC_ENTITY_ARMOR_STAND,
                                     sc_bottom_centre_of(self->front), SC_SPAWN_REASON_DISPENSER);
    stand->yaw = sc_yaw_of_direction(self->facing);
    sc_apply_stack_to_entity(stand, *self->stack, false);
    return sc_use_up_one(self);
}

int32_t sc_dispense_spawn_egg(const sc_dispensing *self) {
    sc_entity_type type = sc_spawn_egg_type(self->level, *self->stack);
    if (type == SC_ENTITY_COUNT)
        return sc_throw_one(self);
    sc_spawn_from_item(self->level,
                       (sc_item_spawn){type, *self->stack, self->front,
                                       self->facing == SC_UP ? SC_ON_BLOCK_FLOOR : SC_SETTLES,
                                       SC_SPAWN_REASON_DISPENSER, false});
    sc_block_game_event(self->level, SC_GAME_EVENT_ENTITY_PLACE, self->pos, NULL, SC_AIR);
    return sc_use_up_one(self);
}

bool sc_offer_to_mobs(const sc_dispensing *self) {
    SC_EACH_ENTITY (entity, self->level, sc_box_of_block(self->front)) {
        if (sc_is_mob(entity) && self->level->rules.offer_item(self->level, entity, *self->stack))
            return true;
    }
    return false;
}

int32_t sc_dispense_tnt(const sc_dispensing *self) {
    if (!self->level->server->game_rules[SC_RULE_TNT_EXPLODES])
        return SC_EVENT_NOT_DISPENSED;
    if (sc_offer_to_mobs(self))
        return sc_use_up_one(self);
    sc_entity *tnt = sc_spawn_primed_tnt(self->level, self->front, NULL);
    sc_plain_sound(self->level, tnt->pos, NULL, "entity.tnt.primed", "block");
    sc_block_game_event(self->level, SC_GAME_EVENT_ENTITY_PLACE, self->front, NULL, SC_AIR);
    return sc_use_up_one(self);
}

int32_t sc_dispense_chest(const sc_dispensing *self) {
    return sc_offer_to_mobs(self) ? sc_use_up_one(self) : sc_throw_one(self);
}

// The game never clears its note of a brush's failure. After one, every dispenser sounds as if its
// brush had failed, until the server restarts.
int32_t sc_dispense_brush(const sc_dispensing *self) {
    enum { WEAR = 16 };
    if (sc_offer_to_mobs(self))
        sc_wear_dispensed(self, WEAR);
    else
        self->level->server->has_brush_failed = true;
    return self->level->server->has_brush_failed ? SC_EVENT_NOT_DISPENSED : SC_EVENT_DISPENSED;
}

// A mob takes only what it could pick up, or the tack that it is ridden with.
static bool takes_equipment(const sc_entity *mob, sc_equipment_slot slot) {
    bool picks_up = mob->living->can_pick_up_loot, is_tack = slot >= SC_BODY;
    switch (mob->type) {
    case SC_ENTITY_ALLAY: return false;
    case SC_ENTITY_DOLPHIN:
    case SC_ENTITY_FOX:
    case SC_ENTITY_PANDA: return picks_up && slot == SC_MAINHAND;
    case SC_ENTITY_HAPPY_GHAST: return slot == SC_BODY;
    case SC_ENTITY_PIG:
    case SC_ENTITY_STRIDER: return picks_up || slot == SC_SADDLE;
    case SC_ENTITY_CAMEL:
    case SC_ENTITY_CAMEL_HUSK:
    case SC_ENTITY_NAUTILUS:
    case SC_ENTITY_ZOMBIE_NAUTILUS: return picks_up || is_tack;
    default: return picks_up || (is_tack && sc_nbt_integer(mob->rest, "Tame", 0));
    }
}

bool sc_dispense_equipment(const sc_dispensing *self) {
    sc_component_pool *pool = &self->level->server->components;
    if (!sc_component(pool, *self->stack, "equippable") ||
        sc_component_number(pool, *self->stack, "equippable", "dispensable", 1) == 0)
        return false;
    SC_EACH_ENTITY (entity, self->level, sc_box_of_block(self->front)) {
        if (!entity->living || !sc_is_alive(entity) || sc_is_player_in(entity, SC_SPECTATOR))
            continue;
        sc_equipment_slot slot = sc_slot_for(entity, *self->stack);
        if (!sc_is_equippable_in(entity, *self->stack, slot) || sc_equipment(entity, slot)->count ||
            (sc_is_mob(entity) && !takes_equipment(entity, slot)))
            continue;
        sc_equip(entity, slot, sc_stack_split(self->stack, 1));
        if (sc_is_mob(entity)) {
            entity->living->drop_chances[slot] = SC_GUARANTEED_DROP;
            entity->living->is_persistent = true;
        }
        return true;
    }
    return false;
}
