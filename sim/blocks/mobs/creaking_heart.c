// A creaking heart. Between two pale oak logs it is dormant by day, and at night it wakes and makes
// a creaking, which lasts until morning. A comparator reads how near the creaking is.
//
// Unverified: a recording checks its states. None checks a heart that has a creaking.
#include "sim/blocks/mobs/creaking_heart.h"

#include "sim/blocks/containers/containers.h"
#include "sim/explosion/explosion.h"
#include "sim/level/experience.h"
#include "sim/level/kept_data.h"
#include "sim/level/living/living_rules.h"
#include "sim/level/mob_spawning.h"
#include "sim/level/players.h"
#include "sim/level/sky.h"

enum { UPROOTED, DORMANT, AWAKE };

enum {
    RANGE = 32,       // of the players that it wakes for, and of the comparator's scale
    TOO_FAR = 34,     // a creaking that is further away crumbles
    GRACE_TICKS = 30, // for which it waits for a creaking that is not loaded
    CALL_TICKS = 100, // for which it calls out after a hit
};

typedef struct {
    sc_entity_ref creaking;
    int32_t missing_ticks; // since it last found that creaking
    int32_t update_ticks, call_ticks, output;
} heart_state;

SC_OWN_STATE(heart_state, heart_of)

static int phase_of(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_CREAKING_HEART_STATE);
}

static sc_state for_time_of_day(const sc_level *level, sc_state state) {
    return sc_state_with(state, SC_PROPERTY_CREAKING_HEART_STATE,
                         sc_are_creakings_active(level) ? AWAKE : DORMANT);
}

static bool has_logs(sc_level *level, sc_pos pos, sc_state state) {
    int axis = sc_state_get(state, SC_PROPERTY_AXIS);
    SC_EACH_SIDE (side) {
        if (sc_axis_of(side) != axis)
            continue;
        sc_state log = sc_get_beside(level, pos, side);
        if (!sc_tagged(&level->view, SC_TAG_PALE_OAK_LOGS, log) ||
            sc_state_get(log, SC_PROPERTY_AXIS) != axis)
            return false;
    }
    return true;
}

sc_state sc_rooted_heart(sc_level *level, sc_pos pos, sc_state state) {
    return phase_of(state) == UPROOTED && has_logs(level, pos, state)
               ? for_time_of_day(level, state)
               : state;
}

static sc_entity *creaking_of(sc_level *level, sc_block_entity *heart) {
    heart_state *self = heart_of(heart);
    sc_entity *creaking = sc_referred_entity(level, &self->creaking);
    if (creaking && creaking->type == SC_ENTITY_CREAKING) {
        self->missing_ticks = 0;
        return creaking;
    }
    if (self->creaking.is_set && self->missing_ticks >= GRACE_TICKS) {
        self->creaking = (sc_entity_ref){0};
        sc_mark_chunk_dirty(level, heart->live_chunk);
    }
    return NULL;
}

bool sc_is_heart_of(sc_level *level, sc_pos pos, const sc_entity *creaking) {
    return sc_family_of(sc_get_block(level, pos)) == SC_FAMILY_CREAKING_HEART &&
           creaking_of(level, sc_block_entity_at(level, pos)) == creaking;
}

static double distance_to(const sc_block_entity *heart, const sc_entity *creaking) {
    return sqrt(
        sc_vec_length_squared(sc_vec_subtract(creaking->pos, sc_bottom_centre_of(heart->pos))));
}

void sc_tear_down_creaking(sc_level *level, sc_entity *creaking) {
    level->rules.make_sound(creaking, "entity.creaking.death");
    sc_entity_discard(level, creaking);
}

// With a cause the creaking twitches before it crumbles, and someone may have the credit.
static void remove_creaking(sc_level *level, sc_block_entity *heart,
                            const sc_damage_source *cause) {
    sc_entity *creaking = creaking_of(level, heart);
    if (!creaking)
        return;
    if (cause)
        creaking->living->rules->die(level, creaking, *cause);
    else
        sc_tear_down_creaking(level, creaking);
    heart_of(heart)->creaking = (sc_entity_ref){0};
    sc_mark_chunk_dirty(level, heart->live_chunk);
}

