// The game's test blocks, which make a machine check itself. A start block powers the machine, and
// a log, fail or accept block records that it was powered.
#pragma once

#include "sim/blocks/families.h"

// The values of a test block's `mode`.
typedef enum { SC_TEST_START, SC_TEST_LOG, SC_TEST_FAIL, SC_TEST_ACCEPT } sc_test_mode;

// Makes the start block at `pos` give power.
void sc_start_test(sc_level *level, sc_pos pos);
