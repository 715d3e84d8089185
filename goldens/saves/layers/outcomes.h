// Counting what became of each block entity, entity or piece of a dimension, and making a case of
// the counts.
#pragma once

#include "goldens/saves/tile.h"

// What became of one thing.
typedef enum {
    SC_OUTCOME_EQUAL,
    SC_OUTCOME_TICKED,    // it differs as ticking can have made it differ
    SC_OUTCOME_PLAYED,    // it differs as players can have made it differ
    SC_OUTCOME_REORDERED, // another order of decoration gives its block
    SC_OUTCOME_UNDECIDED, // it depends on an order that was not found, or on missing chunks
    SC_OUTCOME_ROAMING,   // it can have moved, died or appeared by itself, so it is not compared
    SC_OUTCOME_FORBIDDEN, // the difficulty or a game rule can have kept it from spawning
    SC_OUTCOME_UNSAVED,   // the save lacks the file that would hold it
    SC_OUTCOME_WRONG,
    SC_OUTCOMES
} sc_outcome;

// The wrong things of one type, such as "chest".
typedef struct {
    const char *type;
    int64_t count;
    sc_difference first;
} sc_wrong_type;

// The counts of one layer. Set the first two members, and start the rest from zero.
typedef struct {
    const sc_saved_dimension *dimension;
    const char *unit; // such as "block entities"; it also names the case
    int64_t counts[SC_OUTCOMES];
    int64_t chunks; // those that were searched, so that a place with nothing in it can match
    int64_t unsaved_chunks;             // those whose file for this layer the save lacks
    sc_pos first_played;                // where the first thing that players changed is
    SC_LIST(sc_difference) differences; // the first few
    SC_LIST(sc_wrong_type) wrong_types; // the first few
    sc_arena arena;                     // owns those lists and their texts
} sc_outcomes;

// A saved thing and the generated one, of which one may be NULL.
typedef struct {
    sc_pos pos;
    const sc_nbt *saved, *generated;
} sc_counterparts;

// Counts one thing. If it is wrong, the report gives its `field`, or with NULL the whole of it.
void sc_count_outcome(sc_outcomes *outcomes, sc_outcome outcome, sc_counterparts pair,
                      const char *field);

// Returns SC_OUTCOME_PLAYED and takes one from the changes that are left, or SC_OUTCOME_WRONG if
// there are none.
static inline sc_outcome sc_charge_to_players(int64_t *changes_left) {
    if (*changes_left <= 0)
        return SC_OUTCOME_WRONG;
    --*changes_left;
    return SC_OUTCOME_PLAYED;
}

// Adds the layer's case to the report, and returns it.
sc_case *sc_report_outcomes(const sc_outcomes *outcomes);
