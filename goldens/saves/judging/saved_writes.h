// Answering the blocks that the save has and the fitted order did not write.
#pragma once

#include "goldens/saves/judging/blame.h"

// Answers as SC_UNDECIDED the differences of a cell whose saved block a doubtful run could have
// written, and those where another order of the turns that write there gives the saved one.
// `audits` is indexed by cell.
void sc_answer_saved_writes(const sc_blames *blames, const sc_audit *audits, int cell);

// Answers as SC_UNDECIDED the saved blocks that are attached to an undecided log. A
// rare decoration of a tree, such as a bee nest, may have come up in no simulated order.
void sc_answer_attached_writes(const sc_blames *blames);
