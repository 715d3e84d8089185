// Self-checking machines: builds that start on a signal and then power a block that says pass or
// fail. They use the game's test blocks, or Lithium's older colours.
#include "goldens/captures/readers.h"
#include "replay/runner.h"
#include "sim/blocks/redstone/test_block.h"
#include "sim/tick/tick.h"

enum { SETUP_TICKS = 10, LIMIT_TICKS = 400, MAX_TICKS = 1000000 };

typedef SC_LIST(sc_pos) places;

typedef struct {
    sc_simulation *simulation;
    places marks[SC_TEST_ACCEPT + 1];
    bool has_test_blocks;
    int32_t setup_ticks, limit_ticks;
} machine;

static bool is_a_build(const sc_capture *capture) {
    const char *text = capture->text->str;
    return g_str_has_prefix(text, "\x1f\x8b") ||
           (!capture->doc.root && *capture->first_line == '{' && strstr(text, "size") &&
            (strstr(text, "palette") || strstr(text, "blocks")));
}

static int role_of(sc_level *level, sc_pos pos, bool has_test_blocks) {
    sc_state state = sc_get_block(level, pos), below = sc_get_beside(level, pos, SC_DOWN);
    if (has_test_blocks)
        return sc_state_is(state, SC_BLOCK_TEST_BLOCK) ? sc_state_get(state, SC_PROPERTY_MODE)
                                                       : SC_TEST_LOG;
    if (!sc_state_is(state, SC_BLOCK_NOTE_BLOCK))
        return sc_state_is(state, SC_BLOCK_RED_TERRACOTTA) ? SC_TEST_START : SC_TEST_LOG;
    bool accepts = sc_state_is(below, SC_BLOCK_EMERALD_BLOCK) ||
                   sc_state_is(below, SC_BLOCK_GREEN_WOOL) ||
                   sc_state_is(below, SC_BLOCK_LIME_WOOL);
    return accepts                                 ? SC_TEST_ACCEPT
           : sc_state_is(below, SC_BLOCK_RED_WOOL) ? SC_TEST_FAIL
                                                   : SC_TEST_LOG;
}

// The game's test runner walls a machine in with barriers.
static void set_up(machine *self, const sc_build *build, sc_error *error) {
    for (size_t i = 0; i < build->blocks.count; i++)
        self->has_test_blocks |= sc_state_is(build->blocks.items[i].state, SC_BLOCK_TEST_BLOCK);
    sc_level *level = self->simulation->level;
    sc_input input = {
        .kind = SC_INPUT_BUILD,
        .build = build,
        .paste = {.at = {0, MIN(0, 319 - build->size.y), 0}, .placement = SC_AS_LOADED}};
    if (!sc_apply_input(self->simulation, &input, error))
        return;
    for (size_t i = 0; i < build->blocks.count; i++) {
        sc_pos pos = sc_pos_add(input.paste.at, build->blocks.items[i].pos);
        int role = role_of(level, pos, self->has_test_blocks);
        if (role != SC_TEST_LOG)
            SC_PUSH(self->marks[role], pos);
    }
    if (!self->marks[SC_TEST_START].count || !self->marks[SC_TEST_ACCEPT].count) {
        sc_fail_unsupported(
            error,
            "the build loads, with %zu blocks and %zu entities, but it does not check itself",
            build->blocks.count, build->entities.count);
        return;
    }
    sc_test_input walls = {.kind = SC_TEST_ENCLOSE, .box = sc_paste_bounds(build, input.paste)};
    sc_apply_input(self->simulation, &(sc_input){.kind = SC_INPUT_TEST, .test = &walls}, error);
}

// NULL if none of them has been powered.
static const sc_pos *find_lit(const machine *self, sc_test_mode role) {
    for (const sc_pos *pos = self->marks[role].items;
         pos && pos < self->marks[role].items + self->marks[role].count; pos++) {
        sc_state state = sc_get_block(self->simulation->level, *pos);
        if (sc_state_is(state, SC_BLOCK_TEST_BLOCK)
                ? sc_block_entity_at(self->simulation->level, *pos)->test.is_triggered
                : sc_is_on(state))
            return pos;
    }
    return NULL;
}

static void start(const machine *self, sc_error *error) {
    for (size_t i = 0; i < self->marks[SC_TEST_START].count; i++) {
        sc_pos pos = self->marks[SC_TEST_START].items[i];
        sc_test_input power = {.kind = SC_TEST_POWER_START, .pos = pos};
        sc_input input = {.kind = SC_INPUT_TEST, .test = &power};
        // Lithium's older runner starts a machine by swapping its mark for a block of redstone.
        if (!sc_state_is(sc_get_block(self->simulation->level, pos), SC_BLOCK_TEST_BLOCK)) {
            input = sc_default_input(SC_INPUT_SET, pos);
            input.state = sc_default_state(SC_BLOCK_REDSTONE_BLOCK);
        }
        sc_apply_input(self->simulation, &input, error);
    }
}

