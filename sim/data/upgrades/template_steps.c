// The upgrade of a structure file.
#include "sim/data/upgrades/tables.h"

static const sc_upgrade_step steps[] = {
    SC_STEP(SC_AFTER_ALL_STEPS, NULL, sc_stamp_data_version),
};

static const sc_upgrade_nest nests[] = {
    SC_NEST(SC_DATA_BLOCK_STATE, NULL, "palette.*"),
    SC_NEST(SC_DATA_BLOCK_STATE, NULL, "palettes.*.*"),
    SC_NEST(SC_DATA_BLOCK_ENTITY, NULL, "blocks.*.nbt"),
    SC_NEST(SC_DATA_ENTITY, NULL, "entities.*.nbt"),
};

const sc_upgrade_table sc_template_upgrades = {
    .kind = SC_DATA_TEMPLATE, SC_STEPS(steps), SC_NESTS(nests)};
