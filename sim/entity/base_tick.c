#include "sim/entity/base_tick.h"

#include "sim/entity/kinds.h"
#include "sim/entity/move.h"
#include "sim/level/damage.h"
#include "sim/level/entity_states.h"
#include "sim/level/reads.h"
#include "sim/movement/fluid_push.h"

// How far below the world an entity is removed, and how often one that is on fire takes damage.
enum { VOID_DEPTH = 64, TICKS_PER_BURN = 20 };

// Returns where a boat's seat is, relative to the boat.
//
// Unverified: no capture of the game has a boat's motion. This rests on this project's tests.
static sc_vec boat_seat(const sc_entity *boat, size_t index) {
    float ahead = 0;
    if (boat->passengers.count > 1)
        ahead = index == 0 ? 0.2F : -0.6F;
    else if (sc_as_boat(boat)->has_chest)
        ahead = 0.15F;
    float angle = -boat->yaw * SC_RADIANS_PER_DEGREE;
    bool is_raft = boat->type == SC_ENTITY_BAMBOO_RAFT || boat->type == SC_ENTITY_BAMBOO_CHEST_RAFT;
    float height = is_raft ? boat->height * 0.8888889F : boat->height / 3;
    return sc_vec_of((double)ahead * sc_sin(angle), height, (double)ahead * sc_cos(angle));
}

// Returns the position of the vehicle's passenger of that index.
static sc_vec seat_of(const sc_entity *vehicle, size_t index) {
    const sc_entity *passenger = sc_passenger_of(vehicle, index);
    bool sits_low =
        vehicle->kind == SC_KIND_MINECART &&
        (passenger->type == SC_ENTITY_VILLAGER || passenger->type == SC_ENTITY_WANDERING_TRADER);
    sc_vec seat = sc_vec_of(0, sits_low ? 0 : sc_entity_types[vehicle->type].seat_height, 0);
    if (vehicle->kind == SC_KIND_BOAT)
        seat = boat_seat(vehicle, index);
    return sc_vec_subtract(sc_vec_add(vehicle->pos, seat),
                           sc_vec_of(0, sc_entity_types[passenger->type].rider_drop, 0));
}

static void tick_one(sc_level *level, sc_entity *entity) {
    sc_emit_trace_event(level, SC_DID_ENTITY, sc_pos_at(entity->pos), (int32_t)entity->type,
                        entity->id);
    entity->old_pos = entity->pos;
    entity->old_yaw = entity->yaw;
    entity->ticks = sc_wrap_add32(entity->ticks, 1);
    entity->collision.path.is_set = false;
    if (entity->kind != SC_KIND_STILL && entity->live_chunk)
        sc_mark_chunk_dirty(level, entity->live_chunk);
    if (sc_entity_rules_of(level, entity)->tick)
        sc_entity_rules_of(level, entity)->tick(level, entity);
    entity->is_new = false;
}

// A passenger ticks from rest, and is then put back in its seat (the game's rideTick).
static void tick_passengers(sc_level *level, sc_entity *vehicle) {
    for (size_t i = 0; i < vehicle->passengers.count; i++) {
        sc_entity *passenger = sc_passenger_of(vehicle, i);
        passenger->velocity = (sc_vec){0};
        passenger->is_random |= vehicle->is_random;
        tick_one(level, passenger);
        if (sc_vehicle_of(passenger) == vehicle && i < vehicle->passengers.count)
            sc_entity_set_pos(level, passenger, seat_of(vehicle, i));
        tick_passengers(level, passenger);
    }
}

void sc_tick_entity(sc_level *level, sc_entity *entity) {
    tick_one(level, entity);
    tick_passengers(level, entity);
}

