// Entities going from one dimension to another through Nether portals and End portals, and within
// one through End gateways.
//
// Unverified: no capture of the game has travel through a portal. It rests on this project's tests.
#pragma once

#include "sim/level/level.h"

// Counts the entity's portal cooldown down, and takes it through the portal that it has entered, if
// any (the game's handlePortal). Returns true if it has gone to another dimension, which removes it
// from this level.
bool sc_use_portal(sc_entity *entity);
