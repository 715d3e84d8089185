// Blocks that hold nothing themselves, and open a menu when they are used: crafting tables, ender
// chests and the like.
#include "sim/blocks/families.h"

const sc_block_rules sc_workstation_rules = {.use = sc_open_screen};
