// What only a player has. Its rules are in sim/entity/player.
#pragma once

#include "sim/level/entities.h"
#include "sim/level/warden_warnings.h"

#include <simctl/movement.h>

// A full food bar.
enum { SC_MAX_FOOD = 20 };

// The game's FoodData.
typedef struct {
    int32_t level;
    int32_t timer; // the ticks since it last healed or starved
    float saturation, exhaustion;
} sc_food;

// A player's experience.
typedef struct {
    int32_t level, total;
    float progress;       // toward the next level, from 0 to 1
    int32_t score;        // the points that it has gained since it last died
    int32_t pickup_delay; // in ticks, until it can take another orb
    int32_t chimed_at;    // its age in ticks when the sound of a new level last played
    bool has_changed;     // its client has yet to be told
} sc_experience;

// What moves a player.
typedef enum {
    SC_MOVES_BY_KEYS,    // the mover, which plays its client
    SC_MOVES_BY_PACKETS, // only the moves that are reported for it, as on a real server
    SC_MOVES_ON_SERVER,  // the server's own physics, steered by its keys
} sc_player_control;

// The room for an identifier, and how many cooldowns and stabbed entities a player keeps track of.
enum { SC_MAX_ID_BYTES = 128, SC_MAX_COOLDOWNS = 16, SC_MAX_STABBED = 64 };

// The use of an item that takes time, such as eating or drawing a bow.
typedef struct {
    sc_stack stack; // empty if it is using nothing
    bool is_offhand;
    int32_t length, ticks_left;
    int32_t sounds_played; // of a crossbow's loading
    int32_t stabbed_count;
    struct {
        int32_t id, at; // an entity that a spear has touched, and the ticks of use then
    } stabbed[SC_MAX_STABBED];
} sc_use_state;

// How much longer the items of a group cannot be used. It is over at 0.
typedef struct {
    char group[SC_MAX_ID_BYTES];
    int32_t ticks;
} sc_cooldown;

// The block that a player is digging.
typedef struct {
    sc_pos pos;
    int32_t ticks;   // since it started
    bool is_held;    // its client goes on until the block breaks
    float progress;  // as that client counts it
    bool is_delayed; // the client said too early that a block was dug, so the server is waiting
    sc_pos delayed_pos;
    int32_t delayed_ticks;
} sc_digging;

// A block in some dimension (the game's GlobalPos). With no dimension, it is nowhere.
typedef struct {
    char dimension[SC_MAX_ID_BYTES];
    sc_pos pos;
} sc_global_pos;

// Returns a place in a level.
static inline sc_global_pos sc_global_pos_in(const sc_level *level, sc_pos pos) {
    sc_global_pos place = {.pos = pos};
    g_strlcpy(place.dimension, level->dimension, sizeof place.dimension);
    return place;
}

// Where a player respawns.
typedef struct {
    sc_global_pos place;
    float yaw, pitch;
    bool is_forced; // it needs no bed or anchor
} sc_spawn_point;

// Adds to the exhaustion, whatever the game mode.
static inline void sc_add_exhaustion(sc_food *food, float exhaustion) {
    food->exhaustion = fminf(food->exhaustion + exhaustion, 40);
}

// What only a player has. It points to nothing that it owns, so it can be copied.
typedef struct sc_player {
    sc_mover mover;
    sc_move_options options;
    uint32_t keys;         // the SC_KEY_ bits that it holds down
    sc_move_report report; // where its client says that the next step ends
    sc_move_result last;   // the result of its last step
    sc_player_control control;
    sc_path path;           // its client's move, until blocks have acted on it
    sc_vec known_movement;  // its client's last move
    sc_vec last_good_pos;   // where the server last believed it to be
    bool has_reported_move; // since its client's last tick ended
    bool tracks_movement;   // the server's own physics counts as its client's moves

    sc_inventory inventory;
    sc_use_state use;
    sc_cooldown cooldowns[SC_MAX_COOLDOWNS];
    sc_digging digging;
    int32_t attack_ticks; // since it last attacked, or took another item in hand
    sc_item last_held;
    int32_t spin_ticks; // that are left of an attack with Riptide
    sc_stack spin_weapon;

    sc_spawn_point spawn_point;
    sc_global_pos last_death;
    bool is_gone; // it has been dead for so long that the game has taken it out of the level
    bool is_sleeping;
    sc_pos bed;
    int32_t sleep_ticks;
    sc_food food;
    sc_experience experience;
    sc_warden_warnings warnings;
} sc_player;

// Returns how an entity moves as far as the server knows. For a player that is the last move that
// its client reported, or else the motion of its vehicle.
static inline sc_vec sc_known_movement(const sc_entity *entity) {
    if (!entity->player)
        return entity->velocity;
    return sc_vehicle_of(entity) ? sc_vehicle_of(entity)->velocity : entity->player->known_movement;
}
