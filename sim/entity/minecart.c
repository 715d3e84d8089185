// Minecarts of every type: their tick, their cargo, and their collisions with other entities. These
// are the game's default rules, not those of the minecart experiment.
#include "sim/blocks/containers/transfer.h"
#include "sim/blocks/mobs/spawner.h"
#include "sim/blocks/rails/rail_shape.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/minecart_motion.h"
#include "sim/entity/move.h"
#include "sim/entity/riding.h"
#include "sim/entity/vehicle.h"
#include "sim/explosion/explosion.h"
#include "sim/level/damage.h"
#include "sim/level/entities.h"
#include "sim/level/entity_states.h"
#include "sim/level/experiments.h"
#include "sim/level/inside_effects.h"
#include "sim/level/reads.h"

// A minecart that throws its passengers out is rocked as by this much damage.
enum { NOT_PRIMED = -1, EJECTING_DAMAGE = 50 };

static bool has_furnace(const sc_entity *cart) {
    return cart->type == SC_ENTITY_FURNACE_MINECART;
}

// Keeps a part of the cart's horizontal velocity, and adds (x, z) to it.
static void take_velocity(sc_entity *cart, double kept, double x, double z) {
    sc_scale_velocity(cart, kept, 1, kept);
    sc_add_velocity(cart, x, 0, z);
}

// Two carts share their speed only if the first faces nearly toward or away from the other. A
// furnace minecart keeps most of its own against any other type. (x, z) pushes them apart.
static void collide_carts(sc_entity *cart, sc_entity *other, double x, double z) {
    sc_vec apart =
        sc_vec_normalise(sc_vec_of(other->pos.x - cart->pos.x, 0, other->pos.z - cart->pos.z));
    sc_vec ahead = sc_vec_normalise(sc_vec_of(sc_cos(cart->yaw * SC_RADIANS_PER_DEGREE), 0,
                                              sc_sin(cart->yaw * SC_RADIANS_PER_DEGREE)));
    sc_vec own = cart->velocity, theirs = other->velocity;
    if (fabs(apart.x * ahead.x + apart.z * ahead.z) < 0.8F)
        return;
    if (has_furnace(cart) == has_furnace(other)) {
        take_velocity(cart, 0.2, (theirs.x + own.x) / 2 - x, (theirs.z + own.z) / 2 - z);
        take_velocity(other, 0.2, (theirs.x + own.x) / 2 + x, (theirs.z + own.z) / 2 + z);
    } else if (has_furnace(other)) {
        take_velocity(cart, 0.2, theirs.x - x, theirs.z - z);
        sc_scale_velocity(other, 0.95, 1, 0.95);
    } else {
        take_velocity(other, 0.2, own.x + x, own.z + z);
        sc_scale_velocity(cart, 0.95, 1, 0.95);
    }
}

static void pushed_by(sc_level *level, sc_entity *cart, sc_entity *other) {
    double x = other->pos.x - cart->pos.x, z = other->pos.z - cart->pos.z, squared = x * x + z * z;
    if (other->passes_through_blocks || sc_vehicle_of(other) == cart || squared < 1e-4F)
        return;
    double apart = sqrt(squared), strength = fmin(1 / apart, 1);
    x = x / apart * strength * 0.1F * 0.5;
    z = z / apart * strength * 0.1F * 0.5;
    if (other->kind == SC_KIND_MINECART) {
        collide_carts(cart, other, x, z);
    } else {
        sc_add_velocity(cart, -x, 0, -z);
        sc_add_velocity(other, x / 4, 0, z / 4);
    }
}

