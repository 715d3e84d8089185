// The rules of chance for things that grow where they stand. sim/blocks/growth has the game's rules
// that the rates come from.
#include "goldens/saves/budgets/chance_rule.h"
#include "sim/blocks/terrain/speleothem.h"

static int age_of(sc_state state) {
    return sc_state_get(state, SC_PROPERTY_AGE);
}

// Kelp and the vines of caves and the Nether are columns of a body block that end in a head.
typedef struct {
    sc_block head, body;
    sc_direction direction;
} column_plant;

static const column_plant *column_plant_of(sc_state state) {
    static const column_plant plants[] = {
        {SC_BLOCK_KELP, SC_BLOCK_KELP_PLANT, SC_UP},
        {SC_BLOCK_TWISTING_VINES, SC_BLOCK_TWISTING_VINES_PLANT, SC_UP},
        {SC_BLOCK_WEEPING_VINES, SC_BLOCK_WEEPING_VINES_PLANT, SC_DOWN},
        {SC_BLOCK_CAVE_VINES, SC_BLOCK_CAVE_VINES_PLANT, SC_DOWN}};
    for (size_t i = 0; i < G_N_ELEMENTS(plants); i++)
        if (sc_state_is(state, plants[i].head) || sc_state_is(state, plants[i].body))
            return &plants[i];
    return NULL;
}

static bool is_plant_head(sc_state state) {
    return column_plant_of(state) && sc_has_property(state, SC_PROPERTY_AGE);
}

// Tells whether the saved block was answered by something other than the rule that is asked, in
// which case the generated block says nothing about what grew from it.
static bool has_other_answer(const sc_change *change, sc_pos pos) {
    const sc_block_difference *difference = sc_find_difference_at(change->tile, pos);
    return difference && difference->answer != SC_UNANSWERED && difference->cause != change->cause;
}

// Each new head is one age older than the last, so the saved head's age must be the generated one's
// plus the blocks between them. That stays exact however old the world is. A body that ends a
// column becomes a head of any age.
static double plant_head_grows(const sc_change *change) {
    const sc_tile *tile = change->tile;
    const column_plant *plant = column_plant_of(change->to);
    if (!plant || (column_plant_of(change->from) != plant && !sc_had_room(change)))
        return SC_IMPOSSIBLE;
    sc_pos start = change->pos, tip = change->pos;
    while (sc_state_is(sc_saved_block(tile, tip), plant->body))
        tip = sc_step(tip, plant->direction);
    while (column_plant_of(sc_generated_block(tile, start)) != plant &&
           column_plant_of(sc_saved_block(tile, start)) == plant &&
           !has_other_answer(change, start))
        start = sc_step(start, sc_opposite(plant->direction));
    sc_state old = sc_generated_block(tile, start), head = sc_saved_block(tile, tip);
    if (!sc_state_is(head, plant->head) || column_plant_of(sc_saved_block(tile, start)) != plant)
        return SC_IMPOSSIBLE;
    int length = ABS(tip.y - start.y);
    sc_pos next = sc_step(start, plant->direction);
    bool is_last =
        column_plant_of(sc_generated_block(tile, next)) != plant || has_other_answer(change, next);
    bool fits = is_last && length > 0 && age_of(head) == age_of(old) + length;
    if (has_other_answer(change, start) || (is_last && sc_state_is(old, plant->body)))
        fits = age_of(head) >= length;
    if (!fits)
        return SC_IMPOSSIBLE;
    return sc_pos_equal(change->pos, tip) ? length : 0;
}

// Returns how many blocks of the saved stalk lie at and below a position.
static int stalk_height(const sc_change *change, sc_pos pos, sc_block block) {
    int height = 0;
    while (sc_state_is(sc_saved_block(change->tile, sc_step_by(pos, SC_DOWN, height)), block))
        height++;
    return height;
}

static bool is_cane_or_cactus(sc_state state) {
    return sc_state_is(state, SC_BLOCK_SUGAR_CANE) || sc_state_is(state, SC_BLOCK_CACTUS);
}

