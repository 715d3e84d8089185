// One thing done to a level between two ticks.
#pragma once

#include "replay/simulation/paste.h"
#include "replay/simulation/test_inputs.h"
#include "sim/command/command.h"
#include "sim/level/players.h"

typedef enum {
    SC_INPUT_COMMAND,
    SC_INPUT_SET,
    SC_INPUT_USE,
    SC_INPUT_BREAK,
    SC_INPUT_HOTBAR,
    SC_INPUT_BUILD,
    SC_INPUT_JOIN,
    SC_INPUT_LEAVE,
    SC_INPUT_PLAYER,
    SC_SESSION_INPUT_KINDS, // those before can be lines of a session
    SC_INPUT_TEST = SC_SESSION_INPUT_KINDS,
} sc_input_kind;

enum { SC_CREATIVE, SC_SURVIVAL };

typedef enum { SC_NO_ACTION, SC_USE_ACTION, SC_BREAK_ACTION } sc_player_action;

// What a line does not give stays as it is.
typedef struct {
    const char *name;
    bool has_point, has_keys, has_look, has_knockback;
    sc_xyz point, knockback;
    sc_move_options options; // on joining
    uint32_t keys;
    float yaw, pitch;
    sc_move_report report;
    sc_player_action action;
    const sc_mover *state;
    uint64_t state_fields; // a bit for each of sc_mover_fields that `state` sets
} sc_player_input;

typedef struct {
    sc_input_kind kind;
    int line;              // where it was written
    const char *dimension; // NULL for the session's own
    const char *command;
    sc_result *result; // if set, it gets what the command gave

    const sc_test_input *test;

    const sc_player_input *player;

    sc_click click; // its position is also that of a block to set
    sc_state state;

    // Changes to the hand, made before any click. -1 or NULL for none.
    int32_t slot, game_mode;
    const char *item;
    int32_t count;

    const sc_build *build;
    sc_paste_options paste;
} sc_input;

// On the middle of the block's top, looking south, with the hand as it is.
static inline sc_input sc_default_input(sc_input_kind kind, sc_pos pos) {
    return (sc_input){.kind = kind,
                      .click = {.pos = pos, .face = SC_UP, .cursor = {{0.5, 0.5, 0.5}}},
                      .slot = -1,
                      .game_mode = -1,
                      .count = 1};
}

static inline bool sc_has_report(const sc_input *input) {
    return input->player &&
           (input->player->report.has_position || input->player->report.has_velocity);
}
