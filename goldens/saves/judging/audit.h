// Taking a turn of the fitted order again, to find where each of its runs parts from the save, and
// whether it had read anything doubtful by then. audit.c gives the reasoning.
#pragma once

#include "goldens/saves/judging/order_evidence.h"

// One placement of a run: what a placed feature does from one drawn column, or one structure piece.
typedef struct {
    int cell;       // whose turn it is
    int run;        // an index into that turn's features
    int32_t number; // counts from 1 within the run; 0 if the placement is not known
    sc_pos origin;
} sc_placement;

// A write that is the last to its block, where the save has another state.
typedef struct {
    sc_pos pos;
    sc_placement placement;
    bool is_doubtful; // the game's run need not have made it
} sc_parting;

// A box in which the game's run may have written blocks that the simulated one did not.
typedef struct {
    sc_block_box box;
    const sc_footprint *footprint;
    sc_placement placement;
    bool is_of_lost_run; // the run parted from the save after a doubtful read
} sc_doubtful_box;

typedef SC_LIST(sc_doubtful_box) sc_doubtful_boxes;

// Tells whether the box's run could have written that state there.
static inline bool sc_box_could_hold(const sc_doubtful_box *box, sc_pos pos, sc_state state) {
    return sc_block_box_contains(box->box, pos) && sc_footprint_has(box->footprint, state);
}

// What an audit of one turn found, in the order of its runs. Start from {0}.
typedef struct {
    SC_LIST(sc_parting) partings;
    sc_doubtful_boxes boxes, lost; // the second repeats those of lost runs
    sc_positions light_reads;      // where a mushroom was placed or not, depending on the light
    int64_t doubts;                // 0 before the audit; it grows when more is in doubt
    sc_arena arena;
} sc_audit;

// What the audits of a tile's turns rest on. The tile must have its differences.
typedef struct {
    const sc_decoration_run *run; // in the fitted order
    const sc_order_evidence *evidence;
    const sc_audit *audits; // by cell, as far as they are known; NULL if the order is certain
    sc_pos_set light_reads; // those of all the audits
} sc_audit_basis;

// Audits one cell's turn. The caller frees the result's arena.
void sc_audit_turn(sc_audit *found, const sc_audit_basis *basis, int cell,
                   sc_decoration_worker *worker);