// The top block counts its random ticks in `age`, and on the sixteenth it starts again from 0 and
// grows a block, up to a height of three. A cactus may flower on the ninth.
static double cane_or_cactus_grows(const sc_change *change) {
    enum { TALLEST = 3, TICKS_TO_GROW = 16, TICKS_TO_FLOWER = 9 };
    sc_pos below = sc_below(change->pos);
    sc_block block = sc_state_block[change->to];
    if (block == SC_BLOCK_CACTUS_FLOWER && sc_is_empty_block(change->from) &&
        sc_has_parent_in(change, sc_blocks_around(below, 0), SC_BLOCK_CACTUS))
        return MAX(TICKS_TO_FLOWER - age_of(sc_saved_beside(change, SC_DOWN)), 0);
    if (!is_cane_or_cactus(change->to))
        return SC_IMPOSSIBLE;
    int height = stalk_height(change, change->pos, block), age = age_of(change->to);
    bool is_top = !sc_state_is(sc_saved_beside(change, SC_UP), block);
    if (age > 0 && (!is_top || (block == SC_BLOCK_SUGAR_CANE && height >= TALLEST)))
        return SC_IMPOSSIBLE;
    if (sc_keeps_block(change))
        return is_top ? sc_rise_of(change, SC_PROPERTY_AGE) : 0;
    if (!sc_is_empty_block(change->from) || height > TALLEST ||
        !sc_has_parent_in(change, sc_blocks_around(below, 0), block))
        return SC_IMPOSSIBLE;
    return TICKS_TO_GROW - age_of(sc_generated_block(change->tile, below)) + age;
}

static bool is_bamboo(sc_state state) {
    return sc_state_is(state, SC_BLOCK_BAMBOO);
}

// Only a top block of stage 0 grows. The leaves of the two blocks under a new one move up.
static double bamboo_grows(const sc_change *change) {
    enum { TALLEST = 16 };
    if (!is_bamboo(change->to))
        return SC_IMPOSSIBLE;
    if (is_bamboo(change->from)) {
        sc_block_box above = {sc_above(change->pos), sc_step_by(change->pos, SC_UP, 3)};
        return sc_rise_of(change, SC_PROPERTY_STAGE) == 0 && sc_has_spread_to(change, above)
                   ? 0
                   : SC_IMPOSSIBLE;
    }
    return sc_one_event_if(
        sc_is_empty_block(change->from) &&
        sc_has_parent_in(change, sc_blocks_around(sc_below(change->pos), 0), SC_BLOCK_BAMBOO) &&
        sc_state_get(sc_saved_beside(change, SC_DOWN), SC_PROPERTY_STAGE) == 0 &&
        stalk_height(change, change->pos, SC_BLOCK_BAMBOO) <= TALLEST);
}

static bool is_propagule(sc_state state) {
    return sc_state_is(state, SC_BLOCK_MANGROVE_PROPAGULE);
}

static double grows_older(const sc_change *change) {
    return sc_changes_only(change, SC_PROPERTY_AGE) && sc_state_has(change->from, SC_TICKS_RANDOMLY)
               ? sc_rise_of(change, SC_PROPERTY_AGE)
               : SC_IMPOSSIBLE;
}

static double propagule_ripens(const sc_change *change) {
    return is_propagule(change->from) ? grows_older(change) : SC_IMPOSSIBLE;
}

static bool is_crop(sc_state state) {
    sc_family family = sc_family_of(state);
    return family == SC_FAMILY_ATTACHED_STEM || sc_state_is(state, SC_BLOCK_COCOA) ||
           (family == SC_FAMILY_PLANT && sc_has_property(state, SC_PROPERTY_AGE) &&
            !is_propagule(state));
}

// Tells whether a stem next to a new fruit has attached itself to it.
static bool is_fruit_of(const sc_change *change, sc_block fruit, sc_block attached_stem) {
    SC_EACH_HORIZONTAL (side) {
        sc_state stem = sc_saved_beside(change, side);
        if (sc_state_is(change->to, fruit) && sc_state_is(stem, attached_stem) &&
            sc_facing(stem) == sc_opposite(side) &&
            sc_is_accounted_for(change->tile, sc_step(change->pos, side)))
            return sc_is_empty_block(change->from);
    }
    return false;
}

