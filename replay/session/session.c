// Reading a session's header and splitting its text into lines, from a file or from a stream.
#include "corpus/compression.h"
#include "corpus/files.h"
#include "corpus/output/paths.h"
#include "replay/session/session_lines.h"
#include "sim/data/identifier.h"
#include "worldgen/ladder/ladder.h"

#include <sys/stat.h>

const char *const sc_world_kind_names[] = {"void", "flat", "generated", "save"};

sc_session *sc_session_create(const char *path) {
    sc_session *session = g_new0(sc_session, 1);
    session->path = sc_arena_text(&session->arena, path);
    session->dimension = "minecraft:overworld";
    session->preset = "minecraft:normal";
    session->activity = (sc_activity){SC_DEFAULT_DISTANCE, SC_DEFAULT_DISTANCE, false};
    return session;
}

void sc_session_free(sc_session *session) {
    if (!session)
        return;
    for (size_t i = 0; i < session->builds.count; i++)
        sc_build_free(session->builds.items[i]);
    if (session->unwritten)
        g_string_free(session->unwritten, true);
    sc_arena_free(&session->arena);
    g_free(session);
}

static const char *read_name(sc_session *session, const sc_doc *doc, const char *key,
                             const char *absent) {
    if (!sc_json_get(doc->root, key))
        return absent;
    g_autofree char *name = sc_identifier(sc_doc_text(doc, doc->root, key));
    if (!sc_identifier_valid(name))
        sc_doc_fail(doc, sc_json_get(doc->root, key), "\"%s\" is not a valid name", name);
    return sc_arena_text(&session->arena, name);
}

static void read_world(sc_session *session, const sc_doc *doc, const cJSON *world) {
    if (!cJSON_IsObject(world)) {
        session->world = (sc_world_kind)sc_doc_choice(doc, world, NULL, "world",
                                                      sc_world_kind_names, SC_WORLD_SAVE);
        return;
    }
    session->world = SC_WORLD_SAVE;
    session->save_path = sc_session_path(session, sc_doc_text(doc, world, "save"));
}

static void read_distance(const sc_doc *doc, const char *key, int32_t *distance) {
    if (sc_json_get(doc->root, key))
        *distance = sc_doc_int(doc, doc->root, key, SC_MIN_DISTANCE, SC_MAX_DISTANCE);
}

static void read_activity(const sc_doc *doc, sc_activity *activity) {
    static const char *const rules[] = {"java", "bedrock"};
    read_distance(doc, "view_distance", &activity->view_distance);
    read_distance(doc, "simulation_distance", &activity->simulation_distance);
    activity->is_bedrock = sc_json_get(doc->root, "activity") &&
                           sc_doc_choice(doc, doc->root, "activity", "activity", rules, 2) == 1;
}

static void read_order(sc_session *session, const sc_doc *doc) {
    session->has_order = sc_json_get(doc->root, "order") != NULL;
    if (!session->has_order)
        return;
    const char *name = sc_doc_text(doc, doc->root, "order");
    int kind = sc_find_name(name, sc_order_names, SC_ORDER_PATCH + 1);
    if (kind < 0)
        sc_doc_fail(doc, sc_json_get(doc->root, "order"),
                    "expected positional or patch, not \"%s\": the other orders need an area that "
                    "is known beforehand",
                    name);
    session->order = (sc_order_kind)MAX(kind, 0);
}

static void read_header(sc_session *session, const sc_doc *doc) {
    const cJSON *header = doc->root;
    if (!sc_json_get(header, "simctl_session"))
        sc_doc_fail(doc, header, "not a session: its first line must have \"simctl_session\": %d",
                    SC_SESSION_VERSION);
    int32_t version = sc_doc_int(doc, header, "simctl_session", 1, INT32_MAX);
    if (version > SC_SESSION_VERSION)
        sc_doc_fail(doc, header, "it has format version %d, and this simctl reads up to %d",
                    version, SC_SESSION_VERSION);
    sc_check_keys(doc, header,
                  "simctl_session game seed dimension preset world order ticks view_distance "
                  "simulation_distance activity");
    session->game = sc_doc_game(doc, header);
    read_activity(doc, &session->activity);
    read_order(session, doc);
    session->has_seed = sc_json_get(header, "seed") != NULL;
    if (session->has_seed)
        session->seed = sc_doc_seed(doc, header, "seed");
    session->dimension = read_name(session, doc, "dimension", session->dimension);
    session->has_preset = sc_json_get(header, "preset") != NULL;
    session->preset = read_name(session, doc, "preset", session->preset);
    if (sc_json_get(header, "world"))
        read_world(session, doc, sc_json_get(header, "world"));
    session->has_length = sc_json_get(header, "ticks") != NULL;
    if (session->has_length)
        session->ticks = sc_doc_int(doc, header, "ticks", 0, SC_MAX_SESSION_TICKS);
}

