#include "goldens/saves/order/turns.h"

#include "worldgen/ladder/decoration_order.h"

// A belief that one cell came before another.
typedef struct {
    int later, far; // the later cell, and the far index of the earlier one from there
    float belief;
} precedence;

// The precedences that have been accepted, as a graph with no cycle. The arrays are indexed by
// cell.
typedef struct {
    const sc_tile *tile;
    uint32_t *earlier; // a bit for each far cell that must come before this one
    int32_t *turns;
    int32_t *visits; // the last walk that reached the cell
    int32_t walk, next_turn;
} graph;

// Walks depth first: gives a turn to all that must come before a cell, and then to the cell.
static void visit(graph *self, int cell) {
    if (self->visits[cell] == self->walk)
        return;
    self->visits[cell] = self->walk;
    SC_EACH_BIT (far, self->earlier[cell])
        visit(self, sc_cell_far(self->tile, cell, (int)far));
    self->turns[cell] = self->next_turn++;
}

static void start_walk(graph *self) {
    self->walk++;
    self->next_turn = 0;
}

static int surest_first(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const precedence *)b)->belief, ((const precedence *)a)->belief);
}

// Beliefs may contradict one another. This is the voting method known as ranked pairs: add them to
// a graph from the surest down, skip any that would close a cycle, and then sort the graph
// topologically.
int32_t *sc_turns_from_beliefs(const sc_tile *tile, const sc_order_beliefs *beliefs) {
    SC_AUTO SC_LIST(precedence) precedences = {0};
    for (int cell = 0; cell < tile->count; cell++)
        SC_EACH_BIT (far, beliefs[cell].linked)
            if (beliefs[cell].first[far] < 0)
                SC_PUSH(precedences, (precedence){cell, (int)far, -beliefs[cell].first[far]});
    SC_SORT(precedences, surest_first);
    g_autofree uint32_t *earlier = g_new0(uint32_t, tile->count);
    g_autofree int32_t *visits = g_new0(int32_t, tile->count);
    graph self = {tile, earlier, g_new0(int32_t, tile->count), visits, 0, 0};
    for (size_t i = 0; i < precedences.count; i++) {
        precedence next = precedences.items[i];
        start_walk(&self);
        visit(&self, sc_cell_far(tile, next.later, next.far));
        // If the walk reached the later cell, that is already known to come first.
        if (visits[next.later] != self.walk)
            earlier[next.later] |= 1U << next.far;
    }
    start_walk(&self);
    for (int cell = 0; cell < tile->count; cell++)
        if (tile->chunks[cell].is_decorated)
            visit(&self, cell);
    return self.turns;
}

int32_t *sc_turns_shuffled(const sc_tile *tile, int64_t seed) {
    sc_area all = {tile->corner, sc_cell_pos(tile, tile->count - 1)};
    sc_decoration_order decoration_order = sc_decoration_order_make(
        &(sc_feature_order){.kind = SC_ORDER_SHUFFLE, .seed = seed}, &all, 1, 0);
    int32_t *turns = g_new0(int32_t, tile->count), next = 0;
    for (size_t i = 0; i < decoration_order.turns.count; i++) {
        int cell = sc_cell_index(tile, decoration_order.turns.items[i].pos);
        if (tile->chunks[cell].is_decorated)
            turns[cell] = next++;
    }
    sc_decoration_order_clear(&decoration_order);
    return turns;
}

int32_t *sc_turns_reversed(const sc_decoration_run *run) {
    int32_t *turns = g_new0(int32_t, run->tile->count), last = 0;
    for (int cell = 0; cell < run->tile->count; cell++)
        last = MAX(last, run->turns[cell]);
    for (int cell = 0; cell < run->tile->count; cell++)
        turns[cell] = run->tile->chunks[cell].is_decorated ? last - run->turns[cell] : 0;
    return turns;
}
