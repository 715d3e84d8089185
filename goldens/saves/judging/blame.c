#include "goldens/saves/judging/blame.h"

#include "goldens/saves/judging/saved_writes.h"
#include "sim/base/workers.h"

// The arrays are indexed by cell.
typedef struct {
    sc_blames *blames;
    sc_audit_basis basis;
    sc_audit *audits, *next_audits;
    bool *is_due; // its audit is to be made, or made again
} judging;

static bool has_unanswered(const sc_tile_chunk *chunk) {
    SC_EACH_UNANSWERED (difference, chunk)
        return true;
    return false;
}

// Flags the cells within `radius` of each that is flagged in `flags`.
static void spread(const sc_tile *tile, bool *flags, int radius) {
    g_autofree bool *before = g_memdup2(flags, (size_t)tile->count);
    for (int cell = 0; cell < tile->count; cell++)
        for (int far = 0; far < SC_FAR && before[cell]; far++)
            if (sc_far_distance(far) <= radius)
                flags[sc_cell_far(tile, cell, far)] = true;
}

// Leaves due only the turns within `radius` of a chunk that has an unanswered difference, and
// returns whether there are any.
static bool keep_due_near_unanswered(const judging *self, int radius) {
    const sc_tile *tile = self->basis.run->tile;
    g_autofree bool *is_near = g_new(bool, tile->count);
    bool has_any = false;
    for (int cell = 0; cell < tile->count; cell++)
        is_near[cell] = has_unanswered(&tile->chunks[cell]);
    spread(tile, is_near, radius);
    for (int cell = 0; cell < tile->count; cell++) {
        self->is_due[cell] &= is_near[cell] && tile->chunks[cell].is_decorated;
        has_any |= self->is_due[cell];
    }
    return has_any;
}

static bool audit_if_due(void *context, size_t cell, int32_t thread, sc_error *error) {
    const judging *self = context;
    if (self->is_due[cell])
        sc_audit_turn(&self->next_audits[cell], &self->basis, (int)cell,
                      self->basis.run->pool->workers[thread]);
    return true;
}

sc_blame *sc_open_blame_at(const sc_blames *blames, sc_pos pos) {
    const sc_tile *tile = blames->run->tile;
    const sc_block_difference *difference = sc_find_difference_at(tile, pos);
    if (!difference || difference->answer != SC_UNANSWERED)
        return NULL;
    return sc_blame_for(blames, sc_cell_index(tile, sc_chunk_of(pos)), difference);
}

// Where a doubtful vein is not, the save has rock or another ore. Any other block there must be
// accounted for by the run that wrote it.
static bool accounts_for_saved_block(const sc_blames *blames, const sc_parting *parting) {
    const sc_tile *tile = blames->run->tile;
    const sc_footprints *footprints = &blames->evidence->footprints;
    const sc_block_difference *difference = sc_find_difference_at(tile, parting->pos);
    const sc_chunk *terrain = sc_tile_chunk_at(tile, sc_chunk_of(parting->pos))->terrain;
    return !sc_footprint_of_placement(blames, parting->placement)->keeps_to_rock ||
           difference->saved == sc_state_at_index(terrain, difference->at) ||
           sc_is_of_a_feature(footprints, difference->saved, true);
}

// Two runs may have written the same state to a block, and then a doubt about either is enough.
static void blame_partings(sc_blames *blames, const sc_audit *audit) {
    for (size_t i = 0; i < audit->partings.count; i++) {
        const sc_parting *parting = &audit->partings.items[i];
        sc_blame *blame = sc_open_blame_at(blames, parting->pos);
        if (!blame || !accounts_for_saved_block(blames, parting))
            continue;
        if (parting->is_doubtful || !blame->has_run)
            *blame = (sc_blame){true, .placement = parting->placement};
        if (parting->is_doubtful)
            sc_find_difference_at(blames->run->tile, parting->pos)->answer = SC_UNDECIDED;
    }
}

static bool answer_saved_writes(void *context, size_t cell, int32_t thread, sc_error *error) {
    const judging *self = context;
    sc_answer_saved_writes(self->blames, self->audits, (int)cell);
    return true;
}

// Audits the turns that are due, and answers what they allow. Those near a turn that now has more
// in doubt are due next.
static void run_round(judging *self) {
    const sc_tile *tile = self->basis.run->tile;
    sc_run_tasks(tile->threads, (size_t)tile->count, audit_if_due, self, &(sc_error){0});
    for (int cell = 0; cell < tile->count; cell++) {
        if (!self->is_due[cell])
            continue;
        self->is_due[cell] = self->next_audits[cell].doubts > self->audits[cell].doubts;
        sc_arena_free(&self->audits[cell].arena);
        self->audits[cell] = self->next_audits[cell];
        self->next_audits[cell] = (sc_audit){0};
        blame_partings(self->blames, &self->audits[cell]);
        for (size_t i = 0; i < self->audits[cell].light_reads.count; i++)
            sc_pos_set_add(&self->basis.light_reads, self->audits[cell].light_reads.items[i]);
    }
    spread(tile, self->is_due, 2);
    if (self->basis.audits)
        sc_run_tasks(tile->threads, (size_t)tile->count, answer_saved_writes, self, &(sc_error){0});
}

static void flag_doubtful_turns(const sc_blames *blames) {
    const sc_tile *tile = blames->run->tile;
    for (int cell = 0; cell < tile->count; cell++)
        for (size_t i = 0; i < tile->chunks[cell].differences.count; i++)
            if (tile->chunks[cell].differences.items[i].answer == SC_UNDECIDED &&
                blames->by_cell[cell][i].has_run)
                tile->chunks[blames->by_cell[cell][i].placement.cell].has_doubtful_turn = true;
}

// A doubtful run makes the reads of other turns doubtful, so the audits go in rounds. They start
// from no doubt, so two runs that are both wrong never excuse each other.
sc_blames *sc_judge_runs(const sc_decoration_run *run, const sc_order_evidence *evidence,
                         bool is_order_certain) {
    const sc_tile *tile = run->tile;
    size_t cells = (size_t)tile->count;
    sc_blames *blames = g_new(sc_blames, 1);
    *blames = (sc_blames){.run = run, .evidence = evidence};
    blames->by_cell = SC_ARENA_NEW(&blames->arena, sc_blame *, cells);
    for (size_t cell = 0; cell < cells; cell++)
        blames->by_cell[cell] =
            SC_ARENA_NEW(&blames->arena, sc_blame, tile->chunks[cell].differences.count);
    g_autofree bool *is_due = memset(g_malloc(cells), true, cells);
    g_autofree sc_audit *audits = g_new0(sc_audit, 2 * cells);
    judging self = {blames,
                    {run, evidence, .audits = is_order_certain ? NULL : audits},
                    audits,
                    audits + cells,
                    is_due};
    for (int radius = 1; keep_due_near_unanswered(&self, radius); radius = 2)
        run_round(&self);
    sc_answer_attached_writes(blames);
    flag_doubtful_turns(blames);
    sc_pos_set_clear(&self.basis.light_reads);
    for (size_t cell = 0; cell < cells; cell++)
        sc_arena_free(&audits[cell].arena);
    return blames;
}

void sc_blames_free(sc_blames *blames) {
    sc_arena_free(&blames->arena);
    g_free(blames);
}
