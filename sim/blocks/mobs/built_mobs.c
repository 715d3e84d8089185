// Each body is a flat pattern of blocks, which may stand, lie or hang in any of 24 orientations.
//
// Unverified: no capture of the game checks these. The evidence is this project's tests alone.
#include "sim/blocks/mobs/built_mobs.h"

#include "sim/blocks/containers/containers.h"
#include "sim/blocks/mobs/copper_golem_statue.h"
#include "sim/level/kept_data.h"
#include "sim/level/mob_spawning.h"

enum { WITHER_BIRTH_TICKS = 220 };

// The rows run from the top down. '^' is a head, '#' is the body, and '~' is air.
typedef struct {
    sc_entity_type type;
    int32_t width, height;
    const char *rows[3];
} body_pattern;

static const body_pattern snow_golem = {SC_ENTITY_SNOW_GOLEM, 1, 3, {"^", "#", "#"}},
                          iron_golem = {SC_ENTITY_IRON_GOLEM, 3, 3, {"~^~", "###", "~#~"}},
                          copper_golem = {SC_ENTITY_COPPER_GOLEM, 1, 2, {"^", "#"}},
                          wither = {SC_ENTITY_WITHER, 3, 3, {"^^^", "###", "~#~"}};

// A pattern as it lies in the world.
typedef struct {
    const body_pattern *pattern;
    sc_pos top_left;
    sc_direction forward, up;
} placed_pattern;

static sc_pos cell_of(const placed_pattern *self, int32_t column, int32_t row) {
    sc_pos f = sc_step((sc_pos){0}, self->forward), u = sc_step((sc_pos){0}, self->up);
    // The columns run along the cross product of the two directions.
    sc_pos across = {(f.y * u.z - f.z * u.y) * column, (f.z * u.x - f.x * u.z) * column,
                     (f.x * u.y - f.y * u.x) * column};
    return sc_step_by(sc_pos_add(self->top_left, across), self->up, -row);
}

static bool is_wither_skull(sc_state state) {
    return sc_state_is(state, SC_BLOCK_WITHER_SKELETON_SKULL) ||
           sc_state_is(state, SC_BLOCK_WITHER_SKELETON_WALL_SKULL);
}

static bool fits(sc_level *level, sc_entity_type type, char part, sc_state state) {
    if (part == '~')
        return sc_state_has(state, SC_IS_AIR);
    if (part == '^')
        return type == SC_ENTITY_WITHER ? is_wither_skull(state)
                                        : sc_family_of(state) == SC_FAMILY_GOLEM_HEAD;
    switch (type) {
    case SC_ENTITY_SNOW_GOLEM: return sc_state_is(state, SC_BLOCK_SNOW_BLOCK);
    case SC_ENTITY_IRON_GOLEM: return sc_state_is(state, SC_BLOCK_IRON_BLOCK);
    case SC_ENTITY_COPPER_GOLEM: return sc_tagged(&level->view, SC_TAG_COPPER, state);
    default: return sc_tagged(&level->view, SC_TAG_WITHER_SUMMON_BASE_BLOCKS, state);
    }
}

static bool matches(sc_level *level, const placed_pattern *self, bool needs_heads) {
    const body_pattern *pattern = self->pattern;
    for (int32_t column = 0; column < pattern->width; column++)
        for (int32_t row = 0; row < pattern->height; row++) {
            char part = pattern->rows[row][column];
            if ((part != '^' || needs_heads) &&
                !fits(level, pattern->type, part, sc_get_block(level, cell_of(self, column, row))))
                return false;
        }
    return true;
}

// As in the game, the top left corner is looked for only at or above each coordinate of `start`.
// The order of the search decides between two bodies that share a head.
static bool find(sc_level *level, const body_pattern *pattern, sc_pos start, bool needs_heads,
                 placed_pattern *found) {
    int32_t reach = pattern->height - 1;
    sc_block_box corners = {start, sc_pos_add(start, (sc_pos){reach, reach, reach})};
    SC_EACH_POS (corner, corners) {
        SC_EACH_SIDE (forward) {
            SC_EACH_SIDE (up) {
                *found = (placed_pattern){pattern, corner, forward, up};
                if (!sc_same_axis(forward, up) && matches(level, found, needs_heads))
                    return true;
            }
        }
    }
    return false;
}

// Takes the blocks away with no neighbour updates, and spawns the mob `lift` above one of them.
static sc_entity *bring_to_life(sc_level *level, const placed_pattern *self, sc_pos feet,
                                double lift) {
    for (int32_t column = 0; column < self->pattern->width; column++)
        for (int32_t row = 0; row < self->pattern->height; row++) {
            sc_pos pos = cell_of(self, column, row);
            sc_state old = sc_get_block(level, pos);
            sc_set_block(level, pos, SC_AIR, 0);
            sc_block_broken_event(level, pos, NULL, old);
        }
    sc_entity *mob = sc_entity_spawn(level, self->pattern->type,
                                     sc_vec_of(feet.x + 0.5, feet.y + lift, feet.z + 0.5));
    return mob;
}

