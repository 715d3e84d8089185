// The parsers here return some harmless value when they fail, and an error keeps only its first
// message. So they can be combined without a check after each call.
#include "cli/option_values.h"

#include "corpus/files.h"
#include "replay/session/session.h"
#include "sim/base/workers.h"
#include "sim/data/identifier.h"
#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/requests.h"

static int32_t parse_int(const char *text, int32_t low, int32_t high, sc_error *error) {
    gint64 number = low;
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    if (!g_ascii_string_to_signed(trimmed, 10, low, high, &number, NULL))
        sc_fail(error, "expected a whole number from %d to %d, not \"%s\"", low, high, text);
    return (int32_t)number;
}

// Returns the index of `text` among the names.
static int parse_choice(const char *text, const char *const *names, int count, sc_error *error) {
    int index = sc_find_name(text, names, count);
    if (index >= 0)
        return index;
    g_autoptr(GString) known = g_string_new(names[0]);
    for (int i = 1; i < count; i++)
        g_string_append_printf(known, ", %s", names[i]);
    sc_fail(error, "expected one of %s, not \"%s\"", known->str, text);
    return 0;
}

// Parses X,Z. `form` is the syntax of the option's whole value, for the message.
static sc_chunk_pos parse_chunk(const char *text, const char *form, sc_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    if (g_strv_length(parts) == 2)
        return (sc_chunk_pos){
            parse_int(parts[0], -SC_MAX_CHUNK_COORDINATE, SC_MAX_CHUNK_COORDINATE, error),
            parse_int(parts[1], -SC_MAX_CHUNK_COORDINATE, SC_MAX_CHUNK_COORDINATE, error)};
    sc_fail(error, "expected %s in chunks", form);
    return (sc_chunk_pos){0, 0};
}

// Parses X0,Z0:X1,Z1, which may be any two opposite corners.
static sc_area parse_area(const char *text, sc_error *error) {
    g_auto(GStrv) corners = g_strsplit(text, ":", 2);
    bool has_both = g_strv_length(corners) == 2;
    sc_chunk_pos a = parse_chunk(has_both ? corners[0] : "", "X0,Z0:X1,Z1", error),
                 b = parse_chunk(has_both ? corners[1] : "", "X0,Z0:X1,Z1", error);
    return (sc_area){{MIN(a.x, b.x), MIN(a.z, b.z)}, {MAX(a.x, b.x), MAX(a.z, b.z)}};
}

static sc_area parse_radius(const char *text, sc_error *error) {
    int32_t radius = parse_int(text, 0, SC_MAX_CHUNK_COORDINATE, error);
    return sc_area_around((sc_chunk_pos){0, 0}, radius);
}

static sc_pos parse_block(const char *text, sc_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    int32_t at[3] = {0};
    if (g_strv_length(parts) != 3)
        sc_fail(error, "expected a block as X,Y,Z, not \"%s\"", text);
    for (int axis = 0; axis < 3 && !sc_failed(error); axis++)
        at[axis] = parse_int(parts[axis], -SC_MAX_BLOCK_COORDINATE, SC_MAX_BLOCK_COORDINATE, error);
    return (sc_pos){at[0], at[1], at[2]};
}

static void parse_plane(const char *text, cli_arguments *arguments, sc_error *error) {
    char axis = g_ascii_tolower(text[0]);
    if ((axis != 'x' && axis != 'z') || text[1] != '=') {
        sc_fail(error, "expected x=N or z=N, not \"%s\"", text);
        return;
    }
    arguments->plane_axis = axis == 'x' ? 0 : 2;
    arguments->plane_coordinate =
        parse_int(text + 2, -SC_MAX_BLOCK_COORDINATE, SC_MAX_BLOCK_COORDINATE, error);
}

// Parses --trace-box or --trace-ticks. Each is FIRST:LAST, or a single value that is both ends.
static void parse_trace_range(cli_option option, const char *text, sc_trace_filter *filter,
                              sc_error *error) {
    g_autofree char *first = g_strndup(text, strcspn(text, ":"));
    const char *last = strchr(text, ':') ? strchr(text, ':') + 1 : text;
    if (option == CLI_TRACE_BOX) {
        filter->box = sc_block_box_between(parse_block(first, error), parse_block(last, error));
        return;
    }
    filter->first_tick = parse_int(first, 0, SC_MAX_SESSION_TICKS, error);
    filter->last_tick = parse_int(last, filter->first_tick, SC_MAX_SESSION_TICKS, error);
}

