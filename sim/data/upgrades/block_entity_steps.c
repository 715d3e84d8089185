// The upgrade of block entities.
#include "sim/data/upgrades/tables.h"

const sc_upgrade_table sc_block_entity_upgrades = {.kind = SC_DATA_BLOCK_ENTITY};
