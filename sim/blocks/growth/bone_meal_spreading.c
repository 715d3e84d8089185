// Bone meal that seeds the ground around: on grass, under water, and on bushes, sea pickles, glow
// lichen and netherrack.
#include "sim/base/shuffle.h"
#include "sim/blocks/growth/bone_meal.h"
#include "sim/blocks/plants/multiface_spreader.h"
#include "sim/data/light_traits.h"

// Grass and water get this many attempts, and each sixteenth walks a step further than those
// before.
enum { ATTEMPTS = 128, ATTEMPTS_PER_STEP = 16, MAX_PICKLES_INDEX = 3 };

// Moves `pos` by a random walk. Returns false as soon as a step enters a full block or, with
// `needs_grass`, leaves the top of the grass.
static bool walk(sc_level *level, sc_pos *pos, int steps, bool needs_grass) {
    for (; steps > 0; steps--) {
        pos->x += sc_random_below(&level->random, 3) - 1;
        int32_t rise = sc_random_below(&level->random, 3) - 1;
        pos->y += rise * sc_random_below(&level->random, 3) / 2;
        pos->z += sc_random_below(&level->random, 3) - 1;
        if ((needs_grass &&
             !sc_state_is(sc_get_beside(level, *pos, SC_DOWN), SC_BLOCK_GRASS_BLOCK)) ||
            sc_state_has(sc_get_block(level, *pos), SC_IS_FULL_CUBE))
            return false;
    }
    return true;
}

static bool grass_rolls_one_in(sc_level *level, int32_t odds) {
    if (sc_view_has_change(&level->view, SC_GRASS_ROLLS_FLOATS))
        return sc_random_float(&level->random) < 1.0F / (float)odds;
    return sc_one_in(level, odds);
}

// Where a walk ends in air it places short grass, or one time in eight a flower of the biome. Short
// grass there may grow tall.
bool sc_fertilise_grass(sc_level *level, sc_pos ground, sc_state state) {
    if (!sc_has_room_at(level, sc_above(ground)))
        return false;
    for (int i = 0; i < ATTEMPTS; i++) {
        sc_pos pos = sc_above(ground);
        if (!walk(level, &pos, i / ATTEMPTS_PER_STEP, true))
            continue;
        sc_state found = sc_get_block(level, pos);
        if (sc_state_is(found, SC_BLOCK_SHORT_GRASS) && grass_rolls_one_in(level, 10))
            sc_fertilise_short_plant(level, pos, found);
        if (!sc_has_room_at(level, pos))
            continue;
        if (!grass_rolls_one_in(level, 8)) {
            sc_set_block(level, pos, sc_default_state(SC_BLOCK_SHORT_GRASS), 0);
            continue;
        }
        const sc_names *flowers = sc_climate_at(level, pos).flowers;
        if (flowers->count > 0)
            sc_grow_feature(
                level, flowers->items[sc_random_below(&level->random, (int32_t)flowers->count)],
                pos);
    }
    return true;
}

// Draws a block of a tag, which gives `fallback` if it is empty.
static sc_state draw_from_tag(sc_level *level, const char *tag, sc_state fallback) {
    g_autoptr(cJSON) field = cJSON_CreateString(tag);
    g_autoptr(GPtrArray) ids = sc_doc_id_set(level->server->packs, "block",
                                             &SC_DOC("the packs", field, &level->error), field);
    if (ids->len == 0)
        return fallback;
    const char *id = ids->pdata[sc_random_below(&level->random, (int32_t)ids->len)];
    return sc_default_state((sc_block)sc_block_find(id));
}

// Seagrass, or in a biome that has corals sometimes one of those. The first attempt after a click
// on a wall gives a fan on that wall.
static sc_state draw_water_plant(sc_level *level, sc_pos pos, sc_direction wall) {
    enum { FACINGS_TRIED = 4 };
    sc_state plant = sc_default_state(SC_BLOCK_SEAGRASS);
    const char *biome = sc_climate_at(level, pos).biome;
    if (!biome || !sc_is_in_tag(level->server->packs, "worldgen/biome", biome,
                                "produces_corals_from_bonemeal", &level->error))
        return plant;
    if (sc_is_horizontal(wall))
        plant = sc_state_facing(draw_from_tag(level, "#wall_corals", plant), wall);
    else if (sc_one_in(level, 4))
        plant = draw_from_tag(level, "#underwater_bonemeals", plant);
    for (int i = 0; i < FACINGS_TRIED && sc_tagged(&level->view, SC_TAG_WALL_CORALS, plant) &&
                    !sc_can_survive(level, pos, plant);
         i++)
        plant = sc_state_facing(plant, sc_horizontal(sc_random_below(&level->random, 4)));
    return plant;
}

static bool is_full_water(sc_state state) {
    return sc_state_is(state, SC_BLOCK_WATER) && sc_state_fluid[state].amount == 8;
}

