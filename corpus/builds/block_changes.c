#include "corpus/builds/block_changes.h"

#include "sim/blocks/families.h"
#include "sim/data/item_classes.h"

// Changes the block to the one whose name is those two parts, and keeps its properties. Returns
// whether there is such a block.
static bool become(sc_build_block *block, const char *prefix, const char *suffix) {
    g_autofree char *name = g_strconcat(prefix, suffix, NULL);
    int found = sc_block_find(name);
    if (found >= 0)
        block->state = sc_state_as(block->state, (sc_block)found);
    return found >= 0;
}

static bool is_on_wall(const sc_build_block *block) {
    return sc_has_property(block->state, SC_PROPERTY_FACING);
}

void sc_colour_bed(sc_build_block *bed, int64_t colour) {
    become(bed, sc_dye_colours[colour & 15].name, "_bed");
}

void sc_colour_banner(sc_build_block *banner, int64_t base) {
    become(banner, sc_dye_colours[15 - (base & 15)].name,
           is_on_wall(banner) ? "_wall_banner" : "_banner");
}

void sc_choose_head(sc_build_block *head, int64_t kind) {
    enum { SKULLS = 2 }; // The kinds after these are called heads.
    static const char *const kinds[] = {"skeleton", "wither_skeleton", "zombie", "player",
                                        "creeper",  "dragon",          "piglin"};
    static const char *const suffixes[2][2] = {{"_skull", "_wall_skull"}, {"_head", "_wall_head"}};
    if ((uint64_t)kind < G_N_ELEMENTS(kinds))
        become(head, kinds[kind], suffixes[kind >= SKULLS][is_on_wall(head)]);
}

// A potted azalea alone has another word after its name.
bool sc_fill_flower_pot(sc_build_block *pot, const char *plant) {
    g_autofree char *potted = g_strconcat("potted_", plant, NULL);
    return become(pot, potted, "") || become(pot, potted, "_bush");
}

void sc_join_halves(sc_build_block *lower, sc_build_block *upper) {
    sc_family family = sc_family_of(lower->state);
    if ((family != SC_FAMILY_DOOR && family != SC_FAMILY_DOUBLE_PLANT) ||
        sc_family_of(upper->state) != family ||
        sc_state_get(lower->state, SC_PROPERTY_HALF) != SC_LOWER_HALF ||
        sc_state_get(upper->state, SC_PROPERTY_HALF) != SC_UPPER_HALF)
        return;
    bool is_in_water = sc_state_test(upper->state, SC_PROPERTY_WATERLOGGED);
    lower->state = sc_state_with(lower->state, SC_PROPERTY_HINGE,
                                 sc_state_get(upper->state, SC_PROPERTY_HINGE));
    upper->state = sc_state_with_flag(sc_state_with(lower->state, SC_PROPERTY_HALF, SC_UPPER_HALF),
                                      SC_PROPERTY_WATERLOGGED, is_in_water);
}
