// An ominous item spawner hangs in the air for a while, and then drops its item, or shoots it
// downward as a dispenser would.
//
// Unverified: no recording of the game that simctl was checked against has this.
#include "sim/entity/projectiles/kinds.h"
#include "sim/level/drops.h"

enum { WARNING_TICKS = 36, SPAWN_EVENT = 3021 };

static sc_entity *release(sc_level *level, sc_entity *spawner, sc_stack stack) {
    const sc_dispense_config *config = sc_dispense_config_of(stack.item);
    if (!config)
        return sc_spawn_item(level, spawner->pos, stack);
    if (config->event)
        sc_level_event(level, sc_pos_at(spawner->pos), NULL, config->event, 0);
    sc_entity *projectile = sc_dispense_projectile(level, stack, spawner->pos, SC_DOWN);
    sc_as_projectile(projectile)->owner = sc_ref_to(spawner);
    if (projectile->kind == SC_KIND_ARROW)
        sc_as_arrow(projectile)->pickup = SC_PICKUP_DISALLOWED;
    return projectile;
}

static void tick(sc_level *level, sc_entity *spawner) {
    const sc_item_spawner_state *state = sc_as_item_spawner(spawner);
    sc_pos pos = sc_pos_at(spawner->pos);
    sc_base_tick(level, spawner);
    if ((int64_t)spawner->ticks + WARNING_TICKS == state->delay_ticks)
        sc_send_broadcast(level, (sc_broadcast){.pos = sc_centre_of(pos),
                                                .sound = "block.trial_spawner.about_to_spawn_item",
                                                .category = "neutral",
                                                .volume = 1,
                                                .pitch = 1});
    if (spawner->ticks < state->delay_ticks)
        return;
    if (state->stack.count) {
        const sc_entity *released = release(level, spawner, state->stack);
        sc_level_event(level, pos, NULL, SPAWN_EVENT, 1);
        sc_entity_game_event(spawner, SC_GAME_EVENT_ENTITY_PLACE, released);
    }
    sc_kill(level, spawner);
}

static void start(sc_entity *spawner) {
    spawner->passes_through_blocks = true;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *spawner) {
    sc_item_spawner_state *state = sc_as_item_spawner(spawner);
    sc_field_stack(codec, "item", &state->stack);
    sc_field_long(codec, "spawn_item_after_ticks", &state->delay_ticks);
}

const sc_entity_rules sc_item_spawner_entity_rules = {
    .state_bytes = sizeof(sc_item_spawner_state), .start = start, .fields = fields, .tick = tick};