bool sc_use_bone_meal_on_water(sc_level *level, sc_pos start, sc_direction face) {
    if (!is_full_water(sc_get_block(level, start)))
        return false;
    for (int i = 0; i < ATTEMPTS; i++) {
        sc_pos pos = start;
        if (!walk(level, &pos, i / ATTEMPTS_PER_STEP, false))
            continue;
        sc_state plant = draw_water_plant(level, pos, i == 0 ? face : SC_UP),
                 found = sc_get_block(level, pos);
        if (!sc_can_survive(level, pos, plant))
            continue;
        if (is_full_water(found))
            sc_set_block(level, pos, plant, SC_UPDATE_NEIGHBOURS);
        else if (sc_state_is(found, SC_BLOCK_SEAGRASS) &&
                 sc_state_is(sc_get_beside(level, pos, SC_UP), SC_BLOCK_WATER) &&
                 sc_one_in(level, 10))
            sc_fertilise_short_plant(level, pos, found);
    }
    return true;
}

// Returns the index of the first of those sides that has room for the plant, or -1.
static int first_free_side(sc_level *level, sc_pos pos, sc_state plant, const sc_direction *sides) {
    for (int i = 0; i < 4; i++)
        if (sc_is_air_at(level, sc_step(pos, sides[i])) &&
            sc_can_survive(level, sc_step(pos, sides[i]), plant))
            return i;
    return -1;
}

// Puts another of its kind on a free side. Tall dry grass gives the short kind.
bool sc_fertilise_bush(sc_level *level, sc_pos pos, sc_state state) {
    sc_direction sides[] = {SC_NORTH, SC_EAST, SC_SOUTH, SC_WEST};
    if (sc_state_is(state, SC_BLOCK_TALL_DRY_GRASS))
        state = sc_default_state(SC_BLOCK_SHORT_DRY_GRASS);
    if (first_free_side(level, pos, state, sides) < 0)
        return false;
    sc_shuffle(&level->random, sides, G_N_ELEMENTS(sides), sizeof *sides);
    sc_set_block(level, sc_step(pos, sides[MAX(first_free_side(level, pos, state, sides), 0)]),
                 state, SC_UPDATE_NEIGHBOURS);
    return true;
}

static bool is_on_coral(sc_level *level, sc_pos pos) {
    return sc_tagged(&level->view, SC_TAG_CORAL_BLOCKS, sc_get_beside(level, pos, SC_DOWN));
}

// Each place within two steps, at its own height or one below, has one chance in six.
bool sc_fertilise_sea_pickle(sc_level *level, sc_pos pos, sc_state state) {
    if (!sc_state_has(state, SC_HAS_FLUID) || !is_on_coral(level, pos))
        return false;
    for (int32_t dx = -2; dx <= 2; dx++) {
        for (int32_t dz = ABS(dx) - 2; dz <= 2 - ABS(dx); dz++) {
            for (int32_t dy = -1; dy <= 0; dy++) {
                sc_pos other = sc_pos_add(pos, (sc_pos){dx, dy, dz});
                if (!sc_pos_equal(other, pos) && sc_one_in(level, 6) &&
                    sc_state_is(sc_get_block(level, other), SC_BLOCK_WATER) &&
                    is_on_coral(level, other))
                    sc_set_block(level, other,
                                 sc_state_with(state, SC_PROPERTY_PICKLES,
                                               sc_random_below(&level->random, 4)),
                                 SC_UPDATE_NEIGHBOURS);
            }
        }
    }
    sc_set_block(level, pos, sc_state_with(state, SC_PROPERTY_PICKLES, MAX_PICKLES_INDEX), 0);
    return true;
}

// Uncovered netherrack turns into a nylium that touches it.
bool sc_fertilise_netherrack(sc_level *level, sc_pos pos, sc_state state) {
    bool has_warped = false, has_crimson = false;
    sc_block_box around = sc_block_box_grow((sc_block_box){pos, pos}, 1);
    SC_EACH_POS (each, around) {
        has_warped |= sc_state_is(sc_get_block(level, each), SC_BLOCK_WARPED_NYLIUM);
        has_crimson |= sc_state_is(sc_get_block(level, each), SC_BLOCK_CRIMSON_NYLIUM);
    }
    if (sc_state_light[sc_get_beside(level, pos, SC_UP)].dampening > 0 ||
        (!has_warped && !has_crimson))
        return false;
    bool is_warped = has_warped && (!has_crimson || sc_random_bool(&level->random));
    sc_set_block(level, pos,
                 sc_default_state(is_warped ? SC_BLOCK_WARPED_NYLIUM : SC_BLOCK_CRIMSON_NYLIUM),
                 SC_UPDATE_NEIGHBOURS);
    return true;
}

static bool pretend_to_set(sc_view *view, sc_pos pos, sc_state state) {
    return true;
}

// Spreads once, from the first face of a random order that can.
bool sc_fertilise_lichen(sc_level *level, sc_pos pos, sc_state state) {
    sc_multiface_spreader spreader = sc_level_spreader(level, SC_BLOCK_GLOW_LICHEN),
                          trial = spreader;
    trial.set = pretend_to_set;
    if (sc_spread_everywhere(trial, state, pos) == 0)
        return false;
    sc_direction faces[] = {SC_DOWN, SC_UP, SC_NORTH, SC_SOUTH, SC_WEST, SC_EAST};
    sc_shuffle(&level->random, faces, SC_DIRECTIONS, sizeof *faces);
    for (int i = 0; i < SC_DIRECTIONS; i++)
        if (sc_state_test(state, sc_side_property(faces[i])) &&
            sc_spread_once(spreader, state, pos, faces[i], &level->random))
            break;
    return true;
}
