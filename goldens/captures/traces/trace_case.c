// Replays one of Nucleation's trace cases, and judges the result.
//
// A case is a folder, recognised by its case.json, which says how the structure was placed, which
// entities were spawned, and which inputs came in which tick. structure.snbt is the build.
// trace.json, capture.log or both hold what the game then did, tick by tick.
//
// The same setup and inputs are applied to an empty world, recorder.c records it as the capture
// tool recorded the game, and the two sets of records must be equal.
#include "goldens/captures/traces/trace.h"
#include "replay/runner.h"
#include "sim/data/identifier.h"

// The capture tool watched the structure and this many blocks around it.
enum { WATCHED_MARGIN = 4 };

// Limits on the input, and on the number of seeds that are tried for a case that is random.
enum { MAX_WATCHED_BLOCKS = 1 << 22, MAX_TICKS = 100000, MAX_SEEDS = 64 };

// The `Age` of a newborn mob.
enum { BABY_AGE = -24000 };

typedef struct {
    const sc_doc *doc; // case.json
    const sc_build *build;
    sc_trace trace;
    sc_simulation *simulation;
    sc_records actual;
    int64_t start_time;         // the game time at the first recorded tick
    int64_t first_scheduled_at; // when simctl's first scheduled tick was due, or INT64_MAX
    bool has_guessed_time;
} replay;

static sc_pos read_pos(const sc_doc *doc, const cJSON *object, const char *key) {
    int32_t at[3];
    sc_doc_ints(doc, object, key, SC_MAX_BLOCK_COORDINATE / 2, at, 3);
    return (sc_pos){at[0], at[1], at[2]};
}

// Whether the array at `key`, which may be missing, holds that name.
static bool lists(const sc_doc *doc, const cJSON *object, const char *key, const char *wanted) {
    const cJSON *list = sc_json_get(object, key), *each;
    cJSON_ArrayForEach (each, list) {
        if (sc_names_vanilla(sc_doc_text(doc, each, NULL), wanted))
            return true;
    }
    return false;
}

static void apply_test_input(const replay *run, sc_test_input test) {
    sc_apply_input(run->simulation, &(sc_input){.kind = SC_INPUT_TEST, .test = &test},
                   run->doc->error);
}

static void run_command(const replay *run, const char *command) {
    sc_apply_input(run->simulation, &(sc_input){.kind = SC_INPUT_COMMAND, .command = command},
                   run->doc->error);
}

// An entity with the flag "ride" gets on the one that was spawned before it.
static sc_entity_handle spawn(const replay *run, const cJSON *json, sc_entity_handle previous) {
    const sc_doc *doc = run->doc;
    sc_arena arena = {0};
    sc_nbt *data = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    sc_vec pos = sc_vec_add(sc_trace_vec(doc, json, "pos"), sc_corner_of(run->trace.origin));
    sc_nbt_set(data, "id", sc_nbt_new_text(&arena, sc_doc_text(doc, json, "type")));
    sc_nbt_set(data, "NoAI",
               sc_nbt_new_integer(&arena, SC_NBT_BYTE, lists(doc, json, "flags", "noai")));
    sc_nbt_set(data, "NoGravity",
               sc_nbt_new_integer(&arena, SC_NBT_BYTE, lists(doc, json, "flags", "nogravity")));
    sc_nbt_set(
        data, "Age",
        sc_nbt_new_integer(&arena, SC_NBT_INT, lists(doc, json, "flags", "baby") ? BABY_AGE : 0));
    sc_entity_handle added = {0};
    sc_test_entity entity = {
        .data = data, .pos = pos, .velocity = sc_trace_vec(doc, json, "vel"), .added = &added};
    const cJSON *flags = sc_json_get(json, "flags"), *flag;
    cJSON_ArrayForEach (flag, flags) {
        if (!g_str_has_prefix(sc_doc_text(doc, flag, NULL), "yaw="))
            continue;
        entity.has_yaw = true;
        entity.yaw =
            (float)CLAMP(g_ascii_strtod(flag->valuestring + strlen("yaw="), NULL), -720, 720);
    }
    if (lists(doc, json, "flags", "ride"))
        entity.vehicle = previous;
    apply_test_input(run, (sc_test_input){.kind = SC_TEST_SPAWN, .entity = entity});
    sc_arena_free(&arena);
    return added;
}

