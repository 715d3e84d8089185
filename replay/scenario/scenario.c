// The runner of scenarios. The lines that come before the first command on the world choose that
// world, and it is made when such a command comes.
#include "replay/scenario/subjects.h"

#include "sim/base/lines.h"
#include "sim/data/identifier.h"
#include "sim/level/lighting.h"
#include "sim/level/tickets.h"

// The server on which the recordings were made. Distances are in chunks.
enum { DEFAULT_SEED = 4242, DEFAULT_PRELOAD = 6, MAX_PRELOAD = 32, PLAYER_DISTANCE = 4 };

// The first value of the game's counter of seeds.
#define FIRST_SEED_COUNTER 8682522807148012ULL

const sc_scenario_subject *const sc_scenario_subjects[] = {&sc_world_verbs,
                                                           &sc_world_dumps,
                                                           &sc_entity_verbs,
                                                           &sc_entity_dumps,
                                                           &sc_living_subject,
                                                           &sc_player_subject,
                                                           &sc_client_subject,
                                                           &sc_mob_subject,
                                                           &sc_loot_subject,
                                                           &sc_projectile_subject,
                                                           &sc_packet_subject,
                                                           &sc_spawning_subject,
                                                           NULL};

const sc_scenario_verb *sc_find_verb(const sc_scenario_verb *table, const char *name) {
    for (; table && table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

bool sc_spend_work(sc_scenario *self, double amount) {
    if (amount > (double)self->work_left)
        return sc_fail(self->error, "the scenario is over the limit on blocks and ticking chunks");
    self->work_left -= (int64_t)amount;
    return sc_scenario_is_ok(self);
}

void sc_seed_entities_from(sc_scenario *self, const char *text) {
    glong count = 0;
    g_autofree gunichar2 *units = g_utf8_to_utf16(text, -1, NULL, &count, NULL);
    uint64_t hash = 1125899906842597;
    for (glong i = 0; units && i < count; i++)
        hash = 31 * hash + units[i];
    self->server->seed_counter = hash;
}

void sc_run_dump(sc_scenario *self, const char *what) {
    size_t length = strcspn(what, ":");
    const char *kind = sc_scenario_text(self, "%.*s", (int)length, what);
    const sc_scenario_verb *dump = NULL;
    for (size_t i = 0; sc_scenario_subjects[i] && !dump; i++)
        dump = sc_find_verb(sc_scenario_subjects[i]->dumps, kind);
    if (!dump) {
        sc_print_gap(self, "", sc_scenario_text(self, "the dump %s", kind));
        return;
    }
    sc_names outer = self->words;
    self->words = (sc_names){0};
    if (what[length])
        sc_unpack_words(self, what + length + 1);
    dump->run(self);
    self->words = outer;
}

static void doubt(sc_scenario *self, const char *what) {
    if (!self->output->doubt)
        self->output->doubt = sc_arena_text(&self->output->arena, what);
}

static void look_for_ai(sc_scenario *self) {
    const sc_entities *all = &self->level->entities->all;
    for (size_t i = 0; i < all->count && !self->output->doubt; i++) {
        const sc_entity *mob = all->items[i];
        if (mob->living && !mob->is_removed && !mob->player && mob->type != SC_ENTITY_ARMOR_STAND &&
            !mob->living->has_no_ai)
            doubt(self, sc_scenario_text(self, "the AI of a %s", sc_entity_types[mob->type].name));
    }
}

// A server brings light up to date between its ticks. The commands of a scenario have no such
// pause between them, so light follows them only if a chunk loads or a whole batch of work is due.
//
// Unverified: a recording shows that light lags behind commands, but none shows it catching up.
static void catch_up_light(sc_level *level) {
    enum { LIGHT_BATCH = 1000 };
    if (level->light->unlit.count > 0 || level->light->changes.count >= LIGHT_BATCH)
        sc_update_light(level);
}

// The watches get scratch space of their own, since one command may run very many ticks.
static void finish_tick(sc_scenario *self) {
    sc_arena outer = self->scratch;
    self->scratch = (sc_arena){0};
    sc_name_new_entities(self);
    for (size_t i = 0; sc_scenario_subjects[i]; i++)
        if (sc_scenario_subjects[i]->after_tick)
            sc_scenario_subjects[i]->after_tick(self);
    self->is_watching = true;
    if (self->watches.count > 0)
        sc_print_line(self, "T %d", self->ticks);
    for (size_t i = 0; i < self->watches.count && sc_scenario_is_ok(self); i++)
        sc_run_dump(self, self->watches.items[i]);
    self->is_watching = false;
    sc_arena_free(&self->scratch);
    self->scratch = outer;
}

void sc_scenario_tick(sc_scenario *self) {
    if (self->ticks == SC_MAX_SCENARIO_TICKS)
        sc_fail(self->error, "more than the limit of %d ticks", SC_MAX_SCENARIO_TICKS);
    if (!sc_spend_work(self, g_hash_table_size(self->level->chunks.by_position)))
        return;
    look_for_ai(self);
    self->ticks++;
    if (!self->options->skips_chunk_tasks)
        sc_update_light(self->level);
    self->weather = self->server->weather;
    self->server->seed_counter = FIRST_SEED_COUNTER ^ (uint64_t)self->ticks * SC_GOLDEN_RATIO_64;
    sc_server_forget_changes(self->server);
    if (sc_simulation_tick(self->simulation, self->error))
        finish_tick(self);
}

static void check_game(sc_scenario *self) {
    const sc_game *required = self->options->required_game;
    const sc_generator *generator = self->simulation->provider->generator;
    if (required && generator->is_built_in)
        sc_fail_unsupported(
            self->error, "this needs the vanilla data pack of %s: pass --pack or set SIMCTL_PACK",
            required->name);
    else if (required && generator->game != required)
        sc_fail_unsupported(self->error, "it was recorded on Minecraft %s, and the pack is of %s",
                            required->name, generator->game->name);
}

// Stops whatever would change the world by itself.
static void quieten(sc_scenario *self) {
    static const char *const rules[] = {
        "advance_time",  "advance_weather",    "spawn_mobs",        "spawn_monsters",
        "spawn_patrols", "spawn_phantoms",     "spawn_wardens",     "spawn_wandering_traders",
        "raids",         "log_admin_commands", "random_tick_speed", "send_command_feedback"};
    for (int rule = 0; rule < SC_RULE_COUNT; rule++)
        if (sc_find_name(sc_game_rules[rule].name, rules, G_N_ELEMENTS(rules)) >= 0)
            self->server->game_rules[rule] = 0;
}

// Chunks are generated with their animals, which the game leaves out if mobs may not spawn.
static void remove_generated_mobs(sc_level *level) {
    for (size_t i = 0; i < level->entities->all.count; i++)
        if (level->entities->all.items[i]->living)
            sc_entity_discard(level, level->entities->all.items[i]);
    level->server->next_entity_id -= (int32_t)level->entities->removed.count;
}

static void open_world(sc_scenario *self) {
    enum { FLAT_SURFACE_Y = -60 };
    const sc_scenario_options *options = self->options;
    self->simulation = sc_simulation_open(self->session, options->packs, options->game,
                                          options->threads, self->error);
    if (!self->simulation)
        return;
    check_game(self);
    sc_server *server = self->server = self->simulation->server;
    self->level = self->simulation->level;
    // The overworld keeps the weather and the clock, whichever level the commands act on.
    if (!sc_scenario_is_ok(self) ||
        !sc_simulation_level(self->simulation, "minecraft:overworld", self->error))
        return;
    server->difficulty = self->difficulty;
    server->spawn.y = self->session->world == SC_WORLD_FLAT ? FLAT_SURFACE_Y : server->spawn.y;
    server->awaits_spawn = false;
    server->has_known_seeds = server->keeps_removed_entities = true;
    server->on_broadcast = sc_record_broadcast;
    server->broadcast_context = self;
    quieten(self);
    for (size_t i = 0; i < self->boot_rules.count; i++)
        sc_run_console_command(self, self->boot_rules.items[i]);
    sc_area area = sc_area_around((sc_chunk_pos){0}, self->preload_radius);
    if (sc_spend_work(self, (double)sc_area_chunks(area) * SC_COLUMNS))
        sc_force_chunks(self->level, area, true);
    if (!server->game_rules[SC_RULE_SPAWN_MOBS] && self->session->omits_structures)
        remove_generated_mobs(self->level);
    sc_update_light(self->level);
    self->level->light->lags = true;
    self->level->random = sc_random_seeded(
        SC_RANDOM_LEGACY, (int64_t)((uint64_t)self->session->seed ^ SC_LEGACY_MULTIPLIER));
    server->seed_counter = FIRST_SEED_COUNTER;
}

// Reads a line that chooses the world. Returns false if the verb is not of that kind.
static bool read_option(sc_scenario *self, const char *verb) {
    sc_session *session = self->session;
    if (strcmp(verb, "level") == 0) {
        static const sc_world_kind kinds[] = {SC_WORLD_FLAT, SC_WORLD_VOID, SC_WORLD_GENERATED};
        session->world = kinds[sc_take_choice(self, "flat void normal")];
    } else if (strcmp(verb, "dimension") == 0) {
        session->dimension = sc_keep_identifier(&session->arena, sc_take_word(self));
    } else if (strcmp(verb, "seed") == 0) {
        session->seed = sc_take_long(self);
    } else if (strcmp(verb, "structures") == 0) {
        session->omits_structures = !sc_take_bool(self);
    } else if (strcmp(verb, "difficulty") == 0) {
        self->difficulty = sc_take_choice(self, "peaceful easy normal hard");
    } else if (strcmp(verb, "preload") == 0) {
        self->preload_radius = sc_take_int(self);
        if (self->preload_radius < 0 || self->preload_radius > MAX_PRELOAD)
            sc_fail(self->error, "the radius must be from 0 to %d", MAX_PRELOAD);
    } else if (strcmp(verb, "bootrule") == 0) {
        const char *command = sc_scenario_text(self, "gamerule%s", self->line + strlen(verb));
        SC_PUSH_IN(&self->arena, self->boot_rules, sc_arena_text(&self->arena, command));
    } else {
        return false;
    }
    return true;
}

// Reads a line that needs no world. Returns false if the verb is not of that kind.
static bool read_note_or_watch(sc_scenario *self, const char *verb) {
    if (strcmp(verb, "note") == 0) {
        const char *note = self->line + strlen(verb);
        sc_print_line(self, "# %s", note + strspn(note, " \t"));
    } else if (strcmp(verb, "watch") == 0) {
        if (sc_take_flag(self, "off"))
            self->watches.count = 0;
        while (self->words.count > 0)
            SC_PUSH_IN(&self->arena, self->watches,
                       sc_arena_text(&self->arena, sc_take_word(self)));
    } else if (strcmp(verb, "command_env") == 0) {
        self->prints_results = true;
    } else {
        return false;
    }
    return true;
}

void sc_run_scenario_command(sc_scenario *self) {
    const char *name = sc_take_word(self);
    const sc_scenario_verb *verb = NULL;
    for (size_t i = 0; sc_scenario_subjects[i] && !verb; i++)
        verb = sc_find_verb(sc_scenario_subjects[i]->verbs, name);
    if (verb)
        verb->run(self);
    else
        sc_fail_unsupported(self->error, "the scenario command %s is not supported", name);
    sc_name_new_entities(self);
    catch_up_light(self->level);
    sc_server_forget_changes(self->server);
}

static void run_line(sc_scenario *self) {
    self->words = sc_split_words(&self->scratch, self->line);
    sc_names all = self->words;
    const char *verb = sc_take_word(self);
    if (read_note_or_watch(self, verb) || (!self->simulation && read_option(self, verb)))
        return;
    self->words = all;
    // The command that opens the world finds the counter of seeds at its first value.
    if (self->simulation)
        sc_seed_entities_from(self, self->line);
    else
        open_world(self);
    if (sc_scenario_is_ok(self))
        sc_apply_input(
            self->simulation,
            &(sc_input){.kind = SC_INPUT_SCENARIO, .line = self->line_number, .scenario = self},
            self->error);
}

static void run_lines(sc_scenario *self) {
    g_autoptr(GString) line = g_string_new("");
    sc_lines lines = sc_lines_of(self->options->text->str, self->options->text->len);
    while (sc_scenario_is_ok(self) && sc_next_line(&lines, line)) {
        self->line = line->str;
        self->line_number = lines.number;
        if (sc_check_no_zero_bytes(line, self->error) && line->str[0] != '#')
            run_line(self);
        sc_arena_free(&self->scratch);
        if (sc_scenario_is_ok(self))
            self->output->last_line = lines.number;
    }
}

bool sc_run_scenario(const sc_scenario_options *options, sc_scenario_output *output,
                     sc_error *error) {
    g_autoptr(sc_session) session = sc_session_create(options->path);
    session->world = SC_WORLD_FLAT;
    session->seed = DEFAULT_SEED;
    session->is_scenario = session->omits_structures = true;
    session->activity =
        (sc_activity){.view_distance = options->skips_chunk_tasks ? 0 : PLAYER_DISTANCE,
                      .simulation_distance = PLAYER_DISTANCE};
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    sc_error failure = {0};
    sc_scenario self = {.error = &failure,
                        .text = text,
                        .options = options,
                        .output = output,
                        .session = session,
                        .preload_radius = DEFAULT_PRELOAD,
                        .difficulty = SC_NORMAL_DIFFICULTY,
                        .seen = seen,
                        .work_left =
                            options->work_limit ? options->work_limit : SC_MAX_SCENARIO_WORK};
    run_lines(&self);
    bool has_begun = self.server && self.server->has_known_seeds;
    if (has_begun && self.server->unsupported.count > 0)
        doubt(&self, self.server->unsupported.items[0].what);
    if (sc_failed(&failure) && has_begun && failure.kind == SC_UNSUPPORTED) {
        sc_fail_within(&failure, "line %d", self.line_number);
        output->stop = sc_arena_text(&output->arena, failure.message);
    } else if (sc_failed(&failure)) {
        if (failure.kind != SC_UNSUPPORTED)
            sc_fail_within(&failure, "%s:%d", options->path, self.line_number);
        *error = failure;
    }
    sc_simulation_free(self.simulation);
    sc_arena_free(&self.arena);
    return !sc_failed(error);
}

bool sc_is_scenario_path(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return strcmp(name, "scenario.txt") == 0 || g_str_has_suffix(name, ".scenario.txt");
}
