// Unverified: the recordings check a vehicle that an arrow breaks, and not a creative blow.
#include "sim/entity/vehicle.h"

#include "sim/blocks/containers/containers.h"
#include "sim/blocks/containers/menus/menu.h"
#include "sim/entity/living/living.h"
#include "sim/level/damage.h"
#include "sim/level/drops.h"
#include "sim/level/game_events.h"

// A vehicle breaks once its damage, which is ten times what was dealt, is over MAX_DAMAGE.
enum { MAX_DAMAGE = 40, SHAKE_TICKS = 10 };

static sc_item item_of(const sc_entity *entity) {
    if (entity->type == SC_ENTITY_COMMAND_BLOCK_MINECART ||
        entity->type == SC_ENTITY_SPAWNER_MINECART)
        return SC_ITEM_MINECART;
    return (sc_item)sc_item_find(sc_entity_types[entity->type].name);
}

void sc_mend_vehicle(sc_entity *entity) {
    sc_vehicle_state *vehicle = sc_as_vehicle(entity);
    if (vehicle->shake_ticks > 0)
        vehicle->shake_ticks--;
    if (vehicle->damage > 0)
        vehicle->damage--;
}

void sc_rock_vehicle(sc_entity *entity, float damage) {
    sc_vehicle_state *vehicle = sc_as_vehicle(entity);
    vehicle->shakes_back = !vehicle->shakes_back;
    vehicle->shake_ticks = SHAKE_TICKS;
    vehicle->damage = damage;
}

// A TNT minecart is lit instead, by what would light TNT, or by any blow while it moves.
static void destroy(sc_level *level, sc_entity *entity, sc_damage_source source) {
    if (entity->type == SC_ENTITY_TNT_MINECART &&
        (sc_lights_tnt(level, source) || sc_vec_horizontal_squared(entity->velocity) >= 0.01F)) {
        sc_minecart_state *cart = sc_as_minecart(entity);
        if (cart->fuse >= 0)
            return;
        sc_prime_minecart(level, entity, &source);
        cart->fuse = sc_random_below(&entity->random, 20);
        cart->fuse += sc_random_below(&entity->random, 20);
        return;
    }
    sc_spill_vehicle(entity);
    sc_kill(level, entity);
    if (level->server->game_rules[SC_RULE_ENTITY_DROPS])
        sc_drop_from(entity, sc_stack_named_after(entity, item_of(entity)), 0);
}

// A creative player's blow removes it, and leaves only its contents.
bool sc_hurt_vehicle(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    bool is_tnt = entity->type == SC_ENTITY_TNT_MINECART;
    if (is_tnt)
        sc_shoot_tnt_minecart(level, entity, source);
    if (entity->is_removed)
        return true;
    sc_vehicle_state *vehicle = sc_as_vehicle(entity);
    sc_rock_vehicle(entity, vehicle->damage + damage * 10);
    sc_entity_game_event(entity, SC_GAME_EVENT_ENTITY_DAMAGE, source.attacker);
    bool is_creative = source.attacker && sc_is_player_in(source.attacker, SC_CREATIVE);
    if ((!is_creative && vehicle->damage > MAX_DAMAGE) ||
        (is_tnt && sc_lights_tnt(level, source))) {
        destroy(level, entity, source);
    } else if (is_creative) {
        sc_spill_vehicle(entity);
        sc_entity_discard(level, entity);
    }
    return true;
}

void sc_vehicle_snapshot_fields(const sc_codec *codec, sc_entity *entity) {
    sc_vehicle_state *vehicle = sc_as_vehicle(entity);
    if (codec->is_reading || vehicle->shake_ticks > 0)
        sc_field_int(codec, "simctl:shake_ticks", SC_NBT_INT, &vehicle->shake_ticks);
    if (codec->is_reading || vehicle->shakes_back)
        sc_field_flag(codec, "simctl:shakes_back", &vehicle->shakes_back);
}

bool sc_open_cargo(sc_level *level, sc_entity *entity, const sc_click *click) {
    sc_open_vehicle(level, click, entity);
    return true;
}
