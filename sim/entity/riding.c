#include "sim/entity/riding.h"

#include "sim/entity/move.h"
#include "sim/level/entity_states.h"
#include "sim/level/game_events.h"
#include "sim/level/living/living.h"
#include "sim/level/reads.h"

static size_t seats_of(const sc_entity *vehicle) {
    switch (vehicle->type) {
    case SC_ENTITY_HAPPY_GHAST: return 4;
    case SC_ENTITY_CAMEL:
    case SC_ENTITY_CAMEL_HUSK: return 2;
    default: return vehicle->kind == SC_KIND_BOAT && !sc_as_boat(vehicle)->has_chest ? 2 : 1;
    }
}

static bool can_be_ridden(const sc_entity *vehicle) {
    return !vehicle->is_removed && !vehicle->player && vehicle->type != SC_ENTITY_MARKER &&
           vehicle->type != SC_ENTITY_LIGHTNING_BOLT && vehicle->type != SC_ENTITY_FISHING_BOBBER &&
           vehicle->type != SC_ENTITY_LEASH_KNOT;
}

// A player takes the first seat, unless another player has it.
bool sc_start_riding(sc_entity *entity, sc_entity *vehicle, bool is_forced) {
    if (sc_vehicle_of(entity) == vehicle || !can_be_ridden(vehicle) ||
        vehicle->level != entity->level)
        return false;
    for (const sc_entity *under = vehicle; under; under = sc_vehicle_of(under))
        if (under == entity)
            return false;
    if (!is_forced && (sc_is_sneaking(entity) || entity->boarding_cooldown > 0 ||
                       vehicle->passengers.count >= seats_of(vehicle)))
        return false;
    sc_stop_riding(entity);
    sc_entity_mount(entity, vehicle);
    if (entity->player && !sc_passenger_of(vehicle, 0)->player) {
        sc_entity_handle *seats = vehicle->passengers.items;
        memmove(seats + 1, seats, (vehicle->passengers.count - 1) * sizeof *seats);
        seats[0] = entity->handle;
    }
    sc_entity_game_event(vehicle, SC_GAME_EVENT_ENTITY_MOUNT, entity);
    return true;
}

// The search for a place to put a passenger down.
typedef struct {
    sc_level *level;
    const sc_entity *vehicle, *passenger;
    float height; // of the passenger, in the pose that is being tried
    sc_vec place;
} search;

// Returns the top of a block's collision shape. Getting out of a minecart ignores ladders and open
// trapdoors.
static double top_of(const search *self, sc_pos pos) {
    sc_state state = sc_get_block(self->level, pos);
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    double top = -INFINITY;
    if (self->vehicle->kind == SC_KIND_MINECART &&
        (sc_tagged(&self->level->view, SC_TAG_CLIMBABLE, state) ||
         (sc_family_of(state) == SC_FAMILY_TRAPDOOR && sc_state_test(state, SC_PROPERTY_OPEN))))
        return top;
    for (int i = 0; i < shape.box_count; i++)
        top = fmax(top, sc_boxes[shape.first_box + i].max[SC_Y]);
    return top;
}

// Returns the height of the floor within a block, which is negative if there is none.
static double floor_in(const search *self, sc_pos pos) {
    double top = top_of(self, pos);
    return isinf(top) ? top_of(self, sc_step(pos, SC_DOWN)) - 1 : top;
}

// Returns whether the passenger can stand at (x, z) on the floor of the block at that height.
static bool try_place(search *self, double x, int32_t y, double z) {
    double floor = floor_in(self, (sc_pos){sc_floor(x), y, sc_floor(z)});
    float half = self->passenger->width / 2;
    if (floor < 0 || floor >= 1)
        return false;
    self->place = sc_vec_of(x, y + floor, z);
    self->level->obstacles.count = 0;
    sc_add_block_obstacles(
        self->level, self->passenger,
        sc_box_move((sc_box){{-half, 0, -half}, {half, self->height, half}}, self->place),
        SC_DIRECTIONS);
    return self->level->obstacles.count == 0;
}

// Tries the eight blocks around the vehicle, `rise` above it: the sides first, and the front last.
static bool try_around(search *self, float yaw, int32_t rise) {
    static const int8_t ahead_and_right[][2] = {{0, 1}, {0, -1}, {-1, 1}, {-1, -1},
                                                {1, 1}, {1, -1}, {-1, 0}, {1, 0}};
    static const int8_t facings[][2] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    const int8_t *front = facings[sc_floor(yaw / 90.0 + 0.5) & 3];
    sc_pos pos = sc_pos_at(self->vehicle->pos);
    for (size_t i = 0; i < G_N_ELEMENTS(ahead_and_right); i++) {
        const int8_t *way = ahead_and_right[i];
        if (try_place(self, pos.x + way[0] * front[0] - way[1] * front[1] + 0.5, pos.y + rise,
                      pos.z + way[0] * front[1] + way[1] * front[0] + 0.5))
            return true;
    }
    return false;
}

