// A scenario's commands on blocks, time and the level's generators. subjects.h says how to add one.
#include "replay/scenario/subjects.h"

#include "sim/blocks/growth/growth.h"
#include "sim/environment/chunk_ticks.h"
#include "sim/level/block_entities.h"
#include "sim/level/chunks.h"
#include "sim/level/writes.h"
#include "sim/tick/tick.h"

// simctl cannot tell syntax that the game would refuse from syntax that only simctl cannot read, so
// either is unsupported.
void sc_run_console_command(sc_scenario *self, const char *command) {
    sc_level *overworld = self->server->levels.items[0];
    sc_command_source source = {.game = overworld->view.tags->game,
                                .command_data = &self->simulation->command_data,
                                .pos = sc_corner_of(self->server->spawn),
                                .has_position = true};
    sc_error error = {0};
    sc_run_command(command, source, &error);
    bool is_readable = !sc_failed(&error);
    source.level = overworld;
    if (is_readable)
        sc_run_command(command, source, &error);
    if (!is_readable || error.kind == SC_UNSUPPORTED)
        sc_fail_unsupported(self->error, "%s", error.message);
}

static void print_feedback(sc_scenario *self, const char *message, bool is_success,
                           int32_t result) {
    if (!self->prints_results) {
        sc_print_line(self, "C %s", message);
    } else if (is_success) {
        sc_print_line(self, "CF msg %s", message);
        sc_print_line(self, "CF result success %d", result);
    } else {
        sc_print_line(self, "CF result failure 0");
        sc_print_line(self, "CF fail %s", message);
    }
}

// Returns the game rule that a command sets, or -1 if it is another command.
static int rule_set_by(sc_names words) {
    for (int rule = 0; words.count == 3 && rule < SC_RULE_COUNT; rule++)
        if (strcmp(words.items[0], "gamerule") == 0 &&
            strcmp(words.items[1], sc_game_rules[rule].name) == 0)
            return rule;
    return -1;
}

// The engine's commands give no messages, so only those of the two commonest are made here.
static void run_and_print(sc_scenario *self, const char *command) {
    sc_names words = sc_split_words(&self->scratch, command);
    int rule = rule_set_by(words);
    int32_t before = rule >= 0 ? self->server->game_rules[rule] : 0;
    sc_run_console_command(self, command);
    sc_weather weather = self->server->weather;
    if (rule >= 0) {
        int32_t value = self->server->game_rules[rule];
        print_feedback(self,
                       sc_scenario_text(self, "Game rule %s is %s set to %s", words.items[1],
                                        value == before ? "already" : "now", words.items[2]),
                       value != before, value);
    } else if (words.count == 3 && strcmp(words.items[0], "weather") == 0) {
        const char *kind = weather.is_thundering ? "rain and thunder" : words.items[1];
        print_feedback(self, sc_scenario_text(self, "Set the weather to %s", kind), true,
                       MAX(weather.clear_ticks, weather.rain_ticks));
    } else {
        sc_print_gap(self, self->prints_results ? "CF " : "C ", "the feedback of a command");
    }
}

static const char *after_verb(const sc_scenario *self) {
    const char *rest = self->line + strcspn(self->line, " \t");
    return rest + strspn(rest, " \t");
}

static void cmd(sc_scenario *self) {
    run_and_print(self, after_verb(self));
}

static void cmd_quiet(sc_scenario *self) {
    sc_run_console_command(self, after_verb(self));
}

// The line is a command of the game as it stands.
static void console_line(sc_scenario *self) {
    run_and_print(self, self->line);
}

static void set_time(sc_scenario *self) {
    run_and_print(self, sc_scenario_text(self, "time set %s", after_verb(self)));
}

static void biome(sc_scenario *self) {
    run_and_print(self, sc_scenario_text(self, "fillbiome %s", after_verb(self)));
}

static void level_seed(sc_scenario *self) {
    self->level->random = sc_random_seeded(SC_RANDOM_LEGACY, sc_take_long(self));
}

static void rand_value(sc_scenario *self) {
    self->level->position_random = sc_take_int(self);
}

static void tick(sc_scenario *self) {
    for (int32_t left = self->words.count ? sc_take_int(self) : 1;
         left > 0 && sc_scenario_is_ok(self); left--)
        sc_scenario_tick(self);
}

