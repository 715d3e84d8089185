// An End gateway takes one entity, and then none for two seconds. It only notes that the entity has
// entered; the travel is not done here.
//
// Unverified: no capture of the game checks gateways. The evidence is this project's tests alone.
#include "sim/blocks/fire/end_gateway.h"

#include "sim/level/portals.h"

// Its beam shows while it is new and while it cools down, which it also does by itself at
// intervals.
enum { NEW_TICKS = 200, COOLDOWN_TICKS = 40, BEAM_INTERVAL_TICKS = 2400 };

// The action of the block event.
enum { COOL_DOWN = 1 };

// An exit outside these bounds is ignored.
enum { MAX_EXIT_XZ = 30000000, MAX_EXIT_Y = 20000000 };

static void start_cooldown(sc_level *level, sc_block_entity *entity) {
    sc_gateway_of(entity)->cooldown = COOLDOWN_TICKS;
    sc_queue_block_event(level, (sc_block_event){entity->pos, SC_BLOCK_END_GATEWAY, COOL_DOWN, 0});
    sc_block_entity_changed(level, entity);
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *traveller,
                          bool is_there) {
    sc_block_entity *entity = sc_block_entity_at(level, pos);
    if (!entity || sc_gateway_of(entity)->cooldown > 0 || !sc_can_use_portal(traveller))
        return;
    sc_enter_portal(traveller, SC_BLOCK_END_GATEWAY, pos);
    start_cooldown(level, entity);
}

// The event starts the cooldown again, which makes it a tick longer.
static void trigger_event(sc_level *level, sc_block_event event, sc_state state) {
    sc_gateway_of(sc_block_entity_at(level, event.pos))->cooldown = COOLDOWN_TICKS;
    sc_broadcast_block_event(level, event);
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    sc_gateway *gateway = sc_gateway_of(entity);
    gateway->age = sc_wrap_add64(gateway->age, 1);
    sc_mark_chunk_dirty(level, entity->live_chunk);
    bool has_changed = gateway->age == NEW_TICKS;
    if (gateway->cooldown > 0) {
        has_changed |= --gateway->cooldown == 0;
    } else if (gateway->age % BEAM_INTERVAL_TICKS == 0) {
        start_cooldown(level, entity);
        has_changed = true;
    }
    if (has_changed)
        sc_block_entity_changed(level, entity);
}

static bool is_within(int32_t value, int32_t limit) {
    return value >= -limit && value < limit;
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_gateway *gateway = sc_gateway_of(entity);
    if (codec->is_reading)
        *gateway = (sc_gateway){.cooldown = gateway->cooldown};
    sc_field_long(codec, "Age", &gateway->age);
    if (codec->is_reading || gateway->has_exit)
        gateway->has_exit = sc_field_pos_array(codec, "exit_portal", &gateway->exit) &&
                            is_within(gateway->exit.x, MAX_EXIT_XZ) &&
                            is_within(gateway->exit.z, MAX_EXIT_XZ) &&
                            is_within(gateway->exit.y, MAX_EXIT_Y);
    if (codec->is_reading || gateway->is_exact)
        sc_field_flag(codec, "ExactTeleport", &gateway->is_exact);
    if (codec->is_snapshot)
        sc_field_int(codec, "simctl:cooldown", SC_NBT_INT, &gateway->cooldown);
}

const sc_block_rules sc_end_gateway_rules = {.trigger_event = trigger_event,
                                             .entity_inside = entity_inside,
                                             .block_entity_fields = fields,
                                             .block_entity_tick = block_entity_tick};
