#include "sim/entity/steps.h"

#include "sim/data/sound_types.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/living/living.h"
#include "sim/entity/move.h"
#include "sim/level/entity_sounds.h"
#include "sim/level/game_events.h"
#include "sim/level/reads.h"

// Returns how loud its motion through water is. A boat goes by the motion of whoever rows it.
static float loudness_in_water(const sc_entity *entity, float own_part, float rider_part) {
    bool is_rowed = entity->kind == SC_KIND_BOAT && entity->passengers.count &&
                    sc_passenger_of(entity, 0)->living;
    sc_vec way = is_rowed ? sc_passenger_of(entity, 0)->velocity : entity->velocity;
    float speed = (float)sqrt(way.x * way.x * 0.2F + way.y * way.y + way.z * way.z * 0.2F);
    return fminf(1, speed * (is_rowed ? rider_part : own_part));
}

static void play_water_sound(sc_entity *entity, sc_living_sound which, float volume) {
    const char *sound = sc_living_sound_of(entity, which, NULL);
    float pitch = sc_varied_pitch(entity, 1, 0.4F);
    if (sound)
        sc_entity_sound(entity, sound, volume, pitch);
}

// The game draws five doubles for each pair of particles, although a server shows none.
void sc_splash(sc_entity *entity) {
    enum { STEPS_PER_PARTICLE = 10 };
    if (entity->type == SC_ENTITY_EXPERIENCE_ORB || sc_is_player_in(entity, SC_SPECTATOR))
        return;
    float volume = loudness_in_water(entity, 0.2F, 0.9F);
    play_water_sound(entity, volume < 0.25F ? SC_SOUND_SPLASH : SC_SOUND_FAST_SPLASH, volume);
    sc_random_skip(&entity->random, STEPS_PER_PARTICLE * sc_to_int(ceilf(1 + entity->width * 20)));
    sc_entity_game_event(entity, SC_GAME_EVENT_SPLASH, entity);
}

static void play_swim_sound(sc_entity *entity) {
    play_water_sound(entity, SC_SOUND_SWIM, loudness_in_water(entity, 0.35F, 0.4F));
}

void sc_play_block_step(const sc_entity *entity, sc_state state) {
    const sc_sound_type *type = sc_sound_type_of(state);
    sc_entity_sound(entity, type->step_sound, type->volume * 0.15F, type->pitch);
}

// Water, a carpet or the like muffles the block under a player.
static void play_player_step(sc_level *level, sc_entity *entity, sc_pos pos, sc_state state) {
    sc_state above = sc_get_beside(level, pos, SC_UP);
    bool is_covered = sc_tagged(&level->view, SC_TAG_COMBINATION_STEP_SOUND_BLOCKS, above);
    if (sc_is_in_water(entity))
        play_swim_sound(entity);
    else if (is_covered || sc_tagged(&level->view, SC_TAG_INSIDE_STEP_SOUND_BLOCKS, above))
        sc_play_block_step(entity, above);
    else
        sc_play_block_step(entity, state);
    const sc_sound_type *type = sc_sound_type_of(state);
    if (sc_is_in_water(entity) || is_covered)
        sc_entity_sound(entity, type->step_sound, type->volume * 0.05F, type->pitch * 0.8F);
}

// Amethyst chimes louder with each step, and fades between them.
static void chime(sc_entity *entity) {
    enum { MIN_TICKS = 20, SILENT_TICKS = 10000 };
    sc_entity_steps *steps = &entity->steps;
    int64_t elapsed = (int64_t)entity->ticks - steps->chime_tick;
    if (elapsed < MIN_TICKS)
        return;
    double left = 1;
    for (int64_t i = MIN(elapsed, SILENT_TICKS); i > 0; i--)
        left *= 0.997;
    steps->chime = fminf(1, steps->chime * (float)left + 0.07F);
    steps->chime_tick = entity->ticks;
    sc_entity_sound(entity, "block.amethyst_block.chime", 0.1F + steps->chime * 1.2F,
                    0.5F + steps->chime * sc_random_float(&entity->random) * 1.2F);
}

