// Getting on and off a vehicle as an entity does in the game: with its checks, its game events, and
// the search for a place to stand.
#pragma once

#include "sim/level/entities.h"

// Returns the entity at the bottom of what it rides, which is itself if it rides nothing.
static inline sc_entity *sc_root_vehicle(sc_entity *entity) {
    while (sc_vehicle_of(entity))
        entity = sc_vehicle_of(entity);
    return entity;
}

// Makes it a passenger, and returns whether it became one. Unless it is forced to, it does not get
// on while it sneaks, just after it got off something, or if the vehicle is full.
bool sc_start_riding(sc_entity *entity, sc_entity *vehicle, bool is_forced);

// Takes it off its vehicle, if it has one. A living entity is put down beside or on top of that.
void sc_stop_riding(sc_entity *entity);

// Does that to each of the vehicle's passengers, from the last to the first.
void sc_eject_passengers(sc_entity *vehicle);
