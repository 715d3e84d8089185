// The server: the levels of one world, and what they share, such as the clock, the weather and the
// game rules.
#pragma once

#include "sim/data/difficulties.h"
#include "sim/data/game_rules.h"
#include "sim/item/recipes.h"
#include "sim/level/entity_handles.h"
#include "sim/level/loot_store.h"
#include "sim/level/rules.h"
#include "sim/level/trace_events.h"

// The weather, which all dimensions share.
typedef struct {
    int32_t clear_ticks, rain_ticks, thunder_ticks; // until each next changes
    bool is_raining, is_thundering;
    float rain, thunder; // these fade from 0 to 1 and back
} sc_weather;

// Times that come from a file are clamped to this, so that no sum or difference of two overflows.
#define SC_MAX_TIME (INT64_C(1) << 61)

// A world clock. It runs while the game rule advance_time allows.
typedef struct {
    const char *id;
    int64_t ticks;
    float rate;         // how many ticks it gains in each game tick
    float partial_tick; // what it has gained toward its next tick
    bool is_paused;
} sc_world_clock;

// The game's own dimensions, in the order in which they tick, and then any other.
typedef enum { SC_OVERWORLD, SC_NETHER, SC_END, SC_OTHER_DIMENSION } sc_dimension_role;

// The settings that decide which chunks players load and keep ticking. Distances are in chunks.
typedef struct {
    int32_t view_distance; // 0 if players load no chunks
    int32_t simulation_distance;
    bool is_bedrock;
} sc_activity;

// The default and the limits of both distances.
enum { SC_DEFAULT_DISTANCE = 10, SC_MIN_DISTANCE = 2, SC_MAX_DISTANCE = 32 };

// Something that would have acted, had simctl a rule for it. Only the first of each name is kept.
typedef struct {
    char *what;
    sc_pos pos;
    int64_t tick;  // counted from the start of the run
    bool is_local; // the levels list the places where it acted; otherwise it reaches everywhere
} sc_unsupported;

struct sc_broadcast;

// One world.
typedef struct {
    SC_LIST(sc_level *) levels; // in ticking order; the server owns them

    // Returns the level of a dimension, making it at first use. Returns NULL, with the error set,
    // if the world has no such dimension.
    sc_level *(*open_level)(void *context, const char *dimension, sc_error *error);
    // Runs a command block's command, and gives the number of its successes. `minecart` is what it
    // rides in, or NULL.
    int32_t (*run_command)(void *context, sc_level *level, const char *text, sc_pos pos,
                           sc_entity *minecart);
    // Saves or loads the template of a structure block that has become powered. It may be NULL.
    void (*run_structure_block)(void *context, sc_level *level, const sc_block_entity *block);
    // Runs a function of the packs as that entity, at that position. It may be NULL, like the next
    // two.
    void (*run_function)(void *context, const char *id, sc_entity *entity, sc_vec pos);
    // Returns the score of an entity, or of `name` if the entity is NULL. One that is not set is
    // NULL.
    const sc_nbt *(*find_score)(void *context, const char *objective, const sc_entity *entity,
                                const char *name);
    // Returns the compound of a command storage, or NULL if it is empty.
    const sc_nbt *(*find_storage)(void *context, const char *id);
    // Searches for the world's spawn. A failure is left with a level.
    sc_pos (*find_spawn)(void *context);
    // Runs the functions of the tags #load and #tick, at the start of each tick. It may be NULL.
    void (*run_tagged_functions)(void *context);
    void *context;

    // Hears every sound and level event, unless it is NULL. It must not change the level.
    void (*on_broadcast)(void *context, sc_level *level, const struct sc_broadcast *broadcast);
    void *broadcast_context;

    sc_phase phase;
    int64_t seed;
    int64_t start_time;       // the game time at which the run began, which a save carries on
    sc_world_clock day_clock; // the overworld's clock, which gives the time of day
    SC_LIST(sc_world_clock) other_clocks;
    sc_weather weather;
    int32_t difficulty, game_rules[SC_RULE_COUNT];
    sc_game_mode default_game_mode;
    bool lacks_seed;      // `seed` is only a stand-in, because the world's own is not known
    unsigned experiments; // those of experiments.h that the world has turned on
    sc_activity activity;
    sc_pos spawn;      // the world's spawn; read it with sc_world_spawn
    bool awaits_spawn; // nothing has needed it yet, so it has not been searched for
    const char *spawn_dimension;
    float spawn_yaw, spawn_pitch;

    int32_t next_entity_id;
    uint64_t seed_counter;       // seeds each new generator; see sc_new_random
    bool has_known_seeds;        // those seeds follow from the counter alone, as in a recording
    bool keeps_removed_entities; // they stay in memory for as long as their level does
    sc_entity_handles entity_handles;
    uint64_t revisions;     // the last revision that a block entity was given
    bool has_brush_failed;  // in any dispenser; see sc_dispense_brush
    bool has_mobs;          // a mob that has AI in the game has ticked, so a result must say that
    sc_inventory inventory; // for clicks that no player makes

    bool skips_loot; // no block's loot table is read or rolled, for an owner that wants no items

    sc_packs *packs;
    sc_component_pool components;
    sc_loot loot;
    sc_recipes recipes;

    SC_LIST(sc_unsupported) unsupported;
    sc_arena arena; // owns the lists above
} sc_server;

// Makes a server with no levels, and the default game rules. The packs must outlast it.
sc_server *sc_server_create(int64_t seed, sc_packs *packs);

// Frees a server and its levels. It may be NULL.
void sc_server_free(sc_server *server);

// Returns the world's spawn, after searching for it if need be.
sc_pos sc_world_spawn(sc_server *server);

// Visits the levels in ticking order. `break` only goes on to the next level.
#define SC_EACH_LEVEL(level, server)                                                               \
    for (size_t level_ = 0; level_ < (server)->levels.count; level_++)                             \
        for (sc_level *level = (server)->levels.items[level_]; (level); (level) = NULL)

// Returns the clock of that full id. One that the server lacks starts now, from 0. The pointer
// lasts until another is started.
sc_world_clock *sc_server_clock(sc_server *server, const char *id);

// Moves every clock on by one game tick.
void sc_advance_clocks(sc_server *server);

// What an error says when a world has no seed.
#define SC_NEEDS_SEED                                                                              \
    "this needs the world's seed, which the save does not record: give \"seed\" in the session's " \
    "header, or in the simulation's options"

// Returns the world's seed, for a rule whose result follows from it alone. If the seed is not
// known, the level fails.
int64_t sc_require_seed(sc_level *level, const char *rule);

// Returns the error of the first level, in ticking order, that has failed, or NULL if none has.
const sc_error *sc_server_failure(const sc_server *server);

// Empties every level's list of changes, once they are recorded or if nothing records them.
void sc_server_forget_changes(const sc_server *server);

// Moves the players' tickets, and frees what was removed. Call it after each tick and each input.
void sc_server_finish_changes(sc_server *server);

// Sets the trace listener of every level, including those still to be opened. It may be NULL.
void sc_server_set_trace_listener(sc_server *server, sc_trace_listener *listener);
