// Followers: differences that ticks would make of other differences, such as the water below a
// spring that is undecided, or the leaves around a log that has burnt.
#pragma once

#include "goldens/saves/ticks/ticked_tile.h"

// Gives each follower that has no answer yet the answer of what it follows from.
void sc_answer_followers(const sc_ticked_tile *ticked);
