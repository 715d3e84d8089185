// Judging a tile's differences feature by feature: which of them depend on an order that was not
// found, and which run or stage of generation each of the others is the fault of.
#pragma once

#include "goldens/saves/differences.h"
#include "goldens/saves/judging/audit.h"

// What a difference is put down to. Start from {0}, which is nothing.
typedef struct {
    bool has_run;
    sc_placement placement;
    const char *stage; // where there is no run: "noise", "surface", "carvers" or NULL
    bool is_from_box;  // the run did not write the saved block, but could have
} sc_blame;

// The blame for each difference of a tile.
typedef struct {
    const sc_decoration_run *run; // in the fitted order
    const sc_order_evidence *evidence;
    sc_blame **by_cell; // each is indexed like its chunk's differences
    sc_arena arena;
} sc_blames;

// Audits the turns that could have made an unanswered difference, and answers as SC_UNDECIDED those
// that a doubtful read could have caused. The tile must have its differences.
sc_blames *sc_judge_runs(const sc_decoration_run *run, const sc_order_evidence *evidence,
                         bool is_order_certain);

// Frees the blames.
void sc_blames_free(sc_blames *blames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_blames, sc_blames_free)

// Returns the blame for one of a cell's differences.
static inline sc_blame *sc_blame_for(const sc_blames *blames, int cell,
                                     const sc_block_difference *difference) {
    return &blames->by_cell[cell][difference - blames->run->tile->chunks[cell].differences.items];
}

// Returns the run that a blame names.
static inline const sc_logged_feature *sc_blamed_run(const sc_blames *blames,
                                                     const sc_blame *blame) {
    return &blames->run->decorations[blame->placement.cell]->features.items[blame->placement.run];
}

// Returns the footprint of the feature that a placement is of.
static inline const sc_footprint *sc_footprint_of_placement(const sc_blames *blames,
                                                            sc_placement placement) {
    return sc_footprint_of(
        &blames->evidence->footprints,
        &blames->run->decorations[placement.cell]->features.items[placement.run]);
}

// Returns the blame for the block at a position of the tile if that is unanswered, or NULL.
sc_blame *sc_open_blame_at(const sc_blames *blames, sc_pos pos);
