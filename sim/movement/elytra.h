// Elytra flight (the game's fall flying), as far as it is the same in both editions.
//
// Unverified: the captures cover only Java's gliding. Firework rockets and Bedrock's gliding rest
// on this project's tests alone.
#pragma once

#include "sim/base/geometry.h"

// What a tick of flight depends on. Each edition computes these with its own sines.
typedef struct {
    sc_vec look;            // the unit vector of the player's view
    double horizontal_look; // its horizontal length
    double lift;            // the square of the pitch's cosine
    double climb; // the sine of the angle above the horizon, or 0 if the player looks down
    double gravity;
} sc_elytra_flight;

// Returns the velocity after one tick of gliding, before drag.
sc_vec sc_elytra_glide(sc_vec velocity, sc_elytra_flight flight);

// Returns the same in Java Edition, with its sines and after drag. The pitch is in degrees.
sc_vec sc_java_glide(sc_vec velocity, sc_vec look, float pitch, double gravity);

// Returns the velocity after one tick of a firework rocket's boost.
sc_vec sc_rocket_boost(sc_vec velocity, sc_vec look);
