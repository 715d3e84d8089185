#include "sim/data/game/game.h"

#include <simctl/version.h>

#include <string.h>

const sc_game sc_games[SC_GAMES] = {
    {SC_SINCE_1_21_11, "1.21.11", 4671, 4671, 94, 1},
    {SC_SINCE_26_1, "26.1", 4786, 4790, 101, 1},
    {SC_SINCE_26_2, SC_GAME_VERSION, SC_DATA_VERSION, SC_DATA_VERSION, SC_PACK_FORMAT_MAJOR,
     SC_PACK_FORMAT_MINOR},
    {SC_SINCE_26_3, "26.3", 5023, 5023, 121, 0},
};

const sc_game *sc_default_game(void) {
    return &sc_games[SC_SINCE_26_2];
}

static bool is_hotfix_of(const sc_game *game, const char *name) {
    size_t length = strlen(game->name);
    return game->last_data_version > game->data_version && g_str_has_prefix(name, game->name) &&
           name[length] == '.' &&
           g_ascii_string_to_unsigned(name + length + 1, 10, 0, 9, NULL, NULL);
}

const sc_game *sc_game_named(const char *name, sc_error *error) {
    for (const sc_game *game = sc_games; game < sc_games + SC_GAMES; game++)
        if (strcmp(name, game->name) == 0 || is_hotfix_of(game, name))
            return game;
    sc_fail(error, "unknown game version \"%s\"; simctl simulates " SC_GAME_NAMES, name);
    return NULL;
}

const sc_game *sc_game_of_data_version(int64_t data_version) {
    for (const sc_game *game = sc_games; game < sc_games + SC_GAMES; game++)
        if (game->data_version <= data_version && data_version <= game->last_data_version)
            return game;
    return NULL;
}
