// An input: one thing that is done to a level between two ticks. sc_apply_input applies it.
#pragma once

#include "replay/simulation/paste.h"
#include "replay/simulation/test_inputs.h"
#include "sim/blocks/containers/menus/menu.h"
#include "sim/command/command.h"
#include "sim/level/players.h"

// The kinds of input. docs/sessions.md describes the line for each.
typedef enum {
    SC_INPUT_COMMAND,
    SC_INPUT_SET,
    SC_INPUT_USE,
    SC_INPUT_BREAK,
    SC_INPUT_CLICK,
    SC_INPUT_MENU_BUTTON,
    SC_INPUT_CLOSE,
    SC_INPUT_HOTBAR,
    SC_INPUT_BUILD,
    SC_INPUT_SEED,
    SC_INPUT_JOIN,
    SC_INPUT_LEAVE,
    SC_INPUT_PLAYER,
    SC_SESSION_INPUT_KINDS, // those before can be lines of a session
    SC_INPUT_TEST = SC_SESSION_INPUT_KINDS,
    SC_INPUT_SCENARIO,
} sc_input_kind;

// What a player does. docs/players.md describes each.
typedef enum {
    SC_NO_ACTION,
    SC_USE_ACTION,
    SC_BREAK_ACTION,
    SC_DIG_ACTION,
    SC_STOP_DIGGING_ACTION,
    SC_ATTACK_ACTION,
    SC_INTERACT_ACTION,
    SC_USE_ITEM_ACTION,
    SC_RELEASE_ACTION,
    SC_DROP_ACTION,
    SC_DROP_STACK_ACTION,
    SC_SWAP_HANDS_ACTION,
    SC_WAKE_ACTION,
    SC_RESPAWN_ACTION,
    SC_PLAYER_ACTIONS,
} sc_player_action;

// A join, leave or player line. Whatever the line does not give stays as it is.
typedef struct {
    const char *name;
    bool has_point, has_keys, has_look, has_knockback;
    sc_xyz point; // where it joins
    bool has_uuid;
    int32_t uuid[SC_UUID_PARTS]; // that which it joins with
    sc_xyz knockback;
    sc_move_options options; // used only on joining
    uint32_t keys;           // a bit for each key that is held
    float yaw, pitch;
    sc_move_report report; // where its client says that the next move ends
    sc_player_action action;
    const char *target;    // a selector of the entity to attack or interact with, or NULL to aim
    const sc_mover *state; // settings to copy to its mover, or NULL
    uint64_t state_fields; // a bit for each of sc_mover_fields that `state` sets
} sc_player_input;

// One input. Each kind reads only the members that it needs, and it owns nothing that it points to.
typedef struct {
    sc_input_kind kind;
    int line;              // its line in the session, for the trace
    const char *dimension; // NULL for the session's own
    const char *command;
    sc_command_result *result; // if set, it gets what the command gave

    const sc_test_input *test;
    struct sc_scenario *scenario; // its current command is the input

    const sc_player_input *player;

    sc_click click;    // its position is also that of a block to set
    sc_state state;    // the block to set
    uint16_t left_out; // a bit for each of its properties that takes the version's default

    // Changes to the hand, which are made before any click. -1 or NULL means no change.
    int32_t slot, game_mode;
    const char *item;
    int32_t count;
    int32_t item_slot; // the slot of the inventory that gets the item, in place of the hand's

    const char *rename;              // a name that is typed at an anvil, or NULL
    const sc_slot_click *slot_click; // a click in the menu that is open, or NULL
    const int32_t *menu_button;      // a button that is pressed in it, or NULL
    bool closes_menu;                // after that click

    int64_t seed;
    const char *seeded;   // a selector of the entities to seed, or NULL to seed the level
    bool seeds_positions; // the seed is for the generator that picks the blocks for random ticks

    const sc_build *build;
    sc_paste_options paste;
} sc_input;

// Returns an input that clicks the top face of the block, looking south, with the cursor at the
// block's centre and the hand as it is.
static inline sc_input sc_default_input(sc_input_kind kind, sc_pos pos) {
    return (sc_input){.kind = kind,
                      .click = {.pos = pos, .face = SC_UP, .cursor = {{0.5, 0.5, 0.5}}},
                      .slot = -1,
                      .game_mode = -1,
                      .item_slot = -1,
                      .count = 1};
}

// Returns whether the input reports a player's position or velocity, which is then to be judged.
static inline bool sc_has_report(const sc_input *input) {
    return input->player &&
           (input->player->report.has_position || input->player->report.has_velocity);
}
