// What a scenario does with players, and prints of them.
//
// To add a verb, a dump, a field of `set` or a field of an entity's line, write a function and name
// it in the subject at the end. subjects.h has the helpers, and entity_verbs.c has examples.
#include "replay/scenario/subjects.h"

#include "sim/level/players.h"

static void spawn_player(sc_scenario *self) {
    sc_take_flag(self, "sim");
    sc_take_flag(self, "joinburst");
    const char *name = sc_take_word(self);
    int mode = sc_take_choice(self, "creative survival adventure spectator");
    sc_vec pos = sc_take_vec(self);
    if (!sc_is_player_name(name) || sc_find_player(self->server, name) ||
        self->level->entities->players.count == SC_MAX_PLAYERS)
        sc_fail(self->error, "%s cannot join", name);
    if (!sc_scenario_is_ok(self))
        return;
    sc_seed_entities_from(self, name);
    sc_entity *player = sc_player_spawn(self->level, name, pos);
    player->player->inventory.game_mode = (sc_game_mode)mode;
    player->yaw = self->words.count > 0 ? (float)sc_take_double(self) : 0;
    player->pitch = self->words.count > 0 ? (float)sc_take_double(self) : 0;
    sc_name_entity(self, name, player);
}

static const sc_scenario_verb verbs[] = {{"spawn_player", spawn_player}, {0}};

const sc_scenario_subject sc_player_subject = {.verbs = verbs};
