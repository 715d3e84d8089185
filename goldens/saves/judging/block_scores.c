#include "goldens/saves/judging/block_scores.h"

#include "goldens/compare/compare_cells.h"
#include "goldens/saves/judging/feature_report.h"

#include <inttypes.h>

// Copies the answered blocks from the saved chunk, so that a comparison sees only the wrong ones.
static void count_chunk(sc_block_scores *scores, const sc_order_evidence *evidence, int cell) {
    const sc_tile_chunk *chunk = &evidence->tile->chunks[cell];
    for (size_t i = 0; i < chunk->differences.count; i++) {
        sc_block_difference difference = chunk->differences.items[i];
        sc_pos pos = sc_pos_at_index(chunk->saved, difference.at);
        if (difference.answer == SC_UNDECIDED &&
            sc_some_order_matches(evidence, cell, difference.at))
            difference.answer = SC_BY_ORDER;
        scores->by_answer[difference.answer]++;
        if (difference.answer != SC_UNANSWERED)
            sc_chunk_set(chunk->generated, pos.x, pos.y, pos.z, difference.saved);
    }
    // An answered block may be one that the game does not have.
    sc_chunk answered = *chunk->generated;
    answered.foreign_names = chunk->saved->foreign_names;
    sc_compare_blocks(&scores->wrong,
                      (sc_chunk_pair){evidence->tile->dimension->name, chunk->saved, &answered});
}

void sc_count_blocks(sc_block_scores *scores, const sc_order_evidence *evidence) {
    for (int cell = 0; cell < evidence->tile->count; cell++) {
        const sc_tile_chunk *chunk = &evidence->tile->chunks[cell];
        if (chunk->is_wanted && chunk->is_comparable)
            count_chunk(scores, evidence, cell);
        else if (chunk->is_wanted && chunk->saved->status >= SC_STATUS_NOISE)
            scores->wrong.tallies[SC_LAYER_BLOCKS].masked +=
                chunk->saved->section_count * SC_SECTION_BLOCKS;
    }
}

static void add_answers(const sc_block_scores *scores, sc_case *judged) {
    static const char *const units[SC_ANSWERS] = {
        [SC_BY_TICKS] = "explained by ticks",   [SC_BY_ORDER] = "explained by order",
        [SC_BY_CHANCE] = "explained by chance", [SC_BY_PLAYERS] = "explained by players",
        [SC_UNDECIDED] = "undecided",
    };
    for (sc_answer answer = SC_BY_TICKS; answer < SC_ANSWERS; answer++)
        SC_PUSH(judged->tallies, (sc_tally){units[answer], .masked = scores->by_answer[answer]});
}

static const char *summarise(const sc_block_scores *scores, sc_tally blocks, sc_case *judged) {
    int64_t explained = 0;
    for (sc_answer answer = SC_BY_TICKS; answer <= SC_BY_PLAYERS; answer++)
        explained += scores->by_answer[answer];
    return sc_case_text(judged,
                        "%" PRId64 " compared: %" PRId64 " explained, %" PRId64
                        " undecided, %" PRId64 " wrong",
                        blocks.compared, explained, scores->by_answer[SC_UNDECIDED], blocks.differ);
}

void sc_report_blocks(sc_block_scores *scores, const sc_saved_dimension *dimension) {
    sc_tally blocks = scores->wrong.tallies[SC_LAYER_BLOCKS];
    if (blocks.compared + blocks.masked == 0)
        return;
    sc_case *judged = sc_add_saved_case(dimension, "blocks");
    // Each feature that fails gives its own first difference, in place of the comparison's.
    scores->wrong.first[SC_LAYER_BLOCKS].subject = NULL;
    sc_comparison_finish(&scores->wrong, false, judged);
    add_answers(scores, judged);
    if (blocks.masked)
        SC_PUSH(judged->notes, "an unfinished chunk is masked if the save does not show which of "
                               "its neighbours had written to it");
    sc_report_features(&scores->features, judged);
    if (blocks.compared)
        judged->summary = summarise(scores, blocks, judged);
    sc_capture_finish_case(dimension->save->capture, judged);
}

void sc_block_scores_clear(sc_block_scores *scores) {
    sc_comparison_clear(&scores->wrong);
    sc_arena_free(&scores->features.arena);
}
