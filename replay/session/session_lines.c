#include "replay/session/session_lines.h"

#include "replay/session/player_lines.h"
#include "sim/command/selector.h"
#include "sim/data/foreign_names.h"
#include "sim/data/identifier.h"

const char *const sc_expectation_names[] = {
    "block",  "block_light", "sky_light", "power", "chunk_level",       "activity",
    "hotbar", "slot",        "digest",    "query", "reported position", "data"};
const char *const sc_activity_names[] = {"entity_ticking", "block_ticking", "border",
                                         "inaccessible"};

void sc_check_keys(const sc_doc *doc, const cJSON *object, const char *keys) {
    for (const cJSON *field = cJSON_IsObject(object) ? object->child : NULL; field;
         field = field->next) {
        sc_command_call key = {.rest = field->string};
        if ((sc_take_keyword(&key, keys) < 0 || *key.rest) &&
            !sc_names_vanilla(field->string, "comment")) {
            sc_guess guess = {.typed = field->string};
            sc_guess_offer_words(&guess, keys);
            sc_doc_fail(doc, object, "unknown key \"%s\"%s", field->string, guess.hint);
        }
        if (sc_json_get(object, field->string) != field)
            sc_doc_fail(doc, object, "\"%s\" is given twice", field->string);
    }
}

const char *sc_session_path(sc_session *session, const char *written) {
    g_autofree char *folder = g_path_get_dirname(session->path);
    g_autofree char *beside =
        g_path_is_absolute(written) ? g_strdup(written) : g_build_filename(folder, written, NULL);
    return sc_arena_text(&session->arena, beside);
}

static sc_pos read_pos(const sc_doc *doc, const cJSON *object, const char *key) {
    int32_t at[3];
    sc_doc_ints(doc, object, key, SC_MAX_BLOCK_COORDINATE, at, 3);
    return (sc_pos){at[0], at[1], at[2]};
}

// Makes an error that names no file or line into this line's error.
static void fail_at_line(const sc_doc *doc, const sc_error *cause) {
    if (!sc_failed(cause) || sc_failed(doc->error))
        return;
    *doc->error = *cause;
    sc_fail_within(doc->error, "%s", doc->file);
}

static const char *read_command(sc_session *session, const sc_doc *doc, const cJSON *object,
                                const char *key, bool is_query) {
    const char *text = sc_arena_text(&session->arena, sc_doc_text(doc, object, key));
    sc_error cause = {0};
    sc_run_command(text, (sc_command_source){.is_query = is_query}, &cause);
    fail_at_line(doc, &cause);
    return text;
}

static sc_state_pattern read_block(const sc_doc *doc, const cJSON *json) {
    sc_state_pattern pattern;
    sc_error cause = {0};
    if (!sc_pattern_parse(&pattern, sc_doc_text(doc, json, NULL), &cause))
        sc_doc_fail(doc, json, "%s", cause.message);
    return pattern;
}

static void read_set(const sc_doc *doc, sc_input *input) {
    sc_state_pattern pattern = read_block(doc, sc_doc_field(doc, doc->root, "block"));
    input->state = pattern.state;
    input->left_out = (uint16_t)~pattern.named;
}

static sc_stack read_item(const sc_doc *doc, const cJSON *object, const char *key) {
    sc_error cause = {0};
    sc_stack stack = sc_parse_item(sc_doc_text(doc, object, key), NULL, &cause);
    fail_at_line(doc, &cause);
    return stack;
}

int sc_read_option(const sc_doc *doc, const char *key, const char *const *names, int count,
                   int absent) {
    return sc_json_get(doc->root, key) ? sc_doc_choice(doc, doc->root, key, key, names, count)
                                       : absent;
}

double sc_read_bounded(const sc_doc *doc, const cJSON *number, double low, double high) {
    double value = number ? sc_doc_number(doc, number, NULL) : 0;
    if (value < low || value > high)
        sc_doc_fail(doc, number, "expected a number from %g to %g", low, high);
    return CLAMP(value, low, high);
}