static void read_line(sc_session *session, const sc_doc *doc, int number) {
    sc_session_line line = {.tick = sc_doc_int(doc, doc->root, "tick", 0, SC_MAX_SESSION_TICKS),
                            .line = number};
    int32_t last_tick =
        session->lines.count ? session->lines.items[session->lines.count - 1].tick : 0;
    line.is_expectation = sc_json_get(doc->root, "expect") != NULL;
    if (line.tick < last_tick)
        sc_doc_fail(doc, doc->root, "tick %d comes after tick %d: lines must be in tick order",
                    line.tick, last_tick);
    if (session->has_length && line.tick > session->ticks)
        sc_doc_fail(doc, doc->root, "tick %d is past the session's %d ticks", line.tick,
                    session->ticks);
    if (line.is_expectation) {
        sc_check_keys(doc, doc->root, "tick dimension expect");
        line.expectation =
            sc_read_expectation(session, doc, sc_doc_object(doc, doc->root, "expect"));
        line.expectation.dimension = read_name(session, doc, "dimension", NULL);
        // Every recording has a digest at tick 0. A recording whose header names no order is in the
        // older form of the format, in which the order is always patch.
        bool is_recording = line.expectation.kind == SC_EXPECT_DIGEST && line.tick == 0;
        if (is_recording && !session->has_order)
            session->order = SC_ORDER_PATCH;
        session->is_older_recording |= is_recording && !session->game;
    } else {
        line.input = sc_read_input(session, doc);
        line.input.line = number;
        line.input.dimension = read_name(session, doc, "dimension", NULL);
    }
    // A player's report describes the tick that follows its line, so that tick must run.
    bool needs_a_tick = !line.is_expectation && sc_has_report(&line.input);
    if (needs_a_tick && session->has_length && line.tick == session->ticks)
        sc_doc_fail(doc, doc->root, "it reports on tick %d, which is past the session's %d ticks",
                    line.tick + 1, session->ticks);
    int32_t ticks_needed = needs_a_tick ? line.tick + 1 : line.tick;
    session->ticks = MAX(session->ticks, ticks_needed);
    if (!sc_failed(doc->error))
        SC_PUSH_IN(&session->arena, session->lines, line);
}

GString *sc_read_text(const char *path, sc_error *error) {
    g_autoptr(GString) bytes = sc_read_file(path, SC_MAX_CHUNK_BYTES, error);
    if (!bytes || !sc_is_zstd(bytes->str, bytes->len))
        return g_steal_pointer(&bytes);
    GString *text = sc_decompress(SC_ZSTD, bytes->str, bytes->len, SC_MAX_CHUNK_BYTES, error);
    if (!text)
        sc_fail_within(error, "%s", path);
    return text;
}

// A recording may be written to another folder than its session's, so its paths must be absolute.
static void make_absolute(sc_session *session, cJSON *path) {
    if (!cJSON_IsString(path))
        return;
    g_autofree char *absolute = sc_absolute_path(sc_session_path(session, path->valuestring));
    cJSON_SetValuestring(path, absolute);
}

static void read_text_line(sc_session *session, const GString *line, int number, bool is_header,
                           sc_error *error) {
    g_autofree char *place = g_strdup_printf("%s:%d", session->path, number);
    g_autoptr(cJSON) json = sc_json_parse(line->str, line->len, session->path, number, error);
    if (is_header)
        read_header(session, &SC_DOC(place, json, error));
    else
        read_line(session, &SC_DOC(place, json, error), number);
    if (!session->unwritten || sc_failed(error))
        return;
    cJSON *parent = is_header ? cJSON_GetObjectItem(json, "world") : json;
    cJSON *path = cJSON_GetObjectItem(parent, is_header ? "save" : "build");
    make_absolute(session, path);
    g_autofree char *text = path ? sc_json_print(json) : NULL;
    g_string_append_printf(session->unwritten, "%s\n", text ? text : line->str);
}

