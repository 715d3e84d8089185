// The search is a hill climb. Its cost measures the blocks in which the run differs from the save,
// leaving out those that are likely to have ticked. A move either swaps two neighbouring chunks or
// toggles the timing accidents of one.
//
// Each round ranks the moves by how many wrong blocks lie with their chunks and by how little they
// go against the beliefs, and tries the best. To keep a trial cheap, it takes again only the turns
// of the chunks that change places, and leaves the writes of later chunks as they were. Those are
// brought up to date once a move is kept.
//
// Trials that lie far apart run in parallel, as a batch. What goes into a batch never depends on
// the number of threads, and so neither does the result. The weights and limits here are
// heuristics, and no rules of the game.
#include "goldens/saves/order/order_search.h"

#include "goldens/saves/decoration/final_chunk.h"
#include "goldens/saves/decoration/take_turns.h"
#include "goldens/saves/order/likely_ticked.h"
#include "goldens/saves/order/swap.h"
#include "sim/base/workers.h"

// A batch has at most this many trials, which are at least this many chunks apart.
enum { MOST_AT_ONCE = 8, LEAST_APART = 6 };

// A few chunks cost little however hard they are searched, so a tile with fewer than FEW_CHUNKS
// decorated ones gets at least this many turns in a phase.
enum { FEW_CHUNKS = 50, LEAST_TURNS_PER_PHASE = 600 };

// A phase is as long as the differences that are left call for. Each chunk that differs counts as
// this many, since a neighbour may be the cause.
enum { SUSPECTS_PER_CHUNK = 4 };

// A move is kept if it gains more than LEAST_GAIN. Less than a fifth of a block is mostly chance.
enum { COST_OF_ONE_BLOCK = 1000, LEAST_GAIN = 200 };

// A chunk has diverged if its turn wrote more than DIVERGED_BLOCKS wrong blocks. Its turn is not
// worth taking again while HOPELESS_NEIGHBOURS earlier neighbours have diverged too.
enum { DIVERGED_BLOCKS = 50, HOPELESS_NEIGHBOURS = 3 };

// How a chunk differs from the save, in the blocks that are not likely to have ticked.
typedef struct {
    uint64_t chunk_hash; // sc_final_chunk_hash when this was measured
    int32_t cost;
    int32_t by_writer[SC_NEAR]; // the wrong blocks that each near cell's turn wrote last
    int32_t unwritten;          // the wrong blocks that no turn wrote
} mismatch;

// A swap. If `accidents` has any flag, the move instead toggles those flags for the swap's earlier
// cell.
typedef struct {
    sc_swap swap;
    uint8_t accidents;
} move;

// A move that has not been tried yet.
typedef struct {
    move move;
    float priority;
} candidate;

// A move, made in a copy of the run.
typedef struct {
    move move;
    sc_swap_effect effect;
    sc_decoration_run
        run; // shares with the search's run the decorations that it does not make anew
    int remade[2 * SC_FAR], remade_count; // the cells whose decorations the trial owns
    int64_t gain;                         // by how much it lowers the cost
} trial;

typedef struct {
    sc_decoration_run *run;
    const sc_tile *tile;
    sc_order_beliefs *beliefs;
    mismatch *mismatches; // by cell
    bool *is_deferred;    // by cell, for sc_decorate_next_wave
    // By cell: a turn within two chunks has changed since the last catching up. Looking at only
    // these keeps the cost of a move from growing with the tile.
    bool *is_touched;
    GHashTable *tried; // the key_of each move that has had a trial
    trial batch[MOST_AT_ONCE];
    size_t batch_size;
    int64_t turns_left; // in this phase
} search;

// One feature that goes wrong can move hundreds of blocks, and how many is mostly chance. So the
// cost is the fourth root of the count, and the first few blocks of a kind weigh the most.
static int32_t cost_of(int32_t blocks) {
    return (int32_t)(COST_OF_ONE_BLOCK * sqrt(sqrt(blocks)));
}

