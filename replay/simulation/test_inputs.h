// The inputs of the game's test runner and of capture tools. They work inside the game, so they do
// things that no command and no player can, and a session has no lines for them.
#pragma once

#include "sim/level/entities.h"

// Each kind reads only the members that its comment names.
typedef enum {
    SC_TEST_SET_COUNTERS,   // sets `game_time` and `next_entity_id`
    SC_TEST_FORCE_LOAD,     // force-loads the chunks of `box`, with no limit on their number
    SC_TEST_TICK_ONE_CHUNK, // from here on only the chunk of `pos` ticks, and none is unloaded
    SC_TEST_ENCLOSE,        // puts barriers around `box`, with no updates
    SC_TEST_POWER_START,    // starts the test block at `pos`
    SC_TEST_SPAWN,          // adds `entity`
} sc_test_input_kind;

// An entity whose fields are set directly, so that even a velocity that is not a number goes in.
typedef struct {
    const sc_nbt *data;
    sc_vec pos, velocity;
    bool has_yaw;
    float yaw;
    sc_entity_handle vehicle; // all zero for none
    sc_entity_handle *added;  // gets the new entity's handle, or zeros if there is none
} sc_test_entity;

// One such input.
typedef struct {
    sc_test_input_kind kind;
    int64_t game_time;
    int32_t next_entity_id;
    sc_block_box box;
    sc_pos pos;
    sc_test_entity entity;
} sc_test_input;

// For sc_apply_input alone. A failure is the level's.
void sc_apply_test_input(sc_level *level, const sc_test_input *input);