static void dump(sc_scenario *self) {
    if (self->words.count == 0)
        sc_unpack_words(self, "entities,all_players");
    while (self->words.count > 0 && sc_scenario_is_ok(self))
        sc_run_dump(self, sc_take_word(self));
}

static void block(sc_scenario *self) {
    sc_pos pos = sc_take_pos(self);
    sc_state state = sc_take_state(self);
    if (sc_scenario_is_ok(self))
        sc_set_block(self->level, pos, state, SC_UPDATE_NEIGHBOURS);
}

static void light(sc_scenario *self) {
    sc_pos pos = sc_take_pos(self);
    sc_unpack_words(self, sc_scenario_text(self, "light[level=%d]", sc_take_int(self)));
    sc_state state = sc_take_state(self);
    if (sc_scenario_is_ok(self))
        sc_set_block(self->level, pos, state, SC_UPDATE_NEIGHBOURS);
}

static void fill(sc_scenario *self) {
    sc_block_box box = sc_take_box(self);
    sc_state state = sc_take_state(self);
    for (int32_t x = box.low.x; x <= box.high.x && sc_scenario_is_ok(self); x++)
        for (int32_t y = box.low.y; y <= box.high.y; y++)
            for (int32_t z = box.low.z; z <= box.high.z; z++)
                sc_set_block(self->level, (sc_pos){x, y, z}, state, SC_UPDATE_NEIGHBOURS);
}

static void tick_chunk(sc_scenario *self) {
    sc_chunk_pos pos = {.x = sc_take_int(self)};
    pos.z = sc_take_int(self);
    int32_t speed = sc_take_int(self);
    if (!sc_chunk_pos_storable(pos))
        sc_fail(self->error, "the chunk is outside the world");
    if (!sc_spend_work(self, MAX(speed, 0)))
        return;
    const sc_live_chunk *live = sc_level_chunk(self->level, pos);
    if (live)
        sc_tick_chunk(self->level, live, speed);
}

static void random_tick(sc_scenario *self) {
    sc_pos pos = sc_take_pos(self);
    sc_state state = sc_get_block(self->level, pos);
    if (sc_scenario_is_ok(self) && sc_state_has(state, SC_TICKS_RANDOMLY))
        sc_random_tick(self->level, pos, state);
}

// It runs the scheduled tick of whatever block is there.
static void dispense(sc_scenario *self) {
    sc_pos pos = sc_take_pos(self);
    if (sc_scenario_is_ok(self))
        sc_run_scheduled_tick(self->level, SC_BLOCK_TICKS, pos,
                              sc_state_block[sc_get_block(self->level, pos)]);
}

static void bonemeal(sc_scenario *self) {
    sc_pos pos = sc_take_pos(self);
    if (sc_scenario_is_ok(self))
        sc_print_line(self, "BONEMEAL %s", sc_use_bone_meal(self->level, pos) ? "true" : "false");
}

static void destroy(sc_scenario *self) {
    sc_pos pos = sc_take_pos(self);
    if (sc_scenario_is_ok(self))
        sc_print_line(self, "DESTROY %s",
                      sc_destroy_block(self->level, pos, true) ? "true" : "false");
}

static void be_nbt(sc_scenario *self) {
    const sc_nbt *changes = sc_take_snbt(self);
    sc_block_entity *entity = sc_block_entity_at(self->level, sc_take_pos(self));
    if (!entity || !changes) {
        sc_fail(self->error, "it needs a block entity, and SNBT to merge into it");
        return;
    }
    sc_nbt *data = sc_block_entity_save(self->level, entity, &self->scratch, false);
    sc_nbt_merge(&self->scratch, data, changes);
    sc_block_entity_load(self->level, entity, data, false);
    sc_block_entity_changed(self->level, entity);
}

static const sc_scenario_verb verbs[] = {
    {"be_nbt", be_nbt},
    {"biome", biome},
    {"block", block},
    {"bonemeal", bonemeal},
    {"cmd", cmd},
    {"cmd_quiet", cmd_quiet},
    {"destroy", destroy},
    {"difficulty", console_line},
    {"dispense", dispense},
    {"dump", dump},
    {"fill", fill},
    {"gamerule", console_line},
    {"level_seed", level_seed},
    {"light", light},
    {"rand_value", rand_value},
    {"random_tick", random_tick},
    {"tick", tick},
    {"tick_chunk", tick_chunk},
    {"time", set_time},
    {0},
};

const sc_scenario_subject sc_world_verbs = {.verbs = verbs};