// Returns the nearest point in that direction at which the passenger is clear of the vehicle.
static sc_vec clear_of(const search *self, float vehicle_width, float yaw) {
    double distance = ((double)vehicle_width + self->passenger->width + 1e-5F) / 2;
    float x = -sc_sin(yaw * SC_RADIANS_PER_DEGREE), z = sc_cos(yaw * SC_RADIANS_PER_DEGREE);
    float longer = fmaxf(fabsf(x), fabsf(z));
    return sc_vec_add(self->vehicle->pos,
                      sc_vec_of(x * distance / longer, 0, z * distance / longer));
}

static bool leave_boat(search *self) {
    sc_vec out = clear_of(self, self->vehicle->width * sqrtf(2), self->passenger->yaw);
    int32_t y = sc_floor(self->vehicle->box.max[SC_Y]);
    sc_pos below = {sc_floor(out.x), y - 1, sc_floor(out.z)};
    return sc_state_fluid[sc_get_block(self->level, below)].kind != SC_WATER &&
           (try_place(self, out.x, y, out.z) || try_place(self, out.x, y - 1, out.z));
}

static bool leave_horse(search *self, float turn) {
    sc_vec out = clear_of(self, self->vehicle->width, self->vehicle->yaw + turn);
    double limit = self->vehicle->box.max[SC_Y] + 0.75;
    for (sc_pos pos = sc_pos_at(out); pos.y < limit && pos.y + floor_in(self, pos) <= limit;
         pos.y++)
        if (try_place(self, out.x, pos.y, out.z))
            return true;
    return false;
}

static bool is_horse(const sc_entity *entity) {
    switch (entity->type) {
    case SC_ENTITY_CAMEL:
    case SC_ENTITY_CAMEL_HUSK:
    case SC_ENTITY_DONKEY:
    case SC_ENTITY_HORSE:
    case SC_ENTITY_LLAMA:
    case SC_ENTITY_MULE:
    case SC_ENTITY_SKELETON_HORSE:
    case SC_ENTITY_TRADER_LLAMA:
    case SC_ENTITY_ZOMBIE_HORSE: return true;
    default: return false;
    }
}

static bool find_place(search *self) {
    const sc_entity *vehicle = self->vehicle;
    if (vehicle->kind == SC_KIND_BOAT)
        return leave_boat(self);
    if (vehicle->kind == SC_KIND_MINECART) {
        float yaw = vehicle->yaw + (sc_as_minecart(vehicle)->is_flipped ? 270.0F : 90.0F);
        return try_around(self, yaw, 0) || try_around(self, yaw, 1) || try_around(self, yaw, -1);
    }
    float turn = self->passenger->living->is_left_handed ? -90 : 90;
    if (is_horse(vehicle))
        return leave_horse(self, turn) || leave_horse(self, -turn);
    return (vehicle->type == SC_ENTITY_PIG || vehicle->type == SC_ENTITY_STRIDER) &&
           try_around(self, vehicle->yaw, 0);
}

// A player who cannot stand anywhere may crouch or crawl. Failing all, a passenger stays on top of
// its vehicle.
//
// Unverified: no capture of the game has a passenger who gets off.
static sc_vec place_beside(const sc_entity *vehicle, const sc_entity *passenger) {
    const float heights[] = {passenger->living->size.height, 1.5F, 0.6F};
    search self = {.level = vehicle->level, .vehicle = vehicle, .passenger = passenger};
    for (size_t i = 0; i < (passenger->player ? G_N_ELEMENTS(heights) : 1); i++) {
        self.height = heights[i];
        if (find_place(&self))
            return self.place;
    }
    return is_horse(vehicle) ? vehicle->pos
                             : sc_vec_of(vehicle->pos.x, vehicle->box.max[SC_Y], vehicle->pos.z);
}

void sc_stop_riding(sc_entity *entity) {
    sc_entity *vehicle = sc_vehicle_of(entity);
    if (!vehicle)
        return;
    sc_entity_dismount(entity);
    sc_entity_game_event(vehicle, SC_GAME_EVENT_ENTITY_DISMOUNT, entity);
    if (entity->living)
        sc_entity_set_pos(entity->level, entity, place_beside(vehicle, entity));
}

void sc_eject_passengers(sc_entity *vehicle) {
    while (vehicle->passengers.count > 0)
        sc_stop_riding(sc_passenger_of(vehicle, vehicle->passengers.count - 1));
}