// Brings the world to the state in which the recording began.
static void set_up(replay *run) {
    const sc_doc *doc = run->doc;
    int32_t pre_ticks = sc_doc_int(doc, doc->root, "pre_ticks", 0, MAX_TICKS);
    int32_t first_entity_id = sc_doc_int(doc, doc->root, "first_entity_id", 1, INT32_MAX);
    apply_test_input(run, (sc_test_input){.kind = SC_TEST_SET_COUNTERS,
                                          .game_time = run->start_time - pre_ticks,
                                          .next_entity_id = first_entity_id});
    run_command(run, "gamerule random_tick_speed 0");
    run_command(run, "gamerule advance_weather false");
    apply_test_input(run, (sc_test_input){.kind = SC_TEST_FORCE_LOAD,
                                          .box = sc_block_box_grow(run->trace.box, 16)});
    sc_input build = {
        .kind = SC_INPUT_BUILD, .build = run->build, .paste = {.at = run->trace.origin}};
    build.paste.placement = (sc_placement)sc_doc_choice(doc, doc->root, "placement", "placement",
                                                        sc_placement_names, SC_PLACEMENTS);
    sc_apply_input(run->simulation, &build, doc->error);
    if (sc_names_vanilla(sc_doc_text(doc, doc->root, "ticking"), "origin-chunk-only"))
        apply_test_input(run,
                         (sc_test_input){.kind = SC_TEST_TICK_ONE_CHUNK, .pos = run->trace.origin});
    const cJSON *spawns = sc_json_get(doc->root, "spawns"), *each;
    sc_entity_handle previous = {0};
    cJSON_ArrayForEach (each, spawns) {
        previous = spawn(run, each, previous);
    }
    sc_simulation_step(run->simulation, pre_ticks, doc->error);
}

static void apply_inputs(const replay *run, int32_t tick) {
    static const char *const operations[] = {"set", "use"};
    const sc_doc *doc = run->doc;
    const cJSON *inputs = sc_doc_array(doc, doc->root, "inputs"), *each;
    cJSON_ArrayForEach (each, inputs) {
        if (sc_doc_int(doc, each, "tick", 0, INT32_MAX) != tick)
            continue;
        bool is_click =
            sc_doc_choice(doc, each, "op", "input", operations, G_N_ELEMENTS(operations));
        sc_input input =
            sc_default_input(is_click ? SC_INPUT_USE : SC_INPUT_SET,
                             sc_pos_add(run->trace.origin, read_pos(doc, each, "pos")));
        sc_state_pattern block = {0};
        if (!is_click)
            sc_pattern_parse(&block, sc_doc_text(doc, each, "state"), doc->error);
        if (sc_failed(doc->error))
            continue;
        input.state = block.state;
        sc_apply_input(run->simulation, &input, doc->error);
    }
}

// Records the queues, and notes the due time of the first scheduled tick that is seen.
static void record_queues(replay *run, sc_trace_recorder *recorder, bool is_after) {
    const sc_schedule *schedule = &run->simulation->level->queues->schedules[SC_BLOCK_TICKS];
    int64_t soonest = INT64_MAX;
    for (size_t i = 0; i < schedule->waiting.count; i++)
        soonest = MIN(soonest, schedule->waiting.items[i]->heap.items[0].trigger);
    if (run->first_scheduled_at == INT64_MAX)
        run->first_scheduled_at = soonest;
    sc_trace_record_queues(recorder, is_after);
}

// Plays the whole case in a fresh world with that seed, replacing the records of any earlier play.
static void play(replay *run, int64_t seed) {
    run->first_scheduled_at = INT64_MAX;
    sc_records_clear(&run->actual);
    sc_simulation_reseed(run->simulation, seed);
    set_up(run);
    sc_trace_recorder *recorder =
        sc_trace_recorder_start(&run->trace, run->simulation->level, &run->actual);
    for (int32_t tick = 0; tick < run->trace.ticks && !sc_failed(run->doc->error); tick++) {
        sc_records_set_tick(&run->actual, tick);
        apply_inputs(run, tick);
        record_queues(run, recorder, false);
        sc_simulation_step(run->simulation, 1, run->doc->error);
        record_queues(run, recorder, true);
        sc_trace_record_changes(recorder);
    }
    sc_trace_recorder_free(recorder);
}

static bool matches(replay *run) {
    sc_report scratch = {0};
    sc_case *judged = sc_report_add(&scratch, SC_BY_VANILLA, "%s", "");
    sc_compare_records(&run->trace.expected, &run->actual, run->trace.channels, judged);
    bool is_match = judged->differences.count == 0;
    sc_report_clear(&scratch);
    return is_match;
}

// Plays the case, making up for two things that a capture may lack.
//
// If the game time was not recorded, the case is played from time 0, and then again with the clock
// shifted so that its first scheduled tick is due when the trace's is. The random state is never
// recorded, so a case with the tag "rng" is played with one seed after another until it matches:
// its trace must be one that some random state gives.
static void play_as_recorded(replay *run) {
    const sc_doc *doc = run->doc;
    bool knows_time = cJSON_IsNumber(sc_json_get(doc->root, "game_time_at_start"));
    run->start_time =
        knows_time ? sc_doc_int(doc, doc->root, "game_time_at_start", 0, INT32_MAX) : 0;
    play(run, 0);
    if (!knows_time && run->trace.first_scheduled_at >= 0 && run->first_scheduled_at != INT64_MAX) {
        run->start_time = run->trace.first_scheduled_at - run->first_scheduled_at;
        run->has_guessed_time = true;
        play(run, 0);
    }
    for (int64_t seed = 1; seed < MAX_SEEDS && lists(doc, doc->root, "tags", "rng") &&
                           !sc_failed(doc->error) && !matches(run);
         seed++)
        play(run, seed);
}

