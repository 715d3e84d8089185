#include "sim/entity/base_tick.h"

#include "sim/data/game/tick_changes.h"
#include "sim/entity/kinds.h"
#include "sim/entity/living/living.h"
#include "sim/entity/move.h"
#include "sim/entity/projectiles/kinds.h"
#include "sim/entity/steps.h"
#include "sim/entity/vehicle.h"
#include "sim/level/damage.h"
#include "sim/level/entity_states.h"
#include "sim/level/game_events.h"
#include "sim/level/living/attributes.h"
#include "sim/level/reads.h"
#include "sim/movement/bounce.h"
#include "sim/movement/fluid_push.h"

// How far below the world the void starts, its damage to the living, and how often one that is on
// fire takes damage.
enum { VOID_DEPTH = 64, VOID_DAMAGE = 4, TICKS_PER_BURN = 20 };

// Returns where the vehicle's passenger of that index sits, relative to the vehicle.
static sc_vec seat_in(const sc_entity *vehicle, size_t index) {
    const sc_entity *passenger = sc_passenger_of(vehicle, index);
    if (vehicle->kind == SC_KIND_BOAT)
        return sc_boat_seat(vehicle, index);
    if (vehicle->living) {
        sc_vec seat = sc_vec_of(0, vehicle->living->size.seat_height, 0);
        return vehicle->living->rules->seat ? vehicle->living->rules->seat(vehicle, passenger, seat)
                                            : seat;
    }
    bool sits_low =
        vehicle->kind == SC_KIND_MINECART &&
        (passenger->type == SC_ENTITY_VILLAGER || passenger->type == SC_ENTITY_WANDERING_TRADER);
    return sc_vec_of(0, sits_low ? 0 : sc_entity_types[vehicle->type].seat_height, 0);
}

// Returns the position of the vehicle's passenger of that index.
static sc_vec seat_of(const sc_entity *vehicle, size_t index) {
    const sc_entity *passenger = sc_passenger_of(vehicle, index);
    // A player's is the only one that the game keeps as a double.
    double drop = passenger->living ? passenger->living->size.rider_drop
                                    : sc_entity_types[passenger->type].rider_drop;
    if (passenger->player)
        drop = 0.6 * passenger->living->scale;
    return sc_vec_subtract(sc_vec_add(vehicle->pos, seat_in(vehicle, index)),
                           sc_vec_of(0, drop, 0));
}

static void tick_one(sc_level *level, sc_entity *entity) {
    sc_emit_trace_event(level, SC_DID_ENTITY, sc_pos_at(entity->pos), (int32_t)entity->type,
                        entity->id);
    entity->old_pos = entity->pos;
    entity->old_yaw = entity->yaw;
    entity->ticks = sc_wrap_add32(entity->ticks, 1);
    entity->collision.path.is_set = false;
    if (!sc_is_still(entity) && entity->live_chunk)
        sc_mark_chunk_dirty(level, entity->live_chunk);
    if (sc_entity_rules_of(level, entity)->tick)
        sc_entity_rules_of(level, entity)->tick(level, entity);
    // A player's first tick ends with its second part.
    entity->is_new &= entity->player != NULL;
}

// A passenger ticks from rest, and is then put back in its seat (the game's rideTick).
static void tick_passengers(sc_level *level, sc_entity *vehicle) {
    for (size_t i = 0; i < vehicle->passengers.count; i++) {
        sc_entity *passenger = sc_passenger_of(vehicle, i);
        passenger->velocity = (sc_vec){0};
        passenger->is_random |= vehicle->is_random;
        tick_one(level, passenger);
        if (sc_vehicle_of(passenger) == vehicle && i < vehicle->passengers.count) {
            sc_entity_set_pos(level, passenger, seat_of(vehicle, i));
            if (vehicle->kind == SC_KIND_BOAT)
                sc_turn_with_boat(vehicle, passenger);
        }
        if (passenger->living)
            passenger->fall_distance = 0;
        tick_passengers(level, passenger);
    }
}

void sc_tick_entity(sc_level *level, sc_entity *entity) {
    tick_one(level, entity);
    tick_passengers(level, entity);
}

static bool has_eyes_in_water(sc_level *level, const sc_entity *entity) {
    double y = entity->pos.y + sc_eye_height(entity);
    sc_pos pos = sc_pos_at(sc_vec_of(entity->pos.x, y, entity->pos.z));
    sc_fluid fluid = sc_state_fluid[sc_get_block(level, pos)];
    return fluid.kind == SC_WATER && y <= (double)pos.y + sc_fluid_height(&level->view, pos, fluid);
}

static void drift(sc_entity *entity, sc_fluid_contact contact, double strength) {
    if (entity->living && (entity->living->rules->ignores_currents || sc_is_flying(entity)))
        return;
    sc_set_velocity(entity, entity->player
                                ? sc_push_player_by_fluid(entity->velocity, contact, strength)
                                : sc_push_by_fluid(entity->velocity, contact.flow, strength));
}

