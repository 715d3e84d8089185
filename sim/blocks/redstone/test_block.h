// The blocks of a self-checking machine: one starts it, and the others note that they were powered.
#pragma once

#include "sim/blocks/families.h"

typedef enum { SC_TEST_START, SC_TEST_LOG, SC_TEST_FAIL, SC_TEST_ACCEPT } sc_test_mode;

void sc_start_test(sc_level *level, sc_pos pos);
