#include "sim/entity/minecart_motion.h"

#include "sim/blocks/containers/containers.h"
#include "sim/blocks/rails/rail_shape.h"

#define SLOPE_PULL 0.0078125
#define BOOST 0.06
#define KICK 0.02

// The middle line of a rail, from its northern or western end. A slope's lower end is a block down.
typedef struct {
    sc_pos pos, ends[2];
    sc_vec start, span;
} line;

static line line_of(sc_pos pos, sc_state rail) {
    int shape = sc_rail_shape(rail),
        first = sc_rail_slopes(shape) && sc_sign_of(sc_rail_ends[shape][0]) > 0;
    line made = {.pos = pos};
    for (int end = 0; end < 2; end++)
        made.ends[end ^ first] =
            sc_step((sc_pos){0, -(end == 0 && sc_rail_slopes(shape)), 0}, sc_rail_ends[shape][end]);
    made.start = sc_vec_add(sc_vec_of(pos.x + 0.5, pos.y + 0.0625, pos.z + 0.5),
                            sc_vec_scale(sc_corner_of(made.ends[0]), 0.5));
    made.span =
        sc_vec_multiply(sc_corner_of(sc_pos_subtract(made.ends[1], made.ends[0])), 0.5, 1, 0.5);
    return made;
}

static sc_vec nearest_on(line track, sc_vec point) {
    sc_vec span = track.span, from = track.start;
    double along = span.x == 0   ? point.z - track.pos.z
                   : span.z == 0 ? point.x - track.pos.x
                                 : ((point.x - from.x) * span.x + (point.z - from.z) * span.z) * 2;
    sc_vec on = sc_vec_add(from, sc_vec_scale(span, along));
    on.y += span.y < 0 ? 1 : span.y > 0 ? 0.5 : 0;
    return on;
}

// The height of the track at a point. NaN where there is none.
static double track_height(sc_level *level, sc_vec point) {
    sc_pos pos = sc_pos_at(point);
    pos.y -= sc_is_rail(sc_get_beside(level, pos, SC_DOWN));
    sc_state rail = sc_get_block(level, pos);
    return sc_is_rail(rail) ? nearest_on(line_of(pos, rail), point).y : NAN;
}

static double top_speed(const sc_entity *cart) {
    double speed = sc_is_in_water(cart) ? 0.2 : 0.4;
    return cart->type != SC_ENTITY_FURNACE_MINECART ? speed
                                                    : speed * (sc_is_in_water(cart) ? 0.75 : 0.5);
}

static double speed_of(const sc_entity *cart) {
    return sqrt(sc_vec_level_square(cart->velocity));
}

// A furnace's push keeps its strength, and turns with the track.
static sc_vec driven(sc_entity *cart) {
    sc_vec velocity = cart->velocity, *push = &sc_as_minecart(cart)->push;
    if (sc_vec_square(*push) <= SC_EPSILON)
        return sc_vec_multiply(velocity, 0.98, 0, 0.98);
    if (sc_vec_level_square(*push) > 1e-4 && sc_vec_level_square(velocity) > 0.001) {
        sc_vec along =
            sc_vec_scale(sc_vec_scale(velocity, push->x * velocity.x + push->y * velocity.y +
                                                    push->z * velocity.z),
                         1 / sc_vec_square(velocity));
        *push = sc_vec_scale(sc_vec_unit(along), sqrt(sc_vec_square(*push)));
    }
    return sc_vec_scale(sc_vec_add(sc_vec_multiply(velocity, 0.8, 0, 0.8), *push),
                        sc_is_in_water(cart) ? 0.1 : 1);
}

static void slow_down(sc_level *level, sc_entity *cart) {
    if (sc_entity_slot_count(cart)) {
        sc_container load = sc_container_of(level, cart);
        float kept = (0.98F + (float)(SC_FULL_POWER - sc_fullness(&load)) * 0.001F) *
                     (sc_is_in_water(cart) ? 0.95F : 1);
        sc_scale_velocity(cart, kept, 0, kept);
        return;
    }
    double kept = cart->passengers.count ? 0.997 : 0.96;
    sc_vec velocity = cart->type == SC_ENTITY_FURNACE_MINECART ? driven(cart) : cart->velocity;
    sc_set_velocity(cart, sc_vec_scale(sc_vec_multiply(velocity, kept, 0, kept),
                                       sc_is_in_water(cart) ? 0.95F : 1));
}

// All its speed is turned along the rail, whichever way is nearer.
static void steer(sc_entity *cart, line track) {
    sc_vec way = sc_corner_of(sc_pos_subtract(track.ends[1], track.ends[0]));
    double length = sqrt(sc_vec_level_square(way)), speed = sc_min(2, speed_of(cart));
    if (cart->velocity.x * way.x + cart->velocity.z * way.z < 0)
        way = sc_vec_scale(way, -1);
    sc_set_velocity(cart,
                    sc_vec_of(speed * way.x / length, cart->velocity.y, speed * way.z / length));
}

// From rest, a powered rail sends a cart away from a solid block at one of its ends.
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

// What it has dropped becomes speed, and a cart that has left the block heads straight away from
// it.
static void leave(sc_level *level, sc_entity *cart, line track, double old_height) {
    sc_pos left = sc_pos_subtract(sc_pos_at(cart->pos), track.pos);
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
    line track = line_of(pos, rail);
    double old_height = track_height(level, cart->pos);
    cart->fall_distance = 0;
    if (sc_rail_slopes(shape)) {
        sc_vec pull = sc_vec_toward(sc_rail_ends[shape][0],
                                    sc_is_in_water(cart) ? SLOPE_PULL * 0.2 : SLOPE_PULL);
        sc_add_velocity(cart, pull.x, 0, pull.z);
    }
    steer(cart, track);
    if (sc_state_is(rail, SC_BLOCK_POWERED_RAIL) && !sc_is_on(rail))
        sc_set_velocity(cart, speed_of(cart) < 0.03 ? (sc_vec){0}
                                                    : sc_vec_multiply(cart->velocity, 0.5, 0, 0.5));
    sc_vec on = nearest_on(track, cart->pos);
    sc_entity_set_pos(level, cart, sc_vec_of(on.x, pos.y + sc_rail_slopes(shape), on.z));
    double load = cart->passengers.count ? 0.75 : 1, most = top_speed(cart);
    sc_move(level, cart,
            sc_vec_of(sc_clamp(load * cart->velocity.x, -most, most), 0,
                      sc_clamp(load * cart->velocity.z, -most, most)));
    cart->collision.path.is_set = false;
    sc_touch_blocks(level, cart);
    leave(level, cart, track, old_height);
    if (sc_state_is(rail, SC_BLOCK_POWERED_RAIL) && sc_is_on(rail))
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
    sc_touch_blocks(level, cart);
    if (!cart->is_on_ground)
        sc_scale_velocity(cart, 0.95F, 0.95F, 0.95F);
}
