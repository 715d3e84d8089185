// Joining the orders of a dimension's tiles into one, and writing it as a file for `--order @FILE`.
// This is what `check --recover-order` gives.
#pragma once

#include "goldens/saves/decoration/decoration_run.h"

// For each decorated chunk, this records which of the chunks within two came before it.
typedef struct sc_joined_order sc_joined_order;

// Makes an order with no chunks in it.
sc_joined_order *sc_joined_order_create(void);

// Frees the order.
void sc_joined_order_free(sc_joined_order *joined);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_joined_order, sc_joined_order_free)

// Adds the order of one tile's run. The run need not outlast the call.
void sc_joined_order_add(sc_joined_order *joined, const sc_decoration_run *run);

// Writes a comment with `gen`'s options for each tile, and then the chunks, first to last. It can
// be called only once.
bool sc_joined_order_write(sc_joined_order *joined, const sc_saved_dimension *dimension,
                           sc_output *output, sc_error *error);
