// The upgrade of entities.
#include "sim/data/upgrades/tables.h"

const sc_upgrade_table sc_entity_upgrades = {.kind = SC_DATA_ENTITY};
