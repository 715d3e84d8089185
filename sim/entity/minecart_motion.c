// This is the game's OldMinecartBehavior. Each rail is a straight line between the middles of two
// sides of its block, so a curve is a diagonal. In a tick, a cart:
//
// 1. is pulled down a slope, has its velocity turned along the line, and may be braked;
// 2. is snapped to the line, and moves level, even on a slope;
// 3. loses speed to friction, is snapped to the track's height, and trades that height for speed;
// 4. is boosted by a powered rail.
//
// The captures compare positions and velocities bit for bit, so keep every operation and its order.
#include "sim/entity/minecart_motion.h"

#include "sim/blocks/containers/containers.h"
#include "sim/blocks/rails/rail_shape.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/move.h"
#include "sim/level/entity_states.h"
#include "sim/level/player_state.h"
#include "sim/level/reads.h"
#include "sim/level/signals.h"

// What a slope, a powered rail, and a powered rail from rest add to a cart's speed.
#define SLOPE_PULL 0.0078125
#define BOOST 0.06
#define KICK 0.02

// The centre line of a rail.
typedef struct {
    sc_pos pos;
    sc_pos ends[2]; // steps to the blocks that it joins; a slope's lower end has y = -1
    sc_vec start, span;
} rail_line;

static rail_line line_of(sc_pos pos, sc_state rail) {
    int shape = sc_rail_shape(rail);
    bool slopes = sc_rail_slopes(shape);
    // A slope's lower end is listed first, but its line runs from the north or the west.
    int first = slopes && sc_sign_of(sc_rail_ends[shape][0]) > 0;
    rail_line made = {.pos = pos};
    made.ends[first] = sc_step((sc_pos){0, slopes ? -1 : 0, 0}, sc_rail_ends[shape][0]);
    made.ends[1 - first] = sc_step((sc_pos){0}, sc_rail_ends[shape][1]);
    made.start = sc_vec_add(sc_vec_of(pos.x + 0.5, pos.y + 0.0625, pos.z + 0.5),
                            sc_vec_scale(sc_corner_of(made.ends[0]), 0.5));
    made.span =
        sc_vec_multiply(sc_corner_of(sc_pos_subtract(made.ends[1], made.ends[0])), 0.5, 1, 0.5);
    return made;
}

// Returns the point of the line that is nearest to `point`, seen from above.
static sc_vec nearest_on(rail_line track, sc_vec point) {
    sc_vec span = track.span, from = track.start;
    double along;
    if (span.x == 0)
        along = point.z - track.pos.z;
    else if (span.z == 0)
        along = point.x - track.pos.x;
    else
        along = ((point.x - from.x) * span.x + (point.z - from.z) * span.z) * 2;
    sc_vec on = sc_vec_add(from, sc_vec_scale(span, along));
    // The ends put a slope's line too low, by an amount that depends on the way that it runs.
    if (span.y < 0)
        on.y += 1;
    else if (span.y > 0)
        on.y += 0.5;
    return on;
}

// Returns the height of the track at a point, or NaN where there is no rail.
static double track_height(sc_level *level, sc_vec point) {
    sc_pos pos = sc_pos_at(point);
    if (sc_is_rail(sc_get_beside(level, pos, SC_DOWN)))
        pos.y--;
    sc_state rail = sc_get_block(level, pos);
    return sc_is_rail(rail) ? nearest_on(line_of(pos, rail), point).y : NAN;
}

static double top_speed(const sc_entity *cart) {
    double speed = sc_is_in_water(cart) ? 0.2 : 0.4;
    if (cart->type == SC_ENTITY_FURNACE_MINECART)
        speed *= sc_is_in_water(cart) ? 0.75 : 0.5;
    return speed;
}

static double speed_of(const sc_entity *cart) {
    return sqrt(sc_vec_horizontal_squared(cart->velocity));
}

