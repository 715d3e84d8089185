// Entities, where a level keeps them, and how they are found.
//
// The game files each entity under an entity section, which is the 16-block cube that holds its
// feet, and a search visits the sections in a fixed order. simctl lists entities by chunk, and
// sorts the result of a search into the same order.
#pragma once

#include "sim/level/queues.h"

// The ticks for which an entity can hold its breath.
enum { SC_FULL_AIR_TICKS = 300 };

// The most entities that a level may hold, and the number of 32-bit integers in a UUID.
enum { SC_MAX_ENTITIES = 1 << 20, SC_UUID_PARTS = 4 };

// An entity's last move, kept so that the blocks that it passed through can act on it.
typedef struct {
    sc_vec from, to;
    sc_vec wanted; // the move before collisions, which decides the order of the axes
    bool is_set;
} sc_path;

// What an entity's last move left behind for its next.
typedef struct {
    bool has_horizontal_collision; // a collision cut the move short along x or z
    bool has_vertical_collision;
    bool has_support;        // `support` is set
    bool stands_on_no_block; // it is on the ground, but no supporting block was found
    sc_pos support;          // the block that it stands on (the game's mainSupportingBlockPos)
    sc_vec stickiness;       // multiplies its next move, in a cobweb or the like; else zero
    sc_path path;
} sc_entity_collision;

// How far an entity has gone, which decides when it makes its next step.
typedef struct {
    float walked, flown, next_step;
    float chime;        // how loud its last step on amethyst was
    int32_t chime_tick; // its own `ticks` then
} sc_entity_steps;

// How far pistons have moved an entity in the tick `game_time`. The game limits that distance.
typedef struct {
    sc_vec moved_by;
    int64_t game_time;
} sc_entity_piston;

// The portal that an entity is in.
typedef struct {
    sc_block entered; // the portal block that it has entered since its last tick, or air
    sc_pos pos;
    int32_t cooldown; // in ticks
    sc_block kind;    // the portal that it is in or has just left, or air (its PortalProcessor)
    int32_t ticks;    // how long it has been in that, which wears off outside
} sc_entity_portal;

// What every entity has. What only its kind has is in `state`: see entity_states.h.
//
// A pointer to an entity is good only until the end of the tick or the input in which it was got,
// since removed entities are freed then. Whatever refers to an entity for longer keeps its handle.
struct sc_entity {
    sc_level *level;
    sc_entity_handle handle;
    int32_t id, uuid[SC_UUID_PARTS]; // only the UUID lasts through a reload or a portal
    sc_entity_type type;
    sc_entity_kind kind;
    int32_t ticks; // since it was made or loaded
    sc_vec pos, velocity, old_pos;
    sc_box box;
    float width, height, yaw, pitch, old_yaw;

    bool is_removed;
    bool is_new; // it has not had a whole tick (the game's firstTick)
    bool has_no_gravity;
    bool passes_through_blocks; // the game's noPhysics
    bool is_invulnerable, is_on_ground;
    int32_t invulnerable_time; // for how many more ticks it takes no damage
    bool is_random;            // a random draw went into its motion, so a capture cannot check that
    double fall_distance, fluid_depth[SC_LAVA + 1];
    int32_t fire_ticks;
    int32_t air_ticks, frozen_ticks;
    bool is_silent, has_eyes_in_water;
    bool is_in_powder_snow, was_in_powder_snow; // in this tick so far, and in the last
    int32_t boarding_cooldown;                  // the ticks until it can ride again
    sc_entity_steps steps;
    struct sc_inside_collector *collector; // set while the blocks that it is in act on it
    sc_random random;                      // its own generator
    sc_entity_collision collision;
    sc_entity_piston piston;
    sc_entity_portal portal;

    sc_entity_handle vehicle;
    SC_LIST(sc_entity_handle) passengers;

    sc_live_chunk *live_chunk; // the chunk that it is in, or NULL once it is removed
    size_t index;              // its place in that chunk's list
    sc_pos section;            // its entity section, in section coordinates
    int64_t arrival;           // a serial number, taken when it entered that section

    // The fields that simctl does not model, kept as they were given, or NULL.
    sc_nbt *rest;
    sc_arena arena; // replaced whenever the entity is read from NBT

    void *state;              // of its kind, `state_bytes` long and allocated along with the entity
    struct sc_living *living; // of a mob, an armour stand or a player, and NULL for the rest
    struct sc_player *player; // of a player, and NULL for the rest; see player_state.h
};

// The part of a level that owns its entities. Each chunk lists its own as well.
typedef struct sc_entity_store {
    sc_entities all;         // in ticking order
    sc_entities removed;     // these stay in memory, and in `all`, until sc_free_removed_entities
    sc_entities kept;        // those that were removed, if the server keeps them
    size_t solid_count;      // how many of them others collide with
    sc_entities players;     // in the order in which they came
    bool have_players_moved; // since their tickets were last updated
} sc_entity_store;

// Gives a new level its entity store.
void sc_entity_store_create(sc_level *level);

// Frees every entity of the level.
void sc_entity_store_free(sc_level *level);

// Returns the entity that this one rides, or NULL if it is no passenger.
static inline sc_entity *sc_vehicle_of(const sc_entity *entity) {
    if (!entity->vehicle.generation)
        return NULL;
    return sc_entity_of_handle(&entity->level->server->entity_handles, entity->vehicle);
}

// Returns one of the `passengers.count` entities that ride this one.
static inline sc_entity *sc_passenger_of(const sc_entity *vehicle, size_t index) {
    return sc_entity_of_handle(&vehicle->level->server->entity_handles,
                               vehicle->passengers.items[index]);
}

