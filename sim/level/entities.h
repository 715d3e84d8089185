// Entities, where a level keeps them, and how they are found.
#pragma once

#include "sim/level/queues.h"

#include <simctl/movement.h>

enum { SC_MAX_ENTITIES = 1 << 20, SC_UUID_PARTS = 4 };

// The last move, for the blocks that it passed through.
typedef struct {
    sc_vec from, to, wanted;
    bool is_set;
} sc_path;

typedef struct {
    sc_mover mover;
    sc_move_options options;
    uint32_t keys;
    sc_move_report report; // for its next step
    sc_move_result last;
    sc_hand hand;
    int32_t portal_ticks; // that it has stood in a Nether portal
} sc_player;

// What an entity's last move left behind for its next.
typedef struct {
    bool hit_a_wall, has_support, stands_on_no_block;
    sc_pos support;    // the block that it stands on
    sc_vec stickiness; // what is left of its next move, in a web or the like
    sc_path path;
} sc_entity_collision;

// How far pistons have moved an entity in one game tick. The game puts a limit on that.
typedef struct {
    sc_vec moved_by;
    int64_t game_time;
} sc_entity_piston;

// The portal that an entity is in.
typedef struct {
    sc_block entered; // since its last turn, or air
    sc_pos pos;
    int32_t cooldown;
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

    bool is_removed, is_new, has_no_gravity, passes_through_blocks, is_invulnerable, is_on_ground;
    bool is_random; // a random draw went into its motion
    double fall_distance, fluid_depth[SC_LAVA + 1];
    int32_t fire_ticks;
    sc_entity_collision collision;
    sc_entity_piston piston;
    sc_entity_portal portal;

    sc_entity_handle vehicle;
    SC_LIST(sc_entity_handle) passengers;

    sc_live_chunk *home;
    size_t index; // in its home's list
    sc_pos section;
    int64_t arrival; // in that section

    // What simctl does not model, kept as it was given. It may be NULL.
    sc_nbt *rest;
    sc_arena arena; // replaced whenever the entity is read from NBT

    void *state;       // of its kind, `state_bytes` long and allocated along with the entity
    sc_player *player; // the same as `state` for a player, and NULL for any other kind
};

// The part of a level that owns its entities. Each chunk lists its own as well.
typedef struct sc_entity_store {
    sc_entities all;     // in ticking order
    sc_entities removed; // these stay in memory, and in `all`, until the next sweep
    size_t solid_count;  // how many of them others collide with
    sc_entities players; // in the order in which they came
    bool have_players_moved;
} sc_entity_store;

// Give the level that part, and free the entities in it.
void sc_entity_store_create(sc_level *level);
void sc_entity_store_free(sc_level *level);

// The entity that this one rides. NULL if it rides none.
static inline sc_entity *sc_vehicle_of(const sc_entity *entity) {
    if (!entity->vehicle.generation)
        return NULL;
    return sc_entity_of_handle(&entity->level->server->entity_handles, entity->vehicle);
}

// One of the `passengers.count` entities that ride this one.
static inline sc_entity *sc_passenger_of(const sc_entity *vehicle, size_t index) {
    return sc_entity_of_handle(&vehicle->level->server->entity_handles,
                               vehicle->passengers.items[index]);
}

// Puts a new entity in the level. Its first turn comes in the next round of entity ticks.
sc_entity *sc_entity_spawn(sc_level *level, sc_entity_type type, sc_vec pos);
void sc_entity_discard(sc_level *level, sc_entity *entity);
void sc_entity_discard_with_riders(sc_entity *entity);

// False, leaving the parts alone, unless the tag is four integers.
bool sc_read_uuid(const sc_nbt *tag, int32_t *parts);

// How long it must be out of portals before it can use one again.
int32_t sc_portal_cooldown_of(const sc_entity *entity);

bool sc_is_solid_entity(const sc_entity *entity);

// Also after its size has changed.
void sc_entity_set_pos(sc_level *level, sc_entity *entity, sc_vec pos);

// The game ignores a velocity that is not finite.
static inline void sc_set_velocity(sc_entity *entity, sc_vec velocity) {
    if (sc_vec_is_finite(velocity))
        entity->velocity = velocity;
}

static inline void sc_add_velocity(sc_entity *entity, double x, double y, double z) {
    sc_set_velocity(entity, sc_vec_add(entity->velocity, sc_vec_of(x, y, z)));
}

static inline void sc_scale_velocity(sc_entity *entity, double x, double y, double z) {
    sc_set_velocity(entity, sc_vec_multiply(entity->velocity, x, y, z));
}

static inline const sc_entity_rules *sc_entity_rules_of(const sc_level *level,
                                                        const sc_entity *entity) {
    return level->rules.kinds[entity->kind];
}

// Pistons, plates and wires take no notice of these.
bool sc_entity_is_ghostly(const sc_entity *entity);

double sc_eye_height(const sc_entity *entity);

void sc_entity_hurt(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);
void sc_entity_mount(sc_entity *passenger, sc_entity *vehicle);
void sc_entity_dismount(sc_entity *passenger);

// The result of a search. It must not be copied.
typedef struct {
    sc_entity **items;
    size_t count;
    sc_entity *few[32];
} sc_nearby;

// Those whose boxes meet `box`, in the game's order: by section, then by arrival in it.
void sc_find_entities(sc_level *level, sc_box box, sc_nearby *found);

static inline void sc_nearby_clear(sc_nearby *found) {
    if (found->items != found->few)
        g_free(found->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sc_nearby, sc_nearby_clear)

// Declares the search and visits what it found. Use it once in a scope.
#define SC_EACH_ENTITY(entity, level, box)                                                         \
    g_auto(sc_nearby) nearby_;                                                                     \
    sc_find_entities(level, box, &nearby_);                                                        \
    for (sc_entity **next_ = nearby_.items, *entity;                                               \
         next_ < nearby_.items + nearby_.count && (entity = *next_); next_++)

// Sorts pointers into ticking order.
int sc_entity_compare(const void *a, const void *b, void *context);

void sc_sweep_entities(sc_level *level);
