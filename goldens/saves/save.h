// Checking a saved world: `simctl check SAVE`. docs/saves.md describes the cases that it reports.
//
// The check begins by reading the status and version of every chunk (save.c), and leaves out those
// of other versions (versions/). It then compares the stored light with what the save's own blocks
// give (light/), which needs no seed. For each dimension it makes a generator from the save's seed
// and settings, and compares the structure starts (saved_starts.c), and then every other layer
// (saved_blocks.c).
//
// Blocks are the hard part. Features cross chunk borders, so a chunk depends on the order in which
// it and its neighbours were decorated, and a save does not record that order. The world has also
// ticked since. So the blocks are checked in six steps:
//
// 1. The dimension is divided into tiles that fit in memory, and the bare terrain of each is
//    generated once, since it is the same in every order (tile.h).
// 2. The tile is decorated in a shuffled order and in its reverse. Each chunk's go at placing its
//    features is called its turn, and what one feature does in a turn is called a run. The writes
//    of each turn are recorded apart from the terrain, so that turns can be reordered cheaply
//    (decoration/).
// 3. Where those orders give different blocks, the save's block is a vote for one of them. The
//    votes make a first guess at the game's order, and a search improves it by swapping neighbours
//    (order/). The result is called the fitted order.
// 4. The blocks in which it still differs from the save are listed (differences.h), and each judge
//    answers those that it can: the engine's ticks (ticks/), chance and players (budgets/), and
//    the doubts that remain about the order (judging/blame.h). The rest are wrong.
// 5. The runs of each feature are counted as confirmed, undecided or wrong, and the undecided ones
//    are held against a ceiling (judging/ceiling.h).
// 6. The other layers are compared (layers/), and the counts from all tiles become cases.
#pragma once

#include "corpus/source.h"
#include "goldens/captures/capture.h"
#include "sim/data/game_rules.h"

// A saved world that is being checked.
typedef struct {
    const sc_capture *capture;
    sc_source *source;
    const char *seed;     // NULL if it does not record one
    bool is_own;          // simctl wrote it
    sc_evidence evidence; // the kind of server that wrote it
    bool has_bonus_chest; // known once a dimension has its generator
} sc_save;

// This stands in for the status of a chunk that the save lacks, or that the check cannot use.
enum { SC_NOT_SAVED = -1 };

// The columns of a chunk whose stored light is as if the sky were open further down than it is,
// each as the lowest such position. See light/stale_light.h.
typedef SC_LIST(sc_pos) sc_stale_columns;

// One dimension of a save, with the generator that should give it.
typedef struct {
    const sc_save *save;
    const char *name;
    const sc_source_entry *entries; // its chunks, which are a stretch of the source's entries
    size_t count;
    // The status of each entry. It is SC_NOT_SAVED for a chunk that another version saved or
    // generated, and for one that is too far from the area being checked to matter.
    int8_t *statuses;
    sc_generator *generator;
    sc_stale_columns *stale_columns; // of each entry; sc_check_saved_light fills them in
} sc_saved_dimension;

// Checks the saved world at the capture's path, and adds its cases to the capture's report.
void sc_check_save(const sc_capture *capture);

// Returns the status of a chunk, or SC_NOT_SAVED.
int sc_saved_status(const sc_saved_dimension *dimension, sc_chunk_pos pos);

// Returns the value of an option that simctl wrote the save with, or "" if it records none.
const char *sc_save_option(const sc_save *save, const char *name);

// Returns the game time in level.dat, or the length of the run that simctl saved, in ticks, or 0 if
// there is neither. A region that was copied later than level.dat can hold chunks whose
// `last_update` is greater.
int64_t sc_save_age(const sc_save *save);

// Returns the value of a game rule when the world was saved, or its default if the save lacks it.
int32_t sc_save_game_rule(const sc_save *save, sc_game_rule rule);

// Tells whether simctl decorated every chunk of the save in the named order.
static inline bool sc_save_has_order(const sc_save *save, const char *order) {
    // A run that began from a save records only the order of the chunks that it added.
    return strcmp(sc_save_option(save, "order"), order) == 0 &&
           strcmp(sc_save_option(save, "world"), "save") != 0;
}

// Adds a case about one dimension to the report. Its name ends with the dimension and `subject`.
sc_case *sc_add_saved_case(const sc_saved_dimension *dimension, const char *subject);

// Tells the user how far the check of a dimension has got. Call it from the check's own thread,
// before each step of each tile. `activity` names the step, as in "fitting the order". `done` is
// the share of the dimension that is finished, from 0 to 1: for a step that begins 40% of the way
// through tile i of n, it is (i + 0.4) / n.
void sc_show_progress(const sc_saved_dimension *dimension, const char *activity, double done);

// Adds the cases that compare the stored light with what the save's own blocks give.
void sc_check_saved_light(const sc_save *save, const sc_saved_dimension *dimensions, size_t count);

// Adds the case that compares a dimension's structure starts and references with generated ones.
void sc_check_saved_starts(const sc_saved_dimension *dimension);

// Adds the cases that compare a dimension's blocks, biomes and heightmaps with generated ones.
void sc_check_saved_blocks(const sc_saved_dimension *dimension);
