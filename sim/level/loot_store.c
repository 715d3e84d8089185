#include "sim/level/loot_store.h"

sc_random *sc_loot_sequence(sc_loot *loot, const char *name) {
    for (size_t i = 0; i < loot->sequences.count; i++)
        if (strcmp(loot->sequences.items[i].name, name) == 0)
            return &loot->sequences.items[i].random;
    // The world's seed is widened to 128 bits, combined with the name's MD5, and only then mixed.
    uint64_t low = (uint64_t)loot->seed ^ SC_SILVER_RATIO_64;
    sc_random unmixed = sc_random_named(
        &(sc_random_factory){low, low + SC_GOLDEN_RATIO_64, SC_RANDOM_XOROSHIRO}, name);
    sc_random_sequence sequence = {
        sc_arena_text(&loot->arena, name),
        sc_random_xoroshiro(sc_mix_stafford13(unmixed.low), sc_mix_stafford13(unmixed.high))};
    SC_PUSH_IN(&loot->arena, loot->sequences, sequence);
    return &loot->sequences.items[loot->sequences.count - 1].random;
}

void sc_loot_clear(sc_loot *loot) {
    g_clear_pointer(&loot->enchantments, g_hash_table_unref);
    g_clear_pointer(&loot->modifier_ids, g_hash_table_unref);
    sc_arena_free(&loot->arena);
}
