// The order in which features go through their sets of positions.
#pragma once

#include <simctl/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// Trees and some other features keep positions in a hash set, and its order decides blocks.
typedef enum {
    SC_SET_ORDER_JAVA,      // that of java.util.HashSet, as in the game
    SC_SET_ORDER_INSERTION, // as they were added, as in a game that was patched to be repeatable
} sc_set_order;

#ifdef __cplusplus
}
#endif