// Returns a furnace minecart's velocity with its push added. The push keeps its strength, and turns
// with the track.
static sc_vec driven(sc_entity *cart) {
    sc_vec velocity = cart->velocity, *push = &sc_as_minecart(cart)->push;
    if (sc_vec_length_squared(*push) <= SC_EPSILON)
        return sc_vec_multiply(velocity, 0.98, 0, 0.98);
    if (sc_vec_horizontal_squared(*push) > 1e-4 && sc_vec_horizontal_squared(velocity) > 0.001) {
        double dot = push->x * velocity.x + push->y * velocity.y + push->z * velocity.z;
        sc_vec along =
            sc_vec_scale(sc_vec_scale(velocity, dot), 1 / sc_vec_length_squared(velocity));
        *push = sc_vec_scale(sc_vec_normalise(along), sqrt(sc_vec_length_squared(*push)));
    }
    return sc_vec_scale(sc_vec_add(sc_vec_multiply(velocity, 0.8, 0, 0.8), *push),
                        sc_is_in_water(cart) ? 0.1 : 1);
}

// Applies friction. A cart with a container slows more the fuller it is, and one with a passenger
// hardly at all.
static void slow_down(sc_level *level, sc_entity *cart) {
    if (sc_entity_slot_count(cart)) {
        sc_container load = sc_vehicle_container(level, cart);
        // One that has not rolled its loot counts as full.
        int room = load.is_vehicle_sealed ? 0 : SC_FULL_POWER - sc_container_signal(&load);
        float kept = (0.98F + (float)room * 0.001F) * (sc_is_in_water(cart) ? 0.95F : 1);
        sc_scale_velocity(cart, kept, 0, kept);
        return;
    }
    double kept = cart->passengers.count ? 0.997 : 0.96;
    sc_vec velocity = cart->type == SC_ENTITY_FURNACE_MINECART ? driven(cart) : cart->velocity;
    sc_set_velocity(cart, sc_vec_scale(sc_vec_multiply(velocity, kept, 0, kept),
                                       sc_is_in_water(cart) ? 0.95F : 1));
}

// Turns all of its speed along the rail, toward the end that it is heading more nearly for.
static void steer(sc_entity *cart, rail_line track) {
    sc_vec way = sc_corner_of(sc_pos_subtract(track.ends[1], track.ends[0]));
    double length = sqrt(sc_vec_horizontal_squared(way)), speed = sc_min(2, speed_of(cart));
    if (cart->velocity.x * way.x + cart->velocity.z * way.z < 0)
        way = sc_vec_scale(way, -1);
    sc_set_velocity(cart,
                    sc_vec_of(speed * way.x / length, cart->velocity.y, speed * way.z / length));
}

// The keys of a player who rides a slow cart push it a little, even off a brake. Returns whether
// they did.
static bool nudge(sc_entity *cart) {
    const sc_entity *rider = cart->passengers.count ? sc_passenger_of(cart, 0) : NULL;
    if (!rider || !rider->player || sc_vec_horizontal_squared(cart->velocity) >= 0.01)
        return false;
    uint32_t keys = rider->player->keys;
    sc_vec input = sc_vec_normalise(sc_vec_of(!!(keys & SC_KEY_LEFT) - !!(keys & SC_KEY_RIGHT), 0,
                                              !!(keys & SC_KEY_FORWARD) - !!(keys & SC_KEY_BACK)));
    float sine = sc_sin(rider->yaw * SC_RADIANS_PER_DEGREE),
          cosine = sc_cos(rider->yaw * SC_RADIANS_PER_DEGREE);
    sc_vec way = sc_vec_normalise(
        sc_vec_of(input.x * cosine - input.z * sine, 0, input.z * cosine + input.x * sine));
    sc_add_velocity(cart, way.x * 0.001, 0, way.z * 0.001);
    return sc_vec_length_squared(way) > 0;
}

// A powered rail speeds a moving cart up. It starts one at rest away from a conductor at either of
// its ends.
static void boost(sc_level *level, sc_entity *cart, sc_pos pos, int shape) {
    double speed = speed_of(cart);
    if (speed > 0.01) {
        sc_add_velocity(cart, cart->velocity.x / speed * BOOST, 0,
                        cart->velocity.z / speed * BOOST);
        return;
    }
    for (int end = 0; end < 2 && !sc_rail_slopes(shape); end++) {
        sc_direction side = sc_rail_ends[shape][end];
        sc_vec velocity = cart->velocity;
        velocity.at[sc_axis_of(side)] = -sc_sign_of(side) * KICK;
        if (sc_state_has(sc_get_beside(level, pos, side), SC_IS_CONDUCTOR)) {
            sc_set_velocity(cart, velocity);
            return;
        }
    }
}

