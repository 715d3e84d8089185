// Reads self-checking machines, such as Lithium's game tests. A machine is a build that starts on a
// signal, and then powers a block that means a pass or one that means a failure.
//
// Those blocks, the markers, are the game's test blocks if the build has any. Otherwise they follow
// Lithium's older convention: red terracotta starts the machine, a note block on red wool fails it,
// and a note block on emerald or on green or lime wool passes it.
//
// Any file that is gzipped or looks like a structure in SNBT is taken for a build. It is placed in
// an empty world inside a box of barriers, left for the setup ticks, started, and then ticked until
// a marker is powered or the time is up. A build that lacks the markers is no machine, and goes to
// builds/saved_build.c instead.
#include "corpus/bedrock/mcstructure.h"
#include "corpus/compression.h"
#include "corpus/output/output_kinds.h"
#include "goldens/captures/builds/saved_build.h"
#include "goldens/captures/readers.h"
#include "replay/runner.h"
#include "sim/blocks/redstone/test_block.h"
#include "sim/tick/tick.h"

// The times of Lithium's older tests, which are the defaults, and the most that a test may set.
enum { SETUP_TICKS = 10, LIMIT_TICKS = 400, MAX_TICKS = 1000000 };

// The top block of the overworld. A build stands at y = 0, or lower if it would pass this.
enum { TOP_Y = 319 };

typedef SC_LIST(sc_pos) positions;

typedef struct {
    sc_simulation *simulation;
    positions markers[SC_TEST_ACCEPT + 1]; // by sc_test_mode
    bool has_test_blocks;
    int32_t setup_ticks, limit_ticks;
    sc_arena arena;
} machine;

static bool is_a_build(const sc_capture *capture) {
    const char *text = capture->text->str;
    // Other captures are uncompressed NBT too, so only one that can be read as a build is one.
    if (text[0] == SC_NBT_COMPOUND && text[1] == '\0' &&
        sc_is_of_kind(capture->path, &sc_build_kind))
        return true;
    return sc_is_gzip(text, capture->text->len) || sc_is_mcstructure(capture->text) ||
           (!capture->doc.root && *capture->first_line == '{' && strstr(text, "size") &&
            (strstr(text, "palette") || strstr(text, "blocks")));
}

// Returns the sc_test_mode of the marker at `pos`, or SC_TEST_LOG for a block that is no marker.
static int role_of(sc_level *level, sc_pos pos, bool has_test_blocks) {
    sc_state state = sc_get_block(level, pos), below = sc_get_beside(level, pos, SC_DOWN);
    if (has_test_blocks)
        return sc_state_is(state, SC_BLOCK_TEST_BLOCK) ? sc_state_get(state, SC_PROPERTY_MODE)
                                                       : SC_TEST_LOG;
    if (!sc_state_is(state, SC_BLOCK_NOTE_BLOCK))
        return sc_state_is(state, SC_BLOCK_RED_TERRACOTTA) ? SC_TEST_START : SC_TEST_LOG;
    if (sc_state_is(below, SC_BLOCK_EMERALD_BLOCK) || sc_state_is(below, SC_BLOCK_GREEN_WOOL) ||
        sc_state_is(below, SC_BLOCK_LIME_WOOL))
        return SC_TEST_ACCEPT;
    return sc_state_is(below, SC_BLOCK_RED_WOOL) ? SC_TEST_FAIL : SC_TEST_LOG;
}

static bool checks_itself(const machine *self) {
    return self->markers[SC_TEST_START].count && self->markers[SC_TEST_ACCEPT].count;
}

static sc_pos origin_of(const sc_build *build) {
    return (sc_pos){0, MIN(0, TOP_Y - build->size.y), 0};
}