// The cost is summed over kinds of block. `missing` counts those that the save has on top of the
// terrain and the run lacks, and `extra` those that the run wrote and the save lacks.
static mismatch measure(const sc_decoration_run *run, int cell, sc_decoration_worker *worker) {
    const sc_chunk *saved = run->tile->chunks[cell].saved;
    mismatch found = {.chunk_hash = sc_final_chunk_hash(run, cell)};
    sc_final_chunk ours = sc_assemble_final_chunk(run, cell, worker, 0);
    int32_t missing[SC_BLOCK_COUNT] = {0}, extra[SC_BLOCK_COUNT] = {0};
    SC_EACH_DIFFERENCE (at, saved, ours.chunk) {
        sc_state saved_state = sc_known_state(sc_state_at_index(saved, at));
        int writer = ours.last_writes[at].writer;
        if (saved->status == SC_STATUS_FULL &&
            sc_is_likely_ticked(sc_state_at_index(ours.chunk, at), saved_state))
            continue;
        if (saved_state != sc_state_at_index(run->tile->chunks[cell].terrain, at))
            missing[sc_state_block[saved_state]]++;
        if (writer) {
            extra[sc_state_block[sc_state_at_index(ours.chunk, at)]]++;
            found.by_writer[writer - 1]++;
        } else {
            found.unwritten++;
        }
    }
    for (int block = 0; block < SC_BLOCK_COUNT; block++)
        if (missing[block] || extra[block])
            found.cost += cost_of(missing[block]) + cost_of(extra[block]);
    return found;
}

// Tells whether a cell needs measuring, because `run` gives it other writes than were last
// measured.
static bool has_changed(const search *self, const sc_decoration_run *run, int cell) {
    return sc_shows_order(&self->tile->chunks[cell]) &&
           self->mismatches[cell].chunk_hash != sc_final_chunk_hash(run, cell);
}

static bool measure_if_changed(void *context, size_t cell, int32_t thread, sc_error *error) {
    search *self = context;
    if (self->is_touched[cell] && has_changed(self, self->run, (int)cell))
        self->mismatches[cell] = measure(self->run, (int)cell, self->run->pool->workers[thread]);
    return true;
}

// Counts the wrong blocks that a cell's turn wrote, in all nine chunks.
static int32_t wrong_writes_of(const search *self, int cell) {
    int32_t blocks = 0;
    for (int near = 0; near < SC_NEAR; near++)
        blocks += self->mismatches[sc_cell_near(self->tile, cell, near)]
                      .by_writer[sc_opposite_near(near)];
    return blocks;
}

static bool has_diverged(const search *self, int cell) {
    return self->tile->chunks[cell].is_decorated && wrong_writes_of(self, cell) > DIVERGED_BLOCKS;
}

// One tree out of place moves the trees of the next chunk, and so on through the forest. A chunk
// with earlier neighbours that have diverged is therefore less likely to be the cause itself.
static int count_earlier_diverged(const search *self, int cell) {
    int count = 0;
    for (int near = 0; near < SC_NEAR; near++) {
        int other = sc_cell_near(self->tile, cell, near);
        count += self->run->turns[other] < self->run->turns[cell] && has_diverged(self, other);
    }
    return count;
}

static void measure_touched(search *self) {
    sc_run_tasks(self->tile->threads, (size_t)self->tile->count, measure_if_changed, self,
                 &(sc_error){0});
}

static void touch_around(search *self, int cell) {
    for (int far = 0; far < SC_FAR; far++)
        self->is_touched[sc_cell_far(self->tile, cell, far)] = true;
}

// Takes a wave of the stale turns that are not deferred, and returns whether there were any.
static bool take_wave(search *self) {
    SC_AUTO sc_cells taken = sc_decorate_next_wave(self->run, self->is_deferred);
    for (size_t i = 0; i < taken.count; i++)
        touch_around(self, taken.items[i]);
    self->turns_left -= (int64_t)taken.count;
    return taken.count > 0;
}

// Takes the turns that kept moves have made stale. A chunk that has diverged after several of its
// neighbours is left stale, as it would only diverge again.
static void catch_up(search *self) {
    do {
        measure_touched(self);
        for (int cell = 0; cell < self->tile->count; cell++)
            self->is_deferred[cell] = !self->is_touched[cell] ||
                                      (has_diverged(self, cell) &&
                                       count_earlier_diverged(self, cell) >= HOPELESS_NEIGHBOURS);
    } while (take_wave(self));
    memset(self->is_touched, false, (size_t)self->tile->count);
}