// A plain minecart that is moving pushes any pushable entity that it runs into, or takes it aboard
// if it is empty. Any other cart pushes only minecarts.
static void push_or_pick_up(sc_level *level, sc_entity *cart) {
    bool picks_up =
        cart->type == SC_ENTITY_MINECART && sc_vec_horizontal_squared(cart->velocity) >= 0.01;
    SC_EACH_ENTITY (other, level, sc_box_grow(cart->box, 0.2F, 0, 0.2F)) {
        if (other == cart)
            continue;
        bool is_affected = picks_up
                               ? sc_is_pushable(level, other)
                               : other->kind == SC_KIND_MINECART && sc_vehicle_of(other) != cart;
        if (!is_affected)
            continue;
        if (picks_up && other->kind != SC_KIND_MINECART && other->type != SC_ENTITY_IRON_GOLEM &&
            !other->player && !cart->passengers.count && !sc_vehicle_of(other) &&
            !sc_share_vehicle(cart, other))
            sc_start_riding(other, cart, false);
        else
            sc_push_entity(level, other, cart);
    }
}

// A cart faces along its motion, but never swings right round: when it reverses, it keeps its yaw
// and counts as flipped.
static void update_yaw(sc_entity *cart) {
    sc_minecart_state *state = sc_as_minecart(cart);
    double x = cart->old_pos.x - cart->pos.x, z = cart->old_pos.z - cart->pos.z;
    if (x * x + z * z > 0.001)
        cart->yaw = (float)(sc_atan2(z, x) * 180 / M_PI) + (state->is_flipped ? 180.0F : 0.0F);
    double swing = sc_wrap_degrees(cart->yaw - cart->old_yaw);
    if (swing < -170 || swing >= 170) {
        cart->yaw += 180;
        state->is_flipped = !state->is_flipped;
    }
    cart->yaw = fmodf(cart->yaw, 360);
    cart->pitch = 0;
}

// Applies the activator rail that the cart is on.
static void activate(sc_level *level, sc_entity *cart, bool is_powered) {
    sc_minecart_state *state = sc_as_minecart(cart);
    if (cart->type == SC_ENTITY_HOPPER_MINECART)
        state->is_enabled = !is_powered;
    if (!is_powered)
        return;
    if (cart->type == SC_ENTITY_TNT_MINECART && state->fuse < 0)
        sc_prime_minecart(level, cart, NULL);
    if (cart->type == SC_ENTITY_COMMAND_BLOCK_MINECART)
        sc_run_minecart_command(level, cart);
    if (cart->type != SC_ENTITY_MINECART)
        return;
    sc_eject_passengers(cart);
    if (state->vehicle.shake_ticks == 0)
        sc_rock_vehicle(cart, EJECTING_DAMAGE);
}

// A hopper minecart pulls from above it, or else picks up one item entity beside it.
//
// Unverified: minecarts with containers are checked by tests that other projects wrote, not by a
// capture of the game.
static void collect(sc_level *level, sc_entity *cart) {
    sc_container hopper = sc_vehicle_container(level, cart);
    if (sc_hopper_suck_in_items(&hopper, sc_vec_of(cart->pos.x, cart->pos.y + 0.5, cart->pos.z)))
        return;
    SC_EACH_ENTITY (entity, level, sc_box_grow(cart->box, 0.25, 0, 0.25)) {
        if (entity->kind == SC_KIND_ITEM && sc_hopper_pick_up_item(&hopper, entity))
            return;
    }
}

// Runs what only a hopper, furnace, TNT or spawner minecart does.
static void tick_cargo(sc_level *level, sc_entity *cart) {
    sc_minecart_state *state = sc_as_minecart(cart);
    if (cart->type == SC_ENTITY_HOPPER_MINECART && state->is_enabled)
        collect(level, cart);
    if (state->fuel > 0)
        state->fuel--;
    if (state->fuel <= 0)
        state->push = (sc_vec){0};
    // The game draws for the smoke of a furnace, though only a client shows it.
    if (state->fuel > 0)
        sc_random_below(&cart->random, 4);
    if (cart->type == SC_ENTITY_TNT_MINECART)
        sc_tick_tnt_minecart(level, cart);
    if (cart->type == SC_ENTITY_SPAWNER_MINECART)
        sc_tick_spawner_minecart(level, cart);
}