// Places the build, finds its markers, and walls it in with barriers as the game's test runner
// does.
static void set_up(machine *self, const sc_build *build, sc_error *error) {
    for (size_t i = 0; i < build->blocks.count; i++)
        self->has_test_blocks |= sc_state_is(build->blocks.items[i].state, SC_BLOCK_TEST_BLOCK);
    sc_level *level = self->simulation->level;
    sc_input input = {.kind = SC_INPUT_BUILD,
                      .build = build,
                      .paste = {.at = origin_of(build), .placement = SC_AS_LOADED}};
    if (!sc_apply_input(self->simulation, &input, error))
        return;
    for (size_t i = 0; i < build->blocks.count; i++) {
        sc_pos pos = sc_pos_add(input.paste.at, build->blocks.items[i].pos);
        int role = role_of(level, pos, self->has_test_blocks);
        if (role != SC_TEST_LOG)
            SC_PUSH_IN(&self->arena, self->markers[role], pos);
    }
    if (!checks_itself(self))
        return;
    sc_test_input walls = {.kind = SC_TEST_ENCLOSE, .box = sc_paste_bounds(build, input.paste)};
    sc_apply_input(self->simulation, &(sc_input){.kind = SC_INPUT_TEST, .test = &walls}, error);
}

// A test block remembers that it was powered. A note block counts only while it is powered.
static bool is_triggered(sc_level *level, sc_pos pos) {
    sc_state state = sc_get_block(level, pos);
    if (!sc_state_is(state, SC_BLOCK_TEST_BLOCK))
        return sc_state_is_powered(state);
    const sc_block_entity *block = sc_find_block_entity(level, pos);
    return block && block->test.is_triggered;
}

// Returns the first marker with that role that has been triggered, or NULL.
static const sc_pos *find_triggered(const machine *self, sc_test_mode role) {
    const positions *markers = &self->markers[role];
    for (size_t i = 0; i < markers->count; i++)
        if (is_triggered(self->simulation->level, markers->items[i]))
            return &markers->items[i];
    return NULL;
}

static void start(const machine *self, sc_error *error) {
    for (size_t i = 0; i < self->markers[SC_TEST_START].count; i++) {
        sc_pos pos = self->markers[SC_TEST_START].items[i];
        sc_test_input power = {.kind = SC_TEST_POWER_START, .pos = pos};
        sc_input input = {.kind = SC_INPUT_TEST, .test = &power};
        // Lithium's older runner starts a machine by swapping its marker for a block of redstone.
        if (!sc_state_is(sc_get_block(self->simulation->level, pos), SC_BLOCK_TEST_BLOCK)) {
            input = sc_default_input(SC_INPUT_SET, pos);
            input.state = sc_default_state(SC_BLOCK_REDSTONE_BLOCK);
        }
        sc_apply_input(self->simulation, &input, error);
    }
}

// `failed` is the marker that reported a failure, or NULL if the machine ran out of time.
static void add_failure(const machine *self, const sc_pos *failed, sc_case *judged) {
    sc_level *level = self->simulation->level;
    sc_difference where = sc_difference_at(
        "minecraft:overworld", failed ? *failed : self->markers[SC_TEST_ACCEPT].items[0]);
    where.has_tick = true;
    where.tick = (int32_t)level->game_time - self->setup_ticks;
    where.subject = "the machine's verdict";
    where.expected = "a pass";
    where.actual = "none in time";
    if (failed) {
        const sc_block_entity *block = sc_find_block_entity(level, where.pos);
        const char *message = sc_nbt_text(block ? block->rest : NULL, "message", "");
        where.actual = sc_case_text(judged, "a failure. %s", message);
    }
    sc_case_add_difference(judged, where);
}

// A machine that gave no verdict may have been waiting for a mob to do something, anywhere in it.
static sc_doubt doubt_about_verdict(const machine *self, bool has_verdict) {
    sc_level *level = self->simulation->level;
    g_autoptr(sc_reach) reach = sc_reach_create(level->server, true);
    sc_doubt doubt = {0};
    for (int role = SC_TEST_FAIL; role <= SC_TEST_ACCEPT; role++)
        for (size_t i = 0; i < self->markers[role].count; i++)
            doubt = sc_either_doubt(
                doubt, sc_doubt_about_block(reach, level, self->markers[role].items[i]));
    if (!has_verdict && level->unsupported->mobs.count > 0)
        return sc_either_doubt(doubt, sc_doubt_of_mob(level->unsupported->mobs.items[0]));
    return doubt;
}

