// Minecarts of every type: their tick, their cargo, and what they do to one another.
#include "sim/blocks/containers/transfer.h"
#include "sim/blocks/rails/rail_shape.h"
#include "sim/entity/kinds.h"
#include "sim/entity/minecart_motion.h"
#include "sim/explosion/explosion.h"

enum { FUSE_TICKS = 80, UNLIT = -1 };

static bool has_engine(const sc_entity *cart) {
    return cart->type == SC_ENTITY_FURNACE_MINECART;
}

static void take_velocity(sc_entity *cart, double kept, double x, double z) {
    sc_scale_velocity(cart, kept, 1, kept);
    sc_add_velocity(cart, x, 0, z);
}

// Only carts that are in line share their speed, and one with a furnace keeps most of its own.
static void bump_cart(sc_entity *cart, sc_entity *other, double x, double z) {
    sc_vec apart =
        sc_vec_unit(sc_vec_of(other->pos.x - cart->pos.x, 0, other->pos.z - cart->pos.z));
    sc_vec ahead = sc_vec_unit(sc_vec_of(sc_cos(cart->yaw * SC_RADIANS_PER_DEGREE), 0,
                                         sc_sin(cart->yaw * SC_RADIANS_PER_DEGREE)));
    sc_vec own = cart->velocity, theirs = other->velocity;
    if (fabs(apart.x * ahead.x + apart.z * ahead.z) < 0.8F)
        return;
    if (has_engine(cart) == has_engine(other)) {
        take_velocity(cart, 0.2, (theirs.x + own.x) / 2 - x, (theirs.z + own.z) / 2 - z);
        take_velocity(other, 0.2, (theirs.x + own.x) / 2 + x, (theirs.z + own.z) / 2 + z);
    } else if (has_engine(other)) {
        take_velocity(cart, 0.2, theirs.x - x, theirs.z - z);
        sc_scale_velocity(other, 0.95, 1, 0.95);
    } else {
        take_velocity(other, 0.2, own.x + x, own.z + z);
        sc_scale_velocity(cart, 0.95, 1, 0.95);
    }
}

static void bumped(sc_level *level, sc_entity *cart, sc_entity *other) {
    double x = other->pos.x - cart->pos.x, z = other->pos.z - cart->pos.z, squared = x * x + z * z;
    if (other->passes_through_blocks || sc_vehicle_of(other) == cart || squared < 1e-4F)
        return;
    double apart = sqrt(squared), strength = fmin(1 / apart, 1);
    x = x / apart * strength * 0.1F * 0.5;
    z = z / apart * strength * 0.1F * 0.5;
    if (other->kind == SC_KIND_MINECART) {
        bump_cart(cart, other, x, z);
    } else {
        sc_add_velocity(cart, -x, 0, -z);
        sc_add_velocity(other, x / 4, 0, z / 4);
    }
}

// An empty cart that is moving takes aboard what it runs into.
static void meet_others(sc_level *level, sc_entity *cart) {
    bool scoops = cart->type == SC_ENTITY_MINECART && sc_vec_level_square(cart->velocity) >= 0.01;
    SC_EACH_ENTITY (other, level, sc_box_grow(cart->box, 0.2F, 0, 0.2F)) {
        if (other == cart ||
            !(scoops ? sc_is_pushable(level, other)
                     : other->kind == SC_KIND_MINECART && sc_vehicle_of(other) != cart))
            continue;
        if (scoops && other->kind != SC_KIND_MINECART && other->type != SC_ENTITY_IRON_GOLEM &&
            !cart->passengers.count && !sc_vehicle_of(other) && !sc_ride_together(cart, other))
            sc_entity_mount(other, cart);
        else
            sc_bump(level, other, cart);
    }
}

// It faces along its motion, but never swings round: going backward, it counts as flipped.
static void turn(sc_entity *cart) {
    double x = cart->old_pos.x - cart->pos.x, z = cart->old_pos.z - cart->pos.z;
    if (x * x + z * z > 0.001)
        cart->yaw = (float)(sc_atan2(z, x) * 180 / M_PI) +
                    (sc_as_minecart(cart)->is_flipped ? 180.0F : 0.0F);
    double swing = sc_wrap_degrees(cart->yaw - cart->old_yaw);
    if (swing < -170 || swing >= 170) {
        cart->yaw += 180;
        sc_as_minecart(cart)->is_flipped ^= true;
    }
    cart->yaw = fmodf(cart->yaw, 360);
    cart->pitch = 0;
}

static void activate(sc_level *level, sc_entity *cart, bool is_powered) {
    if (cart->type == SC_ENTITY_HOPPER_MINECART)
        sc_as_minecart(cart)->is_enabled = !is_powered;
    if (is_powered && cart->type == SC_ENTITY_TNT_MINECART && sc_as_minecart(cart)->fuse < 0 &&
        level->server->game_rules[SC_RULE_TNT_EXPLODES])
        sc_as_minecart(cart)->fuse = FUSE_TICKS;
    if (is_powered && cart->type == SC_ENTITY_COMMAND_BLOCK_MINECART)
        sc_note_unsupported(level, sc_pos_at(cart->pos), "running a minecart's command");
    if (is_powered && cart->type == SC_ENTITY_MINECART && cart->passengers.count)
        sc_note_unsupported(level, sc_pos_at(cart->pos), "throwing a passenger out of a minecart");
}

