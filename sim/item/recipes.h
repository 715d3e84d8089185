// The packs' recipes: crafting, cooking, stonecutting, smithing and brewing.
//
// Unverified: no capture of the game checks how a recipe is matched. It rests on the packs' data
// and on this project's tests alone.
#pragma once

#include "sim/data/tags.h"
#include "sim/item/stack.h"

// A crafting grid is 3 by 3, and its slots run row by row.
enum { SC_GRID_SIDE = 3, SC_GRID_SLOTS = 9 };

// The recipe types. The four that cook come first.
typedef enum {
    SC_SMELTING,
    SC_BLASTING,
    SC_SMOKING,
    SC_CAMPFIRE_COOKING,
    SC_SHAPED,
    SC_SHAPELESS,
    SC_SPECIAL_RECIPE, // a crafting recipe whose result depends on its ingredients
    SC_STONECUTTING,
    SC_SMITHING_TRANSFORM,
    SC_SMITHING_TRIM,
    SC_BREWING,
} sc_recipe_kind;

// One recipe. A shaped one lists its ingredients row by row, without empty outer rows and columns.
typedef struct {
    const char *name;
    sc_recipe_kind kind;
    const struct sc_special_recipe *special;       // see special_recipes.h
    int count, width;                              // how many ingredients, and how many in a row
    const sc_item_set *ingredients[SC_GRID_SLOTS]; // NULL for a hole in a shape
    sc_stack result; // empty if it is of the same item as what it is made from
    uint8_t result_count;
    const sc_nbt *patch; // the components that the result is given, or NULL
    int32_t cooking_ticks;
    float experience;
    int32_t least, most; // how many materials it takes, or the generations of a book that it copies
    bool adds_materials; // each material adds one to the result
    const char *pattern; // of a trim
    // The potions that a brew's bottle and its ingredient must hold, or NULL for any.
    const sc_nbt *potions[2];
} sc_recipe;

// All the recipes. Set the first two members and start the rest from zero; the packs are read when
// a recipe is first needed.
typedef struct {
    sc_packs *packs;
    sc_component_pool *components;
    bool is_read;
    SC_LIST(sc_recipe) all;
    // For each kind of cooking and each item, its recipe's index in `all` plus one, or 0 for none.
    uint32_t cooking[SC_SHAPED][SC_ITEM_COUNT];
    sc_arena arena;
} sc_recipes;

// Returns the smallest range of columns (x) and rows (y) that contains the used slots of a grid.
sc_block_box sc_used_part_of_grid(const bool *is_used);

// Reads the packs' recipes into `all`, unless that has been done.
void sc_read_recipes(sc_recipes *recipes, sc_error *error);

// Returns the recipe with that id, or NULL.
const sc_recipe *sc_recipe_named(sc_recipes *recipes, const char *id, sc_error *error);

// Returns the recipe of that kind for cooking an item, or NULL if there is none.
const sc_recipe *sc_recipe_for_cooking(sc_recipes *recipes, sc_recipe_kind kind, sc_item item,
                                       sc_error *error);

// What a crafting grid makes.
typedef struct {
    const sc_recipe *recipe; // NULL if none matches
    bool is_unsupported;     // that recipe might match, but it needs what simctl does not keep
    sc_stack result;
    sc_stack remainders[SC_GRID_SLOTS]; // what each slot's item leaves, such as an empty bucket
} sc_crafted;

// Returns what the first recipe that matches the nine slots makes.
sc_crafted sc_craft(sc_recipes *recipes, const sc_stack *grid, sc_error *error);

// Returns what one of the recipes that a stonecutter offers for an item makes, counting from 0. It
// is empty past the last.
sc_stack sc_stonecut(sc_recipes *recipes, sc_item item, int choice, sc_error *error);

// Returns whether any smithing recipe takes the item in that slot, counting from the template's.
bool sc_is_smithing_ingredient(sc_recipes *recipes, int slot, sc_item item, sc_error *error);

// Returns what a smithing table makes of its template, its base and its addition, or nothing.
sc_stack sc_smith(sc_recipes *recipes, const sc_stack *slots, sc_error *error);

// Frees the recipes.
void sc_recipes_clear(sc_recipes *recipes);
