// Exchanging two turn numbers would also reorder both chunks with everything in between. Instead,
// the turns from the earlier chunk's to the later one's are laid out again as: the chunks that go
// ahead, the later chunk, the earlier chunk, and the chunks that stay behind.
//
// A chunk follows another if a chain of linked chunks, each with a later turn than the last, leads
// from the other to it. A chunk stays behind if any that it follows does. So the only linked pairs
// that change order are those that include one of the two swapped chunks, and the only choice to
// make is which neighbours of the earlier chunk stay behind it.
#include "goldens/saves/order/swap.h"

// Every subset of the neighbours in question is tried, unless there are more than this many.
enum { MOST_CHOICES = 10 };

// Each pair that changes order costs this much besides its belief, since even a pair of which
// nothing is known is best left as it is.
#define LEAST_PENALTY 0.25F

// The turns from the earlier chunk's to the later one's. The arrays are indexed by turn, counted
// from the earlier chunk's.
typedef struct {
    const sc_decoration_run *run;
    const sc_order_beliefs *beliefs;
    int earlier, later;
    int32_t first_turn, span;
    int *between; // the cell that has each turn
    // Which of the earlier chunk's linked neighbours that cell is or follows, as a bit for each far
    // index.
    uint32_t *follows;
} turn_range;

// Returns a cell's entry in `follows`, or NULL unless its turn lies strictly between the two.
static uint32_t *follows_of(const turn_range *self, int cell) {
    int32_t place = self->run->turns[cell] - self->first_turn;
    return place > 0 && place < self->span ? &self->follows[place] : NULL;
}

// Fills in `between` and `follows`. Each cell, in order, hands its bits on to the later cells that
// it is linked to.
static void trace_followers(const turn_range *self) {
    const sc_tile *tile = self->run->tile;
    for (int cell = 0; cell < tile->count; cell++)
        if (tile->chunks[cell].is_decorated && follows_of(self, cell))
            self->between[self->run->turns[cell] - self->first_turn] = cell;
    SC_EACH_BIT (far, self->beliefs[self->earlier].linked) {
        uint32_t *follows = follows_of(self, sc_cell_far(tile, self->earlier, (int)far));
        if (follows)
            *follows = 1U << far;
    }
    for (int32_t place = 1; place < self->span; place++) {
        if (!self->follows[place])
            continue;
        int cell = self->between[place];
        SC_EACH_BIT (far, self->beliefs[cell].linked) {
            uint32_t *follows = follows_of(self, sc_cell_far(tile, cell, (int)far));
            if (follows && follows > &self->follows[place])
                *follows |= self->follows[place];
        }
    }
}

// Notes a pair that changes order. `new_cell` is the one of the two that the effect does not list
// yet, and `belief` is how sure it is that their old order was right.
static void add_pair(sc_swap_effect *effect, int was_first, int was_second, int new_cell,
                     float belief) {
    effect->cells[effect->count++] = new_cell;
    effect->penalty += belief + LEAST_PENALTY;
    effect->hash += sc_mix_stafford13((uint64_t)was_first << 32 | (uint64_t)was_second);
}

// `behind` has a bit for each of the earlier chunk's neighbours that is to stay behind it. The
// earlier chunk changes order with its neighbours that go ahead, and the later chunk with its own
// that stay behind.
static sc_swap_effect effect_of(const turn_range *self, int later_far, uint32_t behind) {
    const sc_tile *tile = self->run->tile;
    const sc_order_beliefs *of_earlier = &self->beliefs[self->earlier],
                           *of_later = &self->beliefs[self->later];
    sc_swap_effect effect = {.cells = {self->earlier}, .count = 1};
    add_pair(&effect, self->earlier, self->later, self->later, of_earlier->first[later_far]);
    SC_EACH_BIT (far, of_earlier->linked) {
        int cell = sc_cell_far(tile, self->earlier, (int)far);
        if (follows_of(self, cell) && !(*follows_of(self, cell) & behind))
            add_pair(&effect, self->earlier, cell, cell, of_earlier->first[far]);
    }
    SC_EACH_BIT (far, of_later->linked) {
        int cell = sc_cell_far(tile, self->later, (int)far);
        if (follows_of(self, cell) && *follows_of(self, cell) & behind)
            add_pair(&effect, cell, self->later, cell, -of_later->first[far]);
    }
    return effect;
}

// Returns the `behind` for a swap. There is a choice only for those neighbours of the earlier chunk
// that some neighbour of the later chunk is or follows. The rest stay behind at no cost.
static uint32_t choose_behind(const turn_range *self, sc_swap swap) {
    uint32_t choices = 0;
    SC_EACH_BIT (far, self->beliefs[self->later].linked) {
        const uint32_t *follows =
            follows_of(self, sc_cell_far(self->run->tile, self->later, (int)far));
        choices |= follows ? *follows : 0;
    }
    if (swap.passing == SC_PASS_EARLIER)
        return ~choices;
    uint32_t best = UINT32_MAX;
    if (swap.passing == SC_PASS_LATER || __builtin_popcount(choices) > MOST_CHOICES)
        return best;
    float least = effect_of(self, swap.far, best).penalty;
    // This visits each subset of `choices` but the empty one.
    for (uint32_t ahead = choices; ahead; ahead = (ahead - 1) & choices) {
        float penalty = effect_of(self, swap.far, ~ahead).penalty;
        if (penalty < least) {
            best = ~ahead;
            least = penalty;
        }
    }
    return best;
}

static void write_turns(const turn_range *self, uint32_t behind, int32_t *turns) {
    int32_t next = self->first_turn;
    memcpy(turns, self->run->turns, (size_t)self->run->tile->count * sizeof *turns);
    for (int32_t place = 1; place < self->span; place++)
        if (!(self->follows[place] & behind))
            turns[self->between[place]] = next++;
    turns[self->later] = next++;
    turns[self->earlier] = next++;
    for (int32_t place = 1; place < self->span; place++)
        if (self->follows[place] & behind)
            turns[self->between[place]] = next++;
}

sc_swap_effect sc_plan_swap(const sc_decoration_run *run, const sc_order_beliefs *beliefs,
                            sc_swap swap, int32_t *turns) {
    int later = sc_cell_far(run->tile, swap.earlier, swap.far);
    int32_t span = run->turns[later] - run->turns[swap.earlier];
    assert(span > 0);
    g_autofree int *between = g_new0(int, span);
    g_autofree uint32_t *follows = g_new0(uint32_t, span);
    turn_range self = {run,  beliefs, swap.earlier, later, run->turns[swap.earlier],
                       span, between, follows};
    trace_followers(&self);
    uint32_t behind = choose_behind(&self, swap);
    if (turns)
        write_turns(&self, behind, turns);
    return effect_of(&self, swap.far, behind);
}