static void collect(sc_level *level, sc_entity *cart) {
    sc_container hopper = sc_container_of(level, cart);
    if (sc_suck(&hopper, sc_vec_of(cart->pos.x, cart->pos.y + 0.5, cart->pos.z)))
        return;
    SC_EACH_ENTITY (entity, level, sc_box_grow(cart->box, 0.25, 0, 0.25)) {
        if (entity->kind == SC_KIND_ITEM && sc_absorb(&hopper, entity))
            return;
    }
}

void sc_explode_minecart(sc_level *level, sc_entity *cart, double speed_squared) {
    bool is_primed = sc_as_minecart(cart)->fuse > UNLIT,
         explodes = level->server->game_rules[SC_RULE_TNT_EXPLODES];
    if (cart->is_removed || !(explodes || is_primed))
        return;
    sc_entity_discard(level, cart);
    if (!explodes)
        return;
    double bonus = sc_blast_power(cart, "explosion_speed_factor", 1) *
                   sc_random_double(&level->entity_random) * 1.5 * sc_min(sqrt(speed_squared), 5);
    sc_explode(level,
               (sc_blast){.center = cart->pos,
                          .radius = (float)(sc_blast_power(cart, "explosion_power", 4) + bonus),
                          .decay_rule = SC_RULE_TNT_EXPLOSION_DROP_DECAY,
                          .spares_rails = is_primed,
                          .source = cart});
}

static void tick_cargo(sc_level *level, sc_entity *cart) {
    if (cart->type == SC_ENTITY_HOPPER_MINECART && sc_as_minecart(cart)->is_enabled)
        collect(level, cart);
    sc_as_minecart(cart)->fuel -= sc_as_minecart(cart)->fuel > 0;
    if (sc_as_minecart(cart)->fuel <= 0)
        sc_as_minecart(cart)->push = (sc_vec){0};
    double speed_squared = sc_vec_level_square(cart->velocity);
    if (cart->type == SC_ENTITY_TNT_MINECART &&
        (sc_as_minecart(cart)->fuse == 0 || (cart->collision.hit_a_wall && speed_squared >= 0.01F)))
        sc_explode_minecart(level, cart, speed_squared);
    sc_as_minecart(cart)->fuse -= sc_as_minecart(cart)->fuse > 0;
}

static void tick(sc_level *level, sc_entity *cart) {
    if (sc_as_vehicle(cart)->damage > 0)
        sc_as_vehicle(cart)->damage--;
    sc_check_void(level, cart);
    sc_apply_gravity(cart);
    sc_pos pos = sc_pos_at(cart->pos);
    pos.y -= sc_is_rail(sc_get_beside(level, pos, SC_DOWN));
    sc_state rail = sc_get_block(level, pos);
    if (sc_is_rail(rail))
        sc_follow_track(level, cart, pos, rail);
    else
        sc_roll_off_track(level, cart);
    if (sc_state_is(rail, SC_BLOCK_ACTIVATOR_RAIL))
        activate(level, cart, sc_is_on(rail));
    sc_touch_blocks(level, cart);
    if (cart->is_removed)
        return;
    turn(cart);
    meet_others(level, cart);
    sc_feel_fluids(level, cart);
    tick_cargo(level, cart);
}

static void start(sc_entity *cart) {
    sc_as_minecart(cart)->is_enabled = true;
    sc_as_minecart(cart)->fuse = UNLIT;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *cart) {
    sc_field_flag(codec, "FlippedRotation", &sc_as_minecart(cart)->is_flipped);
    if (sc_entity_slot_count(cart))
        sc_field_slots(codec, "Items", sc_as_vehicle(cart)->slots, sc_entity_slot_count(cart));
    if (cart->type == SC_ENTITY_HOPPER_MINECART)
        sc_field_flag(codec, "Enabled", &sc_as_minecart(cart)->is_enabled);
    if (cart->type == SC_ENTITY_TNT_MINECART)
        sc_field_int(codec, "fuse", SC_NBT_INT, &sc_as_minecart(cart)->fuse);
    if (has_engine(cart)) {
        sc_field_double(codec, "PushX", &sc_as_minecart(cart)->push.x);
        sc_field_double(codec, "PushZ", &sc_as_minecart(cart)->push.z);
        sc_field_int(codec, "Fuel", SC_NBT_SHORT, &sc_as_minecart(cart)->fuel);
    }
}

const sc_entity_rules sc_minecart_entity_rules = {.state_bytes = sizeof(sc_minecart_state),
                                                  .start = start,
                                                  .fields = fields,
                                                  .tick = tick,
                                                  .hurt = sc_hurt_vehicle,
                                                  .bumped = bumped};
