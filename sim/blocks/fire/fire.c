// Fire spread, and fires that lava starts.
//
// Fire runs on scheduled ticks, 30 to 39 ticks apart. On each it may age, go out, burn the six
// blocks next to it, and spread to air nearby. Every block has two numbers for this. Its ignite
// odds, which the wiki calls encouragement, say how readily fire appears beside it. Its burn odds,
// or flammability, say how readily it burns away. Soul fire neither ages nor spreads.
#include "sim/blocks/fire/fire.h"

#include "sim/blocks/growth/growth.h"
#include "sim/blocks/redstone/tnt.h"
#include "sim/level/broadcasts.h"
#include "sim/level/damage.h"
#include "sim/level/foreign.h"
#include "sim/level/inside_effects.h"
#include "sim/level/players.h"

enum { MAX_AGE = 15, MIN_DELAY_TICKS = 30, DELAY_SPREAD_TICKS = 10, UNLIMITED = -1 };

static int ignite_odds(sc_state state) {
    return sc_state_test(state, SC_PROPERTY_WATERLOGGED) ? 0 : sc_state_info(state)->ignite_odds;
}

static int best_odds_around(sc_view *view, sc_pos pos) {
    int best = 0;
    SC_EACH_SIDE (side) {
        int odds = ignite_odds(sc_view_beside(view, pos, side));
        best = MAX(best, odds);
    }
    return best;
}

// Fire with nothing sturdy or flammable under it shows on the faces of its flammable neighbours.
static sc_state plain_fire(sc_view *view, sc_pos pos) {
    sc_state fire = sc_default_state(SC_BLOCK_FIRE);
    bool stands = sc_has_sturdy_support(view, pos, SC_DOWN) ||
                  ignite_odds(sc_view_beside(view, pos, SC_DOWN));
    for (sc_direction side = SC_UP; side < SC_DIRECTIONS && !stands; side++)
        fire = sc_state_with_flag(fire, sc_side_property(side),
                                  ignite_odds(sc_view_beside(view, pos, side)));
    return fire;
}

sc_state sc_fire_for(sc_view *view, sc_pos pos) {
    return sc_tagged(view, SC_TAG_SOUL_FIRE_BASE_BLOCKS, sc_view_beside(view, pos, SC_DOWN))
               ? sc_default_state(SC_BLOCK_SOUL_FIRE)
               : plain_fire(view, pos);
}

static bool can_survive(sc_view *view, sc_pos pos, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_SOUL_FIRE))
        return sc_same_block(sc_fire_for(view, pos), state);
    return sc_has_sturdy_support(view, pos, SC_DOWN) || best_odds_around(view, pos) > 0;
}

bool sc_can_place_fire(sc_level *level, sc_pos pos) {
    return sc_is_air_at(level, pos) &&
           (can_survive(&level->view, pos, sc_fire_for(&level->view, pos)) ||
            sc_light_portal(level, pos, true));
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return can_survive(view, change.pos, change.state)
               ? sc_state_with(sc_fire_for(view, change.pos), SC_PROPERTY_AGE,
                               sc_age_of(change.state))
               : SC_AIR;
}

static void schedule_tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_FIRE))
        sc_schedule_block(level, pos, state,
                          MIN_DELAY_TICKS + sc_random_below(&level->random, DELAY_SPREAD_TICKS));
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old)) {
        bool has_lit_portal = sc_light_portal(level, pos, false);
        if (!has_lit_portal && !can_survive(&level->view, pos, state))
            sc_remove_block(level, pos);
    }
    schedule_tick(level, pos, state);
}

bool sc_fire_may_spread(const sc_level *level, sc_pos pos) {
    double radius = level->server->game_rules[SC_RULE_FIRE_SPREAD_RADIUS_AROUND_PLAYER];
    return radius == UNLIMITED ||
           sc_player_distance_squared(level, sc_corner_of(pos)) < radius * radius;
}