static void run(const sc_capture *capture, machine *self) {
    sc_level *level = self->simulation->level;
    const sc_pos *passed = NULL, *failed = NULL;
    while (!passed && !failed && level->game_time < self->setup_ticks + self->limit_ticks) {
        if (level->game_time == self->setup_ticks)
            start(self, capture->error);
        if (!sc_simulation_step(self->simulation, 1, capture->error))
            return;
        if (level->game_time <= self->setup_ticks)
            continue;
        // If both come in one tick, the game's runner takes the pass, and Lithium's older runner
        // takes the failure.
        passed = find_triggered(self, SC_TEST_ACCEPT);
        if (!passed || !self->has_test_blocks)
            failed = find_triggered(self, SC_TEST_FAIL);
    }
    sc_case *judged = sc_report_add(capture->report, SC_BY_AUTHORED_RULE, "%s", capture->path);
    bool has_passed = passed && !failed;
    // A machine whose verdict is in doubt could pass or fail by luck, so it is not measured.
    sc_doubt doubt = doubt_about_verdict(self, passed || failed);
    if (sc_is_doubt(doubt)) {
        g_autofree char *reason = sc_describe_doubt(doubt);
        judged->reason = sc_case_text(judged, "%s", reason);
        return;
    }
    SC_PUSH(judged->tallies, (sc_tally){.unit = "verdicts", .compared = 1, .differ = !has_passed});
    if (!has_passed)
        add_failure(self, failed, judged);
    sc_capture_finish_case(capture, judged);
}

// Reads the test's own times from the .json file of the same name, if there is one.
static void read_limits(const sc_capture *capture, machine *self) {
    const char *dot = strrchr(capture->path, '.');
    g_autofree char *path =
        g_strdup_printf("%.*s.json", (int)(dot ? dot - capture->path : 0), capture->path);
    g_autoptr(GString) text =
        dot && g_file_test(path, G_FILE_TEST_EXISTS) ? sc_read_text(path, capture->error) : NULL;
    g_autoptr(cJSON) json =
        text ? sc_json_parse(text->str, text->len, path, 1, capture->error) : NULL;
    sc_doc doc = SC_DOC(path, json, capture->error);
    if (!sc_json_get(json, "max_ticks"))
        return;
    self->limit_ticks = sc_doc_int(&doc, json, "max_ticks", 1, MAX_TICKS);
    self->setup_ticks =
        sc_json_get(json, "setup_ticks") ? sc_doc_int(&doc, json, "setup_ticks", 0, MAX_TICKS) : 0;
}

// Returns NULL if the packs cannot be opened.
static sc_simulation *empty_world(const sc_capture *capture) {
    sc_build_world *world = capture->build_world;
    if (!world->session)
        world->session = sc_session_create(capture->path);
    if (world->simulation)
        sc_simulation_reset(world->simulation);
    else
        world->simulation = sc_simulation_open(world->session, capture->options->packs,
                                               capture->options->game, 1, capture->error);
    return world->simulation;
}

static void check_machine(const sc_capture *capture) {
    g_autoptr(sc_build) build = sc_build_read(capture->path, capture->error);
    sc_simulation *simulation = build ? empty_world(capture) : NULL;
    machine self = {
        .simulation = simulation, .setup_ticks = SETUP_TICKS, .limit_ticks = LIMIT_TICKS};
    read_limits(capture, &self);
    if (!sc_failed(capture->error))
        set_up(&self, build, capture->error);
    if (!sc_failed(capture->error) && checks_itself(&self))
        run(capture, &self);
    else if (!sc_failed(capture->error))
        sc_check_saved_build(capture, (sc_placed_build){build, simulation, origin_of(build)});
    sc_arena_free(&self.arena);
}

// Recognises the JSON of a test instance or a test environment. These lie beside the machines, and
// are not cases themselves.
static bool is_a_setting(const sc_capture *capture) {
    const cJSON *root = capture->doc.root;
    return sc_json_get(root, "type") &&
           (sc_json_get(root, "max_ticks") || sc_json_get(root, "definitions"));
}

static void ignore_setting(const sc_capture *capture) {
}

const sc_capture_reader sc_machine_reader = {is_a_build, check_machine};
const sc_capture_reader sc_test_setting_reader = {is_a_setting, ignore_setting};
