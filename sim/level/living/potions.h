// The effects of potions, which the game keeps in its code.
#pragma once

#include "sim/level/living/effects.h"

// Returns the short name of the potion in a `potion_contents` component, or NULL if it has none.
// The component may be NULL.
const char *sc_potion_name(const sc_nbt *contents);

// Appends the effects of such a component: the potion's, and then its custom ones.
void sc_list_potion_effects(const sc_nbt *contents, sc_effects *effects);

// Returns one item, such as a splash potion, that holds the potion of that name.
sc_stack sc_potion_stack(sc_component_pool *pool, sc_item item, const char *potion);

// Draws any potion of the game, and returns its short name.
const char *sc_draw_potion(sc_random *random);

// Returns the colour of such a component, as opaque ARGB: its own, or the mean of its effects'.
int32_t sc_potion_colour(const sc_nbt *contents);