static bool is_near_rain(sc_level *level, sc_pos pos) {
    bool is_wet = sc_is_raining_at(level, pos);
    SC_EACH_HORIZONTAL (side) {
        is_wet = is_wet || sc_is_raining_at(level, sc_step(pos, side));
    }
    return is_wet;
}

// The new fire has the age of the one that it spread from, or one more with a chance of one in
// five.
static void place_fire(sc_level *level, sc_pos pos, int age) {
    age += sc_random_below(&level->random, 5) / 4;
    sc_set_block(level, pos,
                 sc_state_with(sc_fire_for(&level->view, pos), SC_PROPERTY_AGE, MIN(age, MAX_AGE)),
                 SC_UPDATE_NEIGHBOURS);
}

// The block burns with a chance of its burn odds in `bound`. It then turns into fire or air, and
// the younger the fire, the more often into fire.
static void try_to_burn(sc_level *level, sc_pos pos, int32_t bound, int age) {
    sc_state state = sc_get_block(level, pos);
    int burn_odds = ignite_odds(state) ? sc_state_info(state)->burn_odds : 0;
    if (sc_random_below(&level->random, bound) >= burn_odds)
        return;
    if (sc_random_below(&level->random, age + 10) < 5 && !sc_is_raining_at(level, pos))
        place_fire(level, pos, age);
    else
        sc_remove_block(level, pos);
    if (sc_state_is(state, SC_BLOCK_TNT))
        sc_prime_tnt(level, pos);
}

// Fire spreads more readily at a higher difficulty, and less with age, in a humid biome, and for
// each block that it has to rise beyond the first.
static void try_to_ignite(sc_level *level, sc_pos target, int32_t rise, int age, bool is_humid) {
    int encouragement = best_odds_around(&level->view, target);
    if (!encouragement)
        return;
    int odds = (encouragement + 40 + 7 * level->server->difficulty) / (age + 30);
    if (is_humid)
        odds /= 2;
    if (odds > 0 && sc_random_below(&level->random, 100 * MAX(rise, 1)) <= odds &&
        !is_near_rain(level, target))
        place_fire(level, target, age);
}

// Burns the six neighbours, and then tries the air in the 3 by 3 columns around the fire, from one
// block below it to four above.
static void spread(sc_level *level, sc_pos pos, int age) {
    static const sc_direction order[] = {SC_EAST, SC_WEST, SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH};
    bool is_humid = sc_climate_at(level, pos).is_humid;
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        int32_t bound = sc_is_horizontal(order[i]) ? 300 : 250;
        try_to_burn(level, sc_step(pos, order[i]), is_humid ? bound - 50 : bound, age);
    }
    for (int32_t dx = -1; dx <= 1; dx++) {
        for (int32_t dz = -1; dz <= 1; dz++) {
            for (int32_t rise = -1; rise <= 4; rise++) {
                sc_pos target = {pos.x + dx, pos.y + rise, pos.z + dz};
                if (sc_is_air_at(level, target) && !sc_pos_equal(target, pos))
                    try_to_ignite(level, target, rise, age, is_humid);
            }
        }
    }
}

// On an infiniburn block, such as netherrack, fire never goes out. Elsewhere rain may put it out,
// it dies after age 3 with nothing flammable around, and it may die at its greatest age.
static void tick(sc_level *level, sc_pos pos, sc_state state) {
    schedule_tick(level, pos, state);
    if (!sc_fire_may_spread(level, pos) || !sc_state_is(state, SC_BLOCK_FIRE))
        return;
    for (sc_direction side = 0; side < SC_DIRECTIONS && level->foreign.has_blocks; side++)
        sc_touch_block(level, sc_step(pos, side), sc_block_if_loaded(level, sc_step(pos, side)),
                       pos);
    if (!can_survive(&level->view, pos, state))
        sc_remove_block(level, pos);
    sc_state below = sc_get_beside(level, pos, SC_DOWN);
    bool is_infiniburn = sc_block_set_contains(&level->view.dimension.infiniburn, below);
    int age = sc_age_of(state);
    if (!is_infiniburn && is_near_rain(level, pos) &&
        sc_random_float(&level->random) < 0.2F + (float)age * 0.03F) {
        sc_remove_block(level, pos);
        return;
    }
    // It ages with a chance of one in three.
    int older = age + sc_random_below(&level->random, 3) / 2;
    if (older > age && age < MAX_AGE)
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_AGE, older), 0);
    if (!is_infiniburn && best_odds_around(&level->view, pos) == 0) {
        if (age > 3 || !sc_has_sturdy_support(&level->view, pos, SC_DOWN))
            sc_remove_block(level, pos);
    } else if (!is_infiniburn && age == MAX_AGE && sc_one_in(level, 4) && !ignite_odds(below)) {
        sc_remove_block(level, pos);
    } else {
        spread(level, pos, age);
    }
}

