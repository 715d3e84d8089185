// What tools, honeycomb and fire starters do to the block that they are used on.
#pragma once

#include "sim/blocks/interaction/item_use.h"

// An axe strips and scrapes, a hoe tills, and a shovel makes a path or puts out a campfire.
sc_item_use sc_use_axe, sc_use_hoe, sc_use_shovel;

// Any item with the component `block_transformer` does what that says.
sc_item_use sc_use_transformer;

// Shears stop a vine or kelp from growing, and honeycomb waxes copper.
sc_item_use sc_use_shears, sc_use_honeycomb;

// Flint and steel or a fire charge lights the clicked block, or starts a fire beside it.
sc_item_use sc_start_fire;

// The level events that show copper being waxed, losing its wax and being scraped.
enum { SC_EVENT_WAX_ON = 3003, SC_EVENT_WAX_OFF = 3004, SC_EVENT_SCRAPE = 3005 };

// Shows and sounds a block being waxed. `player` may be NULL.
void sc_announce_wax(sc_level *level, sc_pos pos, const sc_entity *player);

// If `old` was half of a double chest, posts the other half's change, and sends it that level event
// unless that is 0. Returns whether it was.
bool sc_announce_other_half(sc_level *level, const sc_click *click, sc_state old, int32_t event);

// Returns whether the player means to raise a shield in the off hand, and not to use a tool.
bool sc_means_to_block(sc_level *level, const sc_click *click);

// Puts out the clicked block with the held item. Returns false unless it is a campfire that is lit.
bool sc_douse_campfire(sc_level *level, const sc_click *click, sc_state state);

// Returns whether it is a campfire, a candle or a candle cake that can be lit.
bool sc_can_light(const sc_view *view, sc_state state);

// Returns whether the block drops its loot when it is mined with that tool.
bool sc_can_harvest(sc_level *level, sc_stack tool, sc_state state);

// Returns copper with one stage of oxidation removed. Any other block is returned as it is.
sc_state sc_scraped_copper(sc_state state);
