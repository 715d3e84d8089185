// Comparing the layers of two chunks that are lists: scheduled ticks, and the four layers whose
// items are NBT.
#pragma once

#include "goldens/compare/compare_cells.h"

// Compares the scheduled block and fluid ticks one by one, in their saved order. The order matters,
// since it decides which of two ticks that are due together runs first.
void sc_compare_ticks(sc_comparison *comparison, sc_chunk_pair chunks);

// Compares block entities, entities, structure starts or structure references, in any order. The
// first difference gives the path to the tag that differs, such as ".Items[0].count".
void sc_compare_items(sc_comparison *comparison, sc_chunk_pair chunks, sc_layer layer);

// Finds an item's block position: an entity's "Pos", or a block entity's x, y and z. Returns false
// if it has neither.
bool sc_item_position(const sc_nbt *item, sc_pos *pos);

// Follows two tags, of which one may be NULL, down to where they first differ, passing over keys
// called `omit`. It adds that path to the subject of `where`, and fills in the two values there.
// The texts are kept in `arena`.
void sc_describe_tags(sc_difference *where, const sc_nbt *expected, const sc_nbt *actual,
                      const char *omit, sc_arena *arena);
