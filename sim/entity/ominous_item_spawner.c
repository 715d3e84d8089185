// What an ominous trial spawner hangs above a player or a mob. After a few seconds it throws its
// item straight down. Both the item and the delay are in its NBT.
//
// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/entity/kinds.h"
#include "sim/level/broadcasts.h"
#include "sim/level/drops.h"
#include "sim/level/game_events.h"
#include "sim/level/projectiles.h"

enum { WARNING_TICKS = 36, EVENT_ITEM_SPAWNED = 3021 };

// A projectile flies as it would from a dispenser.
static sc_entity *throw_down(sc_level *level, sc_entity *spawner, sc_stack item) {
    const sc_dispense_config *launch = sc_dispense_config_of(item.item);
    if (!launch)
        return sc_spawn_item(level, spawner->pos, item);
    sc_entity *thrown = sc_spawn_projectile(level, item, spawner->pos, NULL, (sc_stack){0});
    if (launch->event)
        sc_level_event(level, sc_pos_at(spawner->pos), NULL, launch->event, 0);
    sc_shoot(thrown, sc_vec_of(0, -1, 0), launch->speed, launch->inaccuracy);
    sc_as_projectile(thrown)->owner = sc_ref_to(spawner);
    return thrown;
}

static void tick(sc_level *level, sc_entity *spawner) {
    int64_t due = sc_nbt_integer(spawner->rest, "spawn_item_after_ticks", 0);
    sc_pos pos = sc_pos_at(spawner->pos);
    if ((int64_t)spawner->ticks + WARNING_TICKS == due)
        sc_send_broadcast(level, (sc_broadcast){.pos = sc_centre_of(pos),
                                                .sound = "block.trial_spawner.about_to_spawn_item",
                                                .category = "neutral",
                                                .volume = 1,
                                                .pitch = 1});
    if (spawner->ticks < due)
        return;
    const sc_nbt *saved = sc_nbt_child(spawner->rest, "item");
    sc_error error = {0};
    sc_stack item =
        saved ? sc_stack_from_nbt(&level->server->components, saved, &error) : (sc_stack){0};
    sc_level_record_error(level, pos, &error);
    if (item.count) {
        const sc_entity *thrown = throw_down(level, spawner, item);
        sc_level_event(level, pos, NULL, EVENT_ITEM_SPAWNED, 1);
        sc_entity_game_event(spawner, SC_GAME_EVENT_ENTITY_PLACE, thrown);
    }
    sc_entity_discard(level, spawner);
}

const sc_entity_rules sc_ominous_item_spawner_entity_rules = {.tick = tick};