sc_session *sc_session_read(const char *path, sc_error *error) {
    g_autoptr(GString) text = sc_read_text(path, error);
    if (!text)
        return NULL;
    g_autoptr(sc_session) session = sc_session_create(path);
    g_autoptr(GString) line = g_string_new("");
    bool has_header = false;
    for (sc_lines lines = sc_lines_of(text->str, text->len);
         !sc_failed(error) && sc_next_line(&lines, line); has_header = true)
        read_text_line(session, line, lines.number, !has_header, error);
    if (!has_header)
        sc_fail(error, "%s: not a session: it is empty%s", path,
                g_file_test(path, G_FILE_TEST_IS_REGULAR)
                    ? ""
                    : ", or a pipe that this command must read twice");
    return sc_failed(error) ? NULL : g_steal_pointer(&session);
}

// Waits for the next line that is not blank, and adds it to the session. Returns false at the end
// of the stream or on failure. `bytes` counts the bytes read for one tick, which have a limit.
static bool read_from_stream(sc_session *session, bool is_header, size_t *bytes, sc_error *error) {
    g_autoptr(GString) raw = g_string_new("");
    g_autoptr(GString) line = g_string_new("");
    for (int next = 0; session->stream && !sc_failed(error); g_string_truncate(raw, 0)) {
        while (++*bytes <= SC_MAX_CHUNK_BYTES && (next = getc_unlocked(session->stream)) != EOF &&
               next != '\n' && next != '\r')
            g_string_append_c(raw, (char)next);
        int number = session->line_count + 1;
        if (next == '\n')
            session->line_count++;
        if (next == EOF)
            session->stream = NULL;
        if (*bytes > SC_MAX_CHUNK_BYTES)
            return sc_fail(error, "%s:%d: one tick's lines are larger than the limit of %d MiB",
                           session->path, number, SC_MAX_CHUNK_BYTES >> 20);
        sc_lines lines = sc_lines_of(raw->str, raw->len);
        if (sc_next_line(&lines, line)) {
            read_text_line(session, line, number, is_header, error);
            return !sc_failed(error);
        }
    }
    return false;
}

sc_session *sc_session_stream(FILE *stream, const char *name, bool keeps_text, sc_error *error) {
    g_autoptr(sc_session) session = sc_session_create(name);
    session->stream = stream;
    session->unwritten = keeps_text ? g_string_new("") : NULL;
    if (!read_from_stream(session, true, &(size_t){0}, error))
        sc_fail(error, "%s: not a session: it is empty", name);
    return sc_failed(error) ? NULL : g_steal_pointer(&session);
}

// A stream in memory has no descriptor, so fstat fails and it does not count as a pipe.
bool sc_session_is_piped(const sc_session *session) {
    struct stat status;
    return session->stream && fstat(fileno(session->stream), &status) == 0 &&
           !S_ISREG(status.st_mode);
}

bool sc_session_read_past(sc_session *session, int64_t tick, sc_error *error) {
    enum {
        MAX_LINES_PER_TICK = 1 << 20
    }; // a stream that never reaches a later tick would fill the memory
    bool may_be_endless = sc_session_is_piped(session);
    size_t bytes = 0, before = session->lines.count;
    while ((session->lines.count == 0 ||
            session->lines.items[session->lines.count - 1].tick <= tick) &&
           read_from_stream(session, false, &bytes, error))
        if (may_be_endless && session->lines.count - before > MAX_LINES_PER_TICK)
            return sc_fail(error, "%s:%d: one tick has more than the limit of %d lines",
                           session->path, session->line_count, MAX_LINES_PER_TICK);
    return !sc_failed(error);
}

static void add_to_header(GString *text, const char *key, const char *value) {
    // The header is one JSON object, so its line ends with the closing brace.
    g_autofree char *field = g_strdup_printf(", \"%s\": \"%s\"", key, value);
    g_string_insert(text, (gssize)strcspn(text->str, "\n") - 1, field);
}

void sc_session_complete_header(sc_session *session, const sc_game *game) {
    if (session->unwritten && !session->game)
        add_to_header(session->unwritten, "game", game->name);
    if (session->unwritten && !session->has_order)
        add_to_header(session->unwritten, "order", sc_order_names[session->order]);
}

void sc_session_add_inputs(const sc_session *session, sc_output_rules *rules) {
    sc_output_rules_add_input(rules, session->save_path);
    for (size_t i = 0; i < session->build_paths.count; i++)
        sc_output_rules_add_input(rules, session->build_paths.items[i]);
}

void sc_session_add_build_caveat(sc_session *session, const sc_build *build) {
    if (!build || !build->caveat)
        return;
    for (size_t i = 0; i < session->build_caveats.count; i++)
        if (strcmp(session->build_caveats.items[i], build->caveat) == 0)
            return;
    SC_PUSH_IN(&session->arena, session->build_caveats,
               sc_arena_text(&session->arena, build->caveat));
}
