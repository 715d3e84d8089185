// Potent sulfur is wet under a water source, and then gives off a gas that causes nausea. If it
// also has a block below that causes eruptions it is a geyser, which throws entities up.
//
// Unverified: no capture of the game checks the gas or the eruptions. They follow other
// implementations.
#include "sim/blocks/families.h"
#include "sim/level/broadcasts.h"
#include "sim/level/clip.h"
#include "sim/level/game_events.h"
#include "sim/level/living/effects.h"

// The values of `potent_sulfur_state`. Those from DORMANT on are geysers.
enum { DRY, WET, DORMANT, ERUPTING, CONTINUOUS };

// It works under at most this much water, and each block of that lets a geyser reach higher.
enum { DEEPEST_WATER = 4, HEIGHT_PER_WATER = 6 };
enum { COUNTDOWN_STEP_TICKS = 20, GAS_INTERVAL_TICKS = 10, NAUSEA_TICKS = 80, GAS_REACH = 3 };

// The steps until a periodic geyser starts or stops. It is drawn again if it is not positive.
SC_OWN_STATE(int32_t, countdown_of)

static int condition_of(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_POTENT_SULFUR_STATE);
}

static bool is_water_source(sc_state state) {
    return sc_state_fluid[state].kind == SC_WATER && sc_state_fluid[state].source;
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    sc_state below = sc_view_beside(view, change.pos, SC_DOWN);
    bool is_steady = !sc_state_has(below, SC_HAS_FLUID) || sc_state_fluid[below].source;
    int condition = is_water_source(sc_view_beside(view, change.pos, SC_UP)) ? WET : DRY;
    if (condition == WET && is_steady &&
        sc_tagged(view, SC_TAG_CAUSES_CONTINUOUS_GEYSER_ERUPTIONS, below))
        condition = CONTINUOUS;
    if (condition == WET && is_steady &&
        sc_tagged(view, SC_TAG_CAUSES_PERIODIC_GEYSER_ERUPTIONS, below))
        condition = condition_of(change.state) == ERUPTING ? ERUPTING : DORMANT;
    return sc_state_with(change.state, SC_PROPERTY_POTENT_SULFUR_STATE, condition);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    int condition = condition_of(state);
    sc_block_entity *entity = sc_find_block_entity(level, pos);
    if (entity && condition == DORMANT && sc_same_block(state, old) &&
        condition_of(old) != ERUPTING)
        *countdown_of(entity) = -1;
    if (condition < ERUPTING)
        return;
    sc_queue_block_event(level, (sc_block_event){pos, sc_state_block[state], 0, 0});
    sc_block_sound(level, pos, NULL,
                   condition == CONTINUOUS ? "block.potent_sulfur.geyser_continuous_eruption"
                                           : "block.potent_sulfur.geyser_eruption",
                   1, 1);
    sc_block_game_event(level, SC_GAME_EVENT_BLOCK_ACTIVATE, pos, NULL, state);
}

static void trigger_event(sc_level *level, sc_block_event event, sc_state state) {
    sc_broadcast_block_event(level, event);
}

static bool is_open(sc_level *level, sc_pos pos) {
    return !sc_state_collision[sc_get_block(level, pos)];
}

// Returns the depth of the water above, or -1 if that is too deep or is covered.
static int32_t water_depth(sc_level *level, sc_pos pos) {
    for (int32_t depth = 0; depth <= DEEPEST_WATER; depth++) {
        pos.y++;
        if (!is_open(level, pos))
            break;
        if (!is_water_source(sc_get_block(level, pos)))
            return depth;
    }
    return -1;
}

// The gas reaches eyes that are just above the same water, near the block where it comes out.
static bool gas_reaches(sc_level *level, sc_pos outlet, sc_vec eyes) {
    sc_vec below_eyes = sc_vec_of(eyes.x, eyes.y - 1, eyes.z);
    return is_open(level, sc_pos_at(eyes)) &&
           sc_vec_length_squared(sc_vec_subtract(eyes, sc_centre_of(outlet))) <=
               GAS_REACH * GAS_REACH &&
           is_water_source(sc_get_block(level, sc_pos_at(below_eyes))) &&
           !sc_clip(level, (sc_ray){.from = sc_centre_of(sc_below(outlet)), .to = below_eyes})
                .is_hit;
}

