// Boats: they float, slide, and take aboard the mobs that touch them. A player in the front seat
// steers one by its keys, as its client does in the game.
//
// Unverified: no capture of the game has a boat's motion. This file rests on this project's tests.
#include "sim/blocks/containers/containers.h"
#include "sim/data/tags.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/entity/mobs/mob.h"
#include "sim/entity/move.h"
#include "sim/entity/riding.h"
#include "sim/entity/vehicle.h"
#include "sim/level/entities.h"
#include "sim/level/entity_states.h"
#include "sim/level/player_state.h"
#include "sim/level/reads.h"
#include "sim/loot/container_loot.h"
#include "sim/movement/fluid_push.h"

// Where a boat is (the game's Status). Snapshots store these numbers, and those in water must come
// before ON_LAND.
enum { NOT_YET_KNOWN, IN_WATER, UNDER_WATER, UNDER_FLOWING_WATER, ON_LAND, IN_AIR };

// After this long under water, the game throws the passengers out.
enum { TICKS_TO_EJECT = 60 };

// How many degrees a passenger can face away from the bow.
#define MAX_PASSENGER_TURN 105.0F

typedef struct {
    double surface; // the highest, or minus infinity
    bool has_current;
} water;

// Looks at the water in the layer `y` of the blocks that the boat covers. Only water whose surface
// is above `height` counts.
static water water_in(sc_level *level, const sc_entity *boat, int32_t y, double height) {
    water found = {-INFINITY, false};
    for (int32_t x = sc_floor(boat->box.min[SC_X]); x < boat->box.max[SC_X]; x++) {
        for (int32_t z = sc_floor(boat->box.min[SC_Z]); z < boat->box.max[SC_Z]; z++) {
            sc_fluid fluid = sc_state_fluid[sc_get_block(level, (sc_pos){x, y, z})];
            double surface =
                fluid.kind == SC_WATER
                    ? (float)y + sc_fluid_height(&level->view, (sc_pos){x, y, z}, fluid)
                    : -INFINITY;
            if (surface > height)
                found = (water){MAX(found.surface, surface), found.has_current || !fluid.source};
        }
    }
    return found;
}

