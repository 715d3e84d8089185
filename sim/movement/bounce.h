// Bouncing off slime blocks, beds and shelf mushrooms, for players and other entities alike.
//
// Unverified: no capture of the game checks a bounce before SC_BOUNCE_BY_RESTITUTION, nor one by
// the attribute `bounciness`.
#pragma once

#include "sim/world/view.h"

// A move that was stopped above or below.
typedef struct {
    sc_state ground;        // the block under the feet
    double velocity, moved; // along y: before the move, and how far the move got
    double gravity;
    double bounciness; // the part of any impact that the entity itself gives back
    float drag;        // the part of its speed along y that the air leaves it in a tick
    bool is_on_ground, is_living;
} sc_impact;

// Returns whether the block halves a fall and gives most of it back, as a bed does.
bool sc_is_soft(sc_state ground);

// Returns whether the entity bounces, and if so gives its new velocity along y.
bool sc_bounce(const sc_view *view, sc_impact impact, double *velocity);