static sc_layer_set parse_layers(const char *text, sc_error *error) {
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    sc_layer_set set = 0;
    for (char **name = names; *name; name++)
        set |= 1U << parse_choice(g_strstrip(*name), sc_layer_names, SC_LAYERS, error);
    return set;
}

// The version is not known yet, so the names of all versions are accepted.
static sc_status parse_status(const char *text, sc_error *error) {
    const char *names[SC_STATUS_COUNT + 1] = {[SC_STATUS_COUNT] = "terrain"};
    for (sc_status each = 0; each < SC_STATUS_COUNT; each++)
        names[each] = sc_status_name(each);
    return (sc_status)sc_status_find(names[parse_choice(text, names, G_N_ELEMENTS(names), error)]);
}

// Reads the file of --order @FILE. Each line has one chunk, as `x z` or `x,z`, or starts with "#"
// and is a comment.
static void read_order_file(const char *path, cli_arguments *arguments, sc_error *error) {
    enum { BYTES_PER_LINE = 20 }; // enough for two coordinates at the edge of the world
    g_autoptr(GString) text = sc_read_file(path, SC_MAX_JOB_CHUNKS * BYTES_PER_LINE, error);
    g_autoptr(GString) line = g_string_new("");
    sc_lines lines = sc_lines_of(text ? text->str : "", text ? text->len : 0);
    while (!sc_failed(error) && sc_next_line(&lines, line)) {
        char *x = line->str, *z = x + strcspn(x, ", \t");
        if (*x == '#')
            continue;
        sc_check_no_zero_bytes(line, error);
        size_t separator_length = strspn(z, ", \t");
        *z = '\0';
        sc_chunk_pos pos = {.x = parse_int(x, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK, error)};
        pos.z = parse_int(z + separator_length, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK, error);
        SC_PUSH(arguments->listed_chunks, pos);
        if (sc_failed(error))
            sc_fail_within(error, "%s: line %d is not a chunk's x and z", path, lines.number);
    }
    arguments->order.chunks = arguments->listed_chunks.items;
    arguments->order.count = arguments->listed_chunks.count;
}

static void parse_feature_order(const char *text, cli_arguments *arguments, sc_error *error) {
    size_t prefix_length = strlen("shuffle:");
    if (text[0] == '@') {
        arguments->order.kind = SC_ORDER_LISTED;
        read_order_file(text + 1, arguments, error);
    } else if (g_ascii_strncasecmp(text, "shuffle:", prefix_length) == 0) {
        gint64 seed = 0;
        if (!g_ascii_string_to_signed(text + prefix_length, 10, INT64_MIN, INT64_MAX, &seed, NULL))
            sc_fail(error, "expected a whole number after \"shuffle:\"");
        arguments->order = (sc_feature_order){.kind = SC_ORDER_SHUFFLE, .seed = seed};
    } else {
        arguments->order.kind =
            (sc_order_kind)parse_choice(text, sc_order_names, G_N_ELEMENTS(sc_order_names), error);
    }
}

// Returns a set in which bit N stands for N quarter turns.
static unsigned parse_rotations(const char *text, sc_error *error) {
    static const char *const names[] = {"0", "90", "180", "270", "all"};
    enum { ALL = 4 }; // the index of "all"
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    unsigned set = 0;
    for (char **part = parts; *part; part++) {
        int quarters = parse_choice(g_strstrip(*part), names, G_N_ELEMENTS(names), error);
        set |= quarters == ALL ? CLI_ALL_ROTATIONS : 1U << quarters;
    }
    return set;
}

static sc_shard parse_shard(const char *text, sc_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    if (!parts[1])
        sc_fail(error, "expected I/N, such as 1/4, not \"%s\"", text);
    int32_t count = parse_int(parts[1] ? parts[1] : "", 1, SC_MAX_SHARDS, error);
    return (sc_shard){parse_int(parts[0], 1, count, error), count};
}

