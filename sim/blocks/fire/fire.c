#include "sim/blocks/fire/fire.h"

#include "sim/blocks/growth/growth.h"
#include "sim/blocks/redstone/tnt.h"
#include "sim/level/players.h"

enum { OLDEST = 15, LEAST_TICKS = 30, EXTRA_TICKS = 10, BURN_TICKS = 160, UNLIMITED = -1 };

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

// With nothing under it, it clings to whatever can burn at its sides.
static sc_state plain_fire(sc_view *view, sc_pos pos) {
    sc_state fire = sc_default_state(SC_BLOCK_FIRE);
    bool stands =
        sc_rests_on(view, pos, SC_DOWN) || ignite_odds(sc_view_beside(view, pos, SC_DOWN));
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
    return sc_rests_on(view, pos, SC_DOWN) || best_odds_around(view, pos) > 0;
}

bool sc_strike_fire(sc_level *level, sc_pos pos) {
    sc_state fire = sc_fire_for(&level->view, pos);
    if (!sc_is_air_at(level, pos) ||
        !(can_survive(&level->view, pos, fire) || sc_light_portal(level, pos, true)))
        return false;
    sc_set_block(level, pos, fire, SC_TELL_NEIGHBOURS);
    return true;
}

bool sc_light_wick(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    if (sc_state_is(state, SC_BLOCK_TNT))
        return sc_prime_tnt(level, pos) && sc_remove_block(level, pos);
    bool has_wick =
        sc_family_of(state) == SC_FAMILY_CAMPFIRE || sc_family_of(state) == SC_FAMILY_CANDLE;
    return has_wick && !sc_state_has(state, SC_HAS_FLUID) &&
           sc_set_block(level, pos, sc_state_with_flag(state, SC_PROPERTY_LIT, true),
                        SC_TELL_NEIGHBOURS);
}

static sc_state update_shape(sc_view *view, sc_shape_change change) {
    return can_survive(view, change.pos, change.state)
               ? sc_state_with(sc_fire_for(view, change.pos), SC_PROPERTY_AGE,
                               sc_age_of(change.state))
               : SC_AIR;
}

static void book_tick(sc_level *level, sc_pos pos, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_FIRE))
        sc_schedule_block(level, pos, state,
                          LEAST_TICKS + sc_random_below(&level->random, EXTRA_TICKS));
}

static void placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old) && !sc_light_portal(level, pos, false) &&
        !can_survive(&level->view, pos, state))
        sc_remove_block(level, pos);
    book_tick(level, pos, state);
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

static void kindle(sc_level *level, sc_pos pos, int age) {
    age += sc_random_below(&level->random, 5) / 4;
    sc_set_block(level, pos,
                 sc_state_with(sc_fire_for(&level->view, pos), SC_PROPERTY_AGE, MIN(age, OLDEST)),
                 SC_TELL_NEIGHBOURS);
}

static void consume(sc_level *level, sc_pos pos, int32_t against, int age) {
    sc_state state = sc_get_block(level, pos);
    if (sc_random_below(&level->random, against) >=
        (ignite_odds(state) ? sc_state_info(state)->burn_odds : 0))
        return;
    if (sc_random_below(&level->random, age + 10) < 5 && !sc_is_raining_at(level, pos))
        kindle(level, pos, age);
    else
        sc_remove_block(level, pos);
    if (sc_state_is(state, SC_BLOCK_TNT))
        sc_prime_tnt(level, pos);
}

static void spread(sc_level *level, sc_pos pos, int age) {
    static const sc_direction order[] = {SC_EAST, SC_WEST, SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH};
    bool is_humid = sc_climate_at(level, pos).is_humid;
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++)
        consume(level, sc_step(pos, order[i]),
                (sc_is_horizontal(order[i]) ? 300 : 250) - 50 * is_humid, age);
    // The 3 by 3 around it, from one block below to four above.
    for (int i = 0; i < 3 * 3 * 6; i++) {
        int32_t rise = i % 6 - 1;
        sc_pos target = {pos.x + i / 18 - 1, pos.y + rise, pos.z + i / 6 % 3 - 1};
        int fuel = sc_is_air_at(level, target) && !sc_pos_equal(target, pos)
                       ? best_odds_around(&level->view, target)
                       : 0;
        int odds =
            fuel ? (fuel + 40 + 7 * level->server->difficulty) / (age + 30) / (1 + is_humid) : 0;
        if (odds > 0 && sc_random_below(&level->random, 100 * MAX(rise, 1)) <= odds &&
            !is_near_rain(level, target))
            kindle(level, target, age);
    }
}