static void give_off_gas(sc_level *level, sc_pos outlet) {
    sc_box near = sc_box_grow(sc_block_box_bounds((sc_block_box){outlet, outlet}), 2.5, 0, 2.5);
    SC_EACH_ENTITY (entity, level, near) {
        sc_vec eyes = sc_vec_add(entity->pos, sc_vec_of(0, sc_eye_height(entity), 0));
        if (entity->living && sc_is_alive(entity) && !sc_is_player_in(entity, SC_SPECTATOR) &&
            gas_reaches(level, outlet, eyes))
            sc_add_effect(
                entity,
                (sc_effect){.type = SC_EFFECT_NAUSEA, .ticks = NAUSEA_TICKS, .is_ambient = true});
    }
}

static void launch_entities(sc_level *level, sc_pos pos, int32_t depth) {
    sc_block_box column = {sc_above(pos), sc_above(pos)};
    while (column.high.y - pos.y < HEIGHT_PER_WATER * depth &&
           is_open(level, sc_above(column.high)))
        column.high.y++;
    SC_EACH_ENTITY (entity, level, sc_block_box_bounds(column)) {
        if (!sc_is_alive(entity) || sc_is_player_in(entity, SC_SPECTATOR))
            continue;
        if (entity->velocity.y > -0.5 && entity->fall_distance > 1)
            entity->fall_distance = 1;
        if (entity->velocity.y < 0.3F + depth * 0.1 && !sc_vehicle_of(entity) &&
            !(entity->player && sc_entity_is_intangible(entity)) &&
            !sc_entity_type_is_in(entity, "not_affected_by_geysers"))
            sc_add_velocity(entity, 0, 0.2F, 0);
        sc_mark_chunk_dirty(level, entity->live_chunk);
    }
}

// A geyser's rhythm follows from the world's seed, its position and the depth of its water.
static int32_t draw_countdown(sc_level *level, const sc_block_entity *entity, int32_t depth) {
    enum { SALT = -904011478 };
    sc_random seeded =
        sc_random_seeded(SC_RANDOM_XOROSHIRO, sc_require_seed(level, "a geyser") ^ SALT);
    sc_random_factory factory = sc_random_fork_factory(&seeded);
    sc_random random = sc_random_at(&factory, entity->pos.x, entity->pos.y, entity->pos.z);
    if (condition_of(entity->state) == DORMANT)
        return 10 * (depth - 1) + sc_random_inclusive(&random, 15, 30);
    sc_random_skip(&random, 1);
    return depth - 1 + sc_random_inclusive(&random, 1, 2);
}

static void count_down(sc_level *level, sc_block_entity *entity, int32_t depth) {
    int32_t *countdown = countdown_of(entity);
    if (*countdown <= 0)
        *countdown = draw_countdown(level, entity, depth);
    if (*countdown > 0)
        --*countdown;
    sc_mark_chunk_dirty(level, entity->live_chunk);
    if (*countdown != 0)
        return;
    sc_state state = entity->state;
    int next = condition_of(state) == DORMANT ? ERUPTING : DORMANT;
    sc_set_block(level, entity->pos, sc_state_with(state, SC_PROPERTY_POTENT_SULFUR_STATE, next),
                 SC_UPDATE_NEIGHBOURS);
    if (next == DORMANT)
        sc_block_game_event(level, SC_GAME_EVENT_BLOCK_DEACTIVATE, entity->pos, NULL, state);
}

static void block_entity_tick(sc_level *level, sc_block_entity *entity) {
    int condition = condition_of(entity->state);
    if (condition == DRY || (condition < ERUPTING && level->game_time % GAS_INTERVAL_TICKS != 0))
        return;
    int32_t depth = water_depth(level, entity->pos);
    if (depth < 0)
        return;
    if (condition >= ERUPTING)
        launch_entities(level, entity->pos, depth);
    if ((condition == DORMANT || condition == ERUPTING) &&
        level->game_time % COUNTDOWN_STEP_TICKS == 0)
        count_down(level, entity, depth);
    if (condition < ERUPTING)
        give_off_gas(level, sc_step_by(entity->pos, SC_UP, depth + 1));
}

static void block_entity_init(sc_block_entity *entity) {
    *countdown_of(entity) = -1;
}

static void block_entity_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity) {
    sc_field_int(codec, "countdown", SC_NBT_INT, countdown_of(entity));
}

const sc_block_rules sc_potent_sulfur_rules = {.on_place = on_place,
                                               .update_shape = update_shape,
                                               .trigger_event = trigger_event,
                                               .block_entity_init = block_entity_init,
                                               .block_entity_fields = block_entity_fields,
                                               .block_entity_tick = block_entity_tick};