static const sc_slot_click *read_slot_click(sc_session *session, const sc_doc *doc) {
    sc_slot_click *click = SC_ARENA_NEW(&session->arena, sc_slot_click, 1);
    click->slot = sc_doc_int(doc, doc->root, "click", SC_OUTSIDE_MENU, SC_MAX_MENU_SLOTS - 1);
    if (sc_json_get(doc->root, "button"))
        click->button = sc_doc_int(doc, doc->root, "button", 0, SC_OFFHAND_SLOT);
    click->kind = (sc_slot_click_kind)sc_read_option(doc, "type", sc_slot_click_names,
                                                     SC_SLOT_CLICK_KINDS, SC_CLICK_PICKUP);
    return click;
}

const char *sc_read_selector(sc_session *session, const sc_doc *doc, const char *key) {
    const char *text = sc_arena_text(&session->arena, sc_doc_text(doc, doc->root, key));
    sc_error cause = {0};
    sc_command_call call = {
        .rest = text, .source = {.has_position = true}, .arena = &session->arena, .error = &cause};
    sc_read_targets(&call);
    sc_may_read(&call);
    fail_at_line(doc, &cause);
    return text;
}

// Reads the keys that change the hotbar or describe a click.
static void read_hand(sc_session *session, const sc_doc *doc, sc_input *input) {
    const cJSON *line = doc->root, *cursor = sc_json_get(line, "cursor");
    if (sc_json_get(line, "hotbar"))
        input->slot = sc_doc_int(doc, line, "hotbar", 0, SC_HOTBAR_SLOTS - 1);
    if (sc_json_get(line, "item") || sc_json_get(line, "count") || sc_json_get(line, "slot")) {
        read_item(doc, line, "item");
        input->item = sc_arena_text(&session->arena, sc_doc_text(doc, line, "item"));
        input->count =
            sc_json_get(line, "count") ? sc_doc_int(doc, line, "count", 0, SC_MAX_STACK) : 1;
    }
    input->game_mode = sc_read_option(doc, "game_mode", sc_game_mode_names, SC_GAME_MODES, -1);
    if (sc_json_get(line, "slot"))
        input->item_slot = sc_doc_int(doc, line, "slot", 0, SC_INVENTORY_SLOTS - 1);
    input->click.is_offhand = sc_doc_flag(doc, line, "offhand");
    input->closes_menu = sc_doc_flag(doc, line, "close");
    if (sc_json_get(line, "click"))
        input->slot_click = read_slot_click(session, doc);
    if (sc_json_get(line, "rename"))
        input->rename = sc_arena_text(&session->arena, sc_doc_text(doc, line, "rename"));
    if (sc_json_get(line, "menu_button")) {
        int32_t button = sc_doc_int(doc, line, "menu_button", 0, INT32_MAX);
        input->menu_button = sc_arena_copy(&session->arena, &button, sizeof button);
    }
    input->click.face =
        (sc_direction)sc_read_option(doc, "face", sc_direction_names, SC_DIRECTIONS, SC_UP);
    input->click.yaw = (float)sc_read_bounded(doc, sc_json_get(line, "yaw"), -360, 360);
    input->click.pitch = (float)sc_read_bounded(doc, sc_json_get(line, "pitch"), -90, 90);
    input->click.is_sneaking = sc_doc_flag(doc, line, "sneaking");
    if (cursor && cJSON_GetArraySize(sc_doc_array(doc, cursor, NULL)) != 3)
        sc_doc_fail(doc, cursor, "expected three numbers");
    for (int axis = 0; cursor && axis < 3; axis++)
        input->click.cursor.at[axis] = sc_read_bounded(doc, cJSON_GetArrayItem(cursor, axis), 0, 1);
}