// Takes again the turns that a move changes, in their new order, and measures the chunks that they
// write to.
static bool run_trial(void *context, size_t index, int32_t thread, sc_error *error) {
    search *self = context;
    trial *next = &self->batch[index];
    sc_decoration_run *run = &next->run;
    sc_decoration_worker *worker = run->pool->workers[thread];
    g_autofree bool *is_measured = g_new0(bool, self->tile->count);
    sc_sort_by_turn(run, next->effect.cells, (size_t)next->effect.count);
    for (int i = 0; i < next->effect.count; i++) {
        int cell = next->effect.cells[i];
        if (!sc_is_stale(run, cell))
            continue;
        run->decorations[cell] = sc_decorate_cell(run, cell, worker, NULL);
        next->remade[next->remade_count++] = cell;
    }
    for (int i = 0; i < next->effect.count * SC_NEAR; i++) {
        int cell = sc_cell_near(self->tile, next->effect.cells[i / SC_NEAR], i % SC_NEAR);
        if (!is_measured[cell] && has_changed(self, run, cell))
            next->gain += self->mismatches[cell].cost - measure(run, cell, worker).cost;
        is_measured[cell] = true;
    }
    return true;
}

// Tells whether the swap's earlier cell still comes before the other.
static bool is_in_order(const search *self, sc_swap swap) {
    return self->run->turns[swap.earlier] <
           self->run->turns[sc_cell_far(self->tile, swap.earlier, swap.far)];
}

// Adds to the belief that the swap's earlier cell came first. A negative change comes from a swap
// that helped, which also shows that the order of the two matters, so they are linked.
static void adjust_belief(search *self, sc_swap swap, float change) {
    sc_order_beliefs *earlier = &self->beliefs[swap.earlier],
                     *later = &self->beliefs[sc_cell_far(self->tile, swap.earlier, swap.far)];
    earlier->first[swap.far] += change;
    later->first[sc_opposite_far(swap.far)] = -earlier->first[swap.far];
    if (change >= 0)
        return;
    earlier->linked |= 1U << swap.far;
    later->linked |= 1U << sc_opposite_far(swap.far);
}

