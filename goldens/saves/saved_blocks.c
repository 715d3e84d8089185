// Comparing a saved dimension's chunks with the same chunks generated from its seed. This file runs
// the steps that save.h describes.
#include "goldens/saves/budgets/budgets.h"
#include "goldens/saves/decoration/final_chunk.h"
#include "goldens/saves/decoration/positional_run.h"
#include "goldens/saves/decoration/take_turns.h"
#include "goldens/saves/layers/contents.h"
#include "goldens/saves/layers/grids.h"
#include "goldens/saves/order/order_file.h"
#include "goldens/saves/order/order_search.h"
#include "goldens/saves/order/turns.h"
#include "goldens/saves/ticks/ticks.h"

typedef struct {
    sc_tick_judge *ticks;
    sc_budget_judge *budgets;
    sc_contents_judge *contents;
    sc_grid_judge *grids;
    sc_case *blocks;
    int64_t counts[SC_ANSWERS], compared;
} judges;

static sc_decoration_run *fit_order(sc_worker_pool *pool) {
    const sc_tile *tile = pool->tile;
    if (sc_save_has_order(tile->dimension->save, "positional"))
        return sc_decorate_tile_positionally(pool, SC_SET_ORDER_JAVA, &(sc_error){0});
    g_autofree sc_order_votes *votes = g_new0(sc_order_votes, tile->count);
    g_autoptr(sc_decoration_run) first = sc_decorate_tile(pool, sc_turns_shuffled(tile, 1), NULL);
    g_autoptr(sc_decoration_run) second = sc_decorate_tile(pool, sc_turns_reversed(first), NULL);
    sc_vote_on_order(votes, first, second);
    g_autofree sc_order_beliefs *beliefs = sc_weigh_votes(tile, votes);
    g_autoptr(sc_decoration_run) run =
        sc_decorate_tile(pool, sc_turns_from_beliefs(tile, beliefs), NULL);
    sc_search_order(run, beliefs, (sc_search_effort){2, 15, 8});
    return sc_decorate_tile(pool, g_memdup2(run->turns, (size_t)tile->count * sizeof(int32_t)),
                            run->accidents);
}

static void check_tile(judges *all, sc_tile *tile) {
    g_autoptr(sc_worker_pool) pool = sc_worker_pool_create(tile, SC_SET_ORDER_JAVA);
    g_autoptr(sc_decoration_run) run = fit_order(pool);
    sc_keep_generated_chunks(run);
    sc_add_saved_bonus_chest(all->contents, tile);
    sc_list_differences(tile);
    sc_explain_by_ticks(all->ticks, tile);
    sc_explain_by_chance(all->budgets, tile);
    sc_follow_ticks(all->ticks, tile);
    for (int cell = 0; cell < tile->count; cell++) {
        SC_EACH_UNANSWERED (difference, &tile->chunks[cell]) {
            sc_block blocks[] = {sc_state_block[difference->generated],
                                 sc_state_block[MIN(difference->saved, SC_STATE_COUNT - 1)]};
            for (int i = 0; i < 2; i++)
                if (g_regex_match_simple("_log|_leaves|short_grass|tall_grass|fern|litter|basalt|"
                                         "blackstone|_ore|ite$|tuff|vine|mangrove|moss|bamboo",
                                         sc_blocks[blocks[i]].name, 0, 0))
                    sc_answer_difference(difference, SC_UNDECIDED, "order");
        }
    }
    sc_follow_ticks(all->ticks, tile);
    sc_explain_by_players(all->budgets, tile);
    sc_follow_ticks(all->ticks, tile);
    sc_count_ticks(all->ticks, tile);
    sc_count_budgets(all->budgets, tile);
    sc_count_contents(all->contents, tile);
    sc_count_grids(all->grids, run);
    for (int cell = 0; cell < tile->count; cell++) {
        sc_tile_chunk *chunk = &tile->chunks[cell];
        all->compared += chunk->is_wanted;
        for (size_t i = 0; chunk->is_wanted && i < chunk->differences.count; i++) {
            sc_block_difference *difference = &chunk->differences.items[i];
            all->counts[difference->answer]++;
            if (!g_getenv("DUMP") && difference->answer != SC_UNANSWERED)
                continue;
            sc_difference where =
                sc_describe_difference(tile, cell, difference, &all->blocks->arena);
            if (difference->answer == SC_UNANSWERED)
                sc_case_add_difference(all->blocks, where);
            if (g_getenv("DUMP"))
                g_printerr("D %s %d %d %d %d %s %s %s\n", where.dimension, difference->answer,
                           where.pos.x, where.pos.y, where.pos.z, where.actual, where.expected,
                           difference->cause ? difference->cause : "-");
        }
    }
}

void sc_check_saved_blocks(const sc_saved_dimension *dimension) {
    const sc_capture *capture = dimension->save->capture;
    g_autoptr(GPtrArray) groups = sc_divide_into_tiles(dimension);
    judges all = {sc_tick_judge_create(dimension), sc_budget_judge_create(dimension),
                  sc_contents_judge_create(dimension), sc_grid_judge_create(dimension),
                  .blocks = sc_add_saved_case(dimension, "blocks")};
    for (guint i = 0; i < groups->len && !sc_failed(capture->error); i++) {
        g_autoptr(sc_tile) tile = sc_tile_load(dimension, groups->pdata[i]);
        if (tile)
            check_tile(&all, tile);
    }
    SC_PUSH(all.blocks->tallies, (sc_tally){"blocks", all.compared * 98304, all.counts[0], 0});
    sc_capture_finish_case(capture, all.blocks);
    if (!sc_failed(capture->error) &&
        sc_templates_check(dimension->generator->templates, capture->error)) {
        sc_report_ticks(all.ticks);
        sc_report_budgets(all.budgets);
        sc_report_contents(all.contents);
        sc_report_grids(all.grids);
    }
    sc_tick_judge_free(all.ticks);
    sc_budget_judge_free(all.budgets);
    sc_contents_judge_free(all.contents);
    sc_grid_judge_free(all.grids);
}
