// The target for the upgrade of old data.
#include "sim/data/snbt.h"
#include "sim/data/upgrades/upgrade.h"
#include "tests/fuzz/targets.h"

// The input is a byte for the kind, one for the game and two for the DataVersion. Then comes either
// binary NBT, or SNBT, which the fuzzer can change without breaking lengths. A chunk with an odd
// DataVersion is in the overworld.
void fuzz_upgrade(fuzz_fixture *fixture, const GString *input, sc_error *error) {
    sc_cursor header = sc_cursor_over(input);
    sc_arena arena = {0};
    sc_data_kind kind = (sc_data_kind)(sc_take_big_endian(&header, 1) % SC_DATA_KINDS);
    sc_upgrade upgrade = {.arena = &arena};
    upgrade.game = &sc_games[sc_take_big_endian(&header, 1) % SC_GAMES];
    upgrade.from = (int32_t)sc_take_big_endian(&header, 2);
    upgrade.chunk.is_in_overworld = upgrade.from % 2;
    if (header.overran)
        return;
    const char *text = input->str + header.offset;
    g_autoptr(GString) body = g_string_new_len(text, (gssize)(input->len - header.offset));
    sc_nbt *tag = *text == SC_NBT_COMPOUND ? sc_nbt_read(&arena, body, error)
                                           : sc_snbt_read(&arena, &text, error);
    sc_upgrade_tag(&upgrade, kind, tag);
    // Whatever comes out must be NBT that can be read again, unless the upgrade has named a fault.
    if (tag && tag->type == SC_NBT_COMPOUND && upgrade.unknown.count == 0) {
        g_autoptr(GString) written = g_string_new("");
        sc_nbt_put_tree(written, "", tag, NULL);
        sc_nbt_read(&arena, written, error);
        g_assert_cmpstr(error->message, ==, "");
    }
    sc_arena_free(&arena);
}
