// Room plans: the fixed blocks of a piece as data, where the game has them as code. The texts in
// plans/ are read once into flat lists of actions, which are run in each chunk that the piece
// meets. docs/structure-pieces.md describes the notation.
#pragma once

#include "worldgen/structures/built/piece_writer.h"

// The texts, which cmake/plans.cmake compiles in.
extern const char sc_desert_pyramid_plans[], sc_fortress_plans[], sc_jungle_temple_plans[],
    sc_monument_plans[], sc_stronghold_plans[], sc_swamp_hut_plans[];

// The most states that one mix may have.
enum { SC_MAX_MIX = 4 };

// What an action places, which the notation calls its PAINT: one state, or a mix like the game's
// BlockSelector. A mix costs one draw for each block, and picks the first state whose bound the
// draw is under. If there is none, the block is left as it is.
typedef struct {
    int count;
    bool is_mix;
    sc_state states[SC_MAX_MIX];
    float bounds[SC_MAX_MIX];
} sc_block_selector;

// What an action does to its box. The order matters: the kinds up to SC_PLAN_STOCK take a
// selector.
typedef enum {
    SC_PLAN_FILL,   // fills it
    SC_PLAN_OVER,   // fills it, but leaves air alone
    SC_PLAN_SHELL,  // fills its faces, and the inside with cave air
    SC_PLAN_LINING, // as a shell, but leaves air alone
    SC_PLAN_DAM,    // replaces water sources
    SC_PLAN_PILE,   // builds columns down from it to the ground
    SC_PLAN_STOCK,  // places a container with a loot table
    SC_PLAN_FLOOD,  // fills it with water below sea level, and air above
    SC_PLAN_CHEST,
    SC_PLAN_SPAWNER,
    SC_PLAN_MOB,
    SC_PLAN_ACTION_KINDS
} sc_plan_action_kind;

// One action on one box.
typedef struct {
    sc_plan_action_kind kind;
    // Sets of the piece's flags, with a bit for each name that was given to sc_read_plans. The
    // action runs only if all of `needs` and none of `forbids` are set, and then flips `toggles`.
    uint32_t needs, forbids, toggles;
    sc_block_box box; // in the piece's local coordinates
    const sc_block_selector *selector;
    const char *subject; // a loot table or a mob
} sc_plan_action;

// The actions of one plan, in order. Their order decides the order of the random draws.
typedef struct {
    const sc_plan_action *actions;
    size_t count;
} sc_room_plan;

// Reads a text, and returns an array of the plans named in `plan_names`, in that order. Both lists
// of names end with NULL.
const sc_room_plan *sc_read_plans(sc_arena *arena, const char *text, const char *const *plan_names,
                                  const char *const *flag_names, sc_error *error);

// Runs a plan for a piece with those flags, and returns the flags as the plan has changed them.
uint32_t sc_place_plan(const sc_piece_writer *writer, const sc_room_plan *plan, uint32_t flags);

// Saves each flag in `which` as a byte under its own name.
void sc_record_flags(const sc_piece_record *record, const char *const *flag_names, uint32_t which,
                     uint32_t flags);