static double crop_ripens(const sc_change *change) {
    enum { RIPE_STEM = 7 };
    if (sc_change_is(change, SC_BLOCK_MELON_STEM, SC_BLOCK_ATTACHED_MELON_STEM) ||
        sc_change_is(change, SC_BLOCK_PUMPKIN_STEM, SC_BLOCK_ATTACHED_PUMPKIN_STEM))
        return RIPE_STEM - age_of(change->from) + 1;
    if (sc_state_is(change->to, SC_BLOCK_MELON) || sc_state_is(change->to, SC_BLOCK_PUMPKIN))
        return is_fruit_of(change, SC_BLOCK_MELON, SC_BLOCK_ATTACHED_MELON_STEM) ||
                       is_fruit_of(change, SC_BLOCK_PUMPKIN, SC_BLOCK_ATTACHED_PUMPKIN_STEM)
                   ? 0
                   : SC_IMPOSSIBLE;
    return is_crop(change->from) ? grows_older(change) : SC_IMPOSSIBLE;
}

static bool is_farmland(sc_state state) {
    return sc_state_is(state, SC_BLOCK_FARMLAND);
}

// Farmland gets fully wet at once and dries by steps. Dry farmland with no crop becomes dirt.
static double farmland_wets_or_dries(const sc_change *change) {
    if (!is_farmland(change->from))
        return SC_IMPOSSIBLE;
    if (is_farmland(change->to))
        return MAX(-sc_rise_of(change, SC_PROPERTY_MOISTURE), 1);
    return sc_one_event_if(
        (sc_state_is(change->to, SC_BLOCK_DIRT) || sc_state_is(change->to, SC_BLOCK_GRASS_BLOCK)) &&
        !sc_tile_tagged(change->tile, SC_TAG_MAINTAINS_FARMLAND, sc_saved_beside(change, SC_UP)));
}

static bool is_sapling(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_PLANT && sc_has_property(state, SC_PROPERTY_STAGE) &&
           !is_propagule(state);
}

// A sapling, such as a savanna village's, takes two events to become a tree. The tree's other
// blocks count a little each, so that one sapling cannot excuse a forest.
//
// Unverified: no captured save has a sapling that grew.
static double sapling_grows(const sc_change *change) {
    const double per_block = 1.0 / 50;
    bool is_log = sc_tile_tagged(change->tile, SC_TAG_LOGS, change->to);
    if (is_sapling(change->from))
        return is_log ? 2 : sc_one_event_if(sc_changes_only(change, SC_PROPERTY_STAGE));
    bool is_tree = (is_log || sc_family_of(change->to) == SC_FAMILY_LEAVES) &&
                   (sc_is_empty_block(change->from) ||
                    sc_tile_tagged(change->tile, SC_TAG_REPLACEABLE_BY_TREES, change->from));
    return is_tree && sc_has_spread_to(change, sc_blocks_around(change->pos, 1)) ? per_block
                                                                                 : SC_IMPOSSIBLE;
}

// Returns 1 for a small bud up to 4 for a cluster, and 0 for any other block.
static int bud_size(sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_SMALL_AMETHYST_BUD: return 1;
    case SC_BLOCK_MEDIUM_AMETHYST_BUD: return 2;
    case SC_BLOCK_LARGE_AMETHYST_BUD: return 3;
    case SC_BLOCK_AMETHYST_CLUSTER: return 4;
    default: return 0;
    }
}

static bool is_budding_amethyst(sc_state state) {
    return sc_state_is(state, SC_BLOCK_BUDDING_AMETHYST);
}

static double amethyst_grows(const sc_change *change) {
    int growth = bud_size(change->to) - bud_size(change->from);
    sc_direction facing = sc_facing(change->to);
    bool had_room = bud_size(change->from) ? sc_facing(change->from) == facing
                                           : sc_is_empty_block(change->from);
    sc_pos base = sc_step(change->pos, sc_opposite(facing));
    return growth > 0 && had_room &&
                   sc_has_parent_in(change, sc_blocks_around(base, 0), SC_BLOCK_BUDDING_AMETHYST)
               ? growth
               : SC_IMPOSSIBLE;
}

static bool is_speleothem(sc_state state) {
    return sc_family_of(state) == SC_FAMILY_SPELEOTHEM;
}