static void update_neighbours(sc_level *level, const placed_pattern *self) {
    for (int32_t column = 0; column < self->pattern->width; column++)
        for (int32_t row = 0; row < self->pattern->height; row++)
            sc_update_neighbours(level, cell_of(self, column, row), SC_BLOCK_AIR);
}

// Returns how far a block or a chest of copper has oxidised, from 0 to 3, whether waxed or not.
static int oxidation_of(sc_state state) {
    switch (sc_state_block[state]) {
    case SC_BLOCK_WAXED_EXPOSED_COPPER:
    case SC_BLOCK_WAXED_EXPOSED_COPPER_CHEST: return 1;
    case SC_BLOCK_WAXED_WEATHERED_COPPER:
    case SC_BLOCK_WAXED_WEATHERED_COPPER_CHEST: return 2;
    case SC_BLOCK_WAXED_OXIDIZED_COPPER:
    case SC_BLOCK_WAXED_OXIDIZED_COPPER_CHEST: return 3;
    default: return MAX(sc_state_info(state)->copper_age - 1, 0);
    }
}

// The chest joins a single copper chest beside it, and then both are as the less oxidised one.
static sc_state chest_for(sc_level *level, sc_pos pos, int oxidation, sc_direction facing) {
    static const sc_block chests[] = {SC_BLOCK_COPPER_CHEST, SC_BLOCK_EXPOSED_COPPER_CHEST,
                                      SC_BLOCK_WEATHERED_COPPER_CHEST,
                                      SC_BLOCK_OXIDIZED_COPPER_CHEST};
    sc_state chest = sc_state_facing(sc_default_state(chests[oxidation]), facing);
    for (int half = SC_LEFT_CHEST; half <= SC_RIGHT_CHEST; half++) {
        sc_state joined = sc_state_with(chest, SC_PROPERTY_TYPE, half),
                 other = sc_get_beside(level, pos, sc_chest_partner(joined));
        if (sc_tagged(&level->view, SC_TAG_COPPER_CHESTS, other) && sc_facing(other) == facing &&
            sc_family_of(other) == SC_FAMILY_CHEST &&
            sc_state_get(other, SC_PROPERTY_TYPE) == SC_SINGLE_CHEST)
            return sc_state_as(joined, chests[MIN(oxidation, oxidation_of(other))]);
    }
    return chest;
}

// The golem stands where its head was, and its body becomes a chest.
static void build_copper_golem(sc_level *level, const placed_pattern *found) {
    sc_pos body = cell_of(found, 0, 1);
    int oxidation = oxidation_of(sc_get_block(level, body));
    sc_direction facing = sc_facing(sc_get_block(level, found->top_left));
    sc_entity *golem = bring_to_life(level, found, found->top_left, 0.05);
    update_neighbours(level, found);
    sc_set_block(level, body, chest_for(level, body, oxidation, facing), 0);
    sc_keep_text(sc_entity_data(golem), "weather_state", sc_weather_state_names[oxidation]);
    sc_entity_sound(golem, "entity.copper_golem.spawn", 1, 1);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    placed_pattern found;
    if (sc_same_block(state, old))
        return;
    if (find(level, &snow_golem, pos, true, &found) ||
        find(level, &iron_golem, pos, true, &found)) {
        sc_pos feet = cell_of(&found, found.pattern->width / 2, 2);
        sc_entity *golem = bring_to_life(level, &found, feet, 0.05);
        if (golem->type == SC_ENTITY_IRON_GOLEM)
            sc_keep_integer(sc_entity_data(golem), "PlayerCreated", SC_NBT_BYTE, 1);
        update_neighbours(level, &found);
    } else if (find(level, &copper_golem, pos, true, &found)) {
        build_copper_golem(level, &found);
    }
}

const sc_block_rules sc_golem_head_rules = {.on_place = on_place};

bool sc_can_build_golem(sc_level *level, sc_pos pos) {
    placed_pattern found;
    return find(level, &snow_golem, pos, false, &found) ||
           find(level, &iron_golem, pos, false, &found) ||
           find(level, &copper_golem, pos, false, &found);
}

bool sc_can_build_wither(sc_level *level, sc_pos pos) {
    placed_pattern found;
    return pos.y >= level->view.dimension.min_y + 2 && level->server->difficulty != SC_PEACEFUL &&
           find(level, &wither, pos, false, &found);
}

void sc_try_build_wither(sc_level *level, sc_pos pos) {
    placed_pattern found;
    if (!is_wither_skull(sc_get_block(level, pos)) || level->server->difficulty == SC_PEACEFUL ||
        !find(level, &wither, pos, true, &found))
        return;
    sc_entity *boss = bring_to_life(level, &found, cell_of(&found, 1, 2), 0.55);
    boss->yaw = boss->old_yaw = sc_axis_of(found.forward) == SC_X ? 0 : 90;
    boss->living->body_yaw = boss->yaw;
    sc_keep_integer(sc_entity_data(boss), "Invul", SC_NBT_INT, WITHER_BIRTH_TICKS);
    sc_set_health(boss, sc_max_health(boss) / 3);
    update_neighbours(level, &found);
}
