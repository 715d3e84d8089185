#include "sim/entity/body.h"

#include "sim/blocks/containers/containers.h"
#include "sim/entity/kinds.h"
#include "sim/movement/current.h"

enum { VOID_DEPTH = 64, TICKS_PER_BURN = 20, VEHICLE_STRENGTH = 40 };

static sc_vec seat_of(const sc_entity *vehicle, size_t index) {
    const sc_entity *rider = sc_passenger_of(vehicle, index);
    bool sits_low =
        vehicle->kind == SC_KIND_MINECART &&
        (rider->type == SC_ENTITY_VILLAGER || rider->type == SC_ENTITY_WANDERING_TRADER);
    sc_vec seat = sc_vec_of(0, sits_low ? 0 : sc_entity_types[vehicle->type].seat_height, 0);
    if (vehicle->kind == SC_KIND_BOAT) {
        float ahead = vehicle->passengers.count > 1    ? (index == 0 ? 0.2F : -0.6F)
                      : sc_as_boat(vehicle)->has_chest ? 0.15F
                                                       : 0,
              turn = -vehicle->yaw * SC_RADIANS_PER_DEGREE;
        bool is_raft =
            vehicle->type == SC_ENTITY_BAMBOO_RAFT || vehicle->type == SC_ENTITY_BAMBOO_CHEST_RAFT;
        seat = sc_vec_of((double)ahead * sc_sin(turn),
                         is_raft ? vehicle->height * 0.8888889F : vehicle->height / 3,
                         (double)ahead * sc_cos(turn));
    }
    return sc_vec_subtract(sc_vec_add(vehicle->pos, seat),
                           sc_vec_of(0, sc_entity_types[rider->type].rider_drop, 0));
}

static void tick_alone(sc_level *level, sc_entity *entity) {
    sc_notify(level, SC_DID_ENTITY, sc_pos_at(entity->pos), (int32_t)entity->type, entity->id);
    entity->old_pos = entity->pos;
    entity->old_yaw = entity->yaw;
    entity->ticks = sc_wrap_add32(entity->ticks, 1);
    entity->collision.path.is_set = false;
    if (entity->kind != SC_KIND_STILL && entity->home)
        sc_level_touch(level, entity->home);
    if (sc_entity_rules_of(level, entity)->tick)
        sc_entity_rules_of(level, entity)->tick(level, entity);
    entity->is_new = false;
}

static void tick_riders(sc_level *level, sc_entity *vehicle) {
    for (size_t i = 0; i < vehicle->passengers.count; i++) {
        sc_entity *rider = sc_passenger_of(vehicle, i);
        rider->velocity = (sc_vec){0};
        rider->is_random |= vehicle->is_random;
        tick_alone(level, rider);
        if (sc_vehicle_of(rider) == vehicle && i < vehicle->passengers.count)
            sc_entity_set_pos(level, rider, seat_of(vehicle, i));
        tick_riders(level, rider);
    }
}

void sc_tick_entity(sc_level *level, sc_entity *entity) {
    tick_alone(level, entity);
    tick_riders(level, entity);
}

void sc_feel_fluids(sc_level *level, sc_entity *entity) {
    sc_immersion fluids[SC_LAVA + 1];
    const double strengths[] = {
        [SC_WATER] = 0.014,
        [SC_LAVA] = level->view.dimension.fast_lava ? 0.007 : 0.0023333333333333335};
    sc_immerse(&level->view, entity->box, fluids);
    for (sc_fluid_kind kind = SC_WATER; kind <= SC_LAVA; kind++) {
        bool is_kept_dry = kind == SC_WATER && sc_vehicle_of(entity) &&
                           sc_vehicle_of(entity)->kind == SC_KIND_BOAT &&
                           sc_as_boat(sc_vehicle_of(entity))->submerged_ticks == 0;
        entity->fluid_depth[kind] = is_kept_dry ? 0 : fluids[kind].depth;
        if (entity->fluid_depth[kind] > 0)
            sc_set_velocity(entity, sc_carry(entity->velocity, fluids[kind].flow, strengths[kind]));
    }
    if (sc_is_in_water(entity))
        entity->fall_distance = 0;
}

void sc_check_void(sc_level *level, sc_entity *entity) {
    if (entity->pos.y < level->view.dimension.min_y - VOID_DEPTH)
        sc_entity_discard(level, entity);
}