// Tells whether a stalactite that can grow hangs at or above the change, with nothing in its way.
// Dripstone needs water on the block that it hangs from.
static bool is_under_growing_stalactite(const sc_change *change) {
    enum { FURTHEST = 7 + 10 }; // its greatest length, and the drop to a stalagmite
    for (int rise = 1; rise <= FURTHEST + 1; rise++) {
        sc_pos pos = sc_step_by(change->pos, SC_UP, rise), root = sc_below(pos);
        sc_state state = sc_saved_block(change->tile, pos),
                 hanging = sc_saved_block(change->tile, root);
        if (is_speleothem(state) || !sc_state_has(state, SC_BLOCKS_MOTION))
            continue;
        if (sc_state_block[hanging] != sc_state_block[change->to] ||
            sc_tip_direction(hanging) != SC_DOWN ||
            (!is_speleothem(sc_generated_block(change->tile, root)) &&
             !sc_is_accounted_for(change->tile, root)))
            return false;
        if (sc_state_is(hanging, SC_BLOCK_SULFUR_SPIKE))
            return sc_state_is(state, SC_BLOCK_SULFUR);
        return sc_state_is(state, SC_BLOCK_DRIPSTONE_BLOCK) &&
               sc_state_is(sc_saved_block(change->tile, sc_above(pos)), SC_BLOCK_WATER);
    }
    return false;
}

// Growth adds a tip, or merges two that touch. The blocks behind a new tip get thicker.
static double speleothem_grows(const sc_change *change) {
    if (!is_speleothem(change->to))
        return SC_IMPOSSIBLE;
    bool merges = sc_changes_only(change, SC_PROPERTY_THICKNESS) &&
                  sc_speleothem_thickness(change->to) == SC_MERGED_TIP;
    if (sc_is_empty_block(change->from) || merges)
        return sc_one_event_if(is_under_growing_stalactite(change));
    sc_block_box column = {sc_step_by(change->pos, SC_DOWN, 2), sc_step_by(change->pos, SC_UP, 2)};
    return sc_changes_only(change, SC_PROPERTY_THICKNESS) && sc_has_spread_to(change, column)
               ? 0
               : SC_IMPOSSIBLE;
}

// Unverified: no captured save has mud that a stalactite dried.
static double mud_dries(const sc_change *change) {
    if (!sc_change_is(change, SC_BLOCK_MUD, SC_BLOCK_CLAY))
        return SC_IMPOSSIBLE;
    sc_state root = sc_saved_block(change->tile, sc_step_by(change->pos, SC_DOWN, 2));
    return sc_one_event_if(sc_state_is(root, SC_BLOCK_POINTED_DRIPSTONE) &&
                           sc_tip_direction(root) == SC_DOWN);
}

static bool is_unwaxed_copper(sc_state state) {
    return sc_state_info(state)->copper_age > 0;
}

// Unverified: no captured save has copper that oxidised.
static double copper_oxidises(const sc_change *change) {
    sc_state state = change->from;
    for (int events = 1; sc_state_info(state)->weathered != SC_BLOCK_AIR; events++) {
        state = sc_state_as(state, sc_state_info(state)->weathered);
        if (state == change->to)
            return events;
    }
    return SC_IMPOSSIBLE;
}

// Where several blocks share a rule, the rate is that of the fastest.
const sc_chance_rule sc_growth_chances[] = {
    {"kelp and hanging vines grow", plant_head_grows, is_plant_head, .rate = 0.14},
    {"sugar cane and cactus grow", cane_or_cactus_grows, is_cane_or_cactus, .rate = 1,
     .spreads = true},
    {"bamboo grows", bamboo_grows, is_bamboo, .rate = 1.0 / 3, .spreads = true},
    {"propagules ripen", propagule_ripens, is_propagule, .rate = 1},
    {"crops ripen", crop_ripens, is_crop, .rate = 1.0 / 3, .reach = 1, .spreads = true},
    {"farmland wets and dries", farmland_wets_or_dries, is_farmland, .rate = 1},
    {"saplings grow", sapling_grows, is_sapling, .base = 2, .rate = 1.0 / 7, .reach = 1,
     .spreads = true},
    {"amethyst grows", amethyst_grows, is_budding_amethyst, .rate = 0.2, .reach = 1},
    {"speleothems grow", speleothem_grows, is_speleothem, .rate = 0.0114, .spreads = true},
    {"mud dries", mud_dries, is_speleothem, .rate = 0.176},
    {"copper oxidises", copper_oxidises, is_unwaxed_copper, .rate = 0.057},
    {0}};
