// The packs' crafting and cooking recipes, for crafters and furnaces.
//
// Unverified: no capture of the game checks how a recipe is matched. It rests on the packs' data
// and on this project's tests alone.
#pragma once

#include "sim/data/tags.h"
#include "sim/item/stack.h"

// A crafting grid is 3 by 3, and its slots run row by row.
enum { SC_GRID_SIDE = 3, SC_GRID_SLOTS = 9 };

// The recipe types. The three that cook come first.
typedef enum {
    SC_SMELTING,
    SC_BLASTING,
    SC_SMOKING,
    SC_SHAPED,
    SC_SHAPELESS,
    SC_TRANSMUTE,
    // A crafting recipe that simctl does not model, such as those that the game keeps in code. Its
    // one ingredient is the set of all the items that it might use.
    SC_SPECIAL_RECIPE,
} sc_recipe_kind;

// One recipe. A shaped one lists its ingredients row by row, without empty outer rows and columns.
typedef struct {
    const char *name;
    sc_recipe_kind kind;
    int count, width;                              // how many ingredients, and how many in a row
    const sc_item_set *ingredients[SC_GRID_SLOTS]; // NULL for a hole in a shape
    sc_stack result;
    int32_t cooking_ticks;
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

// Returns the recipe of that kind for cooking an item, or NULL if there is none.
const sc_recipe *sc_recipe_for_cooking(sc_recipes *recipes, sc_recipe_kind kind, sc_item item,
                                       sc_error *error);

// Returns the first recipe that matches the nine slots. Failing that, it returns an
// SC_SPECIAL_RECIPE one that might match, for the caller to report, or else NULL.
const sc_recipe *sc_recipe_for_grid(sc_recipes *recipes, const sc_stack *grid, sc_error *error);

// Returns what a matching recipe makes from the grid. A transmuted item keeps its components.
sc_stack sc_recipe_result(const sc_recipe *recipe, const sc_stack *grid);

// Frees the recipes.
void sc_recipes_clear(sc_recipes *recipes);
