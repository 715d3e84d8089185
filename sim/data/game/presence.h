// What each version of the game has of the compiled-in tables, which hold the union of all.
// scripts/tables writes the arrays at build time.
#pragma once

#include "sim/data/items.h"

// The wire id of a state that a version lacks.
enum { SC_NO_WIRE_ID = UINT16_MAX };

// These tables describe each state in each version. The functions below read them.
extern const uint16_t sc_wire_ids[SC_GAMES][SC_STATE_COUNT];
extern const uint16_t sc_game_state_flags[SC_GAMES][SC_STATE_COUNT];
extern const uint8_t sc_game_heightmaps[SC_GAMES][SC_STATE_COUNT]; // see world/heightmap.h

// Each block's default state in each version.
extern const sc_state sc_default_states[SC_GAMES][SC_BLOCK_COUNT];

// The sc_game_id of the first version that has each block, item and entity type.
extern const uint8_t sc_block_since[SC_BLOCK_COUNT], sc_item_since[SC_ITEM_COUNT],
    sc_entity_since[SC_ENTITY_COUNT];

// Returns the number by which that version knows a state, or SC_NO_WIRE_ID.
static inline uint16_t sc_wire_id(const sc_game *game, sc_state state) {
    return sc_wire_ids[game->id][state];
}

// Returns whether that version has the state.
static inline bool sc_game_has_state(const sc_game *game, sc_state state) {
    return sc_wire_id(game, state) != SC_NO_WIRE_ID;
}

// Does as sc_state_has does, for the flags that are not the same in every version.
static inline bool sc_state_has_in(const sc_game *game, sc_state state, unsigned flags) {
    return (sc_game_state_flags[game->id][state] & flags) != 0;
}

// Returns the type of the state's block entity in the versions in which it has one, or NULL.
static inline const char *sc_block_entity_type(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_BED ? "bed" : sc_state_info(state)->block_entity;
}

// Returns the state that a pattern places in that version, whose defaults the other properties
// have.
sc_state sc_pattern_state_in(const sc_game *game, sc_state_pattern pattern);

// These fail if the version lacks the thing, and name the first version that has it.
bool sc_require_state(const sc_game *game, sc_state state, sc_error *error);
bool sc_require_item(const sc_game *game, sc_item item, sc_error *error);
bool sc_require_entity_type(const sc_game *game, sc_entity_type type, sc_error *error);