static void play_step(sc_level *level, sc_entity *entity, sc_pos pos, sc_state state) {
    const char *own = sc_living_sound_of(entity, SC_SOUND_STEP, NULL);
    if (entity->player)
        play_player_step(level, entity, pos, state);
    else if (entity->living->rules->play_step)
        entity->living->rules->play_step(entity, pos, state);
    else if (own)
        sc_entity_sound(entity, own, 0.15F, 1);
    else
        sc_play_block_step(entity, state);
    if (sc_tagged(&level->view, SC_TAG_CRYSTAL_SOUND_BLOCKS, state))
        chime(entity);
}

static bool is_climbable(const sc_level *level, sc_state state) {
    return sc_tagged(&level->view, SC_TAG_CLIMBABLE, state) ||
           sc_state_is(state, SC_BLOCK_POWDER_SNOW);
}

static bool can_step_on(sc_level *level, const sc_entity *entity, sc_state state, sc_vec moved) {
    if (sc_state_has(state, SC_IS_AIR) || (entity->living && entity->living->is_swimming))
        return false;
    return entity->is_on_ground || is_climbable(level, state) ||
           (moved.y == 0 && sc_is_sneaking(entity)) ||
           (entity->kind == SC_KIND_MINECART &&
            sc_family_of(sc_get_block(level, sc_pos_at(entity->pos))) == SC_FAMILY_RAIL);
}

// The sound is that of the block a little under its feet, and the event is of its supporting block.
// Returns whether either of those blocks took a step.
static bool step(sc_level *level, sc_entity *entity, sc_state support, sc_vec moved) {
    const sc_living_rules *rules = entity->living ? entity->living->rules : NULL;
    sc_pos pos = sc_ground_of(level, entity, 0.2F);
    sc_state ground = sc_get_block(level, pos);
    bool sounds = can_step_on(level, entity, ground, moved),
         shakes = can_step_on(level, entity, support, moved);
    if (sounds && rules && !rules->has_no_step_sounds)
        play_step(level, entity, pos, ground);
    if (shakes && level->listener_count && !(rules && rules->has_no_step_events))
        sc_post_game_event(level,
                           (sc_game_event){SC_GAME_EVENT_STEP, entity->pos, entity, support, NULL});
    return sounds || shakes;
}

static bool makes_steps(const sc_entity *entity) {
    if (sc_vehicle_of(entity))
        return false;
    if (entity->player)
        return !sc_is_flying(entity) && !(entity->is_on_ground && sc_is_sneaking(entity));
    return entity->living || entity->kind == SC_KIND_MINECART || entity->kind == SC_KIND_BOAT;
}

void sc_count_steps(sc_level *level, sc_entity *entity, sc_vec moved) {
    if (!makes_steps(entity))
        return;
    const sc_living_rules *rules = entity->living ? entity->living->rules : NULL;
    bool has_events = !rules || !rules->has_no_step_events;
    sc_entity_steps *steps = &entity->steps;
    sc_state support =
        sc_get_block(level, entity->collision.has_support ? entity->collision.support
                                                          : sc_ground_of(level, entity, 1e-5F));
    float distance = (float)(sqrt(sc_vec_length_squared(moved)) * 0.6F);
    steps->flown += distance;
    steps->walked += is_climbable(level, support)
                         ? distance
                         : (float)(sqrt(sc_vec_horizontal_squared(moved)) * 0.6F);
    if (sc_state_has(support, SC_IS_AIR)) {
        if (rules && rules->flaps && rules->flaps(entity) && has_events)
            sc_entity_game_event(entity, SC_GAME_EVENT_FLAP, entity);
        return;
    }
    if (steps->walked <= fmaxf(steps->next_step, 1))
        return;
    bool has_stepped = step(level, entity, support, moved);
    if (has_stepped || sc_is_in_water(entity))
        steps->next_step = (float)sc_to_int(steps->walked) + 1;
    if (has_stepped || !sc_is_in_water(entity))
        return;
    if (rules && !rules->has_no_step_sounds)
        play_swim_sound(entity);
    if (has_events)
        sc_entity_game_event(entity, SC_GAME_EVENT_SWIM, entity);
}
