// A trial takes again only the turns of the chunks that change places, and leaves the writes of the
// later ones as they were. Once a swap is kept, those are brought up to date.
//
// Trials that lie far apart run together. What is tried never depends on the number of threads.
#include "goldens/saves/order_search.h"

#include "goldens/saves/swap.h"
#include "goldens/saves/ticking.h"
#include "sim/base/workers.h"

enum { MOST_AT_ONCE = 8, LEAST_APART = 6, FEW_CHUNKS = 50, SHORTEST_SPELL = 600 };

// A gain of less than a fifth of a block is mostly chance.
enum { COST_OF_ONE = 1000, LEAST_GAIN = 200, ASTRAY_BLOCKS = 50, HOPELESS_NEIGHBOURS = 3 };

// How a chunk differs from the save, in what ticks do not explain.
typedef struct {
    uint64_t of_outcome;
    int32_t cost;
    int32_t by_writer[SC_NEAR], unwritten; // blocks
} misfit;

// A swap; or if `accidents` has any, a change of those for the swap's earlier cell alone.
typedef struct {
    sc_swap swap;
    uint8_t accidents;
} move;

typedef struct {
    move move;
    float promise;
} candidate;

typedef struct {
    move move;
    sc_swap_effect effect;
    sc_regrown run; // shares with the search's run the decorations that it does not make anew
    SC_LIST(int) remade;
    int64_t gain;
} trial;

typedef struct {
    sc_regrown *run;
    const sc_tract *tract;
    sc_beliefs *beliefs;
    misfit *misfits;
    bool *is_put_off;
    GHashTable *tried;
    trial batch[MOST_AT_ONCE];
    size_t batch_size;
    int64_t turns_left;
} search;

// One feature that goes wrong can move hundreds of blocks, and how many is mostly chance. So the
// first few blocks of a kind count for the most.
static int32_t cost_of(int32_t blocks) {
    return (int32_t)(COST_OF_ONE * sqrt(sqrt(blocks)));
}

static misfit measure(const sc_regrown *run, int cell, sc_grower *grower) {
    const sc_chunk *saved = run->tract->lots[cell].saved;
    misfit found = {.of_outcome = sc_outcome_hash(run, cell)};
    sc_outcome ours = sc_outcome_of(run, cell, grower, 0);
    sc_readonly_view save;
    sc_readonly_view_of_save(&save, run->tract, cell);
    int32_t missing[SC_BLOCK_COUNT] = {0}, extra[SC_BLOCK_COUNT] = {0};
    SC_EACH_DIFFERENCE (at, saved, ours.chunk) {
        sc_state real = sc_known_state(sc_state_in(saved, at));
        int writer = ours.authors[at].writer;
        if (sc_find_transition(&save, ours.chunk, sc_pos_in(saved, at)) >= 0)
            continue;
        missing[sc_state_block[real]] += real != sc_state_in(run->tract->lots[cell].terrain, at);
        extra[sc_state_block[sc_state_in(ours.chunk, at)]] += writer != 0;
        ++*(writer ? &found.by_writer[writer - 1] : &found.unwritten);
    }
    for (int block = 0; block < SC_BLOCK_COUNT; block++)
        if (missing[block] || extra[block])
            found.cost += cost_of(missing[block]) + cost_of(extra[block]);
    return found;
}

static bool has_changed(const search *self, const sc_regrown *run, int cell) {
    return sc_is_evidence(&self->tract->lots[cell]) &&
           self->misfits[cell].of_outcome != sc_outcome_hash(run, cell);
}

static bool measure_if_changed(void *context, size_t cell, int32_t worker, sc_error *error) {
    search *self = context;
    if (has_changed(self, self->run, (int)cell))
        self->misfits[cell] = measure(self->run, (int)cell, self->run->nursery->growers[worker]);
    return true;
}

static int32_t wrong_writes_of(const search *self, int cell) {
    int32_t blocks = 0;
    for (int near = 0; near < SC_NEAR; near++)
        blocks +=
            self->misfits[sc_cell_near(self->tract, cell, near)].by_writer[SC_NEAR - 1 - near];
    return blocks;
}

static bool has_gone_astray(const search *self, int cell) {
    return self->tract->lots[cell].is_decorated && wrong_writes_of(self, cell) > ASTRAY_BLOCKS;
}

