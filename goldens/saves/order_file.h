// The orders of a dimension's tracts, joined into one and written for `--order @FILE`.
#pragma once

#include "goldens/saves/regrown.h"

typedef struct sc_order_book sc_order_book;

sc_order_book *sc_order_book_create(void);
void sc_order_book_free(sc_order_book *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sc_order_book, sc_order_book_free)

void sc_order_book_add(sc_order_book *book, const sc_regrown *run);
bool sc_order_book_write(sc_order_book *book, const sc_saved_dimension *dimension,
                         sc_output *output, sc_error *error);