void sc_update_fluid_contact(sc_level *level, sc_entity *entity) {
    sc_fluid_contact fluids[SC_LAVA + 1];
    // How hard a current pushes. Lava that flows fast, as in the Nether, pushes harder.
    const double strengths[] = {
        [SC_WATER] = 0.014,
        [SC_LAVA] = level->view.dimension.fast_lava ? 0.007 : 0.0023333333333333335};
    sc_find_fluid_contacts(&level->view, entity->box, fluids);
    for (sc_fluid_kind kind = SC_WATER; kind <= SC_LAVA; kind++) {
        // A boat that is not under water keeps its passengers dry.
        bool is_kept_dry = kind == SC_WATER && sc_vehicle_of(entity) &&
                           sc_vehicle_of(entity)->kind == SC_KIND_BOAT &&
                           sc_as_boat(sc_vehicle_of(entity))->submerged_ticks == 0;
        entity->fluid_depth[kind] = is_kept_dry ? 0 : fluids[kind].depth;
        if (entity->fluid_depth[kind] > 0)
            sc_set_velocity(entity,
                            sc_push_by_fluid(entity->velocity, fluids[kind].flow, strengths[kind]));
    }
    if (sc_is_in_water(entity))
        entity->fall_distance = 0;
}

void sc_check_void(sc_level *level, sc_entity *entity) {
    if (entity->pos.y < level->view.dimension.min_y - VOID_DEPTH)
        sc_entity_discard(level, entity);
}

void sc_base_tick(sc_level *level, sc_entity *entity) {
    // Unverified: no capture shows where in the tick this counts down.
    if (entity->invulnerable_time > 0)
        entity->invulnerable_time--;
    sc_update_fluid_contact(level, entity);
    if (entity->fire_ticks > 0) {
        if (entity->fire_ticks % TICKS_PER_BURN == 0 && !sc_is_in_lava(entity))
            sc_entity_hurt(level, entity, 1, sc_damage_of("on_fire"));
        entity->fire_ticks =
            sc_entity_types[entity->type].is_fireproof ? 0 : entity->fire_ticks - 1;
    }
    if (sc_is_in_lava(entity))
        entity->fall_distance *= 0.5;
    sc_check_void(level, entity);
    entity->is_new = false;
}

double sc_gravity_of(const sc_entity *entity) {
    if (entity->has_no_gravity || entity->kind == SC_KIND_FIREBALL ||
        entity->kind == SC_KIND_END_CRYSTAL || entity->kind >= SC_KIND_STILL)
        return 0;
    if (entity->kind == SC_KIND_THROWN)
        return entity->type == SC_ENTITY_SPLASH_POTION ? 0.05 : 0.03;
    if (entity->kind == SC_KIND_LIVING)
        return 0.08;
    return entity->kind == SC_KIND_MINECART && sc_is_in_water(entity) ? 0.005 : 0.04;
}

void sc_land(sc_level *level, sc_entity *entity) {
    if (entity->kind == SC_KIND_FALLING_BLOCK)
        sc_entity_rules_of(level, entity)->cause_fall_damage(level, entity, entity->fall_distance, 1, sc_damage_of("fall"));
    if (entity->type == SC_ENTITY_TNT_MINECART && entity->fall_distance >= 3) {
        double speed = entity->fall_distance / 10;
        sc_explode_minecart(level, entity, speed * speed);
    }
    if (entity->kind == SC_KIND_LIVING && entity->fall_distance > 0.5 &&
        sc_state_is(sc_get_block(level, sc_ground_of(level, entity, 0.2F)), SC_BLOCK_FARMLAND))
        sc_note_unsupported(level, sc_pos_at(entity->pos), "trampling farmland");
    entity->fall_distance = 0;
}

// The game measures their distance as the larger of its x and z parts, and then takes the square
// root of that. It looks like a slip, but it is the rule.
void sc_push_apart(sc_level *level, sc_entity *entity, sc_entity *other) {
    double x = other->pos.x - entity->pos.x, z = other->pos.z - entity->pos.z,
           apart = fmax(fabs(x), fabs(z));
    if (sc_share_vehicle(entity, other) || entity->passes_through_blocks ||
        other->passes_through_blocks || apart < 0.01F)
        return;
    double root = sqrt(apart), strength = fmin(1 / root, 1);
    x = x / root * strength * 0.05F;
    z = z / root * strength * 0.05F;
    if (!entity->passengers.count && sc_is_pushable(level, entity))
        sc_add_velocity(entity, -x, 0, -z);
    if (!other->passengers.count && sc_is_pushable(level, other))
        sc_add_velocity(other, x, 0, z);
}
