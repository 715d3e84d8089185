// How many players have a container open (the game's ContainerOpenersCounter), and what follows:
// sounds, game events, a barrel's lid, a trapped chest's power and a shulker box's growth.
#pragma once

#include "sim/blocks/families.h"

// What a shulker box's lid is doing.
typedef enum { SC_LID_CLOSED, SC_LID_OPENING, SC_LID_OPEN, SC_LID_CLOSING } sc_lid_status;

// The state of a chest, an ender chest, a barrel or a shulker box.
typedef struct {
    int32_t count;
    int32_t lid;    // a shulker box's sc_lid_status
    float progress; // how far that lid has risen, from 0 to 1
} sc_openers;

SC_OWN_STATE(sc_openers, sc_openers_of)

// Counts one more opener, or one fewer, if the block counts them. `player` may be NULL.
void sc_count_opener(sc_level *level, sc_block_entity *container, sc_entity *player, bool opens);

// The `tick` hook that counts the openers again, in case one has gone without closing.
void sc_recheck_openers(sc_level *level, sc_pos pos, sc_state state);

// The `trigger_event` hook that tells the players nearby how many openers there are.
void sc_show_openers(sc_level *level, sc_block_event event, sc_state state);

// Reads or writes the count and the lid, which only a snapshot keeps.
void sc_opener_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity);

// The `block_entity_fields` hook of a container that has both items and openers.
void sc_opened_container_fields(sc_level *level, const sc_codec *codec, sc_block_entity *entity);

// Returns whether a shulker box is open already, or has room for its lid.
bool sc_shulker_box_can_open(sc_level *level, sc_pos pos, sc_state state);

// Returns the box of a shulker box, with its lid as far as it has risen.
sc_box sc_shulker_box_bounds(sc_level *level, sc_pos pos, sc_state state);
