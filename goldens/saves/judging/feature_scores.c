#include "goldens/saves/judging/feature_scores.h"

sc_feature_score *sc_score_of(sc_feature_scores *scores, const char *name, sc_score_kind kind) {
    for (size_t i = 0; i < scores->all.count; i++)
        if (scores->all.items[i].kind == kind && strcmp(scores->all.items[i].name, name) == 0)
            return &scores->all.items[i];
    SC_PUSH_IN(&scores->arena, scores->all, (sc_feature_score){.name = name, .kind = kind});
    return &scores->all.items[scores->all.count - 1];
}

static sc_feature_score *score_of_run(sc_feature_scores *scores, const sc_logged_feature *run) {
    return sc_score_of(scores, run->name, run->placed ? SC_OF_FEATURE : SC_OF_STRUCTURE);
}

// What the differences of the wanted chunks say of one run.
typedef struct {
    int64_t blocks[SC_RUN_VERDICTS];
    // For each verdict, the difference of the run's earliest placement, and its cell.
    const sc_block_difference *first[SC_RUN_VERDICTS];
    int cell[SC_RUN_VERDICTS];
} run_tally;

// A blame with no placement ranks after any that has one.
static uint32_t rank_of(const sc_blame *blame) {
    return (uint32_t)blame->placement.number - 1;
}

static void count_for_run(run_tally *tally, const sc_blames *blames, int cell,
                          const sc_block_difference *difference, sc_run_verdict verdict) {
    if (tally->blocks[verdict]++ > 0 &&
        rank_of(sc_blame_for(blames, tally->cell[verdict], tally->first[verdict])) <=
            rank_of(sc_blame_for(blames, cell, difference)))
        return;
    tally->first[verdict] = difference;
    tally->cell[verdict] = cell;
}

static void count_for_stage(sc_feature_scores *scores, const sc_blames *blames, int cell,
                            const sc_block_difference *difference) {
    const char *stage = sc_blame_for(blames, cell, difference)->stage;
    sc_feature_score *score =
        stage ? sc_score_of(scores, stage, SC_OF_STAGE) : sc_score_of(scores, "", SC_OF_NOTHING);
    if (score->blocks[SC_RUN_WRONG]++ == 0)
        score->first[SC_RUN_WRONG].block =
            sc_describe_difference(blames->run->tile, cell, difference, &scores->arena);
}

// `tallies` is indexed by cell, and then by run.
static void count_differences(sc_feature_scores *scores, const sc_blames *blames, int cell,
                              run_tally **tallies) {
    const sc_tile_chunk *chunk = &blames->run->tile->chunks[cell];
    for (size_t i = 0; i < chunk->differences.count; i++) {
        const sc_block_difference *difference = &chunk->differences.items[i];
        const sc_blame *blame = sc_blame_for(blames, cell, difference);
        bool is_wrong = difference->answer == SC_UNANSWERED;
        if (blame->has_run && (is_wrong || difference->answer == SC_UNDECIDED))
            count_for_run(&tallies[blame->placement.cell][blame->placement.run], blames, cell,
                          difference, is_wrong ? SC_RUN_WRONG : SC_RUN_UNDECIDED);
        else if (is_wrong)
            count_for_stage(scores, blames, cell, difference);
    }
}

// Tells whether a wanted chunk of the save has a block that a run wrote, and the terrain lacks.
static bool shows_in_save(const sc_decoration_run *run, int cell, size_t index) {
    for (int near = 0; near < SC_NEAR; near++) {
        const sc_tile_chunk *chunk = &run->tile->chunks[sc_cell_near(run->tile, cell, near)];
        sc_logged_writes writes = sc_writes_of_run(run->decorations[cell], index, near);
        for (size_t i = 0; i < writes.count && sc_is_scored(chunk); i++) {
            uint32_t at = sc_index_of_write(writes.items[i], chunk->saved->min_y);
            sc_state state = writes.items[i].state;
            if (state == sc_state_at_index(chunk->saved, at) &&
                state != sc_state_at_index(chunk->terrain, at))
                return true;
        }
    }
    return false;
}

// A run with a known placement says more than an earlier one without.
static bool says_more(const sc_first_blame *first, int32_t placement) {
    return !first->block.subject || (placement && !first->placement);
}

static void count_run(sc_feature_scores *scores, const sc_blames *blames, int cell, size_t index,
                      const run_tally *tally) {
    const sc_tile *tile = blames->run->tile;
    const sc_logged_feature *run = &blames->run->decorations[cell]->features.items[index];
    sc_run_verdict verdict = tally->blocks[SC_RUN_WRONG] ? SC_RUN_WRONG : SC_RUN_UNDECIDED;
    if (tally->blocks[verdict] == 0) {
        if (tile->chunks[cell].is_wanted && shows_in_save(blames->run, cell, index))
            score_of_run(scores, run)->runs[SC_RUN_CONFIRMED]++;
        return;
    }
    sc_feature_score *score = score_of_run(scores, run);
    score->runs[verdict]++;
    if (verdict == SC_RUN_UNDECIDED)
        SC_PUSH_IN(&scores->arena, score->undecided_cells, cell);
    for (int i = 0; i < SC_RUN_VERDICTS; i++)
        score->blocks[i] += tally->blocks[i];
    sc_placement placement =
        sc_blame_for(blames, tally->cell[verdict], tally->first[verdict])->placement;
    if (says_more(&score->first[verdict], placement.number))
        score->first[verdict] = (sc_first_blame){
            sc_describe_difference(tile, tally->cell[verdict], tally->first[verdict],
                                   &scores->arena),
            sc_cell_pos(tile, cell), run->seed, placement.number, placement.origin};
}

void sc_score_runs(sc_feature_scores *scores, const sc_blames *blames) {
    const sc_decoration_run *run = blames->run;
    sc_arena arena = {0};
    run_tally **tallies = SC_ARENA_NEW(&arena, run_tally *, (size_t)run->tile->count);
    for (int cell = 0; cell < run->tile->count; cell++)
        if (run->decorations[cell])
            tallies[cell] = SC_ARENA_NEW(&arena, run_tally, run->decorations[cell]->features.count);
    for (int cell = 0; cell < run->tile->count; cell++)
        if (run->tile->chunks[cell].is_wanted)
            count_differences(scores, blames, cell, tallies);
    for (int cell = 0; cell < run->tile->count; cell++)
        for (size_t i = 0; tallies[cell] && i < run->decorations[cell]->features.count; i++)
            count_run(scores, blames, cell, i, &tallies[cell][i]);
    sc_arena_free(&arena);
}

void sc_add_scores(sc_feature_scores *into, const sc_feature_scores *from) {
    for (size_t i = 0; i < from->all.count; i++) {
        const sc_feature_score *added = &from->all.items[i];
        sc_feature_score *score = sc_score_of(into, added->name, added->kind);
        score->most_undecided += added->most_undecided;
        for (int verdict = 0; verdict < SC_RUN_VERDICTS; verdict++) {
            sc_first_blame first = added->first[verdict];
            score->runs[verdict] += added->runs[verdict];
            score->blocks[verdict] += added->blocks[verdict];
            if (!first.block.subject || !says_more(&score->first[verdict], first.placement))
                continue;
            first.block.expected = sc_arena_text(&into->arena, first.block.expected);
            first.block.actual = sc_arena_text(&into->arena, first.block.actual);
            score->first[verdict] = first;
        }
    }
}