// Each particle of the trail takes six doubles for its ends, and then a draw for its duration.
static void draw_trail(sc_level *level, int particles) {
    for (int i = 0; i < particles; i++) {
        sc_random_skip(&level->random, 12);
        sc_random_below(&level->random, 40);
    }
}

void sc_creaking_was_hit(sc_level *level, sc_pos pos) {
    sc_block_entity *heart = sc_block_entity_at(level, pos);
    if (heart_of(heart)->call_ticks > 0)
        return;
    draw_trail(level, 20);
    int clumps = phase_of(heart->state) == AWAKE ? sc_random_inclusive(&level->random, 2, 3) : 0;
    for (sc_pos placed; clumps > 0; clumps--) {
        if (!sc_spread_resin(level, pos, &placed))
            continue;
        sc_block_sound(level, placed, NULL, "block.resin.place", 1, 1);
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_PLACE, placed, NULL, heart->state);
    }
    heart_of(heart)->call_ticks = CALL_TICKS;
}

// The sound travels from the creaking to the heart.
static void call_out(sc_level *level, sc_block_entity *heart, const sc_entity *creaking) {
    int32_t left = heart_of(heart)->call_ticks--;
    if (!creaking)
        return;
    if (left > CALL_TICKS / 2)
        draw_trail(level, 2);
    if (left % 10)
        return;
    sc_vec from = sc_vec_add(creaking->pos, sc_vec_of(0, creaking->height / 2, 0));
    float part = 0.2F + 0.8F * (float)(CALL_TICKS - left) / CALL_TICKS;
    sc_vec at =
        sc_vec_add(sc_vec_scale(sc_vec_subtract(sc_centre_of(heart->pos), from), part), from);
    sc_block_sound(level, sc_pos_at(at), NULL, "block.creaking_heart.hurt",
                   (float)left / 2 / CALL_TICKS + 0.5F, 1);
}

static void spawn_creaking(sc_level *level, sc_block_entity *heart) {
    if (!sc_spawns_monsters(level->server) ||
        sc_player_distance_squared(level, sc_corner_of(heart->pos)) >= RANGE * RANGE)
        return;
    sc_entity *creaking = sc_try_spawn_mob(level, heart->pos,
                                           (sc_spawn_search){.type = SC_ENTITY_CREAKING,
                                                             .reason = SC_SPAWN_REASON_SPAWNER,
                                                             .attempts = 5,
                                                             .reach = 16,
                                                             .height = 8,
                                                             .avoids_leaves = true,
                                                             .needs_room = true});
    if (!creaking)
        return;
    sc_entity_game_event(creaking, SC_GAME_EVENT_ENTITY_PLACE, creaking);
    sc_keep_pos(sc_entity_data(creaking), "home_pos", heart->pos);
    heart_of(heart)->creaking = sc_ref_to(creaking);
    sc_block_entity_changed(level, heart);
    level->rules.make_sound(creaking, "entity.creaking.spawn");
    sc_block_sound(level, heart->pos, NULL, "block.creaking_heart.spawn", 1, 1);
}

// A heart stays rooted without its logs for as long as it has a creaking.
static void update(sc_level *level, sc_block_entity *heart, const sc_entity *creaking) {
    bool is_bound = heart_of(heart)->creaking.is_set;
    sc_state next = is_bound || has_logs(level, heart->pos, heart->state)
                        ? for_time_of_day(level, heart->state)
                        : sc_state_with(heart->state, SC_PROPERTY_CREAKING_HEART_STATE, UPROOTED);
    if (next != heart->state)
        sc_set_block(level, heart->pos, next, SC_UPDATE_NEIGHBOURS);
    if (heart->is_removed)
        return;
    if (!is_bound && phase_of(next) == AWAKE)
        spawn_creaking(level, heart);
    else if (creaking && ((phase_of(next) != AWAKE && !creaking->living->is_persistent) ||
                          distance_to(heart, creaking) > TOO_FAR))
        remove_creaking(level, heart, NULL);
}

