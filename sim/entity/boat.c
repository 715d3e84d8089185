// Boats with no one steering: they float, slide, and take aboard the mobs that touch them.
#include "sim/blocks/containers/containers.h"
#include "sim/entity/kinds.h"
#include "sim/movement/current.h"

enum { NOT_YET_KNOWN, AFLOAT, UNDER_WATER, UNDER_A_CURRENT, ON_LAND, IN_THE_AIR };
enum { TICKS_TO_SINK = 60 };

typedef struct {
    double surface; // the highest, or minus infinity
    bool has_current;
} water;

// The water in one layer of the blocks that the boat covers, where it comes above `height`.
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

// The mean over the blocks that it rests on. 0 if there are none.
static float friction_under(sc_level *level, const sc_entity *boat) {
    sc_box sole = boat->box;
    sole.max[SC_Y] = sole.min[SC_Y];
    sole.min[SC_Y] -= 0.001;
    level->obstacles.count = 0;
    sc_add_block_obstacles(level, boat, sole, SC_DIRECTIONS);
    float sum = 0, count = 0;
    for (size_t i = 0; i < level->obstacles.count; i++) {
        sc_state state = sc_get_block(level, level->obstacles.items[i].block);
        if (level->obstacles.items[i].shape == i && !sc_state_is(state, SC_BLOCK_LILY_PAD)) {
            sum += sc_state_info(state)->friction;
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

// A boat that drops into water is put on its surface at once.
static void splash_down(sc_level *level, sc_entity *boat) {
    int32_t y = sc_floor(boat->box.max[SC_Y]),
            end = -sc_floor(sc_as_boat(boat)->last_fall - boat->box.max[SC_Y]);
    while (y < end && water_in(level, boat, y, -INFINITY).surface >= y + 1)
        y++;
    float surface =
        y < end ? (float)fmax(water_in(level, boat, y, -INFINITY).surface, y) : (float)(end + 1);
    double height = surface - boat->height + 0.101;
    if (sc_is_clear(level, boat, sc_box_move(boat->box, sc_vec_of(0, height - boat->pos.y, 0)))) {
        sc_entity_set_pos(level, boat, sc_vec_of(boat->pos.x, height, boat->pos.z));
        sc_scale_velocity(boat, 1, 0, 1);
    }
    sc_as_boat(boat)->status = AFLOAT;
}

static void float_or_fall(sc_entity *boat, double surface, float friction) {
    int status = sc_as_boat(boat)->status;
    double buoyancy = status == AFLOAT        ? (surface - boat->pos.y) / boat->height
                      : status == UNDER_WATER ? 0.01F
                                              : 0;
    float kept = status == ON_LAND ? friction : status == UNDER_WATER ? 0.45F : 0.9F;
    sc_vec velocity = sc_vec_multiply(boat->velocity, kept, 1, kept);
    velocity.y += status == UNDER_A_CURRENT ? -7e-4 : -sc_gravity_of(boat);
    if (buoyancy > 0)
        velocity.y = (velocity.y + buoyancy * (0.04 / 0.65)) * 0.75;
    sc_set_velocity(boat, velocity);
}

static void bumped(sc_level *level, sc_entity *boat, sc_entity *other) {
    if (other->kind == SC_KIND_BOAT ? other->box.min[SC_Y] < boat->box.max[SC_Y]
                                    : other->box.min[SC_Y] <= boat->box.min[SC_Y])
        sc_push_apart(level, boat, other);
}

static void meet_others(sc_level *level, sc_entity *boat) {
    SC_EACH_ENTITY (other, level, sc_box_grow(boat->box, 0.2F, -0.01F, 0.2F)) {
        if (sc_ride_together(boat, other) || !sc_is_pushable(level, other))
            continue;
        if (boat->passengers.count < (sc_as_boat(boat)->has_chest ? 1U : 2U) &&
            !sc_vehicle_of(other) && other->kind == SC_KIND_LIVING && other->width < boat->width)
            sc_entity_mount(other, boat);
        else
            bumped(level, boat, other);
    }
}

static void tick(sc_level *level, sc_entity *boat) {
    bool was_in_the_air = sc_as_boat(boat)->status == IN_THE_AIR;
    double deck = boat->box.max[SC_Y] + 0.001;
    water over = water_in(level, boat, sc_floor(boat->box.max[SC_Y]), deck),
          around = water_in(level, boat, sc_floor(boat->pos.y), boat->pos.y);
    float friction = friction_under(level, boat);
    bool is_submerged = over.surface > deck;
    sc_as_boat(boat)->status = is_submerged ? (over.has_current ? UNDER_A_CURRENT : UNDER_WATER)
                               : around.surface > boat->pos.y ? AFLOAT
                               : friction > 0                 ? ON_LAND
                                                              : IN_THE_AIR;
    sc_as_boat(boat)->submerged_ticks = is_submerged ? sc_as_boat(boat)->submerged_ticks + 1 : 0;
    if (sc_as_boat(boat)->submerged_ticks >= TICKS_TO_SINK && boat->passengers.count)
        sc_note_unsupported(level, sc_pos_at(boat->pos), "throwing a passenger out of a boat");
    if (sc_as_vehicle(boat)->damage > 0)
        sc_as_vehicle(boat)->damage--;
    sc_tick_body(level, boat);
    if (was_in_the_air && sc_as_boat(boat)->status < ON_LAND)
        splash_down(level, boat);
    else
        float_or_fall(boat, around.surface, friction);
    sc_as_boat(boat)->last_fall = boat->velocity.y;
    sc_move(level, boat, boat->velocity);
    sc_touch_blocks(level, boat);
    sc_touch_blocks(level, boat);
    if (!boat->is_removed)
        meet_others(level, boat);
}

static void start(sc_entity *boat) {
    sc_as_boat(boat)->has_chest = strstr(sc_entity_types[boat->type].name, "chest") != NULL;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *boat) {
    if (sc_as_boat(boat)->has_chest)
        sc_field_slots(codec, "Items", sc_as_vehicle(boat)->slots, SC_MAX_SLOTS);
    if (codec->is_snapshot) {
        sc_field_int(codec, "simctl:status", SC_NBT_INT, &sc_as_boat(boat)->status);
        sc_field_int(codec, "simctl:submerged", SC_NBT_INT, &sc_as_boat(boat)->submerged_ticks);
        sc_field_double(codec, "simctl:last_fall", &sc_as_boat(boat)->last_fall);
    }
}

const sc_entity_rules sc_boat_entity_rules = {.state_bytes = sizeof(sc_boat_state),
                                              .start = start,
                                              .fields = fields,
                                              .tick = tick,
                                              .hurt = sc_hurt_vehicle,
                                              .bumped = bumped};
