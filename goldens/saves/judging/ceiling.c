#include "goldens/saves/judging/ceiling.h"

#include "goldens/saves/judging/control.h"

#include <math.h>

// How a ceiling follows from the controls. Two searches of like worlds can leave different numbers
// undecided, so it rests on the worst of several, and has room for chance. Room is counted in
// square roots of the feature's runs.
typedef struct {
    int32_t most_controls;
    int32_t factor;         // for what the worst control leaves undecided
    double room, bare_room; // above that; and with no control, which spares most tiles its cost
} ceiling_rule;

// A control is a fair match for a world in which no time has passed. One that has been played has
// accidents of timing that simctl models only in part, and that no control has.
static const ceiling_rule for_new_worlds = {5, 1, 1.5, 2.5}, for_played_worlds = {3, 2, 3, 3};

static double root_of_runs(const sc_feature_score *score) {
    int64_t runs = 0;
    for (int verdict = 0; verdict < SC_RUN_VERDICTS; verdict++)
        runs += score->runs[verdict];
    return sqrt((double)runs);
}

// A feature that has a wrong run fails in any case.
static bool needs_control(const sc_feature_score *score) {
    return sc_is_over_ceiling(score) && score->runs[SC_RUN_WRONG] == 0;
}

// Raises each ceiling to what a control gives, and returns whether another control is needed.
static bool raise_ceilings(sc_feature_scores *scores, sc_feature_scores *control,
                           const ceiling_rule *rule) {
    bool needs_more = false;
    for (size_t i = 0; i < scores->all.count; i++) {
        sc_feature_score *score = &scores->all.items[i];
        int64_t in_control = sc_score_of(control, score->name, score->kind)->runs[SC_RUN_UNDECIDED];
        double root = root_of_runs(score),
               ceiling = (double)(rule->factor * in_control) + rule->room * root;
        ceiling = MAX(ceiling, rule->bare_room * root);
        score->most_undecided = MAX(score->most_undecided, (int64_t)ceil(ceiling));
        needs_more |= needs_control(score);
    }
    return needs_more;
}

// A turn at which a feature's undecided runs begin, and how many others follow from it.
typedef struct {
    int cell, followers;
} origin;

// Counts the flagged turns that a chain of later neighbours leads to from a cell, and unflags them.
static int take_followers(const sc_decoration_run *run, bool *flags, int cell) {
    int count = 1;
    flags[cell] = false;
    for (int near = 0; near < SC_NEAR; near++) {
        int other = sc_cell_near(run->tile, cell, near);
        if (flags[other] && run->turns[other] > run->turns[cell])
            count += take_followers(run, flags, other);
    }
    return count;
}

static int most_followed_first(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const origin *)b)->followers, ((const origin *)a)->followers);
}

// One accident that is not modelled can lose a whole forest. So the controls of a played world get
// a few too, at the turns from which most of the save's undecided runs follow. A fault has far more
// such turns than that.
static void choose_upsets(bool *is_upset, const sc_feature_score *score,
                          const sc_decoration_run *run) {
    g_autofree bool *flags = g_new0(bool, run->tile->count);
    g_autofree int *cells =
        g_memdup2(score->undecided_cells.items, score->undecided_cells.count * sizeof(int));
    SC_AUTO SC_LIST(origin) origins = {0};
    sc_sort_by_turn(run, cells, score->undecided_cells.count);
    for (size_t i = 0; i < score->undecided_cells.count; i++)
        flags[cells[i]] = true;
    for (size_t i = 0; i < score->undecided_cells.count; i++)
        if (flags[cells[i]])
            SC_PUSH(origins, (origin){cells[i], take_followers(run, flags, cells[i])});
    SC_SORT(origins, most_followed_first);
    for (size_t i = 0; i < MIN(origins.count, (size_t)ceil(root_of_runs(score) / 2)); i++)
        is_upset[origins.items[i].cell] = true;
}

void sc_set_ceilings(sc_feature_scores *scores, const sc_blames *blames, sc_search_effort effort) {
    const sc_tile *tile = blames->run->tile;
    const ceiling_rule *rule = tile->may_have_unloaded ? &for_played_worlds : &for_new_worlds;
    g_autofree bool *is_upset = g_new0(bool, tile->count);
    sc_feature_scores control = {0};
    bool needs_more = raise_ceilings(scores, &control, rule);
    for (size_t i = 0; i < scores->all.count && tile->may_have_unloaded; i++)
        if (needs_control(&scores->all.items[i]))
            choose_upsets(is_upset, &scores->all.items[i], blames->run);
    for (int32_t number = 1; needs_more && number <= rule->most_controls; number++) {
        sc_arena_free(&control.arena);
        control = (sc_feature_scores){0};
        sc_score_control(&control, &(sc_control){blames, number, is_upset, effort});
        needs_more = raise_ceilings(scores, &control, rule);
    }
    sc_arena_free(&control.arena);
}
