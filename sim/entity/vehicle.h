// What boats and minecarts share (the game's VehicleEntity), and what the minecarts that have a
// cargo of their own add to it.
#pragma once

#include "sim/level/entity_states.h"

// Lets a vehicle's damage wear off for a tick.
void sc_mend_vehicle(sc_entity *entity);

// Shakes a vehicle as a blow does, and sets its damage.
void sc_rock_vehicle(sc_entity *entity, float damage);

// The `hurt` hook of boats and minecarts, which break into their items.
bool sc_hurt_vehicle(sc_level *level, sc_entity *entity, float damage, sc_damage_source source);

// Opens the container of a vehicle that has one, for whoever clicked it. It returns true.
bool sc_open_cargo(sc_level *level, sc_entity *entity, const sc_click *click);

// Reads or writes the state of a vehicle that only a snapshot holds.
void sc_vehicle_snapshot_fields(const sc_codec *codec, sc_entity *entity);

// Returns whether the damage lights a TNT minecart.
bool sc_lights_tnt(sc_level *level, sc_damage_source source);

// Lights the fuse of a TNT minecart, if TNT may explode. `source` is what lit it, or NULL.
void sc_prime_minecart(sc_level *level, sc_entity *cart, const sc_damage_source *source);

// Counts a TNT minecart's fuse down, and explodes it at the end of that or if it has crashed.
void sc_tick_tnt_minecart(sc_level *level, sc_entity *cart);

// Explodes a TNT minecart at once if a burning arrow has hit it.
void sc_shoot_tnt_minecart(sc_level *level, sc_entity *cart, sc_damage_source source);

// Explodes a TNT minecart if it has fallen far enough.
void sc_drop_tnt_minecart(sc_level *level, sc_entity *cart, double distance);

// Reads or writes the fields that only a TNT minecart has.
void sc_tnt_minecart_fields(const sc_codec *codec, sc_entity *cart);

// Runs a command block minecart's command, unless it did so just before.
void sc_run_minecart_command(sc_level *level, sc_entity *cart);

// Handles a right click on a minecart of any type.
bool sc_use_minecart(sc_level *level, sc_entity *cart, const sc_click *click);

// Returns where a boat's passenger of that index sits, relative to the boat.
sc_vec sc_boat_seat(const sc_entity *boat, size_t index);

// Turns a passenger with its boat, and keeps it from facing the stern.
void sc_turn_with_boat(const sc_entity *boat, sc_entity *passenger);