// Handles the options of suites, shards, bisect, shrink and sweep.
static void parse_harness_value(cli_option option, cli_arguments *arguments, sc_error *error) {
    enum { MAX_TRIES = 1 << 16 }; // of positions, and of seeds, in a sweep
    const char *text = arguments->given[option];
    switch (option) {
    case CLI_TAG: SC_PUSH(arguments->tags, text); break;
    case CLI_ROW: SC_PUSH(arguments->rows, text); break;
    case CLI_PIN: SC_PUSH(arguments->pinned_lines, parse_int(text, 1, INT32_MAX, error)); break;
    case CLI_TIMEOUT: arguments->timeout_seconds = parse_int(text, 1, INT32_MAX, error); break;
    case CLI_POSITIONS: arguments->position_count = parse_int(text, 1, MAX_TRIES, error); break;
    case CLI_SEEDS: arguments->seed_count = parse_int(text, 1, MAX_TRIES, error); break;
    case CLI_OFFSET: SC_PUSH(arguments->offsets, parse_block(text, error)); break;
    case CLI_TILE: arguments->tile_chunks = parse_int(text, 1, INT32_MAX, error); break;
    case CLI_SHARD: arguments->shard = parse_shard(text, error); break;
    case CLI_SEED_LIST: sc_seed_list_read(&arguments->seeds, text, ".", error); break;
    case CLI_ROTATIONS: arguments->rotations = parse_rotations(text, error); break;
    default: break;
    }
}

bool cli_parse_value(const cli_command *command, cli_option option, cli_arguments *arguments,
                     sc_error *error) {
    static const char *const formats[CLI_FORMATS] = {"pretty", "json", "junit", "tap"};
    const char *text = arguments->given[option];
    switch (option) {
    case CLI_SEED: arguments->seed = sc_parse_seed(text); break;
    case CLI_PACK: SC_PUSH(arguments->packs, text); break;
    case CLI_GAME: arguments->game = sc_game_named(text, error); break;
    case CLI_EDITION:
        arguments->is_bedrock = parse_choice(text, (const char *[]){"java", "bedrock"}, 2, error);
        break;
    case CLI_MAPPING: SC_PUSH(arguments->mappings, text); break;
    case CLI_AREA:
    case CLI_RADIUS:
        arguments->given_area =
            option == CLI_AREA ? parse_area(text, error) : parse_radius(text, error);
        arguments->area = &arguments->given_area;
        break;
    case CLI_STATUS: arguments->status = parse_status(text, error); break;
    case CLI_ORDER: parse_feature_order(text, arguments, error); break;
    case CLI_SET_ORDER:
        arguments->set_order =
            (sc_set_order)parse_choice(text, (const char *[]){"java", "insertion"}, 2, error);
        break;
    case CLI_CHUNK: arguments->chunk = parse_chunk(text, "X,Z", error); break;
    case CLI_AT: arguments->block = parse_block(text, error); break;
    case CLI_PLANE: parse_plane(text, arguments, error); break;
    case CLI_UNTIL: arguments->until_tick = parse_int(text, 0, SC_MAX_SESSION_TICKS, error); break;
    case CLI_RELOAD_EVERY:
        arguments->reload_ticks = parse_int(text, 1, SC_MAX_SESSION_TICKS, error);
        break;
    case CLI_TRACE_BOX:
    case CLI_TRACE_TICKS: parse_trace_range(option, text, &arguments->trace_filter, error); break;
    case CLI_PROBE: SC_PUSH(arguments->probes, parse_block(text, error)); break;
    case CLI_LAYERS: arguments->layers = parse_layers(text, error); break;
    case CLI_THREADS: arguments->threads = parse_int(text, 1, SC_MAX_THREADS, error); break;
    case CLI_SIMD:
        arguments->simd = (sc_simd)parse_choice(text, sc_simd_names, SC_SIMD_COUNT, error);
        if (!sc_simd_available(arguments->simd))
            sc_fail_unsupported(error, "this processor cannot run the %s build", text);
        break;
    case CLI_REQUEST_ORDER:
        arguments->request_order =
            (sc_request_order)parse_choice(text, sc_request_order_names, SC_REQUEST_ORDERS, error);
        break;
    case CLI_FORMAT:
        arguments->format =
            (cli_format)parse_choice(text, formats, (int)command->last_format + 1, error);
        break;
    default: parse_harness_value(option, arguments, error);
    }
    return !sc_failed(error);
}
