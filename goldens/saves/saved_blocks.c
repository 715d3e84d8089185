// Comparing a saved dimension's chunks with the same chunks generated from its seed. This file runs
// the steps that save.h describes.
#include "goldens/saves/budgets/budgets.h"
#include "goldens/saves/decoration/final_chunk.h"
#include "goldens/saves/judging/block_scores.h"
#include "goldens/saves/judging/ceiling.h"
#include "goldens/saves/judging/stray_blocks.h"
#include "goldens/saves/layers/contents.h"
#include "goldens/saves/layers/grids.h"
#include "goldens/saves/order/fit_order.h"
#include "goldens/saves/order/order_file.h"
#include "goldens/saves/ticks/ticks.h"

static const sc_search_effort effort_of_a_check = {
    .turns_each = 2, .least_gain_percent = 5, .most_phases = 16};

// With --recover-order the order itself is the result, so the search goes on for longer.
static const sc_search_effort effort_to_recover = {
    .turns_each = 16, .least_gain_percent = 3, .most_phases = 12};

// The ceilings of a world in which no time has passed are narrow, so its search does not give up at
// the first phase that gains little.
enum { PATIENCE_IN_NEW_WORLD = 4 };

// The check of one dimension, with what its judges have counted so far.
typedef struct {
    const sc_saved_dimension *dimension;
    sc_error *error;
    sc_search_effort effort;
    guint tiles, tiles_done;
    sc_joined_order *joined; // NULL unless the order is to be written to a file
    sc_tick_judge *ticks;
    sc_budget_judge *budgets;
    sc_contents_judge *contents;
    sc_grid_judge *grids;
    sc_block_scores blocks;
} dimension_check;

static void show_progress(const dimension_check *self, const char *activity, double of_tile) {
    sc_show_progress(self->dimension, activity, (self->tiles_done + of_tile) / self->tiles);
}

// The judges go from the surest answer to the loosest. What one answers can have set off ticks, so
// those are followed after each.
static sc_blames *answer_differences(dimension_check *self, sc_tile *tile,
                                     const sc_decoration_run *run,
                                     const sc_order_evidence *evidence, bool is_order_certain) {
    show_progress(self, "running ticks", 0.7);
    sc_add_saved_bonus_chest(self->contents, tile);
    sc_list_differences(tile);
    sc_explain_by_ticks(self->ticks, tile, evidence);
    sc_explain_by_chance(self->budgets, tile);
    sc_follow_ticks(self->ticks, tile);
    show_progress(self, "judging features", 0.8);
    sc_blames *blames = sc_judge_runs(run, evidence, is_order_certain);
    sc_follow_ticks(self->ticks, tile);
    sc_explain_by_players(self->budgets, tile);
    sc_follow_ticks(self->ticks, tile);
    return blames;
}

static void count_tile(dimension_check *self, sc_tile *tile, const sc_blames *blames) {
    sc_feature_scores features = {0};
    sc_blame_stray_blocks(blames, self->error);
    sc_score_runs(&features, blames);
    show_progress(self, "bounding what is undecided", 0.9);
    sc_set_ceilings(&features, blames, self->effort);
    sc_add_scores(&self->blocks.features, &features);
    sc_arena_free(&features.arena);
    sc_count_ticks(self->ticks, tile);
    sc_count_budgets(self->budgets, tile);
    sc_count_contents(self->contents, tile);
    sc_count_grids(self->grids, blames->run);
    sc_count_blocks(&self->blocks, blames->evidence);
}

static void check_tile(dimension_check *self, sc_tile *tile) {
    show_progress(self, "fitting the order", 0.15);
    g_autoptr(sc_worker_pool) pool = sc_worker_pool_create(tile);
    g_autoptr(sc_order_evidence) evidence = sc_order_evidence_create(tile);
    sc_search_effort effort = self->effort;
    effort.patience = tile->may_have_unloaded ? 0 : PATIENCE_IN_NEW_WORLD;
    bool is_recorded = !self->joined && sc_records_order(self->dimension->save);
    g_autoptr(sc_decoration_run) run = is_recorded
                                           ? sc_run_recorded_order(pool, evidence, self->error)
                                           : sc_fit_order(pool, evidence, effort);
    if (!run)
        return;
    if (self->joined)
        sc_joined_order_add(self->joined, run);
    sc_keep_generated_chunks(run);
    g_autoptr(sc_blames) blames = answer_differences(self, tile, run, evidence, is_recorded);
    count_tile(self, tile, blames);
}

static void report(dimension_check *self) {
    sc_report *cases = self->dimension->save->capture->report;
    size_t first = cases->count;
    sc_report_blocks(&self->blocks, self->dimension);
    const char *missing = sc_take_missing_template(self->dimension->generator->templates);
    if (missing && first < cases->count)
        SC_PUSH(cases->items[first]->findings,
                sc_case_text(cases->items[first], SC_MISSING_TEMPLATE_NOTE, missing));
    sc_report_ticks(self->ticks);
    sc_report_budgets(self->budgets);
    sc_report_contents(self->contents);
    sc_report_grids(self->grids);
    if (self->joined)
        sc_joined_order_write(self->joined, self->dimension,
                              self->dimension->save->capture->options->order_file, self->error);
}

void sc_check_saved_blocks(const sc_saved_dimension *dimension) {
    const sc_capture *capture = dimension->save->capture;
    g_autoptr(sc_joined_order) joined =
        capture->options->order_file ? sc_joined_order_create() : NULL;
    g_autoptr(GPtrArray) groups = sc_divide_into_tiles(dimension);
    dimension_check self = {.dimension = dimension,
                            .error = capture->error,
                            .effort = joined ? effort_to_recover : effort_of_a_check,
                            .tiles = groups->len,
                            .joined = joined,
                            .ticks = sc_tick_judge_create(dimension),
                            .budgets = sc_budget_judge_create(dimension),
                            .contents = sc_contents_judge_create(dimension),
                            .grids = sc_grid_judge_create(dimension)};
    for (; self.tiles_done < self.tiles && !sc_failed(self.error); self.tiles_done++) {
        show_progress(&self, "generating terrain", 0);
        g_autoptr(sc_tile) tile = sc_tile_load(dimension, groups->pdata[self.tiles_done]);
        if (tile)
            check_tile(&self, tile);
    }
    if (!sc_failed(self.error) && sc_templates_check(dimension->generator->templates, self.error))
        report(&self);
    sc_tick_judge_free(self.ticks);
    sc_budget_judge_free(self.budgets);
    sc_contents_judge_free(self.contents);
    sc_grid_judge_free(self.grids);
    sc_block_scores_clear(&self.blocks);
}