// Works out what a move would change. Unless `changed` is NULL, it gets the turns and accidents
// after the move.
static sc_swap_effect plan_move(const search *self, move next, sc_decoration_run *changed) {
    size_t cells = (size_t)self->tile->count;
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

// Makes a trial's move in the search's own run, which takes over its decorations. An earlier move
// of the same batch may have changed the order, so the move is planned again, and is dropped if its
// effect is no longer the one that was tried. Returns whether it was made.
static bool keep_move(search *self, trial *done) {
    size_t cells = (size_t)self->tile->count;
    if ((!done->move.accidents && !is_in_order(self, done->move.swap)) ||
        plan_move(self, done->move, &done->run).hash != done->effect.hash)
        return false;
    memcpy(self->run->turns, done->run.turns, cells * sizeof(int32_t));
    memcpy(self->run->accidents, done->run.accidents, cells);
    for (int i = 0; i < done->effect.count; i++)
        touch_around(self, done->effect.cells[i]);
    while (done->remade_count > 0) {
        int cell = done->remade[--done->remade_count];
        sc_decoration_free(self->run->decorations[cell]);
        self->run->decorations[cell] = done->run.decorations[cell];
    }
    if (!done->move.accidents)
        adjust_belief(self, done->move.swap, -1);
    return true;
}

// Runs the trials that are waiting, and keeps the moves that gain. If a swap that changed only its
// own pair made things worse, that speaks for the pair's present order.
static void run_batch(search *self) {
    sc_run_tasks(self->tile->threads, self->batch_size, run_trial, self, &(sc_error){0});
    bool has_kept = false;
    for (trial *done = self->batch; done < self->batch + self->batch_size; done++) {
        self->turns_left -= MAX(done->remade_count, 1);
        if (done->gain > LEAST_GAIN)
            has_kept |= keep_move(self, done);
        else if (done->gain < 0 && done->effect.count == 2)
            adjust_belief(self, done->move.swap, 0.5F);
        for (int i = 0; i < done->remade_count; i++)
            sc_decoration_free(done->run.decorations[done->remade[i]]);
        g_free(done->run.turns);
        g_free(done->run.accidents);
        g_free((void *)done->run.decorations);
    }
    self->batch_size = 0;
    if (has_kept)
        catch_up(self);
}

// Identifies a trial. The key includes the inputs of the turns that move, since a move is worth
// trying again once those have changed.
static uint64_t key_of(const search *self, const sc_swap_effect *effect) {
    uint64_t key = effect->hash;
    for (int i = 0; i < effect->count; i++)
        key += sc_mix_stafford13(self->run->decorations[effect->cells[i]]->input_hash);
    return key;
}

// Weighs the wrong blocks that may be a cell's fault: those that its turn wrote, and those in it
// that no turn wrote.
static float suspicion_of_cell(const search *self, int cell) {
    return (float)cost_of(wrong_writes_of(self, cell) + self->mismatches[cell].unwritten);
}

// Tells how likely a move is to help, or 0 if nothing points to it. It is lower where the trouble
// seems to begin at an earlier turn, and higher where both chunks of a swap have wrong blocks.
static float suspicion_of(const search *self, move next) {
    // The weight of a swap by its distance in x and in z. Chunks that share a side matter the most.
    static const float by_offset[3][3] = {{0, 1, 0.1F}, {1, 0.4F, 0.05F}, {0.1F, 0.05F, 0.02F}};
    sc_swap swap = next.swap;
    int later = sc_cell_far(self->tile, swap.earlier, swap.far);
    float a = suspicion_of_cell(self, swap.earlier);
    if (next.accidents)
        return a / (float)(1 + 2 * count_earlier_diverged(self, later));
    // The order of two chunks cannot matter unless one of them writes close to the other.
    if (!self->tile->chunks[later].is_decorated || !is_in_order(self, swap) ||
        !(self->run->decorations[swap.earlier]->influence[swap.far] ||
          self->run->decorations[later]->influence[sc_opposite_far(swap.far)]))
        return 0;
    float b = suspicion_of_cell(self, later);
    return (a + b + 2 * MIN(a, b)) * by_offset[ABS(swap.far / 5 - 2)][ABS(swap.far % 5 - 2)] /
           (float)(1 + 2 * count_earlier_diverged(self, swap.earlier));
}

// Tells whether the batch has room for a trial at this cell.
static bool is_far_from_batch(const search *self, int cell) {
    sc_area around = sc_area_around(sc_cell_pos(self->tile, cell), LEAST_APART - 1);
    for (size_t i = 0; i < self->batch_size; i++)
        if (sc_area_contains(around, sc_cell_pos(self->tile, self->batch[i].move.swap.earlier)))
            return false;
    return self->batch_size < MOST_AT_ONCE;
}

// Takes any stale turn among the cells that a move changes. Such a chunk would change in the trial
// whether the move is right or not.
static void bring_up_to_date(search *self, const sc_swap_effect *effect) {
    bool has_stale = false;
    for (int i = 0; i < effect->count; i++)
        has_stale |= sc_is_stale(self->run, effect->cells[i]);
    if (!has_stale)
        return;
    run_batch(self);
    memset(self->is_deferred, true, (size_t)self->tile->count);
    for (int i = 0; i < effect->count; i++)
        self->is_deferred[effect->cells[i]] = false;
    while (take_wave(self))
        continue;
    measure_touched(self);
}

// Adds a move's trial to the batch. Running a batch changes the run, so the move is checked again
// after each step that may have run one.
static void try_move(search *self, move next) {
    if (!is_far_from_batch(self, next.swap.earlier))
        run_batch(self);
    if (suspicion_of(self, next) == 0)
        return;
    sc_swap_effect effect = plan_move(self, next, NULL);
    bring_up_to_date(self, &effect);
    uint64_t key = key_of(self, &effect);
    if (suspicion_of(self, next) == 0 ||
        !g_hash_table_add(self->tried, g_memdup2(&key, sizeof key)))
        return;
    size_t cells = (size_t)self->tile->count;
    sc_decoration_run run = {
        self->run->pool, self->tile, g_new(int32_t, cells), g_malloc(cells),
        g_memdup2((void *)self->run->decorations, cells * sizeof(sc_decoration *))};
    effect = plan_move(self, next, &run);
    self->batch[self->batch_size++] = (trial){.move = next, .effect = effect, .run = run};
}

typedef SC_LIST(candidate) candidates;

// Lists a move unless it has been tried. Returns how many cells it changes, or 0 if nothing points
// to it.
static int add_candidate(const search *self, move next, candidates *found) {
    float suspicion = suspicion_of(self, next);
    if (suspicion == 0)
        return 0;
    sc_swap_effect effect = plan_move(self, next, NULL);
    uint64_t key = key_of(self, &effect);
    // The base penalty keeps the divisor above 0, and puts an accident a little behind a swap.
    float penalty = MAX(effect.penalty, 0) + (next.accidents ? 4.0F : 3.0F);
    if (!g_hash_table_contains(self->tried, &key))
        SC_PUSH(*found, (candidate){next, suspicion / penalty / penalty});
    return effect.count;
}

static void add_candidates(const search *self, int cell, candidates *found) {
    static const uint8_t accidents[] = {SC_WAS_UNLOADED | SC_NEIGHBOURS_WERE_UNLOADED, SC_IS_DARK,
                                        SC_NEIGHBOURS_WERE_UNLOADED, SC_WAS_UNLOADED};
    for (int far = 0; far < SC_FAR; far++)
        for (sc_passing passing = 0; passing < SC_PASSES; passing++) {
            // The ways of passing differ only if the swap involves more than its own two cells.
            if (add_candidate(self, (move){{cell, far, passing}, 0}, found) <= 2)
                break;
        }
    // In a dimension without sky light, such as the Nether, accidents seldom make a difference.
    for (size_t i = 0; i < sizeof accidents && self->tile->generator->type.has_sky_light; i++)
        if (accidents[i] & sc_possible_accidents(self->tile))
            add_candidate(self, (move){{.earlier = cell, .far = SC_FAR_SELF}, accidents[i]}, found);
}

static int highest_priority_first(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const candidate *)b)->priority, ((const candidate *)a)->priority);
}

