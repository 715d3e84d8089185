#include "goldens/saves/order_fit.h"

#include "goldens/saves/readonly_view.h"
#include "sim/base/workers.h"
#include "worldgen/ladder/decoration_order.h"

// The votes that one chunk's blocks cast, by their writer in the run that they agree with, and by
// that in the other.
typedef struct {
    int32_t firm[SC_NEAR][SC_NEAR], loose[SC_NEAR][SC_NEAR];
} ballot;

typedef struct {
    const sc_regrown *a, *b;
    ballot *ballots;
} poll;

static bool drew_alike(const poll *self, int cell, sc_author author) {
    const sc_decoration *a = sc_decoration_near(self->a, cell, author.writer - 1),
                        *b = sc_decoration_near(self->b, cell, author.writer - 1);
    return author.feature < MIN(a->features.count, b->features.count) &&
           a->features.items[author.feature].draws == b->features.items[author.feature].draws;
}

static bool comes_first(const sc_regrown *run, int cell, int one, int other) {
    return run->turns[sc_cell_near(run->tract, cell, one)] <
           run->turns[sc_cell_near(run->tract, cell, other)];
}

static bool fill_ballot(void *context, size_t index, int32_t worker, sc_error *error) {
    const poll *self = context;
    int cell = (int)index;
    const sc_lot *lot = &self->a->tract->lots[cell];
    if (!sc_is_evidence(lot))
        return true;
    sc_grower *grower = self->a->nursery->growers[worker];
    sc_outcome a = sc_outcome_of(self->a, cell, grower, 0),
               b = sc_outcome_of(self->b, cell, grower, 1);
    SC_EACH_DIFFERENCE (at, a.chunk, b.chunk) {
        sc_state real = sc_state_in(lot->saved, at);
        int in_a = a.authors[at].writer - 1, in_b = b.authors[at].writer - 1,
            for_a = (real == sc_state_in(a.chunk, at)) - (real == sc_state_in(b.chunk, at));
        if (in_a < 0 || in_b < 0 ||
            comes_first(self->a, cell, in_a, in_b) == comes_first(self->b, cell, in_a, in_b))
            continue;
        ballot *cast = &self->ballots[cell];
        bool is_firm =
            drew_alike(self, cell, a.authors[at]) && drew_alike(self, cell, b.authors[at]);
        (is_firm ? cast->firm : cast->loose)[in_a][in_b] +=
            comes_first(self->a, cell, in_a, in_b) ? for_a : -for_a;
    }
    return true;
}

void sc_vote_on_order(sc_votes *votes, const sc_regrown *a, const sc_regrown *b) {
    const sc_tract *tract = a->tract;
    g_autofree ballot *ballots = g_new0(ballot, tract->count);
    sc_run_tasks(tract->threads, (size_t)tract->count, fill_ballot, &(poll){a, b, ballots},
                 &(sc_error){0});
    for (int cell = 0; cell < tract->count; cell++)
        for (int i = 0; i < SC_NEAR * SC_NEAR && sc_is_evidence(&tract->lots[cell]); i++) {
            int one = i / SC_NEAR, other = i % SC_NEAR, far = sc_far_between(one, other);
            sc_votes *own = &votes[sc_cell_near(tract, cell, one)];
            own->firm[far] += ballots[cell].firm[one][other] - ballots[cell].firm[other][one];
            own->loose[far] += ballots[cell].loose[one][other] - ballots[cell].loose[other][one];
        }
}

// From -1 to 1.
static float share(int32_t votes, int32_t half_sure) {
    return (float)votes / (float)(ABS(votes) + half_sure);
}

static float direct_belief(const sc_votes *votes, int far) {
    return 8 * share(votes->firm[far], 8) + share(votes->loose[far], 30);
}

