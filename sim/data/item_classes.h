// What the game keeps in its code about the use of items. scripts/tables writes the arrays at build
// time.
#pragma once

#include "sim/data/items.h"

// The game's subclasses of Item. Those that place a block come first.
typedef enum {
    SC_CLASS_BLOCK,
    SC_CLASS_DOUBLE_HIGH_BLOCK,
    SC_CLASS_STANDING_AND_WALL_BLOCK,
    SC_CLASS_HANGING_SIGN,
    SC_CLASS_BED,
    SC_CLASS_PLACE_ON_WATER_BLOCK,
    SC_CLASS_GAME_MASTER_BLOCK,
    SC_CLASS_SCAFFOLDING_BLOCK,
    SC_CLASS_SOLID_BUCKET,
    SC_CLASS_PLAIN, // it does only what its components say
    SC_CLASS_ARMOR_STAND,
    SC_CLASS_ARROW,
    SC_CLASS_AXE,
    SC_CLASS_BOAT,
    SC_CLASS_BONE_MEAL,
    SC_CLASS_BOTTLE,
    SC_CLASS_BOW,
    SC_CLASS_BRUSH,
    SC_CLASS_BUCKET,
    SC_CLASS_BUNDLE,
    SC_CLASS_COMPASS,
    SC_CLASS_CROSSBOW,
    SC_CLASS_CUSHION,
    SC_CLASS_DEBUG_STICK,
    SC_CLASS_DYE,
    SC_CLASS_EGG,
    SC_CLASS_EMPTY_MAP,
    SC_CLASS_END_CRYSTAL,
    SC_CLASS_ENDER_EYE,
    SC_CLASS_ENDER_PEARL,
    SC_CLASS_EXPERIENCE_BOTTLE,
    SC_CLASS_FIRE_CHARGE,
    SC_CLASS_FIREWORK_ROCKET,
    SC_CLASS_FISHING_ROD,
    SC_CLASS_FLINT_AND_STEEL,
    SC_CLASS_FOOD_ON_A_STICK,
    SC_CLASS_HANGING_ENTITY,
    SC_CLASS_HOE,
    SC_CLASS_HONEYCOMB,
    SC_CLASS_INK_SAC,
    SC_CLASS_INSTRUMENT,
    SC_CLASS_KNOWLEDGE_BOOK,
    SC_CLASS_LEAD,
    SC_CLASS_MACE,
    SC_CLASS_MAP,
    SC_CLASS_MINECART,
    SC_CLASS_MOB_BUCKET,
    SC_CLASS_NAME_TAG,
    SC_CLASS_POTION,
    SC_CLASS_SHEARS,
    SC_CLASS_SHOVEL,
    SC_CLASS_SNOWBALL,
    SC_CLASS_SPAWN_EGG,
    SC_CLASS_SPYGLASS,
    SC_CLASS_THROWABLE_POTION,
    SC_CLASS_TRIDENT,
    SC_CLASS_WIND_CHARGE,
    SC_CLASS_WRITABLE_BOOK,
    SC_CLASS_WRITTEN_BOOK,
    SC_ITEM_CLASSES,
} sc_item_class;

// Each item's sc_item_class.
extern const uint8_t sc_item_classes[SC_ITEM_COUNT];

// One of the game's DyeColors, with its colour as RGB on leather and in a firework.
typedef struct {
    const char *name;
    int32_t texture, firework;
} sc_dye_colour;

// The dye colours in the game's order, and the index there of each dye, banner and cushion, or else
// -1.
enum { SC_DYE_COLOURS = 16 };
extern const sc_dye_colour sc_dye_colours[SC_DYE_COLOURS];
extern const int8_t sc_item_colours[SC_ITEM_COUNT];

// The ways in which an axe or a honeycomb changes a block. An axe tries the first three in order.
typedef enum {
    SC_STRIPPED,
    SC_SCRAPED,
    SC_UNWAXED,
    SC_WAXED,
    SC_POTTED,
    SC_UNPOTTED,
    SC_CONVERSIONS
} sc_block_conversion;

// What each of those makes of each block, or air.
extern const sc_block sc_converted_blocks[SC_BLOCK_COUNT][SC_CONVERSIONS];

// Returns the changed block with the same properties, or air if it cannot be changed in that way.
static inline sc_state sc_converted(sc_state state, sc_block_conversion conversion) {
    return sc_state_as(state, sc_converted_blocks[sc_state_block[state]][conversion]);
}