// Tries the best of the moves that are left. Returns false if there are none.
static bool run_round(search *self, size_t most_moves) {
    SC_AUTO candidates found = {0};
    for (int cell = 0; cell < self->tile->count; cell++)
        if (self->tile->chunks[cell].is_decorated)
            add_candidates(self, cell, &found);
    SC_SORT(found, highest_priority_first);
    for (size_t i = 0; i < MIN(found.count, most_moves) && self->turns_left > 0; i++)
        try_move(self, found.items[i].move);
    run_batch(self);
    return found.count > 0;
}

static int64_t total_cost(const search *self) {
    int64_t cost = 0;
    for (int cell = 0; cell < self->tile->count; cell++)
        cost += self->mismatches[cell].cost;
    return cost;
}

// Runs rounds until the phase's turns are spent. Returns false if it ran out of moves first. A
// round tries about one move for every four chunks before the moves are ranked again.
static bool run_phase(search *self, size_t decorated, int32_t turns_each) {
    int64_t differing = 0;
    for (int cell = 0; cell < self->tile->count; cell++)
        differing += self->mismatches[cell].cost > 0;
    self->turns_left = turns_each * MIN((int64_t)decorated, SUSPECTS_PER_CHUNK * differing);
    if (decorated < FEW_CHUNKS)
        self->turns_left = MAX(self->turns_left, LEAST_TURNS_PER_PHASE);
    if (differing == 0)
        return false;
    while (self->turns_left > 0)
        if (!run_round(self, decorated / 4 + 8))
            return false;
    return true;
}

void sc_search_order(sc_decoration_run *run, sc_order_beliefs *beliefs, sc_search_effort effort) {
    const sc_tile *tile = run->tile;
    size_t decorated = 0;
    for (int cell = 0; cell < tile->count; cell++)
        decorated += tile->chunks[cell].is_decorated;
    search self = {.run = run,
                   .tile = tile,
                   .beliefs = beliefs,
                   .mismatches = g_new0(mismatch, tile->count),
                   .is_deferred = g_new0(bool, tile->count),
                   .is_touched = g_new(bool, tile->count),
                   .tried = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    memset(self.is_touched, true, (size_t)tile->count);
    catch_up(&self);
    bool goes_on = true;
    for (int32_t phase = 0; phase < effort.most_phases && goes_on; phase++) {
        int64_t before = total_cost(&self);
        goes_on = run_phase(&self, decorated, effort.turns_each);
        int64_t cost = total_cost(&self);
        if (cost * 100 > before * (100 - effort.least_gain_percent))
            goes_on &= cost > COST_OF_ONE_BLOCK * (int64_t)decorated && effort.patience-- > 0;
    }
    g_hash_table_unref(self.tried);
    g_free(self.mismatches);
    g_free(self.is_deferred);
    g_free(self.is_touched);
}
