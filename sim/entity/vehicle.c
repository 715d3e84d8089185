// Damage to boats and minecarts (the game's VehicleEntity).
//
// Unverified: the captures check how minecarts move, and not how a vehicle breaks. The numbers here
// are checked against no capture of the game.
#include "sim/blocks/containers/containers.h"
#include "sim/entity/kinds.h"
#include "sim/level/damage.h"
#include "sim/level/drops.h"
#include "sim/level/entities.h"
#include "sim/level/entity_states.h"

// A vehicle breaks once its damage, which is ten times what was dealt, is over MAX_DAMAGE.
enum { MAX_DAMAGE = 40, PICKUP_DELAY_TICKS = 10 };

static sc_item item_of(const sc_entity *entity) {
    if (entity->type == SC_ENTITY_COMMAND_BLOCK_MINECART ||
        entity->type == SC_ENTITY_SPAWNER_MINECART)
        return SC_ITEM_MINECART;
    return (sc_item)sc_item_find(sc_entity_types[entity->type].name);
}

bool sc_hurt_vehicle(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    sc_vehicle_state *vehicle = sc_as_vehicle(entity);
    vehicle->damage += damage * 10;
    if (vehicle->damage <= MAX_DAMAGE)
        return true;
    // A TNT minecart is primed instead, by fire or an explosion, or by any blow while it moves.
    if (entity->type == SC_ENTITY_TNT_MINECART &&
        (sc_damage_is(level, source, "is_fire") || sc_damage_is(level, source, "is_explosion") ||
         sc_vec_horizontal_squared(entity->velocity) >= 0.01F)) {
        sc_minecart_state *cart = sc_as_minecart(entity);
        if (cart->fuse < 0)
            cart->fuse =
                sc_random_below(&entity->random, 20) + sc_random_below(&entity->random, 20);
        return true;
    }
    sc_entity_discard(level, entity);
    sc_drop_contents(level, entity->pos, vehicle->slots, sc_entity_slot_count(entity));
    if (level->server->game_rules[SC_RULE_ENTITY_DROPS]) {
        sc_entity *drop = sc_spawn_item(level, entity->pos, sc_stack_of(item_of(entity), 1));
        sc_as_item(drop)->pickup_delay = PICKUP_DELAY_TICKS;
    }
    return true;
}
