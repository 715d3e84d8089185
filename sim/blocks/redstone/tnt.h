// TNT, as far as lighting it.
#pragma once

#include "sim/blocks/families.h"

// Adds primed TNT in that block's place, with its hop. False if the game rule forbids it.
bool sc_prime_tnt(sc_level *level, sc_pos pos);