static void read_build(sc_session *session, const sc_doc *doc, sc_input *input) {
    static const char *const rotations[] = {"none", "clockwise_90", "180", "counterclockwise_90"},
                             *const mirrors[] = {"none", "left_right", "front_back"};
    input->paste.at = read_pos(doc, doc->root, "at");
    input->paste.placement = (sc_placement)sc_read_option(doc, "placement", sc_placement_names,
                                                          SC_PLACEMENTS, SC_WITH_UPDATES);
    input->paste.turn.mirror =
        (sc_mirror)sc_read_option(doc, "mirror", mirrors, G_N_ELEMENTS(mirrors), SC_NO_MIRROR);
    input->paste.skips_air = sc_doc_flag(doc, doc->root, "skip_air");
    const cJSON *degrees = sc_json_get(doc->root, "rotation");
    if (cJSON_IsNumber(degrees) && sc_doc_int(doc, degrees, NULL, -360, 360) % 90 != 0)
        sc_doc_fail(doc, degrees, "expected a multiple of 90");
    input->paste.turn.quarter_turns =
        cJSON_IsNumber(degrees)
            ? degrees->valueint / 90 & 3
            : sc_read_option(doc, "rotation", rotations, G_N_ELEMENTS(rotations), 0);
    const char *path = sc_session_path(session, sc_doc_text(doc, doc->root, "build"));
    sc_error cause = {0};
    sc_build *build = sc_failed(doc->error) ? NULL : sc_build_read(path, &cause);
    fail_at_line(doc, &cause);
    SC_PUSH_IN(&session->arena, session->builds, build);
    SC_PUSH_IN(&session->arena, session->build_paths, path);
    sc_session_add_build_caveat(session, build);
    input->build = build;
}

static void read_seed(sc_session *session, const sc_doc *doc, sc_input *input) {
    static const char *const generators[] = {"level", "random_tick_positions"};
    input->seed = sc_doc_seed(doc, doc->root, "seed");
    input->seeds_positions =
        sc_read_option(doc, "generator", generators, G_N_ELEMENTS(generators), 0);
    if (!sc_json_get(doc->root, "entities"))
        return;
    if (sc_json_get(doc->root, "generator"))
        sc_doc_fail(doc, doc->root, "a line seeds a generator of the level or entities, not both");
    input->seeded = sc_read_selector(session, doc, "entities");
}

sc_input sc_read_input(sc_session *session, const sc_doc *doc) {
    // For each kind of input, the key that identifies it and all the keys that it allows.
    static const char *const names[SC_SESSION_INPUT_KINDS] = {
        "run",    "set",   "use",  "break", "click", "menu_button", "close",
        "hotbar", "build", "seed", "join",  "leave", "player"};
    static const char *const keys[SC_SESSION_INPUT_KINDS] = {
        "tick run",
        "tick set block",
        "tick use hotbar item count game_mode face cursor yaw pitch sneaking offhand",
        "tick break hotbar item count game_mode",
        "tick click button type rename close",
        "tick menu_button close",
        "tick close",
        "tick hotbar item count game_mode offhand slot",
        "tick build at placement rotation mirror skip_air",
        "tick seed generator entities",
        ("tick join uuid at look keys state edition correction position_threshold "
         "velocity_threshold"),
        "tick leave",
        ("tick player keys look state action reported reported_velocity knockback hotbar item "
         "count game_mode offhand slot target click button type rename menu_button close")};
    // The first kind whose key is present wins. A `player` line may also have the key "hotbar", so
    // the search starts after that for such a line.
    sc_input input = sc_default_input(
        sc_json_get(doc->root, "player") ? SC_INPUT_PLAYER : SC_INPUT_COMMAND, (sc_pos){0});
    while (input.kind < SC_SESSION_INPUT_KINDS && !sc_json_get(doc->root, names[input.kind]))
        input.kind++;
    if (input.kind == SC_SESSION_INPUT_KINDS) {
        sc_check_keys(doc, doc->root, "tick dimension");
        sc_doc_fail(
            doc, doc->root,
            "a line needs one of run, expect, use, break, click, close, hotbar, set, build, "
            "seed, join, leave and player");
        return input;
    }
    g_autofree char *allowed = g_strconcat(keys[input.kind], " dimension", NULL);
    sc_check_keys(doc, doc->root, allowed);
    if (input.kind >= SC_INPUT_SET && input.kind <= SC_INPUT_BREAK)
        input.click.pos = read_pos(doc, doc->root, names[input.kind]);
    if (input.kind == SC_INPUT_COMMAND)
        input.command = read_command(session, doc, doc->root, "run", false);
    else if (input.kind == SC_INPUT_SET)
        read_set(doc, &input);
    else if (input.kind == SC_INPUT_BUILD)
        read_build(session, doc, &input);
    else if (input.kind == SC_INPUT_SEED)
        read_seed(session, doc, &input);
    else
        read_hand(session, doc, &input);
    if (input.kind >= SC_INPUT_JOIN)
        sc_read_player_line(session, doc, &input);
    return input;
}

