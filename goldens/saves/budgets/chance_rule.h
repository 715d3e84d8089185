// The rules of chance: for each thing that random ticks, weather, block entities or mobs do to
// blocks, a test of where it can happen and the rate at which it does.
//
// A rule counts in events, such as one block of growth. Events come from sources, which are blocks,
// mobs or whole chunks. On average, one source gives at most `base + rate * time` events.
#pragma once

#include "goldens/saves/tile_blocks.h"

// A block that was generated as `from`, and is saved as `to`. Scheduled ticks may have changed it
// in between.
typedef struct {
    const sc_tile *tile;
    const sc_chunk *saved;
    sc_pos pos;
    sc_state from, to;
    const char *cause;   // the name of the rule that is asked
    bool is_near_answer; // that rule has answered a block in this chunk, or in one next to it
} sc_change;

// What the time of a rule is measured in.
typedef enum {
    SC_IN_RANDOM_TICKS,    // the random ticks that one block gets on average
    SC_IN_GAME_TICKS,      // the ticks for which the chunk can have run
    SC_IN_INHABITED_TICKS, // those of them in which a player was near
    SC_IN_STROLLING_TICKS, // the same, but at least 1 if the chunk has run at all
    SC_IN_FIRE_TICKS,      // the ticks in which the game rules let fire spread there
    SC_TIME_UNITS
} sc_time_unit;

// What a rule's test returns for a change that it cannot make.
#define SC_IMPOSSIBLE (-1.0)

// One rule. If it has neither `is_source` nor `mobs`, each chunk is one source.
typedef struct {
    const char *name; // it appears in reports
    // Returns the fewest events that give the change, or SC_IMPOSSIBLE. It may be 0 for a block
    // that only follows from another's event.
    double (*events)(const sc_change *change);
    bool (*is_source)(sc_state state); // it is asked about the default state of each block
    const char *mobs[2];               // the ids of the entities that are sources
    sc_time_unit unit;
    double base, rate;
    double longest; // if it is not 0, no more time than this counts
    int32_t reach;  // how many chunks away a source can act
    // One change can lead to the next, so the test may pass once a neighbour has been answered.
    bool spreads;
    // Its test is so wide that it waits until the other judges have had their go.
    bool is_last_resort;
} sc_chance_rule;

// The rules, by subject. Each table ends with a rule that has no name.
extern const sc_chance_rule sc_growth_chances[], sc_spreading_chances[], sc_weather_chances[],
    sc_mob_chances[], sc_portal_chances[];

// Returns one event if the condition holds, and otherwise SC_IMPOSSIBLE.
static inline double sc_one_event_if(bool condition) {
    return condition ? 1 : SC_IMPOSSIBLE;
}

// Tells whether the change is from one block to another.
static inline bool sc_change_is(const sc_change *change, sc_block from, sc_block to) {
    return sc_state_is(change->from, from) && sc_state_is(change->to, to);
}

// Tells whether the block stays the same, in another state.
static inline bool sc_keeps_block(const sc_change *change) {
    return sc_state_block[change->from] == sc_state_block[change->to];
}

// Returns by how many values a property has gone up.
static inline int sc_rise_of(const sc_change *change, sc_property property) {
    return sc_state_get(change->to, property) - sc_state_get(change->from, property);
}

// Tells whether nothing changes but one property, and perhaps `waterlogged`.
bool sc_changes_only(const sc_change *change, sc_property property);

// Returns the saved block next to the change.
static inline sc_state sc_saved_beside(const sc_change *change, sc_direction side) {
    return sc_saved_block(change->tile, sc_step(change->pos, side));
}

// Tells whether a block would stay at the change's position, among the saved blocks.
bool sc_survives_there(const sc_change *change, sc_state state);

// Tells whether the position can have been empty, so that something could appear there: it was
// generated so, or its block was free to fall, or has lost its support.
bool sc_had_room(const sc_change *change);

// Tells whether the box has a block that can be the parent of the changed one: it is or was the
// given block, and is accounted for.
bool sc_has_parent_in(const sc_change *change, sc_block_box box, sc_block block);

// Tells whether part of the box is in a chunk that the save lacks, where anything may have grown.
bool sc_reaches_missing_chunk(const sc_change *change, sc_block_box box);

// Tells whether the rule that is asked has already answered a block in the box.
bool sc_has_spread_to(const sc_change *change, sc_block_box box);

// Returns the value of one of the save's game rules.
static inline int32_t sc_change_game_rule(const sc_change *change, sc_game_rule rule) {
    return sc_save_game_rule(change->tile->dimension->save, rule);
}
