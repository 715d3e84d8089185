// The buttons of a lectern's menu.
#pragma once

#include "sim/blocks/families.h"

// Presses one: 1 and 2 turn a page back and forward, 3 takes the book, and 100 + n opens page n.
void sc_press_lectern_button(sc_level *level, const sc_click *user, sc_block_entity *lectern,
                             int32_t button);

// Returns whether what it holds can be read.
bool sc_lectern_has_book(sc_level *level, const sc_block_entity *lectern);
