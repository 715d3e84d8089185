// Foreign blocks, items and entities in a level: those that the tables lack, such as a mod's.
//
// Each has a stand-in, which does nothing, and keeps what it stands for as it was saved. A rule
// whose result would depend on one *touches* it, which names it as unsupported.
#pragma once

#include "sim/level/level.h"

// Names the foreign block at `pos` as unsupported. `acts_at` is where that makes a difference.
void sc_note_foreign_block(sc_level *level, sc_pos pos, sc_pos acts_at);

// Does the same for a foreign item.
void sc_note_foreign_item(sc_level *level, sc_stack stack, sc_pos acts_at);

// Names the block at `pos`, whose state has been read, if it is foreign. It is named at its own
// position, and at that of the block whose rule is running.
static inline void sc_touch_block(sc_level *level, sc_pos pos, sc_state state, sc_pos from) {
    if (G_UNLIKELY(state == SC_STAND_IN)) {
        sc_note_foreign_block(level, pos, pos);
        sc_note_foreign_block(level, pos, from);
    }
}

// Names a stack's item if it is foreign.
static inline void sc_touch_stack(sc_level *level, sc_stack stack, sc_pos acts_at) {
    if (G_UNLIKELY(stack.item == SC_ITEM_FOREIGN))
        sc_note_foreign_item(level, stack, acts_at);
}

// Does that for each of some slots.
void sc_touch_stacks(sc_level *level, const sc_stack *slots, int count, sc_pos acts_at);

// Names the entity that a tag, which may be NULL, would make, if that is a mod's.
void sc_touch_entity_tag(sc_level *level, const sc_nbt *tag, sc_pos acts_at);

// Returns the noun phrase for a foreign block in a loaded chunk. Free it with g_free.
char *sc_describe_foreign_block(sc_level *level, sc_pos pos);

// Appends the name of the state of a block, foreign or not, which has been read at `pos`. A foreign
// block still has its name after it has been replaced.
void sc_append_block_name(GString *out, sc_level *level, sc_pos pos, sc_state state);

// Does as sc_set_block does, for a foreign state. `name` is from sc_foreign_state_name, and `data`,
// which may be NULL, is its block entity with its "id".
bool sc_set_foreign_block(sc_level *level, sc_pos pos, const char *name, const sc_nbt *data,
                          unsigned flags);

// Keeps a scheduled tick that is of a foreign block or fluid, or at one. `order` is as in sc_tick,
// and INT64_MAX puts it after all others.
void sc_keep_foreign_tick(sc_level *level, sc_tick_kind kind, sc_saved_tick tick, int64_t order);

// Names the foreign blocks at which the light has changed. It runs after each tick and each input.
void sc_watch_foreign_light(sc_level *level);

// Names the foreign blocks whose scheduled ticks have come due.
void sc_run_foreign_ticks(sc_level *level);
