// Java's fluid pushing: how deep a box is in water or lava, and how their currents push it.
#pragma once

#include "sim/world/view.h"

// How a box touches one kind of fluid.
typedef struct {
    double depth; // from the box's bottom to the surface; 0 if it is dry
    sc_vec flow;  // the sum of the flow in the fluid blocks that it touches
    int blocks;   // how many of those there are
} sc_fluid_contact;

// Returns the height of a fluid's surface within its block, from 0 to 1. It is 1 under more of the
// same fluid.
float sc_fluid_height(sc_view *view, sc_pos pos, sc_fluid fluid);

// Measures the box's contact with water and with lava. The array is indexed by sc_fluid_kind.
void sc_find_fluid_contacts(sc_view *view, sc_box box, sc_fluid_contact *contacts);

// Returns the velocity after one tick's push of that strength, in the direction of the flow.
sc_vec sc_push_by_fluid(sc_vec velocity, sc_vec flow, double strength);

// Does the same for a player, whose push is the mean of the flow and not only its direction.
sc_vec sc_push_player_by_fluid(sc_vec velocity, sc_fluid_contact contact, double strength);
