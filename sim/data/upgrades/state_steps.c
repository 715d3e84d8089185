// The blocks whose properties changed. A property that was merely added needs no row, since the
// last step gives it its default.
#include "sim/data/game/presence.h"
#include "sim/data/state_nbt.h"
#include "sim/data/upgrades/state_text.h"
#include "sim/data/upgrades/tables.h"

#define REMOVE(version, ids, key) SC_REMOVE_KEY(version, ids, "Properties", key)
#define RENAME(version, ids, old_key, new_key)                                                     \
    SC_RENAME_KEY(version, ids, "Properties", old_key, new_key)
#define REVALUE(version, ids, key, old_value, new_value)                                           \
    SC_RENAME_VALUE(version, ids, "Properties." key, old_value, new_value)
#define WALL_SIDE(key)                                                                             \
    REVALUE(2503, "*_wall", key, "true", "low"), REVALUE(2503, "*_wall", key, "false", "none")

static bool has_value(const sc_nbt *properties, const char *key, const char *value) {
    return strcmp(sc_nbt_text(properties, key, value), value) == 0;
}

// Wire with no connection along one axis was drawn, and gave power, both ways along the other.
static void extend_wire(sc_upgrade *upgrade, sc_nbt *properties) {
    static const char *const sides[2][2] = {{"east", "west"}, {"north", "south"}};
    bool is_bare[2];
    for (int axis = 0; axis < 2; axis++)
        is_bare[axis] = has_value(properties, sides[axis][0], "none") &&
                        has_value(properties, sides[axis][1], "none");
    for (int i = 0; i < 4; i++) {
        const char *side = sides[i / 2][i % 2];
        if (is_bare[1 - i / 2] && sc_nbt_child(properties, side) &&
            has_value(properties, side, "none"))
            sc_put_string(upgrade, properties, side, "side");
    }
}

static void split_cauldron(sc_upgrade *upgrade, sc_nbt *state) {
    if (has_value(sc_nbt_child(state, "Properties"), "level", "0"))
        sc_take_key(state, "Properties");
    else
        sc_put_string(upgrade, state, "Name", "minecraft:water_cauldron");
}

// A block that the game lacks, such as a mod's, is left for the reader to keep or to refuse.
static void complete_state(sc_upgrade *upgrade, sc_nbt *tag) {
    sc_stored_state stored = sc_stored_state_of(tag);
    sc_state_pattern pattern = {0};
    if (sc_block_find(stored.name) < 0 || !sc_pattern_start(&pattern, stored.name, &(sc_error){0}))
        return;
    SC_NBT_EACH (property, stored.properties) {
        const char *value = property->type == SC_NBT_STRING ? property->text : "?";
        if (!sc_pattern_set(&pattern, property->name, value, &(sc_error){0})) {
            sc_upgrade_note_unknown(upgrade, "the old block state %s[%s=%s]", stored.name,
                                    property->name, value);
            return;
        }
    }
    if (tag->count == 1U + (stored.properties != NULL))
        sc_replace_value(tag, sc_state_to_compound(upgrade->arena, upgrade->game,
                                                   sc_pattern_state_in(upgrade->game, pattern)));
}

static const sc_upgrade_step steps[] = {
    // Some of the game's own templates of 1.13 have these, and the game reads past them.
    REMOVE(1519, "*_leaves", "check_decay decayable"),
    REMOVE(1952, "*_slab", "half"),
    WALL_SIDE("north"),
    WALL_SIDE("east"),
    WALL_SIDE("south"),
    WALL_SIDE("west"),
    REVALUE(2518, "jigsaw", "facing", "down", "down_south"),
    REVALUE(2518, "jigsaw", "facing", "up", "up_north"),
    REVALUE(2518, "jigsaw", "facing", "north", "north_up"),
    REVALUE(2518, "jigsaw", "facing", "south", "south_up"),
    REVALUE(2518, "jigsaw", "facing", "west", "west_up"),
    REVALUE(2518, "jigsaw", "facing", "east", "east_up"),
    RENAME(2518, "jigsaw", "facing", "orientation"),
    SC_STEP_AT(2531, "redstone_wire", "Properties", SC_NBT_COMPOUND, extend_wire),
    SC_STEP(2679, "cauldron", split_cauldron),
    // The game has no step for these two blocks of experiments, and so reads them with defaults.
    REVALUE(3463, "torchflower_crop", "age", "2", "0"),
    REMOVE(4189, "creaking_heart", "creaking"),
    REVALUE(4294, "creaking_heart", "active", "true", "awake"),
    REVALUE(4294, "creaking_heart", "active", "false", "uprooted"),
    RENAME(4294, "creaking_heart", "active", "creaking_heart_state"),
    RENAME(4305, "test_block", "test_block_mode", "mode"),
    SC_RENAME_KEY(SC_STATE_KEYS_VERSION, NULL, "", "Name", "id"),
    SC_RENAME_KEY(SC_STATE_KEYS_VERSION, NULL, "", "Properties", "properties"),
    SC_STEP(SC_AFTER_ALL_STEPS, NULL, complete_state),
};

const sc_upgrade_table sc_state_upgrades = {.kind = SC_DATA_BLOCK_STATE, SC_STEPS(steps)};
