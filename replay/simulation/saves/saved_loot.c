#include "replay/simulation/saves/saved_world.h"

#define SEQUENCES "minecraft:random_sequences"
#define LAST_MAP "minecraft:maps/last_id"

// Unverified: no capture has a map, or sequences whose salt or flags are not the default.
static int32_t read_map_count(const sc_nbt *last_map) {
    return sc_wrap_add32((int32_t)sc_nbt_integer(last_map, "map", -1), 1);
}

// Returns false if the tag holds no state of a generator.
static bool read_sequence(const sc_nbt *saved, sc_random *random) {
    const sc_nbt *source = sc_nbt_get(saved, "source", SC_NBT_LONG_ARRAY);
    if (!source || source->count != 2)
        return false;
    *random = sc_random_xoroshiro((uint64_t)sc_nbt_element(source, 0),
                                  (uint64_t)sc_nbt_element(source, 1));
    return true;
}

void sc_load_loot_state(sc_loot *loot, sc_world_data *data, sc_error *error) {
    const sc_nbt *saved = sc_world_saved_data(data, NULL, SEQUENCES, error);
    if (!sc_nbt_integer(saved, "include_world_seed", 1))
        loot->seed = 0;
    loot->seed ^= (int32_t)sc_nbt_integer(saved, "salt", 0);
    loot->omits_sequence_ids = !sc_nbt_integer(saved, "include_sequence_id", 1);
    SC_NBT_EACH (each, sc_nbt_get(saved, "sequences", SC_NBT_COMPOUND)) {
        sc_random random;
        if (read_sequence(each, &random))
            sc_set_loot_sequence(loot, each->name, random);
    }
    loot->map_count = read_map_count(sc_world_saved_data(data, NULL, LAST_MAP, error));
}

static void save_sequences(const sc_loot *loot, sc_arena *arena, sc_nbt *saved) {
    sc_nbt_ensure(arena, saved, "salt", SC_NBT_INT);
    sc_nbt *sequences = sc_nbt_ensure(arena, saved, "sequences", SC_NBT_COMPOUND);
    g_autoptr(GHashTable) by_name = sc_nbt_index(sequences);
    for (size_t i = 0; i < loot->sequences.count; i++) {
        const sc_random_sequence *now = &loot->sequences.items[i];
        sc_nbt *entry = g_hash_table_lookup(by_name, now->name);
        if (!entry)
            entry = sc_nbt_add(sequences, now->name, sc_nbt_new(arena, SC_NBT_COMPOUND));
        const int64_t source[] = {(int64_t)now->random.low, (int64_t)now->random.high};
        if (entry->type == SC_NBT_COMPOUND)
            sc_nbt_set(entry, "source", sc_nbt_new_array(arena, SC_NBT_LONG_ARRAY, source, 2));
    }
}

void sc_save_loot_state(const sc_loot *loot, sc_world_data *data, sc_error *error) {
    sc_arena *arena = sc_world_data_arena(data);
    sc_nbt *sequences = sc_world_saved_data(data, NULL, SEQUENCES, error),
           *last_map = sc_world_saved_data(data, NULL, LAST_MAP, error);
    if (sc_failed(error))
        return;
    if (loot->sequences.count > 0)
        save_sequences(loot, arena, sequences);
    if (loot->map_count != read_map_count(last_map))
        sc_nbt_set(last_map, "map",
                   sc_nbt_new_integer(arena, SC_NBT_INT, (int64_t)loot->map_count - 1));
}