static void meet_fluids(sc_level *level, sc_entity *entity, bool with_lava) {
    sc_fluid_contact fluids[SC_LAVA + 1];
    sc_find_fluid_contacts(&level->view, entity->box, fluids);
    // A boat that is not under water keeps its passengers dry.
    const sc_entity *vehicle = sc_vehicle_of(entity);
    bool is_kept_dry =
        vehicle && vehicle->kind == SC_KIND_BOAT && sc_as_boat(vehicle)->submerged_ticks == 0;
    bool was_in_water = sc_is_in_water(entity);
    entity->fluid_depth[SC_WATER] = is_kept_dry ? 0 : fluids[SC_WATER].depth;
    entity->has_eyes_in_water = sc_is_in_water(entity) && has_eyes_in_water(level, entity);
    if (sc_is_in_water(entity)) {
        entity->fall_distance = 0;
        if (!was_in_water && !entity->is_new)
            sc_splash(entity);
        drift(entity, fluids[SC_WATER], 0.014);
    }
    if (!with_lava)
        return;
    entity->fluid_depth[SC_LAVA] = fluids[SC_LAVA].depth;
    // Lava that flows fast, as in the Nether, pushes harder.
    if (fluids[SC_LAVA].depth > 0)
        drift(entity, fluids[SC_LAVA],
              level->view.dimension.fast_lava ? 0.007 : 0.0023333333333333335);
}

void sc_update_fluid_contact(sc_level *level, sc_entity *entity) {
    meet_fluids(level, entity, true);
}

void sc_check_void(sc_level *level, sc_entity *entity) {
    if (entity->pos.y >= level->view.dimension.min_y - VOID_DEPTH)
        return;
    if (entity->living)
        sc_entity_hurt(level, entity, VOID_DAMAGE, sc_damage_of("out_of_world"));
    else
        sc_entity_discard(level, entity);
}

// The game draws two doubles for a particle, although a server shows none.
static void kick_up_dust(sc_level *level, sc_entity *entity) {
    if (!sc_is_in_water(entity) && !sc_is_in_lava(entity) && !sc_is_sneaking(entity) &&
        sc_is_alive(entity) &&
        !sc_state_has(sc_get_block(level, sc_ground_of(level, entity, 0.2F)), SC_IS_AIR))
        sc_random_skip(&entity->random, 4);
}

void sc_base_tick(sc_level *level, sc_entity *entity) {
    // Unverified: no capture shows where in the tick this counts down.
    entity->invulnerable_time -= entity->invulnerable_time > 0;
    entity->boarding_cooldown -= entity->boarding_cooldown > 0;
    if (entity->living && entity->living->is_sprinting)
        kick_up_dust(level, entity);
    entity->was_in_powder_snow = entity->is_in_powder_snow;
    entity->is_in_powder_snow = false;
    sc_update_fluid_contact(level, entity);
    if (sc_is_on_fire(entity)) {
        if (entity->fire_ticks % TICKS_PER_BURN == 0 && !sc_is_in_lava(entity))
            sc_entity_hurt(level, entity, 1, sc_damage_of("on_fire"));
        sc_set_fire_ticks(entity, entity->fire_ticks - 1);
    } else if (entity->fire_ticks > 0) {
        entity->fire_ticks = 0;
    }
    if (sc_is_in_lava(entity))
        entity->fall_distance *= 0.5;
    sc_check_void(level, entity);
    entity->is_new = false;
}

double sc_gravity_of(const sc_entity *entity) {
    if (entity->living)
        return entity->has_no_gravity ? 0 : sc_attribute_value(entity, SC_ATTRIBUTE_GRAVITY);
    if (entity->has_no_gravity || entity->kind == SC_KIND_END_CRYSTAL ||
        entity->kind >= SC_KIND_STILL)
        return 0;
    if (sc_is_projectile(entity))
        return sc_projectile_gravity(entity);
    return entity->kind == SC_KIND_MINECART && sc_is_in_water(entity) ? 0.005 : 0.04;
}

double sc_effective_gravity(const sc_entity *entity) {
    bool floats = entity->velocity.y <= 0 && sc_has_effect(entity, SC_EFFECT_SLOW_FALLING);
    return floats ? sc_min(sc_gravity_of(entity), 0.01) : sc_gravity_of(entity);
}

static void hit_ground(sc_level *level, sc_entity *entity) {
    sc_pos pos = sc_ground_of(level, entity, 0.2F);
    sc_state ground = sc_get_block(level, pos);
    if (sc_rules_of(level, ground)->fall_on)
        sc_rules_of(level, ground)->fall_on(level, pos, ground, entity, entity->fall_distance);
    else
        sc_cause_fall_damage(level, entity, entity->fall_distance * (sc_is_soft(ground) ? 0.5 : 1),
                             1, sc_damage_of("fall"));
    if (!level->listener_count)
        return;
    if (entity->collision.has_support)
        ground = sc_get_block(level, entity->collision.support);
    sc_post_game_event(
        level, (sc_game_event){SC_GAME_EVENT_HIT_GROUND, entity->pos, entity, ground, NULL});
}

void sc_land(sc_level *level, sc_entity *entity) {
    if (entity->fall_distance > 0 && entity->kind != SC_KIND_BOAT)
        hit_ground(level, entity);
    entity->fall_distance = 0;
}

void sc_check_fall(sc_level *level, sc_entity *entity, double rise) {
    if (entity->living && entity->living->rules->ignores_falls)
        return;
    if (entity->living && !sc_is_in_water(entity))
        meet_fluids(level, entity, sc_view_has_change(&level->view, SC_LAVA_PUSHES_TWICE));
    if (entity->living && entity->is_on_ground && entity->fall_distance > 0)
        sc_run_equipment_location_effects(entity);
    // For a boat, water in the block under it breaks the fall.
    if (rise < 0 &&
        (entity->kind == SC_KIND_BOAT
             ? sc_state_fluid[sc_get_beside(level, sc_pos_at(entity->pos), SC_DOWN)].kind !=
                   SC_WATER
             : !sc_is_in_water(entity)))
        entity->fall_distance -= (float)rise;
    if (entity->is_on_ground)
        sc_land(level, entity);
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