// Step 3. A cart that has left the rail's block also heads straight away from that block.
static void finish_move(sc_level *level, sc_entity *cart, rail_line track, double old_height) {
    sc_pos left = sc_pos_subtract(sc_pos_at(cart->pos), track.pos);
    // One that has left by the lower end of a slope goes down a block.
    for (int end = 0; end < 2; end++)
        if (track.ends[end].y && left.x == track.ends[end].x && left.z == track.ends[end].z)
            sc_entity_set_pos(level, cart, sc_vec_of(cart->pos.x, cart->pos.y - 1, cart->pos.z));
    slow_down(level, cart);
    double height = track_height(level, cart->pos), speed = speed_of(cart);
    if (!isnan(height) && !isnan(old_height)) {
        double gain = speed > 0 ? (speed + (old_height - height) * 0.05) / speed : 1;
        sc_scale_velocity(cart, gain, 1, gain);
        sc_entity_set_pos(level, cart, sc_vec_of(cart->pos.x, height, cart->pos.z));
    }
    if (left.x || left.z)
        sc_set_velocity(
            cart, sc_vec_of(speed_of(cart) * left.x, cart->velocity.y, speed_of(cart) * left.z));
}

void sc_follow_track(sc_level *level, sc_entity *cart, sc_pos pos, sc_state rail) {
    int shape = sc_rail_shape(rail);
    rail_line track = line_of(pos, rail);
    double old_height = track_height(level, cart->pos);
    cart->fall_distance = 0;
    if (sc_rail_slopes(shape)) {
        sc_vec pull = sc_vec_toward(sc_rail_ends[shape][0],
                                    sc_is_in_water(cart) ? SLOPE_PULL * 0.2 : SLOPE_PULL);
        sc_add_velocity(cart, pull.x, 0, pull.z);
    }
    steer(cart, track);
    bool is_nudged = nudge(cart);
    if (sc_state_is(rail, SC_BLOCK_POWERED_RAIL) && !sc_state_is_powered(rail) && !is_nudged)
        sc_set_velocity(cart, speed_of(cart) < 0.03 ? (sc_vec){0}
                                                    : sc_vec_multiply(cart->velocity, 0.5, 0, 0.5));
    sc_vec on = nearest_on(track, cart->pos);
    // On a slope it moves at the height of the upper end, so that the block there does not stop it.
    int32_t y = sc_rail_slopes(shape) ? pos.y + 1 : pos.y;
    sc_entity_set_pos(level, cart, sc_vec_of(on.x, y, on.z));
    double load = cart->passengers.count ? 0.75 : 1, most = top_speed(cart);
    sc_move(level, cart,
            sc_vec_of(sc_clamp(load * cart->velocity.x, -most, most), 0,
                      sc_clamp(load * cart->velocity.z, -most, most)));
    cart->collision.path.is_set = false;
    sc_apply_block_effects(level, cart);
    finish_move(level, cart, track, old_height);
    if (sc_state_is(rail, SC_BLOCK_POWERED_RAIL) && sc_state_is_powered(rail))
        boost(level, cart, pos, shape);
}

void sc_roll_off_track(sc_level *level, sc_entity *cart) {
    double most = top_speed(cart);
    sc_set_velocity(cart, sc_vec_of(sc_clamp(cart->velocity.x, -most, most), cart->velocity.y,
                                    sc_clamp(cart->velocity.z, -most, most)));
    if (cart->is_on_ground)
        sc_scale_velocity(cart, 0.5, 0.5, 0.5);
    sc_move(level, cart, cart->velocity);
    cart->collision.path.is_set = false;
    sc_apply_block_effects(level, cart);
    if (!cart->is_on_ground)
        sc_scale_velocity(cart, 0.95F, 0.95F, 0.95F);
}
