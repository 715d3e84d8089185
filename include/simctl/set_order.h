#pragma once

// How the sets of positions inside features iterate: as the game's do, or as they were filled.
typedef enum { SC_SET_ORDER_JAVA, SC_SET_ORDER_INSERTION } sc_set_order;