// The game's own runner looks for a pass first, and Lithium's older one for a failure.
static void run(const sc_capture *capture, machine *self) {
    sc_level *level = self->simulation->level;
    const sc_pos *passed = NULL, *failed = NULL;
    while (!passed && !failed && level->game_time < self->setup_ticks + self->limit_ticks) {
        if (level->game_time == self->setup_ticks)
            start(self, capture->error);
        if (!sc_simulation_step(self->simulation, 1, capture->error))
            return;
        passed = level->game_time > self->setup_ticks ? find_lit(self, SC_TEST_ACCEPT) : NULL;
        failed = level->game_time > self->setup_ticks && !(passed && self->has_test_blocks)
                     ? find_lit(self, SC_TEST_FAIL)
                     : NULL;
    }
    sc_case *judged = sc_report_add(capture->report, SC_BY_AUTHORED_RULE, "%s", capture->path);
    // A machine that met something unsupported can pass by luck, just as it can fail.
    if (level->server->unsupported.count || level->server->has_mobs) {
        g_autofree char *gap = level->server->unsupported.count
                                   ? sc_describe_unsupported(level->server->unsupported.items[0])
                                   : g_strdup("it has a mob or a potion, and " SC_MOB_OMISSIONS);
        judged->reason = sc_case_text(judged, "%s", gap);
        return;
    }
    bool has_passed = passed && !failed;
    SC_PUSH(judged->tallies, (sc_tally){"verdicts", 1, !has_passed, 0});
    if (!has_passed) {
        sc_difference where = sc_difference_at(
            "minecraft:overworld", failed ? *failed : self->marks[SC_TEST_ACCEPT].items[0]);
        const sc_block_entity *block = sc_find_block_entity(level, where.pos);
        where.has_tick = true;
        where.tick = (int32_t)level->game_time - self->setup_ticks;
        where.subject = "the machine's verdict";
        where.expected = "a pass";
        where.actual = failed ? sc_case_text(judged, "a failure. %s",
                                             sc_nbt_text(block ? block->rest : NULL, "message", ""))
                              : "none in time";
        sc_case_add_difference(judged, where);
    }
    sc_capture_settle(capture, judged);
}

// A test's own limits are in a .json file of the same name.
static void read_limits(const sc_capture *capture, machine *self) {
    const char *dot = strrchr(capture->path, '.');
    g_autofree char *path =
        g_strdup_printf("%.*s.json", (int)(dot ? dot - capture->path : 0), capture->path);
    g_autoptr(GString) text =
        dot && g_file_test(path, G_FILE_TEST_EXISTS) ? sc_read_text(path, capture->error) : NULL;
    g_autoptr(cJSON) json =
        text ? sc_json_parse(text->str, text->len, path, 1, capture->error) : NULL;
    sc_doc doc = {path, json, capture->error};
    if (!sc_json_get(json, "max_ticks"))
        return;
    self->limit_ticks = sc_doc_int(&doc, json, "max_ticks", 1, MAX_TICKS);
    self->setup_ticks =
        sc_json_get(json, "setup_ticks") ? sc_doc_int(&doc, json, "setup_ticks", 0, MAX_TICKS) : 0;
}

static void check_machine(const sc_capture *capture) {
    g_autoptr(sc_build) build = sc_build_read(capture->path, capture->error);
    g_autoptr(sc_session) session = sc_session_create(capture->path);
    g_autoptr(sc_simulation) simulation =
        build ? sc_simulation_open(session, capture->options->packs, 1, capture->error) : NULL;
    machine self = {
        .simulation = simulation, .setup_ticks = SETUP_TICKS, .limit_ticks = LIMIT_TICKS};
    read_limits(capture, &self);
    if (!sc_failed(capture->error))
        set_up(&self, build, capture->error);
    if (!sc_failed(capture->error))
        run(capture, &self);
    for (size_t role = 0; role < G_N_ELEMENTS(self.marks); role++)
        g_free(self.marks[role].items);
}

// A test's settings and its environment are no cases of their own.
static bool is_a_setting(const sc_capture *capture) {
    const cJSON *root = capture->doc.root;
    return sc_json_get(root, "type") &&
           (sc_json_get(root, "max_ticks") || sc_json_get(root, "definitions"));
}

static void pass_over(const sc_capture *capture) {
}

const sc_capture_reader sc_machine_reader = {is_a_build, check_machine};
const sc_capture_reader sc_test_setting_reader = {is_a_setting, pass_over};
