// Players: their tick, and what their clients can ask of the server. sim/level/player_state.h has
// their state, and sim/movement the physics of a client.
#pragma once

#include "sim/level/players.h"

// Moves a player for a tick as its client does, by the keys that it holds, and goes on with any
// digging. As in the game, this comes between two ticks of the level.
void sc_step_player(sc_entity *entity);

// Runs the part of a player's tick that the game runs after all the levels have ticked (doTick).
void sc_tick_player(sc_entity *entity);

// Says what moves the player from now on.
void sc_set_player_control(sc_entity *entity, sc_player_control control);

// Handles the report of a client that it has moved to `to` (the game's handleMovePlayer).
void sc_receive_move(sc_entity *entity, sc_vec to, bool is_on_ground);

// Changes its game mode, and returns whether that was a change.
bool sc_set_game_mode(sc_entity *entity, sc_game_mode mode);

// Starts a glide if it is in the air with wings, and otherwise ends one.
void sc_try_gliding(sc_entity *entity);

// Brings a dead player back at its spawn point. Returns the player, which is another entity if it
// has changed dimension.
sc_entity *sc_respawn(sc_entity *entity);

// Returns a click of one of its hands, on no block in particular.
sc_click sc_click_of(sc_entity *entity, bool is_offhand);

// What a player is looking at.
typedef struct {
    sc_entity *entity; // the entity, if that is the nearest thing in reach
    bool is_on_block;
    sc_click click; // on that entity or block
} sc_sight;

// Returns what its client would show it pointing at.
sc_sight sc_aim(sc_entity *entity, bool is_offhand);

// Selects a slot of the hotbar.
void sc_select_slot(sc_entity *entity, int32_t slot);

// Swaps what its two hands hold.
void sc_swap_hands(sc_entity *entity);

// Throws one item from the main hand, or the whole stack.
void sc_drop_held(sc_entity *entity, bool drops_all);

// Right-clicks a block, if that is in reach. Returns whether the block or the item took the click.
bool sc_use_on_block(sc_entity *entity, const sc_click *click);

// Right-clicks an entity, if that is in reach, and returns whether that did anything.
bool sc_interact(sc_entity *entity, sc_entity *target, const sc_click *click);

// Uses the item in a hand on nothing, as to eat it or to draw it. Returns whether it did anything.
bool sc_use_item(sc_entity *entity, bool is_offhand);

// Lets go of the item that it is using, as to shoot a bow.
void sc_release_item(sc_entity *entity);

// Hits an entity with what is in the main hand, if it is in reach.
void sc_attack(sc_entity *entity, sc_entity *target);

// Thrusts with a spear in the main hand, at all that is in line.
void sc_stab(sc_entity *entity);

// Swings at the air, which spends the strength of its next attack.
void sc_swing(sc_entity *entity);

// Returns how much of a block it digs in a tick, where 1 is all of it.
float sc_dig_progress(sc_entity *entity, sc_pos pos);

// Starts to dig a block, which may break at once. Returns whether there is digging left to do.
bool sc_start_digging(sc_entity *entity, sc_pos pos);

// Handles the claim of its client that the block is dug. A claim that comes early waits.
void sc_finish_digging(sc_entity *entity, sc_pos pos);
