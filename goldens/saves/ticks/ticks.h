// Judging what has ticked since generation.
#pragma once

#include "goldens/saves/differences.h"
#include "goldens/saves/judging/order_evidence.h"

// What the ticks of a dimension's tiles have shown.
typedef struct sc_tick_judge sc_tick_judge;

sc_tick_judge *sc_tick_judge_create(const sc_saved_dimension *dimension);
void sc_tick_judge_free(sc_tick_judge *judge);

// Answers the differences that the generated chunks' own ticks give, as SC_BY_TICKS. The tile and
// the evidence must last until the tile has been counted.
void sc_explain_by_ticks(sc_tick_judge *judge, sc_tile *tile, const sc_order_evidence *evidence);

// Gives each unanswered difference that ticks would make of an answered one that one's answer.
void sc_follow_ticks(sc_tick_judge *judge, sc_tile *tile);

// Counts the wanted chunks of a tile, once no difference will be answered any more.
void sc_count_ticks(sc_tick_judge *judge, sc_tile *tile);

// Adds the dimension's cases to the report.
void sc_report_ticks(sc_tick_judge *judge);
