// Placing a block from an item, as the game's BlockItem does: where it goes, and in what state.
#pragma once

#include "sim/blocks/interaction/item_use.h"

// The game's BlockPlaceContext: where a click puts a block, and how the player is looking.
typedef struct {
    sc_level *level;
    const sc_click *click;
    sc_stack stack;
    sc_pos pos;               // Where the block goes.
    sc_state old;             // What is there at present.
    bool is_in_clicked_block; // True if `pos` is the clicked block, and not the one beside it.
    // The sides in the order in which they are tried for support: nearest to the line of sight
    // first, but with the side of the clicked block ahead of all if the block goes beside that.
    sc_direction looking[SC_DIRECTIONS];
    sc_direction nearest; // The direction that is nearest to the line of sight.
} sc_place_context;

// Returns the state that the block takes there, or air if it cannot be placed.
sc_state sc_state_for_placement(const sc_place_context *context, sc_block block);

// Does the same for a block that hangs on another, such as a torch, a vine or a hanging sign.
// `state` has what is common to all blocks set already.
sc_state sc_attached_for_placement(const sc_place_context *context, sc_state state);

// Returns whether the block that is placed could replace the one on that side of it.
bool sc_is_free_beside(const sc_place_context *context, sc_direction side);

// Returns the direction in which the player faces.
static inline sc_direction sc_placer_facing(const sc_place_context *context) {
    return sc_direction_of_yaw(context->click->yaw);
}

// Returns which of 16 rotations, as a sign has, is nearest to a yaw.
static inline int sc_rotation_of_yaw(float yaw) {
    return sc_floor(yaw * (16.0F / 360) + 0.5F) & 15;
}

// Returns the yaw of a direction. As in the game, up and down have that of east.
static inline float sc_yaw_of_direction(sc_direction direction) {
    static const float yaws[] = {270, 270, 180, 0, 90, 270};
    return yaws[direction];
}

// Returns where a click would put a block of the held item.
sc_pos sc_placement_pos(sc_level *level, const sc_click *click);

// These place the held item's block: where it was clicked, or on top of the clicked water.
sc_item_use sc_place_held, sc_place_on_water;

// Places a stack's block in a given state, as a dispenser does. Returns false if there is no room.
bool sc_place_item(sc_level *level, sc_pos pos, sc_state state, sc_stack stack);
