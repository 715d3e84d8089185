// Ender chests. Each player sees its own items in them, which are kept with its inventory.
#include "sim/blocks/containers/menus/openers.h"

const sc_block_rules sc_ender_chest_rules = {.tick = sc_recheck_openers,
                                             .trigger_event = sc_show_openers,
                                             .use = sc_open_screen,
                                             .block_entity_fields = sc_opener_fields};
