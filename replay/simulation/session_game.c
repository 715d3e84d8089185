#include "replay/simulation/session_game.h"

static void agree(sc_named_game *named, const sc_game *game, const char *origin, sc_error *error) {
    if (game && !named->game)
        *named = (sc_named_game){game, origin};
    else if (game && game != named->game)
        sc_fail(error, "%s is of Minecraft %s, but %s is of %s", named->origin, named->game->name,
                origin, game->name);
}

// A save that is only regions has no level.dat to name its version, so its first chunk does.
static const sc_game *game_of_save(const sc_source *save) {
    sc_error unknown = {0};
    const char *name = cJSON_GetStringValue(sc_json_get(save->provenance, "game"));
    if (name)
        return sc_game_named(name, &unknown);
    g_autoptr(sc_chunk) chunk =
        save->entries.count ? sc_source_chunk(save, save->entries.items, &unknown) : NULL;
    return chunk ? sc_game_of_data_version(chunk->data_version) : NULL;
}

sc_named_game sc_session_game(const sc_session *session, const sc_source *save, const char *asked,
                              sc_error *error) {
    sc_named_game named = {0};
    agree(&named, save ? game_of_save(save) : NULL, "the save", error);
    agree(&named, session->game, "the session", error);
    if (session->is_older_recording)
        agree(&named, sc_default_game(), "a recording that names no version", error);
    agree(&named, asked ? sc_game_named(asked, error) : NULL, "the run that was asked for", error);
    return named;
}