static void read_blocks(sc_session *session, const sc_doc *doc, const cJSON *is,
                        sc_expectation *expectation) {
    expectation->block_count = cJSON_IsArray(is) ? (size_t)cJSON_GetArraySize(is) : 1;
    if (expectation->block_count == 0)
        sc_doc_fail(doc, is, "the list has no block");
    sc_state_pattern *blocks =
        SC_ARENA_NEW(&session->arena, sc_state_pattern, expectation->block_count);
    const cJSON *entry = cJSON_IsArray(is) ? is->child : is;
    const char **names = SC_ARENA_NEW(&session->arena, const char *, expectation->block_count);
    for (size_t i = 0; i < expectation->block_count && entry; i++, entry = entry->next) {
        sc_error cause = {0};
        names[i] =
            sc_parse_block_test(&session->arena, &blocks[i], sc_doc_text(doc, entry, NULL), &cause);
        if (sc_failed(&cause))
            sc_doc_fail(doc, entry, "%s", cause.message);
    }
    expectation->foreign_blocks = names;
    expectation->blocks = blocks;
}

sc_expectation sc_read_expectation(sc_session *session, const sc_doc *doc, const cJSON *json) {
    sc_expectation expectation = {0};
    while (expectation.kind < SC_EXPECT_QUERY &&
           !sc_json_get(json, sc_expectation_names[expectation.kind]))
        expectation.kind++;
    const char *key = sc_expectation_names[expectation.kind];
    bool is_of_slot = expectation.kind == SC_EXPECT_HOTBAR || expectation.kind == SC_EXPECT_SLOT;
    g_autofree char *keys = g_strconcat(key, is_of_slot ? " is count player" : " is", NULL);
    if (!sc_json_get(json, key))
        sc_doc_fail(doc, json,
                    "expected block, power, query, hotbar, slot, chunk_level, activity, digest, "
                    "block_light or sky_light");
    sc_check_keys(doc, json, keys);
    if (expectation.kind == SC_EXPECT_QUERY) {
        expectation.query = read_command(session, doc, json, key, true);
        expectation.number = sc_doc_int(doc, json, "is", INT32_MIN, INT32_MAX);
    } else if (expectation.kind == SC_EXPECT_DIGEST) {
        sc_doc_choice(doc, json, key, "digest", (const char *[]){"timeline"}, 1);
        if (!sc_hash_parse(sc_doc_text(doc, json, "is"), &expectation.digest))
            sc_doc_fail(doc, json, "expected a digest of 64 hex digits");
        session->has_digests = true;
    } else if (is_of_slot) {
        int32_t slots = expectation.kind == SC_EXPECT_SLOT ? SC_INVENTORY_SLOTS : SC_HOTBAR_SLOTS;
        expectation.slot = sc_doc_int(doc, json, key, 0, slots - 1);
        if (sc_json_get(json, "player"))
            expectation.player = sc_arena_text(&session->arena, sc_doc_text(doc, json, "player"));
        expectation.item = read_item(doc, json, "is").item;
        expectation.number =
            sc_json_get(json, "count") ? sc_doc_int(doc, json, "count", 1, SC_MAX_STACK) : 0;
    } else if (expectation.kind == SC_EXPECT_CHUNK_LEVEL ||
               expectation.kind == SC_EXPECT_ACTIVITY) {
        int32_t at[2];
        sc_doc_ints(doc, json, key, SC_MAX_CHUNK_COORDINATE, at, 2);
        expectation.pos = (sc_pos){at[0] * 16, 0, at[1] * 16};
        expectation.number =
            expectation.kind == SC_EXPECT_ACTIVITY
                ? sc_doc_choice(doc, json, "is", "activity", sc_activity_names, SC_ACTIVITIES)
                : sc_doc_int(doc, json, "is", 0, SC_UNLOADED_LEVEL);
    } else {
        expectation.pos = read_pos(doc, json, key);
        if (expectation.kind == SC_EXPECT_BLOCK)
            read_blocks(session, doc, sc_doc_field(doc, json, "is"), &expectation);
        else
            expectation.number = sc_doc_int(doc, json, "is", 0, 15);
    }
    return expectation;
}
