// Putting items in a bundle, and taking them out (the game's BundleContents).
#pragma once

#include "sim/item/components.h"

// Returns whether the stack is a bundle.
static inline bool sc_is_bundle(sc_component_pool *pool, sc_stack stack) {
    return stack.count && sc_component(pool, stack, "bundle_contents");
}

// Returns how many of `stack` the bundle has room for.
int sc_bundle_room(sc_component_pool *pool, sc_stack bundle, sc_stack stack, sc_error *error);

// Returns the bundle with the stack at its front. The caller has made sure that there is room.
sc_stack sc_bundle_with(sc_component_pool *pool, sc_stack bundle, sc_stack stack, sc_error *error);

// Takes the stack at the front out of the bundle. It is empty if the bundle is.
sc_stack sc_bundle_take(sc_component_pool *pool, sc_stack *bundle, sc_error *error);