static void tick(sc_level *level, sc_pos pos, sc_state state) {
    book_tick(level, pos, state);
    if (!sc_fire_may_spread(level, pos) || !sc_state_is(state, SC_BLOCK_FIRE))
        return;
    if (!can_survive(&level->view, pos, state))
        sc_remove_block(level, pos);
    sc_state below = sc_get_beside(level, pos, SC_DOWN);
    bool is_endless = sc_block_set_holds(&level->view.dimension.infiniburn, below);
    int age = sc_age_of(state);
    if (!is_endless && is_near_rain(level, pos) &&
        sc_random_float(&level->random) < 0.2F + (float)age * 0.03F) {
        sc_remove_block(level, pos);
        return;
    }
    int older = age + sc_random_below(&level->random, 3) / 2;
    if (older > age && age < OLDEST)
        sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_AGE, older), 0);
    if (!is_endless && best_odds_around(&level->view, pos) == 0) {
        if (age > 3 || !sc_rests_on(&level->view, pos, SC_DOWN))
            sc_remove_block(level, pos);
    } else if (!is_endless && age == OLDEST && sc_one_in(level, 4) && !ignite_odds(below)) {
        sc_remove_block(level, pos);
    } else {
        spread(level, pos, age);
    }
}

static void touched(sc_level *level, sc_pos pos, sc_state state, sc_entity *entity, bool is_there) {
    if (!sc_entity_types[entity->type].is_fireproof)
        entity->fire_ticks = MAX(entity->fire_ticks, BURN_TICKS);
    sc_entity_hurt(level, entity, sc_state_is(state, SC_BLOCK_SOUL_FIRE) ? 2 : 1, SC_DAMAGE_FIRE);
}

static sc_pos stray(sc_level *level, sc_pos pos, int32_t rise) {
    pos.x += sc_random_below(&level->random, 3) - 1;
    pos.y += rise;
    pos.z += sc_random_below(&level->random, 3) - 1;
    return pos;
}

static bool is_near_tinder(sc_level *level, sc_pos pos) {
    SC_EACH_SIDE (side) {
        if (sc_state_has(sc_get_beside(level, pos, side), SC_LAVA_LIGHTS))
            return true;
    }
    return false;
}

// A spark rises a block or two; or else three land on what is level with the lava.
void sc_light_from_lava(sc_level *level, sc_pos pos, sc_state state) {
    int32_t rises = sc_fire_may_spread(level, pos) ? sc_random_below(&level->random, 3) : -1;
    for (int i = 0; i < 3 && rises == 0; i++) {
        sc_pos target = stray(level, pos, 0);
        if (sc_is_air_at(level, sc_above(target)) &&
            sc_state_has(sc_get_block(level, target), SC_LAVA_LIGHTS))
            sc_set_block(level, sc_above(target), sc_fire_for(&level->view, target),
                         SC_TELL_NEIGHBOURS);
    }
    for (; rises > 0; rises--) {
        pos = stray(level, pos, 1);
        bool catches = sc_is_air_at(level, pos) && is_near_tinder(level, pos);
        if (catches)
            sc_set_block(level, pos, sc_fire_for(&level->view, pos), SC_TELL_NEIGHBOURS);
        if (catches || sc_state_has(sc_get_block(level, pos), SC_BLOCKS_MOTION))
            return;
    }
}

const sc_block_rules sc_fire_rules = {.placed = placed,
                                      .update_shape = update_shape,
                                      .can_survive = can_survive,
                                      .tick = tick,
                                      .touched = touched};