static void note_guesses(const replay *run, sc_case *judged) {
    if (run->has_guessed_time)
        SC_PUSH(judged->notes,
                "the game time was not recorded, so it is set by the first pending tick");
    if (run->simulation->provider->seed)
        SC_PUSH(
            judged->notes,
            sc_case_text(
                judged,
                "the random state was not recorded, so seeds were tried in turn; this is seed %d",
                (int)run->simulation->provider->seed));
}

// Reads whichever of trace.json and capture.log the case has. With neither, trace.json is reported
// as missing.
static void read_expected(const sc_capture *capture, replay *run) {
    g_autofree char *json_path = g_build_filename(capture->path, "trace.json", NULL);
    g_autofree char *log_path = g_build_filename(capture->path, "capture.log", NULL);
    bool has_log = g_file_test(log_path, G_FILE_TEST_EXISTS);
    g_autoptr(GString) log_text = has_log ? sc_read_text(log_path, capture->error) : NULL;
    if (log_text)
        sc_trace_read_log(&run->trace, log_path, log_text, capture->error);
    g_autoptr(GString) text = !has_log || g_file_test(json_path, G_FILE_TEST_EXISTS)
                                  ? sc_read_text(json_path, capture->error)
                                  : NULL;
    g_autoptr(cJSON) json =
        text ? sc_json_parse(text->str, text->len, json_path, 1, capture->error) : NULL;
    if (json)
        sc_trace_read_json(&run->trace, &SC_DOC(json_path, json, capture->error),
                           sc_doc_flag(run->doc, run->doc->root, "entities_in_trace"));
}

// Returns the reason why case.json itself rules out a verdict, or NULL if it does not.
static const char *reason_to_skip(const sc_doc *doc) {
    if (sc_doc_flag(doc, doc->root, "uncertain"))
        return "the capture's own start or inputs are uncertain";
    return lists(doc, doc->root, "tags", "mob-ai") ? "it needs mob AI, which is not simulated"
                                                   : NULL;
}

// A case is unmeasured only for what its description says or for an unsupported mechanic that it
// meets, and never because it fails to match.
static void judge(const sc_capture *capture, replay *run) {
    const char *skip_reason = reason_to_skip(run->doc);
    if (!skip_reason)
        play_as_recorded(run);
    if (sc_failed(capture->error))
        return;
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s", capture->path);
    const sc_server *server = run->simulation->server;
    g_autofree char *unsupported =
        server->unsupported.count ? sc_describe_unsupported(server->unsupported.items[0]) : NULL;
    if (skip_reason || unsupported) {
        judged->reason = sc_case_text(judged, "%s", skip_reason ? skip_reason : unsupported);
        return;
    }
    note_guesses(run, judged);
    sc_compare_records(&run->trace.expected, &run->actual, run->trace.channels, judged);
    // Where nothing happened on either side, the quiet ticks are what was compared.
    if (judged->tallies.count == 0 && run->trace.channels)
        SC_PUSH(judged->tallies, (sc_tally){"quiet ticks", .compared = run->trace.ticks});
    sc_case_decide_verdict(judged);
    g_autoptr(GString) command = sc_capture_command(capture, "check");
    if (judged->differences.count)
        judged->reproduce = sc_case_text(judged, "%s", command->str);
}

bool sc_is_trace_case(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "case.json", NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

void sc_check_trace_case(const sc_capture *capture) {
    sc_error *error = capture->error;
    g_autofree char *path = g_build_filename(capture->path, "case.json", NULL);
    g_autofree char *structure = g_build_filename(capture->path, "structure.snbt", NULL);
    g_autoptr(GString) text = sc_read_text(path, error);
    g_autoptr(cJSON) json = text ? sc_json_parse(text->str, text->len, path, 1, error) : NULL;
    g_autoptr(sc_build) build = json ? sc_build_read(structure, error) : NULL;
    g_autoptr(sc_session) session = sc_session_create(capture->path);
    g_autoptr(sc_simulation) simulation =
        build
            ? sc_simulation_open(session, capture->options->packs, capture->options->game, 1, error)
            : NULL;
    if (!simulation)
        return;
    sc_doc doc = SC_DOC(path, json, error);
    replay run = {.doc = &doc,
                  .build = build,
                  .trace = {.origin = read_pos(&doc, json, "origin"), .first_scheduled_at = -1},
                  .simulation = simulation};
    run.trace.ticks = sc_doc_int(&doc, json, "ticks", 0, MAX_TICKS);
    run.trace.box = sc_block_box_grow(
        sc_block_box_between(run.trace.origin,
                             sc_pos_add(run.trace.origin, read_pos(&doc, json, "size"))),
        WATCHED_MARGIN);
    if (sc_block_box_volume(run.trace.box) > MAX_WATCHED_BLOCKS)
        sc_doc_fail(&doc, json, "it watches more than the limit of %d blocks", MAX_WATCHED_BLOCKS);
    read_expected(capture, &run);
    if (!sc_failed(error))
        judge(capture, &run);
    sc_records_clear(&run.trace.expected);
    sc_records_clear(&run.actual);
}
