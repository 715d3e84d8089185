#include "sim/level/loot_store.h"

static sc_random *find_sequence(sc_loot *loot, const char *name) {
    size_t place = loot->sequence_places
                       ? GPOINTER_TO_SIZE(g_hash_table_lookup(loot->sequence_places, name))
                       : 0;
    return place ? &loot->sequences.items[place - 1].random : NULL;
}

sc_random *sc_set_loot_sequence(sc_loot *loot, const char *name, sc_random random) {
    if (!loot->sequence_places)
        loot->sequence_places = g_hash_table_new(g_str_hash, g_str_equal);
    if (!find_sequence(loot, name)) {
        char *kept = sc_arena_text(&loot->arena, name);
        SC_PUSH_IN(&loot->arena, loot->sequences, (sc_random_sequence){kept, random});
        g_hash_table_insert(loot->sequence_places, kept, GSIZE_TO_POINTER(loot->sequences.count));
    }
    sc_random *found = find_sequence(loot, name);
    *found = random;
    return found;
}

sc_random *sc_loot_sequence(sc_loot *loot, const char *name) {
    sc_random *found = find_sequence(loot, name);
    if (found)
        return found;
    // The world's seed is widened to 128 bits, combined with the name's MD5, and only then mixed.
    uint64_t low = (uint64_t)loot->seed ^ SC_SILVER_RATIO_64;
    sc_random_factory factory = {low, low + SC_GOLDEN_RATIO_64, SC_RANDOM_XOROSHIRO};
    sc_random unmixed = loot->omits_sequence_ids ? sc_random_xoroshiro(factory.low, factory.high)
                                                 : sc_random_named(&factory, name);
    return sc_set_loot_sequence(
        loot, name,
        sc_random_xoroshiro(sc_mix_stafford13(unmixed.low), sc_mix_stafford13(unmixed.high)));
}

void sc_loot_clear(sc_loot *loot) {
    g_clear_pointer(&loot->sequence_places, g_hash_table_unref);
    g_clear_pointer(&loot->enchantments, g_hash_table_unref);
    g_clear_pointer(&loot->modifier_ids, g_hash_table_unref);
    sc_arena_free(&loot->arena);
}
