// A sculk shrieker shrieks when a player steps on it, or sets off a sculk sensor nearby. One that
// can summon also raises the warning level of the players around it. When its shriek ends it gives
// them darkness, and at the highest level it summons a warden.
#include "sim/blocks/sculk/vibrations.h"
#include "sim/level/living/effects.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/warden_warnings.h"

enum { RADIUS = 8, SHRIEK_TICKS = 90, SHRIEK_EVENT = 3007, REPLY_RANGE = 10 };

// Darkness is given again only to a player who has less than DARKNESS_RENEWAL_TICKS of it left.
enum { DARKNESS_RANGE = 40, DARKNESS_TICKS = 260, DARKNESS_RENEWAL_TICKS = 200 };

static bool is_shrieking(sc_state state) {
    return sc_state_test(state, SC_PROPERTY_SHRIEKING);
}

static bool can_respond(const sc_level *level, sc_state state) {
    return sc_state_test(state, SC_PROPERTY_CAN_SUMMON) &&
           level->server->difficulty != SC_PEACEFUL &&
           level->server->game_rules[SC_RULE_SPAWN_WARDENS];
}

// One that can summon stays quiet if it cannot warn, as within 10 seconds of the last warning.
static void try_to_shriek(sc_level *level, sc_block_entity *entity, sc_entity *player) {
    sc_state state = entity->state;
    sc_pos pos = entity->pos;
    if (!player || is_shrieking(state))
        return;
    int32_t warning_level = can_respond(level, state) ? sc_warn_of_warden(level, pos, player) : 0;
    if (warning_level != sc_listener_of(entity)->warning_level)
        sc_mark_chunk_dirty(level, entity->live_chunk);
    sc_listener_of(entity)->warning_level = warning_level;
    if (warning_level == 0 && can_respond(level, state))
        return;
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_SHRIEKING, true), 0);
    sc_schedule_block(level, pos, state, SHRIEK_TICKS);
    sc_level_event(level, pos, NULL, SHRIEK_EVENT, 0);
    sc_block_game_event(level, SC_GAME_EVENT_SHRIEK, pos, player, SC_AIR);
}

static void play_reply(sc_level *level, sc_pos pos, int32_t warning_level) {
    static const char *const sounds[SC_MAX_WARNING_LEVEL] = {
        "entity.warden.nearby_close", "entity.warden.nearby_closer", "entity.warden.nearby_closest",
        "entity.warden.listening_angry"};
    if (warning_level > SC_MAX_WARNING_LEVEL)
        return;
    sc_vec at = sc_corner_of(pos);
    for (int axis = 0; axis < 3; axis++)
        at.at[axis] += sc_random_inclusive(&level->random, -REPLY_RANGE, REPLY_RANGE);
    sc_send_broadcast(level, (sc_broadcast){.pos = at,
                                            .sound = sounds[warning_level - 1],
                                            .category = "hostile",
                                            .volume = 5,
                                            .pitch = 1});
}

static void give_darkness(sc_level *level, sc_vec centre) {
    for (size_t i = 0; i < level->entities->players.count; i++) {
        sc_entity *player = level->entities->players.items[i];
        const sc_effect *had = sc_effect_of(player, SC_EFFECT_DARKNESS);
        if (sc_is_invulnerable_player(player) ||
            sc_vec_length_squared(sc_vec_subtract(player->pos, centre)) >=
                DARKNESS_RANGE * DARKNESS_RANGE ||
            (had && (had->ticks == SC_ENDLESS || had->ticks >= DARKNESS_RENEWAL_TICKS)))
            continue;
        sc_add_effect(player, (sc_effect){.type = SC_EFFECT_DARKNESS,
                                          .ticks = DARKNESS_TICKS,
                                          .hides_particles = true,
                                          .hides_icon = true});
    }
}

// Unverified: no recording that was checked has a shrieker summon a warden.
static bool summon_warden(sc_level *level, sc_pos pos) {
    return sc_try_spawn_mob(level, pos,
                            (sc_spawn_search){.type = SC_ENTITY_WARDEN,
                                              .reason = SC_SPAWN_REASON_TRIGGERED,
                                              .attempts = 20,
                                              .reach = 5,
                                              .height = 6});
}

static void respond(sc_level *level, sc_block_entity *entity) {
    int32_t warning_level = sc_listener_of(entity)->warning_level;
    if (!can_respond(level, entity->state) || warning_level <= 0)
        return;
    if (warning_level < SC_MAX_WARNING_LEVEL || !summon_warden(level, entity->pos))
        play_reply(level, entity->pos, warning_level);
    give_darkness(level, sc_centre_of(entity->pos));
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    if (!is_shrieking(state))
        return;
    sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_SHRIEKING, false),
                 SC_UPDATE_NEIGHBOURS);
    if (sc_same_block(sc_get_block(level, pos), state))
        respond(level, sc_block_entity_at(level, pos));
}

// Breaking it in the middle of a shriek does not prevent the response.
static void pre_remove_side_effects(sc_level *level, sc_block_entity *entity) {
    if (is_shrieking(entity->state))
        respond(level, entity);
}

static void step_on(sc_level *level, sc_pos pos, sc_state state, sc_entity *stepper) {
    sc_block_entity *entity = sc_block_entity_at(level, pos);
    if (entity)
        try_to_shriek(level, entity, sc_player_behind(stepper));
}

static int listener_radius(sc_state state) {
    return RADIUS;
}

static void on_game_event(sc_level *level, sc_block_entity *entity, const sc_game_event *event) {
    if (!is_shrieking(entity->state) && sc_player_behind_event(level, event))
        sc_hear_game_event(level, entity, event, "shrieker_can_listen");
}

static void receive(sc_level *level, sc_block_entity *entity, sc_vibration *vibration) {
    sc_entity *cause = sc_entity_of_ref(level->server, &vibration->projectile_owner);
    if (!cause)
        cause = sc_entity_of_ref(level->server, &vibration->source);
    if (!cause)
        cause = sc_entity_of_ref(level->server, &vibration->player);
    try_to_shriek(level, entity, sc_player_behind(cause));
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    sc_tick_vibrations(level, entity, receive);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_field_int(codec, "warning_level", SC_NBT_INT, &sc_listener_of(entity)->warning_level);
    sc_listener_fields(codec, entity);
}

const sc_block_rules sc_sculk_shrieker_rules = {
    .tick = tick,
    .step_on = step_on,
    .block_entity_fields = fields,
    .block_entity_tick = block_entity_tick,
    .pre_remove_side_effects = pre_remove_side_effects,
    .listener_radius = listener_radius,
    .on_game_event = on_game_event,
};
