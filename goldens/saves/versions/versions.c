#include "goldens/saves/versions/versions.h"

#include "goldens/report_text.h"
#include "sim/data/game/presence.h"
#include "sim/data/pack_meta.h"

static bool has_file(const sc_archive *archive, const char *kind, const char *name) {
    g_autofree char *path = g_strdup_printf("data/minecraft/%s/%s.json", kind, name);
    return sc_archive_find(archive, path, &(size_t){0});
}

// Returns the version that a copy of the game's own data is of, or NULL for any other pack. Every
// version has added blocks, and the data has a loot table for nearly every block.
static const sc_game *game_by_contents(const sc_archive *archive) {
    if (!has_file(archive, "worldgen/world_preset", "normal") ||
        !has_file(archive, "loot_table/blocks", sc_blocks[SC_BLOCK_STONE].name))
        return NULL;
    const sc_game *game = sc_games;
    for (int block = 0; block < SC_BLOCK_COUNT; block++)
        if (!sc_game_has(game, sc_block_since[block]) &&
            has_file(archive, "loot_table/blocks", sc_blocks[block].name))
            game = &sc_games[sc_block_since[block]];
    return game;
}

// A pack that cannot be used is passed over here, and reported when a generator opens it.
static void find_game_of_packs(sc_save_versions *versions, const char *const *paths) {
    for (; *paths && !versions->is_pack_named; paths++) {
        sc_error error = {0};
        sc_archive *archive = sc_archive_open(*paths, &error);
        if (!archive)
            continue;
        const sc_game *game = sc_jar_game(archive, &error);
        versions->is_pack_named = game || sc_failed(&error);
        if (versions->is_pack_named || !versions->of_packs) {
            versions->of_packs = versions->is_pack_named ? game : game_by_contents(archive);
            versions->pack = *paths;
        }
        sc_archive_free(archive);
    }
}

static const char *name_in_level_dat(const sc_save *save) {
    return cJSON_GetStringValue(sc_json_get(save->source->provenance, "game"));
}

sc_save_versions sc_settle_versions(const sc_save *save, const sc_chunk_origin *origins) {
    const sc_check_options *options = save->capture->options;
    sc_save_versions versions = {0};
    if (options->game)
        versions.of_flag = sc_game_named(options->game, save->capture->error);
    find_game_of_packs(&versions, options->packs);
    size_t chunks[SC_GAMES] = {0};
    const sc_game *commonest = sc_default_game();
    for (size_t i = 0; i < save->source->entries.count; i++) {
        const sc_game *game = sc_game_of_data_version(origins[i].data_version);
        if (game && origins[i].is_wanted && ++chunks[game->id] > chunks[commonest->id])
            commonest = game;
    }
    const char *name = name_in_level_dat(save);
    const sc_game *candidates[] = {versions.of_flag, versions.of_packs,
                                   name ? sc_game_named(name, &(sc_error){0}) : NULL, commonest};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates) && !versions.game; i++) {
        if (candidates[i] && chunks[candidates[i]->id] > 0)
            versions.game = versions.sought = candidates[i];
        else if (!versions.sought)
            versions.sought = candidates[i];
    }
    return versions;
}

static bool disagrees(const sc_save_versions *versions, const sc_game *named) {
    return named && versions->game && named != versions->game;
}

bool sc_versions_agree(const sc_save_versions *versions) {
    return !disagrees(versions, versions->of_flag) && !disagrees(versions, versions->of_packs);
}

static void append_disagreement(GString *text, const sc_save_versions *versions) {
    const char *own = versions->game->name;
    g_string_append_printf(text, "the save is of Minecraft %s, but ", own);
    if (disagrees(versions, versions->of_packs))
        g_string_append_printf(text, "%s %s %s; pass the jar of %s", versions->pack,
                               versions->is_pack_named ? "is of" : "has the blocks of",
                               versions->of_packs->name, own);
    else
        g_string_append_printf(text, "--game names %s", versions->of_flag->name);
}

static void append_others(GString *text, const sc_save *save, const sc_game *game, int64_t count,
                          int32_t first) {
    g_string_append_printf(text,
                           "%s%s chunks were saved by another version of the game, the first with "
                           "DataVersion %d",
                           text->len ? "; also, " : "", sc_format_count(count).text, first);
    const sc_game *theirs = sc_game_of_data_version(first);
    if (theirs)
        g_string_append_printf(text, ", which is %s", theirs->name);
    if (name_in_level_dat(save))
        g_string_append_printf(text, ", and level.dat says %s", name_in_level_dat(save));
    if (theirs)
        g_string_append_printf(text, "; this check is of %s", game->name);
    else
        g_string_append(text, "; simctl generates only " SC_GAME_NAMES);
}

void sc_report_versions(const sc_save *save, const sc_save_versions *versions,
                        const sc_chunk_origin *origins) {
    sc_tally others = {.unit = "chunks of another version"};
    int64_t own = 0;
    int32_t first = 0;
    for (size_t i = 0; i < save->source->entries.count; i++) {
        if (!origins[i].is_wanted || origins[i].data_version == 0)
            continue;
        if (versions->game && sc_game_of_data_version(origins[i].data_version) == versions->game)
            own++;
        else if (others.masked++ == 0)
            first = origins[i].data_version;
    }
    g_autoptr(GString) text = g_string_new("");
    if (!sc_versions_agree(versions))
        append_disagreement(text, versions);
    if (others.masked)
        append_others(text, save, versions->game, others.masked, first);
    if (text->len == 0)
        return;
    if (!sc_versions_agree(versions))
        others.masked += own;
    sc_case *judged =
        sc_report_add(save->capture->report, SC_BY_VANILLA, "%s: version", save->capture->path);
    judged->reason = sc_case_text(judged, "%s", text->str);
    SC_PUSH(judged->tallies, others);
}

void sc_explain_pack_error(const sc_save_versions *versions, sc_error *error) {
    if (error->kind == SC_BAD_INPUT && versions->pack && !versions->is_pack_named &&
        versions->game != sc_default_game())
        sc_fail_within(error,
                       "the save is of Minecraft %s and no pack names its version, so the packs "
                       "were read in the format of %s, which they may not have",
                       versions->game->name, versions->game->name);
}
