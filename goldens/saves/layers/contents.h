// Judging the block entities and entities of a save, and the heights of its structure pieces.
#pragma once

#include "goldens/saves/differences.h"

// What the tiles of a dimension have shown.
typedef struct sc_contents_judge sc_contents_judge;

sc_contents_judge *sc_contents_judge_create(const sc_saved_dimension *dimension);
void sc_contents_judge_free(sc_contents_judge *judge);

// Adds the save's bonus chest to the tile's generated chunks, if it should have one. Call it before
// the differences are listed.
void sc_add_saved_bonus_chest(sc_contents_judge *judge, sc_tile *tile);

// Counts the wanted chunks of a tile, once no difference will be answered any more.
void sc_count_contents(sc_contents_judge *judge, const sc_tile *tile);

// Adds the dimension's cases to the report.
void sc_report_contents(sc_contents_judge *judge);
