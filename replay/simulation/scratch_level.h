// A scratch level: a level over copies of someone else's chunks, in which only what is certain
// happens. It runs post-processing, scheduled ticks and falling blocks, and tells its owner which
// of those changed each block. It has no random ticks, weather, fire, block events, mobs or items,
// and computes no light.
//
// A chunk is copied when it is first read. It does not tick until its owner says so.
#pragma once

#include "worldgen/ladder/generator.h"

typedef struct sc_scratch_level sc_scratch_level;

// The kinds of thing that change blocks. The first two have the values of sc_tick_kind.
typedef enum {
    SC_ACTION_BLOCK_TICK,
    SC_ACTION_FLUID_TICK,
    SC_ACTION_MARK,    // a marked block is post-processed
    SC_ACTION_LANDING, // a falling block lands
} sc_action_kind;

// One such thing. The position of a landing is where the block fell from.
typedef struct {
    sc_action_kind kind;
    sc_pos pos;
} sc_action;

// A block that an action has changed.
typedef struct {
    sc_action action;
    sc_pos pos;
    sc_state old, state;
} sc_block_change;

// What a scratch level needs from its owner. Each function is given `context`.
typedef struct {
    const sc_generator *generator;
    const cJSON *provenance; // has the game rules
    bool keeps_ticks;        // the chunks' pending ticks are copied too
    // Returns the chunk to copy, or NULL for one that is solid throughout.
    const sc_chunk *(*find_chunk)(void *context, sc_chunk_pos pos);
    // Returns the light level at a position, as it would be by day.
    int (*brightness)(void *context, sc_pos pos);
    // Is told of each change, once the action that made it is over.
    void (*changed)(void *context, const sc_block_change *change);
    // Is told of each tick that is scheduled. It may be NULL.
    void (*scheduled)(void *context, sc_tick_kind kind, sc_pos pos, uint16_t type);
    void *context;
} sc_scratch_options;

// Makes a scratch level with no chunks in it yet.
sc_scratch_level *sc_scratch_level_open(const sc_scratch_options *options);

// Frees a scratch level, which may be NULL.
void sc_scratch_level_free(sc_scratch_level *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_scratch_level, sc_scratch_level_free)

// Post-processes a chunk, unless that has been done.
void sc_scratch_level_post_process(sc_scratch_level *scratch, sc_chunk_pos pos);

// Says whether a chunk's scheduled ticks run from now on, and whether its falling blocks move.
void sc_scratch_level_set_ticking(sc_scratch_level *scratch, sc_chunk_pos pos, bool ticks_blocks,
                                  bool ticks_entities);

// Runs one game tick. Returns false if nothing is left to happen in the chunks that tick.
bool sc_scratch_level_tick(sc_scratch_level *scratch);

// Carries out a tick or a mark now, on whatever block is there, and then puts back the blocks that
// it changed. The ticks that it scheduled stay, so a level that is asked this should not tick.
void sc_scratch_level_try(sc_scratch_level *scratch, sc_action action);

// Returns what a state would become at a position, after updates from every side and the tick that
// those schedule. Like the last, it leaves the blocks as they were. It reports no change.
sc_state sc_scratch_level_settle(sc_scratch_level *scratch, sc_pos pos, sc_state state);

// Returns the block state at a position.
sc_state sc_scratch_level_get(sc_scratch_level *scratch, sc_pos pos);

// Sets a block, and tells neither its neighbours nor the owner.
void sc_scratch_level_put(sc_scratch_level *scratch, sc_pos pos, sc_state state);

// Tells the owner of each tick that is still waiting, through `scheduled`.
void sc_scratch_level_list_ticks(sc_scratch_level *scratch);