// Lava acts on a minecart twice in a tick: as on any entity that is in it, and here.
static void burn_in_lava(sc_level *level, sc_entity *cart) {
    sc_inside_collector collector = {.count = 0};
    cart->collector = &collector;
    sc_touch_lava(cart, sc_pos_at(cart->pos));
    cart->collector = NULL;
    sc_apply_inside_effects(cart, &collector);
    cart->fall_distance *= 0.5;
}

static void tick(sc_level *level, sc_entity *cart) {
    sc_mend_vehicle(cart);
    sc_check_void(level, cart);
    sc_apply_gravity(cart);
    sc_vec before = cart->pos;
    sc_pos pos = sc_pos_at(cart->pos);
    // At the top of a slope, a cart is in the block above its rail.
    if (sc_is_rail(sc_get_beside(level, pos, SC_DOWN)))
        pos.y--;
    sc_state rail = sc_get_block(level, pos);
    sc_as_minecart(cart)->is_on_rails = sc_is_rail(rail);
    if (sc_is_rail(rail))
        sc_follow_track(level, cart, pos, rail);
    else
        sc_roll_off_track(level, cart);
    sc_note_minecart_experiment(level, pos,
                                cart->pos.x != before.x || cart->pos.z != before.z ||
                                    sc_floor(cart->pos.y) != sc_floor(before.y));
    if (sc_state_is(rail, SC_BLOCK_ACTIVATOR_RAIL))
        activate(level, cart, sc_state_is_powered(rail));
    sc_apply_block_effects(level, cart);
    if (cart->is_removed)
        return;
    update_yaw(cart);
    push_or_pick_up(level, cart);
    sc_update_fluid_contact(level, cart);
    if (sc_is_in_lava(cart))
        burn_in_lava(level, cart);
    tick_cargo(level, cart);
}

static bool cause_fall_damage(sc_level *level, sc_entity *cart, double distance, float multiplier,
                              sc_damage_source source) {
    if (cart->type == SC_ENTITY_TNT_MINECART)
        sc_drop_tnt_minecart(level, cart, distance);
    sc_pass_fall_to_passengers(level, cart, distance, multiplier, source);
    return false;
}

static void start(sc_entity *cart) {
    sc_minecart_state *state = sc_as_minecart(cart);
    state->is_enabled = true;
    state->fuse = NOT_PRIMED;
    state->power = SC_TNT_POWER;
    state->speed_factor = 1;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *cart) {
    sc_minecart_state *state = sc_as_minecart(cart);
    sc_field_flag(codec, "FlippedRotation", &state->is_flipped);
    // Despite its name, the game sets this until the minecart's first tick.
    sc_field_flag(codec, "HasTicked", &cart->is_new);
    if (sc_entity_slot_count(cart))
        sc_vehicle_item_fields(codec, cart);
    if (cart->type == SC_ENTITY_HOPPER_MINECART)
        sc_field_flag(codec, "Enabled", &state->is_enabled);
    if (cart->type == SC_ENTITY_TNT_MINECART)
        sc_tnt_minecart_fields(codec, cart);
    if (codec->is_snapshot)
        sc_vehicle_snapshot_fields(codec, cart);
    if (codec->is_snapshot && cart->type == SC_ENTITY_COMMAND_BLOCK_MINECART)
        sc_field_int(codec, "simctl:commanded_at", SC_NBT_INT, &state->commanded_at);
    if (has_furnace(cart)) {
        sc_field_double(codec, "PushX", &state->push.x);
        sc_field_double(codec, "PushZ", &state->push.z);
        sc_field_int(codec, "Fuel", SC_NBT_SHORT, &state->fuel);
    }
}

const sc_entity_rules sc_minecart_entity_rules = {.state_bytes = sizeof(sc_minecart_state),
                                                  .start = start,
                                                  .fields = fields,
                                                  .tick = tick,
                                                  .hurt = sc_hurt_vehicle,
                                                  .cause_fall_damage = cause_fall_damage,
                                                  .interact = sc_use_minecart,
                                                  .pushed_by = pushed_by};
