// The upgrade of level.dat.
#include "sim/data/upgrades/tables.h"

const sc_upgrade_table sc_level_upgrades = {.kind = SC_DATA_LEVEL};
