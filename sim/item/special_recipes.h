// The crafting recipes whose result depends on their ingredients, such as a firework's. The game
// keeps these rules in code, and from 26.1 on the packs name their ingredients.
#pragma once

#include "sim/item/components.h"
#include "sim/item/recipes.h"

// One try of a special recipe on a grid.
typedef struct sc_recipe_try sc_recipe_try;

// One type of special recipe.
typedef struct sc_special_recipe {
    const char *type;
    // The fields that hold its ingredients. One that starts with a dot is in the object "shapes".
    const char *fields[SC_GRID_SLOTS];
    // Returns the result, or nothing if the grid does not suit.
    sc_stack (*make)(sc_recipe_try *self);
    const char *older; // as JSON, the fields that a pack from before 26.1 lacks, or NULL
} sc_special_recipe;

// Returns the type of that short name, or NULL.
const sc_special_recipe *sc_find_special_recipe(const char *type);

// Returns whether the recipe matches the nine slots, and if so changes `made` to what it makes.
bool sc_try_special_recipe(sc_recipes *recipes, const sc_recipe *recipe, const sc_stack *grid,
                           sc_crafted *made, sc_error *error);

// Returns the recipe's result with the components of `source`, and `more` items than it usually
// has.
sc_stack sc_result_from(sc_component_pool *pool, const sc_recipe *recipe, sc_stack source,
                        int more);