// Puts a new entity in the level. It first ticks in the next entity phase that starts.
sc_entity *sc_entity_spawn(sc_level *level, sc_entity_type type, sc_vec pos);

// Starts what every entity has afresh, with the draws of a new one, as for a player who respawns.
// It keeps its id, its UUID and its place.
void sc_renew_entity(sc_entity *entity);

// Removes an entity, and dismounts it and its passengers. Its handle is stale at once, but its
// memory stays until sc_free_removed_entities.
void sc_entity_discard(sc_level *level, sc_entity *entity);

// Removes an entity together with its passengers, and theirs.
void sc_entity_discard_with_passengers(sc_entity *entity);

// Reads a UUID. Returns false, and leaves `parts` alone, unless the tag is an array of four
// integers.
bool sc_read_uuid(const sc_nbt *tag, int32_t *parts);

// Returns the tag of the UUID that has those parts.
sc_nbt *sc_uuid_tag(sc_arena *arena, const int32_t *parts);

// Keeps the UUID of `other` under that name, such as "Thrower", among the entity's `rest`.
void sc_keep_uuid(sc_entity *entity, const char *name, const sc_entity *other);

// Returns how many ticks it must spend out of portals before it can use one again.
int32_t sc_portal_cooldown_of(const sc_entity *entity);

// Returns whether every other entity collides with it, as with a boat or a shulker.
bool sc_is_solid_entity(const sc_entity *entity);

// Puts the entity at a position, with no collision test, and updates its box and its entity
// section. It may load a chunk. Call it after a change of size too. A position that is not finite
// is ignored.
void sc_entity_set_pos(sc_level *level, sc_entity *entity, sc_vec pos);

// Sets its velocity. As in the game, one that is not finite is ignored.
static inline void sc_set_velocity(sc_entity *entity, sc_vec velocity) {
    if (sc_vec_is_finite(velocity))
        entity->velocity = velocity;
}

// Adds to its velocity.
static inline void sc_add_velocity(sc_entity *entity, double x, double y, double z) {
    sc_set_velocity(entity, sc_vec_add(entity->velocity, sc_vec_of(x, y, z)));
}

// Multiplies each part of its velocity.
static inline void sc_scale_velocity(sc_entity *entity, double x, double y, double z) {
    sc_set_velocity(entity, sc_vec_multiply(entity->velocity, x, y, z));
}

// Returns the hooks of its kind.
static inline const sc_entity_rules *sc_entity_rules_of(const sc_level *level,
                                                        const sc_entity *entity) {
    return level->rules.kinds[entity->kind];
}

// Pushes it, as an explosion does. That adds to the velocity of most entities.
static inline void sc_push(sc_entity *entity, sc_vec by) {
    const sc_entity_rules *rules = sc_entity_rules_of(entity->level, entity);
    if (rules->pushed)
        rules->pushed(entity->level, entity, by);
    else
        sc_add_velocity(entity, by.x, by.y, by.z);
}

// Returns whether it never moves or changes by itself, as a display or a painting does not.
static inline bool sc_is_still(const sc_entity *entity) {
    return entity->kind >= SC_KIND_STILL && entity->kind <= SC_KIND_CUSHION;
}

// Returns whether it is in the way of a block that is placed, or of a mob that spawns (the game's
// blocksBuilding).
bool sc_blocks_building(const sc_entity *entity);

// Returns whether pistons, pressure plates, tripwire and explosions ignore it. They ignore markers,
// entities of no width, flying players and area effect clouds.
bool sc_entity_is_intangible(const sc_entity *entity);

// Returns the height of its eyes above its feet.
double sc_eye_height(const sc_entity *entity);

// Returns whether its type is in a tag of entity types, which is written without the #.
bool sc_entity_type_is_in(const sc_entity *entity, const char *tag);

// Makes one entity the last passenger of another, taking it off any vehicle that it had.
void sc_entity_mount(sc_entity *passenger, sc_entity *vehicle);

// Takes it off its vehicle, if it has one. It does not move.
void sc_entity_dismount(sc_entity *passenger);

// The result of a search. It must not be copied, since `items` points at `few` while they fit
// there.
typedef struct {
    sc_entity **items;
    size_t count;
    sc_entity **many; // the array that takes over when `few` is full, or NULL
    sc_entity *few[32];
} sc_found_entities;

// Finds the entities whose boxes intersect `box`, in the game's order: by entity section, and then
// by when they entered it. It loads no chunk.
void sc_find_entities(sc_level *level, sc_box box, sc_found_entities *found);

// Frees a search's result. Declare the result with g_auto to have this called.
static inline void sc_found_entities_clear(sc_found_entities *found) {
    if (found->many)
        g_free(found->many);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_found_entities, sc_found_entities_clear)

// Runs a search and visits what it found. It declares a variable, so use it once in a scope.
#define SC_EACH_ENTITY(entity, level, box)                                                         \
    g_auto(sc_found_entities) nearby_;                                                             \
    sc_find_entities(level, box, &nearby_);                                                        \
    for (sc_entity **next_ = nearby_.items, *entity;                                               \
         next_ < nearby_.items + nearby_.count && (entity = *next_); next_++)

// Compares two pointers to entities by their ticking order.
int sc_entity_compare(const void *a, const void *b, void *context);

// Frees the entities that were removed. Nothing may still hold a pointer to one.
void sc_free_removed_entities(sc_level *level);