// One tree out of place moves the trees of the next chunk, and so on through the forest.
static int count_earlier_astray(const search *self, int cell) {
    int count = 0;
    for (int near = 0; near < SC_NEAR; near++) {
        int other = sc_cell_near(self->tract, cell, near);
        count += self->run->turns[other] < self->run->turns[cell] && has_gone_astray(self, other);
    }
    return count;
}

static void measure_all(search *self) {
    sc_run_tasks(self->tract->threads, (size_t)self->tract->count, measure_if_changed, self,
                 &(sc_error){0});
}

// A chunk that is astray behind several others is left stale, as it would only go astray again.
static void catch_up(search *self) {
    for (size_t taken = 1; taken; self->turns_left -= (int64_t)taken) {
        measure_all(self);
        for (int cell = 0; cell < self->tract->count; cell++)
            self->is_put_off[cell] = has_gone_astray(self, cell) &&
                                     count_earlier_astray(self, cell) >= HOPELESS_NEIGHBOURS;
        taken = sc_refresh_wave(self->run, self->is_put_off);
    }
}

static int by_turn(const void *a, const void *b, void *turns) {
    return SC_COMPARE(((int32_t *)turns)[*(const int *)a], ((int32_t *)turns)[*(const int *)b]);
}

static bool run_trial(void *context, size_t index, int32_t worker, sc_error *error) {
    search *self = context;
    trial *next = &self->batch[index];
    sc_regrown *run = &next->run;
    sc_grower *grower = run->nursery->growers[worker];
    g_autofree bool *is_measured = g_new0(bool, self->tract->count);
    sc_sort(next->effect.cells, (size_t)next->effect.count, sizeof(int), by_turn, run->turns);
    for (int i = 0; i < next->effect.count; i++) {
        int cell = next->effect.cells[i];
        if (!sc_is_stale(run, cell))
            continue;
        run->made[cell] = sc_decorate_cell(run, cell, grower);
        SC_PUSH(next->remade, cell);
    }
    for (int i = 0; i < next->effect.count * SC_NEAR; i++) {
        int cell = sc_cell_near(self->tract, next->effect.cells[i / SC_NEAR], i % SC_NEAR);
        if (!is_measured[cell] && has_changed(self, run, cell))
            next->gain += self->misfits[cell].cost - measure(run, cell, grower).cost;
        is_measured[cell] = true;
    }
    return true;
}

static bool is_in_order(const search *self, sc_swap swap) {
    return self->run->turns[swap.earlier] <
           self->run->turns[sc_cell_far(self->tract, swap.earlier, swap.far)];
}

static void believe_more(search *self, sc_swap swap, float in_order) {
    sc_beliefs *earlier = &self->beliefs[swap.earlier],
               *later = &self->beliefs[sc_cell_far(self->tract, swap.earlier, swap.far)];
    later->first[SC_FAR - 1 - swap.far] = -(earlier->first[swap.far] += in_order);
    if (in_order >= 0)
        return;
    earlier->linked |= 1U << swap.far;
    later->linked |= 1U << (SC_FAR - 1 - swap.far);
}

// Gives `changed` the turns and accidents after the move, unless it is NULL.
static sc_swap_effect plan(const search *self, move next, sc_regrown *changed) {
    size_t cells = (size_t)self->tract->count;
    int cell = next.swap.earlier;
    if (changed) {
        memcpy(changed->turns, self->run->turns, cells * sizeof(int32_t));
        memcpy(changed->accidents, self->run->accidents, cells);
        changed->accidents[cell] ^= next.accidents;
    }
    if (!next.accidents)
        return sc_plan_swap(self->run, self->beliefs, next.swap, changed ? changed->turns : NULL);
    return (sc_swap_effect){.cells = {cell},
                            .count = 1,
                            .hash = sc_mix_stafford13(~((uint64_t)cell << 8 | next.accidents))};
}

// An earlier swap of the batch may have changed the order, so the move is planned again.
static bool keep(search *self, trial *done) {
    size_t cells = (size_t)self->tract->count;
    if ((!done->move.accidents && !is_in_order(self, done->move.swap)) ||
        plan(self, done->move, &done->run).hash != done->effect.hash)
        return false;
    memcpy(self->run->turns, done->run.turns, cells * sizeof(int32_t));
    memcpy(self->run->accidents, done->run.accidents, cells);
    for (; done->remade.count; done->remade.count--) {
        int cell = done->remade.items[done->remade.count - 1];
        sc_decoration_free(self->run->made[cell]);
        self->run->made[cell] = done->run.made[cell];
    }
    if (!done->move.accidents)
        believe_more(self, done->move.swap, -1);
    return true;
}