static void hurt_by_fire(sc_level *level, sc_pos pos, sc_entity *entity) {
    sc_entity_hurt(level, entity, 1, sc_damage_of("in_fire"));
}

static void hurt_by_soul_fire(sc_level *level, sc_pos pos, sc_entity *entity) {
    sc_entity_hurt(level, entity, 2, sc_damage_of("in_fire"));
}

static void entity_inside(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity,
                          bool is_there) {
    sc_add_inside_effect(entity, SC_INSIDE_CLEAR_FREEZE, pos, NULL, NULL);
    sc_add_inside_effect(entity, SC_INSIDE_FIRE_IGNITE, pos, NULL,
                         sc_state_is(state, SC_BLOCK_SOUL_FIRE) ? hurt_by_soul_fire : hurt_by_fire);
}

static sc_pos random_step(sc_level *level, sc_pos pos, int32_t rise) {
    pos.x += sc_random_below(&level->random, 3) - 1;
    pos.y += rise;
    pos.z += sc_random_below(&level->random, 3) - 1;
    return pos;
}

static bool has_flammable_neighbour(sc_level *level, sc_pos pos) {
    SC_EACH_SIDE (side) {
        if (sc_state_has(sc_get_beside(level, pos, side), SC_IGNITED_BY_LAVA))
            return true;
    }
    return false;
}

// Tries three blocks level with the lava, and sets fire on top of those that are flammable.
static void ignite_beside_lava(sc_level *level, sc_pos pos) {
    for (int i = 0; i < 3; i++) {
        sc_pos target = random_step(level, pos, 0);
        if (sc_is_air_at(level, sc_above(target)) &&
            sc_state_has(sc_get_block(level, target), SC_IGNITED_BY_LAVA))
            sc_set_block(level, sc_above(target), sc_fire_for(&level->view, target),
                         SC_UPDATE_NEIGHBOURS);
    }
}

// Walks upward from the lava, and sets fire in the first air that has a flammable neighbour.
static void ignite_above_lava(sc_level *level, sc_pos pos, int32_t steps) {
    for (; steps > 0; steps--) {
        pos = random_step(level, pos, 1);
        if (sc_is_air_at(level, pos) && has_flammable_neighbour(level, pos)) {
            sc_set_block(level, pos, sc_fire_for(&level->view, pos), SC_UPDATE_NEIGHBOURS);
            return;
        }
        if (sc_blocks_motion(&level->view, SC_TAG_BLOCKS_LAVA_FIRE_SPREAD,
                             sc_get_block(level, pos)))
            return;
    }
}

void sc_lava_random_tick(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_fire_may_spread(level, pos))
        return;
    int32_t steps = sc_random_below(&level->random, 3);
    if (steps == 0)
        ignite_beside_lava(level, pos);
    else
        ignite_above_lava(level, pos, steps);
}

static void player_will_destroy(sc_level *level, const sc_click *click, sc_state state) {
    sc_level_event(level, click->pos, NULL, SC_EVENT_FIRE_OUT, 0);
}

const sc_block_rules sc_fire_rules = {.player_will_destroy = player_will_destroy,
                                      .on_place = on_place,
                                      .update_shape = update_shape,
                                      .can_survive = can_survive,
                                      .tick = tick,
                                      .entity_inside = entity_inside};