static void block_entity_tick(sc_level *level, sc_block_entity *heart) {
    heart_state *self = heart_of(heart);
    if (phase_of(heart->state) == UPROOTED)
        return;
    self->missing_ticks = MIN(self->missing_ticks, GRACE_TICKS) + 1;
    const sc_entity *creaking = creaking_of(level, heart);
    int32_t output = 0;
    if (creaking)
        output = SC_FULL_POWER -
                 sc_floor(fmin(distance_to(heart, creaking), RANGE) / RANGE * SC_FULL_POWER);
    if (output != self->output) {
        self->output = output;
        sc_update_comparators(level, heart->pos, SC_BLOCK_CREAKING_HEART);
    }
    if (self->call_ticks > 0)
        call_out(level, heart, creaking);
    if (self->update_ticks >= 0) {
        self->update_ticks--;
        return;
    }
    self->update_ticks = 20 + sc_random_below(&level->random, 5);
    update(level, heart, creaking);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_view_schedule_tick(view, change, 1);
    return change.state;
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    sc_set_block(level, pos, sc_rooted_heart(level, pos, state), SC_UPDATE_NEIGHBOURS);
}

static int analog_output(sc_level *level, sc_pos pos, sc_state state, sc_direction side) {
    return phase_of(state) == UPROOTED ? 0 : heart_of(sc_block_entity_at(level, pos))->output;
}

// Only a heart that was generated with its tree gives experience.
static void award_experience(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_state_test(state, SC_PROPERTY_NATURAL))
        return;
    int32_t points = sc_random_inclusive(&level->random, 20, 24);
    if (level->server->game_rules[SC_RULE_BLOCK_DROPS])
        sc_award_experience(level, sc_centre_of(pos), (sc_vec){0}, points);
}

static void player_will_destroy(sc_level *level, const sc_click *click, sc_state state) {
    sc_damage_source cause = {
        .type = "player_attack", .direct = click->player, .attacker = click->player};
    remove_creaking(level, sc_block_entity_at(level, click->pos), &cause);
    if (!sc_is_creative(click))
        award_experience(level, click->pos, state);
}

static void on_explosion_hit(sc_level *level, sc_pos pos, sc_state state,
                             const sc_explosion *explosion, bool triggers) {
    if (triggers)
        return;
    sc_damage_source cause = explosion->damage;
    remove_creaking(level, sc_block_entity_at(level, pos), &cause);
    if (cause.attacker && cause.attacker->player && !sc_is_invulnerable_player(cause.attacker))
        award_experience(level, pos, state);
}

static void pre_remove_side_effects(sc_level *level, sc_block_entity *heart) {
    remove_creaking(level, heart, NULL);
}

static void fields(sc_level *level, const sc_codec *codec, sc_block_entity *heart) {
    heart_state *self = heart_of(heart);
    sc_field_entity_ref(codec, "creaking", &self->creaking);
    if (codec->is_reading)
        self->missing_ticks = 0;
    if (!codec->is_snapshot)
        return;
    sc_field_int(codec, "simctl:missing", SC_NBT_INT, &self->missing_ticks);
    sc_field_int(codec, "simctl:update", SC_NBT_INT, &self->update_ticks);
    sc_field_int(codec, "simctl:call", SC_NBT_INT, &self->call_ticks);
    sc_field_int(codec, "simctl:output", SC_NBT_INT, &self->output);
    self->call_ticks = CLAMP(self->call_ticks, 0, CALL_TICKS);
    self->output = CLAMP(self->output, 0, SC_FULL_POWER);
}

const sc_block_rules sc_creaking_heart_rules = {.affect_neighbours_after_removal =
                                                    sc_container_removed,
                                                .update_shape = update_shape,
                                                .tick = tick,
                                                .analog_output = analog_output,
                                                .player_will_destroy = player_will_destroy,
                                                .on_explosion_hit = on_explosion_hit,
                                                .block_entity_fields = fields,
                                                .block_entity_tick = block_entity_tick,
                                                .pre_remove_side_effects = pre_remove_side_effects};