static void run_batch(search *self) {
    sc_run_tasks(self->tract->threads, self->batch_size, run_trial, self, &(sc_error){0});
    bool has_kept = false;
    for (trial *done = self->batch; done < self->batch + self->batch_size; done++) {
        self->turns_left -= MAX((int64_t)done->remade.count, 1);
        if (done->gain > LEAST_GAIN)
            has_kept |= keep(self, done);
        else if (done->gain < 0 && done->effect.count == 2)
            believe_more(self, done->move.swap, 0.5F);
        for (size_t i = 0; i < done->remade.count; i++)
            sc_decoration_free(done->run.made[done->remade.items[i]]);
        g_free(done->remade.items);
        g_free(done->run.turns);
        g_free(done->run.accidents);
        g_free((void *)done->run.made);
    }
    self->batch_size = 0;
    if (has_kept)
        catch_up(self);
}

// A swap is worth trying again when the chunks that it moves have other surroundings.
static uint64_t key_of(const search *self, const sc_swap_effect *effect) {
    uint64_t key = effect->hash;
    for (int i = 0; i < effect->count; i++)
        key += sc_mix_stafford13(self->run->made[effect->cells[i]]->made_from);
    return key;
}

static float suspicion_of_cell(const search *self, int cell) {
    return (float)cost_of(wrong_writes_of(self, cell) + self->misfits[cell].unwritten);
}

// 0 if nothing points to it. It is less where the trouble seems to begin at an earlier turn.
static float suspicion_of(const search *self, move next) {
    static const float by_offset[3][3] = {{0, 1, 0.1F}, {1, 0.4F, 0.05F}, {0.1F, 0.05F, 0.02F}};
    sc_swap swap = next.swap;
    int later = sc_cell_far(self->tract, swap.earlier, swap.far);
    float a = suspicion_of_cell(self, swap.earlier);
    if (next.accidents)
        return a / (float)(1 + 2 * count_earlier_astray(self, later));
    if (!self->tract->lots[later].is_decorated || !is_in_order(self, swap) ||
        !(self->run->made[swap.earlier]->felt[swap.far] ||
          self->run->made[later]->felt[SC_FAR - 1 - swap.far]))
        return 0;
    float b = suspicion_of_cell(self, later);
    return (a + b + 2 * MIN(a, b)) * by_offset[ABS(swap.far / 5 - 2)][ABS(swap.far % 5 - 2)] /
           (float)(1 + 2 * count_earlier_astray(self, swap.earlier));
}

static bool is_far_from_batch(const search *self, int cell) {
    sc_area around = sc_area_around(sc_cell_pos(self->tract, cell), LEAST_APART - 1);
    for (size_t i = 0; i < self->batch_size; i++)
        if (sc_area_holds(around, sc_cell_pos(self->tract, self->batch[i].move.swap.earlier)))
            return false;
    return self->batch_size < MOST_AT_ONCE;
}

// A stale chunk would change in the trial whether the move is right or not.
static void bring_up_to_date(search *self, const sc_swap_effect *effect) {
    bool has_stale = false;
    for (int i = 0; i < effect->count; i++)
        has_stale |= sc_is_stale(self->run, effect->cells[i]);
    if (!has_stale)
        return;
    run_batch(self);
    memset(self->is_put_off, true, (size_t)self->tract->count);
    for (int i = 0; i < effect->count; i++)
        self->is_put_off[effect->cells[i]] = false;
    for (size_t taken; (taken = sc_refresh_wave(self->run, self->is_put_off));)
        self->turns_left -= (int64_t)taken;
    measure_all(self);
}

