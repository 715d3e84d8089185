// Barrels, which show their `open` state while a player looks into them.
#include "sim/blocks/containers/containers.h"
#include "sim/blocks/containers/menus/openers.h"

const sc_block_rules sc_barrel_rules = {.affect_neighbours_after_removal = sc_container_removed,
                                        .tick = sc_recheck_openers,
                                        .analog_output = sc_container_analog_output,
                                        .use = sc_open_screen,
                                        .block_entity_fields = sc_opened_container_fields,
                                        .pre_remove_side_effects = sc_container_ending};
