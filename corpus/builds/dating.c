#include "corpus/builds/dating.h"

#include "sim/data/foreign_names.h"

// Keys that the game no longer writes, each with the DataVersion of the last release that did.
// "Count" lasted until 1.20.4, but has 1.20.1's, so that the items which were renamed in between
// are found.
static const struct {
    const char *key;
    int32_t last_version;
} old_keys[] = {
    {"UUIDMost", 2230},   {"Text1", 3337},      {"Count", 3465},        {"BurnTime", 4082},
    {"Attributes", 3839}, {"ArmorItems", 4189}, {"FallDistance", 4189}, {"TileX", 4189},
};

// Returns the last version that could have saved the tag, if that is before `latest`. An item's
// components hold whatever a user likes, so they are no evidence.
static int32_t last_version_of(const sc_nbt *tag, int32_t latest) {
    SC_NBT_EACH (child, tag) {
        for (size_t i = 0; i < G_N_ELEMENTS(old_keys); i++)
            if (strcmp(child->name, old_keys[i].key) == 0)
                latest = MIN(latest, old_keys[i].last_version);
        if (strcmp(child->name, "components") != 0)
            latest = last_version_of(child, latest);
    }
    return latest;
}

static bool is_valid(const sc_nbt *state) {
    sc_state unused = SC_AIR;
    return sc_state_from_nbt(state, &unused, &(sc_error){0});
}

sc_nbt *sc_upgrade_undated_state(sc_arena *arena, sc_nbt *state) {
    if (sc_is_of_a_mod(sc_stored_state_of(state).name) || is_valid(state))
        return state;
    sc_upgrade upgrade = {.arena = arena, .from = SC_FLATTENED_VERSION, .game = sc_games};
    return sc_upgrade_tag(&upgrade, SC_DATA_BLOCK_STATE, sc_nbt_copy(arena, state));
}

// Many blocks are spelt alike on both sides of 1.13. One that only a later version has settles the
// matter. Failing that, so does one that only an earlier version has, and last the file's format.
static bool is_legacy(const sc_stored_build *stored) {
    bool has_old = stored->is_from_before_1_13;
    g_autoptr(cJSON) table = sc_legacy_table();
    sc_legacy legacy = {NULL, table};
    for (size_t i = 0; i < stored->palette.count; i++) {
        sc_nbt *state = stored->palette.items[i].state;
        if (sc_could_be_legacy_state(&legacy, state)) {
            sc_arena arena = {0};
            has_old = has_old || (sc_has_legacy_spelling(state) &&
                                  !is_valid(sc_upgrade_undated_state(&arena, state)));
            sc_arena_free(&arena);
        } else if (sc_block_find(sc_stored_state_of(state).name) >= 0 &&
                   !sc_is_numbered_state(state)) {
            return false;
        }
    }
    return has_old;
}

sc_build_date sc_date_build(const sc_stored_build *stored) {
    if (stored->data_version >= SC_OLDEST_UPGRADED_VERSION)
        return (sc_build_date){.data_version = (int32_t)MIN(stored->data_version, INT32_MAX)};
    bool is_old = is_legacy(stored);
    if (is_old || stored->is_from_1_13)
        return (sc_build_date){.data_version = SC_FLATTENED_VERSION, .is_legacy = is_old};
    int32_t latest = INT32_MAX;
    for (size_t i = 0; i < stored->blocks.count; i++)
        latest = last_version_of(stored->blocks.items[i].data, latest);
    for (size_t i = 0; i < stored->entities.count; i++)
        latest = last_version_of(stored->entities.items[i].data, latest);
    return (sc_build_date){.data_version = latest == INT32_MAX ? 0 : latest, .is_guess = true};
}