void sc_tick_body(sc_level *level, sc_entity *entity) {
    sc_feel_fluids(level, entity);
    if (entity->fire_ticks > 0) {
        if (entity->fire_ticks % TICKS_PER_BURN == 0 && !sc_is_in_lava(entity))
            sc_entity_hurt(level, entity, 1, SC_DAMAGE_FIRE);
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
    return entity->kind == SC_KIND_LIVING                               ? 0.08
           : entity->kind == SC_KIND_MINECART && sc_is_in_water(entity) ? 0.005
                                                                        : 0.04;
}

// An anvil may wear by a stage when it lands, the likelier the further it fell.
static void wear_anvil(sc_level *level, sc_entity *entity) {
    double blocks = ceil(entity->fall_distance - 1);
    if (!sc_as_falling_block(entity)->hurts || blocks <= 0 ||
        !sc_tagged(&level->view, SC_TAG_ANVIL, sc_as_falling_block(entity)->block) ||
        sc_random_float(&level->entity_random) >= 0.05F + (float)blocks * 0.05F)
        return;
    if (sc_state_is(sc_as_falling_block(entity)->block, SC_BLOCK_DAMAGED_ANVIL))
        sc_as_falling_block(entity)->is_spent = true;
    else
        sc_as_falling_block(entity)->block =
            sc_state_as(sc_as_falling_block(entity)->block,
                        sc_state_is(sc_as_falling_block(entity)->block, SC_BLOCK_ANVIL)
                            ? SC_BLOCK_CHIPPED_ANVIL
                            : SC_BLOCK_DAMAGED_ANVIL);
}

void sc_land(sc_level *level, sc_entity *entity) {
    if (entity->kind == SC_KIND_FALLING_BLOCK)
        wear_anvil(level, entity);
    if (entity->type == SC_ENTITY_TNT_MINECART && entity->fall_distance >= 3)
        sc_explode_minecart(level, entity,
                            entity->fall_distance / 10 * (entity->fall_distance / 10));
    if (entity->kind == SC_KIND_LIVING && entity->fall_distance > 0.5 &&
        sc_state_is(sc_get_block(level, sc_ground_of(level, entity, 0.2F)), SC_BLOCK_FARMLAND))
        sc_note_unsupported(level, sc_pos_at(entity->pos), "trampling farmland");
    entity->fall_distance = 0;
}

void sc_push_apart(sc_level *level, sc_entity *entity, sc_entity *other) {
    double x = other->pos.x - entity->pos.x, z = other->pos.z - entity->pos.z,
           apart = fmax(fabs(x), fabs(z));
    if (sc_ride_together(entity, other) || entity->passes_through_blocks ||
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

void sc_hurt_vehicle(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    sc_as_vehicle(entity)->damage += damage * 10;
    if (sc_as_vehicle(entity)->damage <= VEHICLE_STRENGTH)
        return;
    if (entity->type == SC_ENTITY_TNT_MINECART &&
        (source != SC_DAMAGE_CONTACT || sc_vec_level_square(entity->velocity) >= 0.01F)) {
        if (sc_as_minecart(entity)->fuse < 0)
            sc_as_minecart(entity)->fuse = sc_random_below(&level->entity_random, 20) +
                                           sc_random_below(&level->entity_random, 20);
        return;
    }
    sc_entity_discard(level, entity);
    sc_spill(level, entity->pos, sc_as_vehicle(entity)->slots, sc_entity_slot_count(entity));
    bool has_own_item = entity->type != SC_ENTITY_COMMAND_BLOCK_MINECART &&
                        entity->type != SC_ENTITY_SPAWNER_MINECART;
    if (level->server->game_rules[SC_RULE_ENTITY_DROPS])
        sc_as_item(sc_spawn_item(level, entity->pos,
                                 sc_stack_of(has_own_item ? (sc_item)sc_item_find(
                                                                sc_entity_types[entity->type].name)
                                                          : SC_ITEM_MINECART,
                                             1)))
            ->pickup_delay = 10;
}

static void report(sc_level *level, sc_entity *entity) {
    sc_note_unsupported(level, sc_pos_at(entity->pos), "the entity %s",
                        sc_entity_types[entity->type].name);
}

static void report_harm(sc_level *level, sc_entity *entity, float damage, sc_damage_source source) {
    sc_note_unsupported(level, sc_pos_at(entity->pos), "breaking a %s",
                        sc_entity_types[entity->type].name);
}

const sc_entity_rules sc_still_entity_rules = {.hurt = report_harm};
const sc_entity_rules sc_unmodelled_entity_rules = {.tick = report};
