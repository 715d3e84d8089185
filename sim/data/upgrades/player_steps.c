// The upgrade of a player's file.
#include "sim/data/upgrades/tables.h"

const sc_upgrade_table sc_player_upgrades = {.kind = SC_DATA_PLAYER};