static void try_move(search *self, move next) {
    if (!is_far_from_batch(self, next.swap.earlier))
        run_batch(self);
    if (suspicion_of(self, next) == 0)
        return;
    sc_swap_effect effect = plan(self, next, NULL);
    bring_up_to_date(self, &effect);
    uint64_t key = key_of(self, &effect);
    if (suspicion_of(self, next) == 0 ||
        !g_hash_table_add(self->tried, g_memdup2(&key, sizeof key)))
        return;
    size_t cells = (size_t)self->tract->count;
    sc_regrown run = {self->run->nursery, self->tract, g_new(int32_t, cells), g_malloc(cells),
                      g_memdup2((void *)self->run->made, cells * sizeof(sc_decoration *))};
    self->batch[self->batch_size++] =
        (trial){.move = next, .effect = plan(self, next, &run), .run = run};
}

typedef SC_LIST(candidate) candidates;

// Returns how many cells the move is about, or 0 if it is not worth a thought.
static int add_candidate(const search *self, move next, candidates *found) {
    float suspicion = suspicion_of(self, next);
    if (suspicion == 0)
        return 0;
    sc_swap_effect effect = plan(self, next, NULL);
    uint64_t key = key_of(self, &effect);
    float price = MAX(effect.price, 0) + (next.accidents ? 4.0F : 3.0F);
    if (!g_hash_table_contains(self->tried, &key))
        SC_PUSH(*found, (candidate){next, suspicion / price / price});
    return effect.count;
}

static void add_candidates(const search *self, int cell, candidates *found) {
    static const uint8_t accidents[] = {SC_WAS_UNLOADED | SC_NEIGHBOURS_WERE_UNLOADED, SC_IS_DARK,
                                        SC_NEIGHBOURS_WERE_UNLOADED, SC_WAS_UNLOADED};
    for (int far = 0; far < SC_FAR; far++)
        for (sc_passing passing = 0;
             passing < SC_PASSES &&
             add_candidate(self, (move){{cell, far, passing}, 0}, found) > 2;)
            passing++;
    // Under a roof, neither the heightmaps nor the sky make a difference.
    for (size_t i = 0; i < sizeof accidents && self->tract->generator->type.has_sky_light; i++)
        add_candidate(self, (move){{.earlier = cell, .far = SC_FAR_SELF}, accidents[i]}, found);
}

static int most_promising_first(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const candidate *)b)->promise, ((const candidate *)a)->promise);
}

// Tries the best part of the swaps that are left. False if there are none.
static bool run_round(search *self, size_t most_swaps) {
    candidates found = {0};
    for (int cell = 0; cell < self->tract->count; cell++)
        if (self->tract->lots[cell].is_decorated)
            add_candidates(self, cell, &found);
    SC_SORT(found, most_promising_first);
    for (size_t i = 0; i < MIN(found.count, most_swaps) && self->turns_left > 0; i++)
        try_move(self, found.items[i].move);
    run_batch(self);
    g_free(found.items);
    return found.count > 0;
}

static int64_t total_cost(const search *self) {
    int64_t cost = 0;
    for (int cell = 0; cell < self->tract->count; cell++)
        cost += self->misfits[cell].cost;
    return cost;
}

// False if it ran out of moves.
static bool run_spell(search *self, size_t decorated, int32_t turns_each) {
    // A few chunks cost little however hard they are searched.
    self->turns_left =
        MAX(turns_each * (int64_t)decorated, decorated < FEW_CHUNKS ? SHORTEST_SPELL : 0);
    while (self->turns_left > 0)
        if (!run_round(self, decorated / 4 + 8))
            return false;
    return true;
}

bool sc_search_order(sc_regrown *run, sc_beliefs *beliefs, sc_effort effort) {
    const sc_tract *tract = run->tract;
    size_t decorated = 0;
    for (int cell = 0; cell < tract->count; cell++)
        decorated += tract->lots[cell].is_decorated;
    search self = {.run = run,
                   .tract = tract,
                   .beliefs = beliefs,
                   .misfits = g_new0(misfit, tract->count),
                   .is_put_off = g_new0(bool, tract->count),
                   .tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    measure_all(&self);
    bool has_moves = true, is_gaining = true;
    for (int32_t spell = 0; spell < effort.most_spells && has_moves && is_gaining; spell++) {
        int64_t before = total_cost(&self);
        has_moves = run_spell(&self, decorated, effort.turns_each);
        is_gaining = total_cost(&self) * 100 <= before * (100 - effort.least_gain_percent);
    }
    g_hash_table_unref(self.tried);
    g_free(self.misfits);
    g_free(self.is_put_off);
    return !has_moves;
}
