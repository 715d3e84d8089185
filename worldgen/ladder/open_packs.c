#include "worldgen/ladder/open_packs.h"

#include "sim/data/pack_meta.h"

// scripts/tables/embed.py makes these. The built-in pack is written for the default version.
extern const sc_embedded_file sc_built_in_files[], sc_rule_data_files[];
extern const sc_embedded_file *const sc_built_in_supplements[SC_GAMES];
extern const sc_embedded_file *const sc_jar_supplements[SC_GAMES];

// Adds what a version needs beyond its packs. The built-in pack lacks the data of later blocks and
// rules. An older jar lacks the tags that simctl's rules read, because that version had the same
// blocks listed in its code, and so does a snapshot's data for the rules that moved last.
static void add_supplement(sc_packs *packs, bool is_built_in, sc_error *error) {
    const sc_game *game = sc_packs_game(packs);
    const sc_embedded_file *files =
        is_built_in ? sc_built_in_supplements[game->id] : sc_jar_supplements[game->id];
    bool is_newer = sc_game_has(game, (int)sc_default_game()->id);
    if (files->path)
        sc_packs_add_base(packs, sc_archive_embedded("the built-in tags", files),
                          is_newer ? game : sc_default_game(), error);
}

// Returns the version that the jars name, or `game` if none does.
static const sc_game *settle_game(const GPtrArray *archives, const sc_game *game, sc_error *error) {
    for (guint i = 0; i < archives->len; i++) {
        const sc_game *own = sc_jar_game(archives->pdata[i], error);
        if (own && game && own != game)
            sc_fail(error, "%s is of Minecraft %s, not %s", sc_archive_name(archives->pdata[i]),
                    own->name, game->name);
        if (own)
            game = own;
    }
    return game ? game : sc_default_game();
}

sc_packs *sc_open_packs(const char *const *paths, const sc_game *game, bool *is_built_in,
                        sc_error *error) {
    g_autoptr(GPtrArray) archives = g_ptr_array_new();
    for (; paths && *paths && !sc_failed(error); paths++) {
        sc_archive *archive = sc_archive_open(*paths, error);
        if (archive)
            g_ptr_array_add(archives, archive);
    }
    g_autoptr(sc_packs) packs = sc_packs_create(settle_game(archives, game, error));
    for (guint i = 0; i < archives->len; i++)
        sc_packs_add(packs, archives->pdata[i], error);
    *is_built_in = !sc_packs_has(packs, "worldgen/world_preset", "normal");
    add_supplement(packs, *is_built_in, error);
    if (*is_built_in && !sc_failed(error)) {
        sc_packs_add_base(packs, sc_archive_embedded("the built-in pack", sc_built_in_files),
                          sc_default_game(), error);
        sc_packs_add_rule_data(packs, sc_archive_embedded("simctl", sc_rule_data_files), error);
    }
    return sc_failed(error) ? NULL : g_steal_pointer(&packs);
}
