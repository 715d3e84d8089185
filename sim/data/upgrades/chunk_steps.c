// The upgrade of chunks.
#include "sim/data/upgrades/tables.h"

const sc_upgrade_table sc_chunk_upgrades = {.kind = SC_DATA_CHUNK};
const sc_upgrade_table sc_entity_chunk_upgrades = {.kind = SC_DATA_ENTITY_CHUNK};
const sc_upgrade_table sc_poi_chunk_upgrades = {.kind = SC_DATA_POI_CHUNK};
