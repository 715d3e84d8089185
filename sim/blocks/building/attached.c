// Blocks that stand on, hang from or are attached to one other block, and pop off without it:
// torches, ladders, signs, banners, lanterns, carpets, snow layers, amethyst, cocoa, shelf
// mushrooms, hanging roots and spore blossoms.
//
// Unverified: no capture of the game checks these supports in a ticking world. The evidence is this
// project's tests alone.
#include "sim/blocks/building/attached.h"
#include "sim/blocks/terrain/amethyst.h"

// The index of `layers=8`.
enum { DEEPEST_SNOW = 7 };

static bool is_carpet(const sc_view *view, sc_state state) {
    return sc_tagged(view, SC_TAG_WOOL_CARPETS, state) || sc_state_is(state, SC_BLOCK_MOSS_CARPET);
}

static sc_direction support_side(const sc_view *view, sc_state state) {
    bool hangs = sc_state_test(state, SC_PROPERTY_HANGING) ||
                 sc_tagged(view, SC_TAG_CEILING_HANGING_SIGNS, state) ||
                 sc_state_is(state, SC_BLOCK_HANGING_ROOTS) ||
                 sc_state_is(state, SC_BLOCK_SPORE_BLOSSOM);
    if (hangs)
        return SC_UP;
    // Cocoa faces its log. The others face away from their support, or up if they have no `facing`.
    return sc_state_is(state, SC_BLOCK_COCOA) ? sc_facing(state) : sc_opposite(sc_facing(state));
}

static bool supports_snow(const sc_view *view, sc_state below) {
    if (sc_tagged(view, SC_TAG_CANNOT_SUPPORT_SNOW_LAYER, below))
        return false;
    if (sc_state_is(below, SC_BLOCK_SNOW))
        return sc_state_get(below, SC_PROPERTY_LAYERS) == DEEPEST_SNOW;
    return sc_tagged(view, SC_TAG_SUPPORT_OVERRIDE_SNOW_LAYER, below) ||
           sc_can_attach_to(below, SC_DOWN);
}

bool sc_is_attached(sc_view *view, sc_pos pos, sc_state state) {
    sc_direction side = support_side(view, state);
    sc_state support = sc_view_beside(view, pos, side);
    if (sc_state_is(state, SC_BLOCK_SNOW))
        return supports_snow(view, support);
    if (sc_state_is(state, SC_BLOCK_COCOA))
        return sc_tagged(view, SC_TAG_SUPPORTS_COCOA, support);
    if (is_carpet(view, state))
        return !sc_state_has(support, SC_IS_AIR);
    if (sc_tagged(view, SC_TAG_SIGNS, state) || sc_tagged(view, SC_TAG_BANNERS, state))
        return sc_state_has(support, SC_IS_SOLID);
    if (sc_tagged(view, SC_TAG_WALL_HANGING_SIGNS, state))
        return true;
    bool needs_whole_face =
        sc_has_property(state, SC_PROPERTY_FACING) || sc_state_is(state, SC_BLOCK_HANGING_ROOTS);
    return needs_whole_face ? sc_has_sturdy_support(view, pos, side)
                            : sc_has_center_support(view, pos, side);
}

// Carpets and snow check their support on a shape update from any side.
sc_state sc_update_attached_shape(sc_view *view, sc_shape_change change) {
    bool checks_support = change.toward == support_side(view, change.state) ||
                          is_carpet(view, change.state) || sc_state_is(change.state, SC_BLOCK_SNOW);
    return !checks_support || sc_is_attached(view, change.pos, change.state) ? change.state
                                                                             : SC_AIR;
}

static void on_projectile_hit(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                              const sc_entity *projectile) {
    if (sc_state_is(state, SC_BLOCK_AMETHYST_CLUSTER) ||
        sc_state_is(state, SC_BLOCK_LARGE_AMETHYST_BUD) ||
        sc_state_is(state, SC_BLOCK_MEDIUM_AMETHYST_BUD) ||
        sc_state_is(state, SC_BLOCK_SMALL_AMETHYST_BUD))
        sc_chime_amethyst(level, pos, state, face, projectile);
}

const sc_block_rules sc_attached_rules = {.on_projectile_hit = on_projectile_hit,
                                          .update_shape = sc_update_attached_shape,
                                          .can_survive = sc_is_attached};
