// The support rule of blocks that are attached to one other block, which signs share.
#pragma once

#include "sim/blocks/families.h"

// These are the `can_survive` and the `update_shape` hook of such a block.
bool sc_is_attached(sc_view *view, sc_pos pos, sc_state state);
sc_state sc_update_attached_shape(sc_view *view, sc_shape_change change);
