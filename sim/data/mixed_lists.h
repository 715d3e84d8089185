// Lists that mix types. A binary list has one type of element, so the game stores such a list as
// compounds, and wraps each element that is not one in a compound, under the empty key.
#pragma once

#include "sim/data/nbt_edit.h"

// Wraps the elements of a list if their types differ. It leaves any other tag alone.
void sc_nbt_wrap_if_mixed(sc_arena *arena, sc_nbt *list);

// Returns the value that an element of a list wraps, or else the element.
const sc_nbt *sc_nbt_unwrapped(const sc_nbt *element);