// Returns the mean friction of the blocks that it rests on, or 0 if there are none.
static float friction_under(sc_level *level, const sc_entity *boat) {
    sc_box underside = boat->box;
    underside.max[SC_Y] = underside.min[SC_Y];
    underside.min[SC_Y] -= 0.001;
    level->obstacles.count = 0;
    sc_add_block_obstacles(level, boat, underside, SC_DIRECTIONS);
    float sum = 0, count = 0;
    for (size_t i = 0; i < level->obstacles.count; i++) {
        sc_state state = sc_get_block(level, level->obstacles.items[i].block);
        // A block may have several boxes, and only its first counts.
        if (level->obstacles.items[i].shape == i && !sc_state_is(state, SC_BLOCK_LILY_PAD)) {
            sum += sc_state_info(state)->friction;
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

// A boat that drops into water is put on its surface at once.
static void splash_down(sc_level *level, sc_entity *boat) {
    sc_boat_state *state = sc_as_boat(boat);
    int32_t y = sc_floor(boat->box.max[SC_Y]),
            end = -sc_floor(state->last_fall - boat->box.max[SC_Y]);
    while (y < end && water_in(level, boat, y, -INFINITY).surface >= y + 1)
        y++;
    float surface =
        y < end ? (float)fmax(water_in(level, boat, y, -INFINITY).surface, y) : (float)(end + 1);
    double height = surface - boat->height + 0.101;
    if (sc_is_clear(level, boat, sc_box_move(boat->box, sc_vec_of(0, height - boat->pos.y, 0)))) {
        sc_entity_set_pos(level, boat, sc_vec_of(boat->pos.x, height, boat->pos.z));
        sc_scale_velocity(boat, 1, 0, 1);
    }
    state->status = IN_WATER;
}

static void float_or_fall(sc_entity *boat, double surface, float friction) {
    int status = sc_as_boat(boat)->status;
    double buoyancy = 0;
    float kept = 0.9F; // the part of its horizontal speed that it keeps
    if (status == IN_WATER) {
        buoyancy = (surface - boat->pos.y) / boat->height;
    } else if (status == UNDER_WATER) {
        buoyancy = 0.01F;
        kept = 0.45F;
    } else if (status == ON_LAND) {
        kept = friction;
    }
    sc_as_boat(boat)->turn_speed *= kept;
    sc_vec velocity = sc_vec_multiply(boat->velocity, kept, 1, kept);
    velocity.y += status == UNDER_FLOWING_WATER ? -7e-4 : -sc_gravity_of(boat);
    if (buoyancy > 0)
        velocity.y = (velocity.y + buoyancy * (0.04 / 0.65)) * 0.75;
    sc_set_velocity(boat, velocity);
}

static const sc_entity *rower_of(const sc_entity *boat) {
    const sc_entity *first = boat->passengers.count ? sc_passenger_of(boat, 0) : NULL;
    return first && first->player ? first : NULL;
}

// Turning on the spot also moves it ahead a little.
static void row(sc_entity *boat, uint32_t keys) {
    sc_boat_state *state = sc_as_boat(boat);
    int turn = !!(keys & SC_KEY_RIGHT) - !!(keys & SC_KEY_LEFT);
    float thrust = turn != 0 && !(keys & (SC_KEY_FORWARD | SC_KEY_BACK)) ? 0.005F : 0;
    thrust += keys & SC_KEY_FORWARD ? 0.04F : 0;
    thrust -= keys & SC_KEY_BACK ? 0.005F : 0;
    state->turn_speed += (float)turn;
    boat->yaw += state->turn_speed;
    sc_add_velocity(boat, sc_sin(-boat->yaw * SC_RADIANS_PER_DEGREE) * thrust, 0,
                    sc_cos(boat->yaw * SC_RADIANS_PER_DEGREE) * thrust);
}

// After it has rocked over a bubble column for long enough, it is thrown up or dragged under.
static void ride_bubbles(sc_entity *boat) {
    sc_boat_state *state = sc_as_boat(boat);
    bool is_due = state->is_over_bubbles && state->bubble_ticks == 1;
    state->bubble_ticks = state->is_over_bubbles ? MAX(state->bubble_ticks, 1) - 1 : 0;
    state->is_over_bubbles = false;
    if (is_due && state->is_over_whirlpool) {
        sc_eject_passengers(boat);
        boat->velocity.y -= 0.7;
    } else if (is_due) {
        boat->velocity.y = rower_of(boat) ? 2.7 : 0.6;
    }
}

static bool is_animal(const sc_entity *entity) {
    return sc_is_mob(entity) && sc_mob_has(entity, SC_MOB_LOVES);
}

sc_vec sc_boat_seat(const sc_entity *boat, size_t index) {
    float ahead = sc_as_boat(boat)->has_chest ? 0.15F : 0;
    if (boat->passengers.count > 1) {
        ahead = index == 0 ? 0.2F : -0.6F;
        ahead += is_animal(sc_passenger_of(boat, index)) ? 0.2F : 0;
    }
    float angle = -boat->yaw * SC_RADIANS_PER_DEGREE;
    bool is_raft = boat->type == SC_ENTITY_BAMBOO_RAFT || boat->type == SC_ENTITY_BAMBOO_CHEST_RAFT;
    float height = is_raft ? boat->height * 0.8888889F : boat->height / 3;
    return sc_vec_of((double)ahead * sc_sin(angle), height, (double)ahead * sc_cos(angle));
}

// In a full boat, an animal sits sideways.
void sc_turn_with_boat(const sc_entity *boat, sc_entity *passenger) {
    if (sc_entity_type_is_in(passenger, "can_turn_in_boats"))
        return;
    passenger->yaw += sc_as_boat(boat)->turn_speed;
    float askew = (float)sc_wrap_degrees(passenger->yaw - boat->yaw);
    passenger->yaw += CLAMP(askew, -MAX_PASSENGER_TURN, MAX_PASSENGER_TURN) - askew;
    if (!passenger->living)
        return;
    float sideways = 0;
    if (is_animal(passenger) && boat->passengers.count == (sc_as_boat(boat)->has_chest ? 1U : 2U))
        sideways = passenger->id % 2 == 0 ? 90 : 270;
    passenger->living->body_yaw = boat->yaw + sideways;
    passenger->living->head_yaw = passenger->yaw + sideways;
}

// Nobody can get into a boat whose rim is under water.
static bool take_aboard(sc_entity *boat, sc_entity *passenger) {
    return !boat->has_eyes_in_water && sc_start_riding(passenger, boat, false);
}

// It takes no part in a push with an entity that is on top of it.
static void pushed_by(sc_level *level, sc_entity *boat, sc_entity *other) {
    if (other->kind == SC_KIND_BOAT ? other->box.min[SC_Y] < boat->box.max[SC_Y]
                                    : other->box.min[SC_Y] <= boat->box.min[SC_Y])
        sc_push_apart(level, boat, other);
}

// Takes aboard each mob that touches it and fits, and pushes the other entities away.
static void push_or_pick_up(sc_level *level, sc_entity *boat) {
    SC_EACH_ENTITY (other, level, sc_box_grow(boat->box, 0.2F, -0.01F, 0.2F)) {
        if (sc_share_vehicle(boat, other) || !sc_is_pushable(level, other))
            continue;
        size_t seats = sc_as_boat(boat)->has_chest ? 1 : 2;
        if (boat->passengers.count < seats && !sc_vehicle_of(other) && !rower_of(boat) &&
            other->living && other->width < boat->width &&
            !sc_entity_type_is_in(other, "cannot_be_pushed_onto_boats"))
            take_aboard(boat, other);
        else
            pushed_by(level, boat, other);
    }
}

static void tick(sc_level *level, sc_entity *boat) {
    sc_boat_state *state = sc_as_boat(boat);
    if (boat->ticks == 1 && sc_nbt_child(boat->rest, "leash"))
        sc_note_unsupported(level, sc_pos_at(boat->pos), "a lead on a boat");
    bool was_in_the_air = state->status == IN_AIR;
    double deck = boat->box.max[SC_Y] + 0.001;
    water over = water_in(level, boat, sc_floor(boat->box.max[SC_Y]), deck),
          around = water_in(level, boat, sc_floor(boat->pos.y), boat->pos.y);
    float friction = friction_under(level, boat);
    bool is_submerged = over.surface > deck;
    if (is_submerged)
        state->status = over.has_current ? UNDER_FLOWING_WATER : UNDER_WATER;
    else if (around.surface > boat->pos.y)
        state->status = IN_WATER;
    else
        state->status = friction > 0 ? ON_LAND : IN_AIR;
    state->submerged_ticks = is_submerged ? state->submerged_ticks + 1 : 0;
    if (state->submerged_ticks >= TICKS_TO_EJECT)
        sc_eject_passengers(boat);
    sc_mend_vehicle(boat);
    sc_base_tick(level, boat);
    if (was_in_the_air && state->status < ON_LAND)
        splash_down(level, boat);
    else
        float_or_fall(boat, around.surface, friction);
    if (rower_of(boat))
        row(boat, rower_of(boat)->player->keys);
    state->last_fall = boat->velocity.y;
    sc_move(level, boat, boat->velocity);
    // The game applies the effects of blocks twice to a boat.
    sc_apply_block_effects(level, boat);
    sc_apply_block_effects(level, boat);
    ride_bubbles(boat);
    if (!boat->is_removed)
        push_or_pick_up(level, boat);
}

// A click opens the chest of a boat that is full, or if the player sneaks.
static bool interact(sc_level *level, sc_entity *boat, const sc_click *click) {
    const sc_boat_state *state = sc_as_boat(boat);
    if (!click->player)
        return false;
    if (sc_held_stack(click)->item == SC_ITEM_LEAD) {
        sc_note_unsupported(level, sc_pos_at(boat->pos), "a lead on a boat");
        return true;
    }
    if (!click->is_sneaking && state->submerged_ticks < TICKS_TO_EJECT &&
        take_aboard(boat, click->player))
        return true;
    bool has_a_seat = !boat->passengers.count && !boat->has_eyes_in_water;
    return state->has_chest && (click->is_sneaking || !has_a_seat) &&
           sc_open_cargo(level, boat, click);
}

static void start(sc_entity *boat) {
    sc_as_boat(boat)->has_chest = sc_item_has_tag(
        boat->level->server->packs, (sc_item)sc_item_find(sc_entity_types[boat->type].name),
        "chest_boats", &boat->level->error);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *boat) {
    sc_boat_state *state = sc_as_boat(boat);
    if (state->has_chest)
        sc_vehicle_item_fields(codec, boat);
    if (codec->is_snapshot) {
        sc_field_int(codec, "simctl:status", SC_NBT_INT, &state->status);
        state->status = CLAMP(state->status, NOT_YET_KNOWN, IN_AIR);
        sc_field_int(codec, "simctl:submerged", SC_NBT_INT, &state->submerged_ticks);
        sc_field_double(codec, "simctl:last_fall", &state->last_fall);
        sc_field_float(codec, "simctl:turn_speed", &state->turn_speed);
        sc_field_int(codec, "simctl:bubble_ticks", SC_NBT_INT, &state->bubble_ticks);
        sc_vehicle_snapshot_fields(codec, boat);
    }
}

const sc_entity_rules sc_boat_entity_rules = {.state_bytes = sizeof(sc_boat_state),
                                              .start = start,
                                              .fields = fields,
                                              .tick = tick,
                                              .hurt = sc_hurt_vehicle,
                                              .interact = interact,
                                              .pushed_by = pushed_by};