sc_beliefs *sc_weigh_votes(const sc_tract *tract, const sc_votes *votes) {
    sc_beliefs *beliefs = g_new0(sc_beliefs, tract->count);
    for (int cell = 0; cell < tract->count; cell++)
        for (int far = SC_FAR_SELF + 1; far < SC_FAR && tract->lots[cell].is_decorated; far++) {
            int other = sc_cell_far(tract, cell, far);
            if (!tract->lots[other].is_decorated)
                continue;
            // The game sweeps across the land, so the same pair a chunk away is evidence too.
            float belief = direct_belief(&votes[cell], far);
            for (int near = 0; near < SC_NEAR; near++)
                belief += direct_belief(&votes[sc_cell_near(tract, cell, near)], far) / 64;
            beliefs[cell].first[far] = belief;
            beliefs[other].first[SC_FAR - 1 - far] = -belief;
            if (sc_far_distance(far) == 1 || votes[cell].firm[far]) {
                beliefs[cell].linked |= 1U << far;
                beliefs[other].linked |= 1U << (SC_FAR - 1 - far);
            }
        }
    return beliefs;
}

typedef struct {
    int later, far; // of the earlier, from the later
    float belief;
} claim;

typedef struct {
    const sc_tract *tract;
    uint32_t *earlier; // by cell: a bit for each far one
    int32_t *turns, *visits;
    int32_t visit, next_turn;
} graph;

// Gives a cell its turn, after all that must come before it.
static void visit(graph *self, int cell) {
    if (self->visits[cell] == self->visit)
        return;
    self->visits[cell] = self->visit;
    SC_EACH_BIT (far, self->earlier[cell])
        visit(self, sc_cell_far(self->tract, cell, (int)far));
    self->turns[cell] = self->next_turn++;
}

static void start_visits(graph *self) {
    self->visit++;
    self->next_turn = 0;
}

static int surest_first(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const claim *)b)->belief, ((const claim *)a)->belief);
}

int32_t *sc_turns_believed(const sc_tract *tract, const sc_beliefs *beliefs) {
    SC_LIST(claim) claims = {0};
    for (int cell = 0; cell < tract->count; cell++)
        SC_EACH_BIT (far, beliefs[cell].linked)
            if (beliefs[cell].first[far] < 0)
                SC_PUSH(claims, (claim){cell, (int)far, -beliefs[cell].first[far]});
    SC_SORT(claims, surest_first);
    g_autofree uint32_t *earlier = g_new0(uint32_t, tract->count);
    g_autofree int32_t *visits = g_new0(int32_t, tract->count);
    graph self = {tract, earlier, g_new0(int32_t, tract->count), visits, 0, 0};
    for (size_t i = 0; i < claims.count; i++) {
        claim next = claims.items[i];
        start_visits(&self);
        visit(&self, sc_cell_far(tract, next.later, next.far));
        if (visits[next.later] != self.visit)
            earlier[next.later] |= 1U << next.far;
    }
    g_free(claims.items);
    start_visits(&self);
    for (int cell = 0; cell < tract->count; cell++)
        if (tract->lots[cell].is_decorated)
            visit(&self, cell);
    return self.turns;
}

int32_t *sc_turns_shuffled(const sc_tract *tract, int64_t seed) {
    sc_area all = {tract->corner, sc_cell_pos(tract, tract->count - 1)};
    sc_decoration_order decoration_order = sc_decoration_order_make(
        &(sc_feature_order){.kind = SC_ORDER_SHUFFLE, .seed = seed}, &all, 1, 0);
    int32_t *turns = g_new0(int32_t, tract->count), next = 0;
    for (size_t i = 0; i < decoration_order.turns.count; i++) {
        int cell = sc_cell_index(tract, decoration_order.turns.items[i].pos);
        if (tract->lots[cell].is_decorated)
            turns[cell] = next++;
    }
    sc_decoration_order_clear(&decoration_order);
    return turns;
}

int32_t *sc_turns_reversed(const sc_regrown *run) {
    int32_t *turns = g_new0(int32_t, run->tract->count), last = 0;
    for (int cell = 0; cell < run->tract->count; cell++)
        last = MAX(last, run->turns[cell]);
    for (int cell = 0; cell < run->tract->count; cell++)
        turns[cell] = run->tract->lots[cell].is_decorated ? last - run->turns[cell] : 0;
    return turns;
}
