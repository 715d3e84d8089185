#include "cli/values.h"

#include "corpus/files.h"
#include "replay/session/session.h"
#include "sim/base/workers.h"
#include "sim/data/identifier.h"
#include "worldgen/ladder/ladder.h"
#include "worldgen/ladder/requests.h"

static int32_t whole_number(const char *text, int32_t low, int32_t high, sc_error *error) {
    gint64 number = low;
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    if (!g_ascii_string_to_signed(trimmed, 10, low, high, &number, NULL))
        sc_fail(error, "expected a whole number from %d to %d, not \"%s\"", low, high, text);
    return (int32_t)number;
}

static int choice(const char *text, const char *const *names, int count, sc_error *error) {
    int index = sc_find_name(text, names, count);
    if (index >= 0)
        return index;
    g_autoptr(GString) known = g_string_new(names[0]);
    for (int i = 1; i < count; i++)
        g_string_append_printf(known, ", %s", names[i]);
    sc_fail(error, "expected one of %s, not \"%s\"", known->str, text);
    return 0;
}

static sc_chunk_pos corner(const char *text, const char *form, sc_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    if (g_strv_length(parts) == 2)
        return (sc_chunk_pos){
            whole_number(parts[0], -SC_MAX_CHUNK_COORDINATE, SC_MAX_CHUNK_COORDINATE, error),
            whole_number(parts[1], -SC_MAX_CHUNK_COORDINATE, SC_MAX_CHUNK_COORDINATE, error)};
    sc_fail(error, "expected %s in chunks", form);
    return (sc_chunk_pos){0, 0};
}

// Any two opposite corners.
static sc_area area(const char *text, sc_error *error) {
    g_auto(GStrv) corners = g_strsplit(text, ":", 2);
    bool has_both = g_strv_length(corners) == 2;
    sc_chunk_pos a = corner(has_both ? corners[0] : "", "X0,Z0:X1,Z1", error),
                 b = corner(has_both ? corners[1] : "", "X0,Z0:X1,Z1", error);
    return (sc_area){{MIN(a.x, b.x), MIN(a.z, b.z)}, {MAX(a.x, b.x), MAX(a.z, b.z)}};
}

static sc_pos position(const char *text, sc_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    int32_t at[3] = {0};
    if (g_strv_length(parts) != 3)
        sc_fail(error, "expected a block as X,Y,Z, not \"%s\"", text);
    for (int axis = 0; axis < 3 && !sc_failed(error); axis++)
        at[axis] =
            whole_number(parts[axis], -SC_MAX_BLOCK_COORDINATE, SC_MAX_BLOCK_COORDINATE, error);
    return (sc_pos){at[0], at[1], at[2]};
}

static void plane(const char *text, cli_arguments *arguments, sc_error *error) {
    char axis = g_ascii_tolower(text[0]);
    if ((axis != 'x' && axis != 'z') || text[1] != '=') {
        sc_fail(error, "expected x=N or z=N, not \"%s\"", text);
        return;
    }
    arguments->plane_axis = axis - 'x';
    arguments->plane_coordinate =
        whole_number(text + 2, -SC_MAX_BLOCK_COORDINATE, SC_MAX_BLOCK_COORDINATE, error);
}

// Each is two ends with a colon between, or one that is both.
static void narrow_trace(cli_option option, const char *text, sc_trace_filter *filter,
                         sc_error *error) {
    g_autofree char *first = g_strndup(text, strcspn(text, ":"));
    const char *last = strchr(text, ':') ? strchr(text, ':') + 1 : text;
    if (option == CLI_TRACE_BOX) {
        filter->box = sc_block_box_between(position(first, error), position(last, error));
        return;
    }
    filter->first_tick = whole_number(first, 0, SC_MAX_SESSION_TICKS, error);
    filter->last_tick = whole_number(last, filter->first_tick, SC_MAX_SESSION_TICKS, error);
}

static sc_layer_set layers(const char *text, sc_error *error) {
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    sc_layer_set set = 0;
    for (char **name = names; *name; name++)
        set |= 1U << choice(g_strstrip(*name), sc_layer_names, SC_LAYERS, error);
    return set;
}

static sc_status status(const char *text, sc_error *error) {
    const char *names[SC_STATUS_COUNT];
    for (sc_status each = 0; each < SC_STATUS_COUNT; each++)
        names[each] = sc_status_name(each);
    return (sc_status)choice(text, names, SC_STATUS_COUNT, error);
}

// A chunk to a line, as `x z` or `x,z`.
static void read_order_file(const char *path, cli_arguments *arguments, sc_error *error) {
    g_autoptr(GString) text = sc_read_file(path, SC_MAX_JOB_CHUNKS * 20, error);
    g_autoptr(GString) line = g_string_new("");
    sc_lines lines = sc_lines_of(text ? text->str : "", text ? text->len : 0);
    while (!sc_failed(error) && sc_next_line(&lines, line)) {
        char *x = line->str, *z = x + strcspn(x, ", \t");
        if (*x == '#')
            continue;
        sc_check_no_zero_bytes(line, error);
        size_t gap = strspn(z, ", \t");
        *z = '\0';
        sc_chunk_pos pos = {.x = whole_number(x, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK, error)};
        pos.z = whole_number(z + gap, -SC_MAX_STORED_CHUNK, SC_MAX_STORED_CHUNK, error);
        SC_PUSH(arguments->listed_chunks, pos);
        if (sc_failed(error))
            sc_fail_within(error, "%s: line %d is not a chunk's x and z", path, lines.number);
    }
    arguments->order.chunks = arguments->listed_chunks.items;
    arguments->order.count = arguments->listed_chunks.count;
}

static void feature_order(const char *text, cli_arguments *arguments, sc_error *error) {
    if (text[0] == '@') {
        arguments->order.kind = SC_ORDER_LISTED;
        read_order_file(text + 1, arguments, error);
    } else if (g_ascii_strncasecmp(text, "shuffle:", 8) == 0) {
        gint64 seed = 0;
        if (!g_ascii_string_to_signed(text + 8, 10, INT64_MIN, INT64_MAX, &seed, NULL))
            sc_fail(error, "expected a whole number after \"shuffle:\"");
        arguments->order = (sc_feature_order){.kind = SC_ORDER_SHUFFLE, .seed = seed};
    } else {
        arguments->order.kind =
            (sc_order_kind)choice(text, sc_order_names, G_N_ELEMENTS(sc_order_names), error);
    }
}

static unsigned rotations(const char *text, sc_error *error) {
    static const char *const names[] = {"0", "90", "180", "270", "all"};
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    unsigned set = 0;
    for (char **part = parts; *part; part++) {
        int quarters = choice(g_strstrip(*part), names, G_N_ELEMENTS(names), error);
        set |= quarters == 4 ? 15U : 1U << quarters;
    }
    return set;
}

static sc_shard shard(const char *text, sc_error *error) {
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    if (!parts[1])
        sc_fail(error, "expected I/N, such as 1/4, not \"%s\"", text);
    int32_t count = whole_number(parts[1] ? parts[1] : "", 1, SC_MOST_SHARDS, error);
    return (sc_shard){whole_number(parts[0], 1, count, error), count};
}

static void convert_for_harness(cli_option option, cli_arguments *arguments, sc_error *error) {
    enum { MOST_TRIES = 1 << 16 };
    const char *text = arguments->given[option];
    switch (option) {
    case CLI_TAG: SC_PUSH(arguments->tags, text); break;
    case CLI_ROW: SC_PUSH(arguments->rows, text); break;
    case CLI_PIN: SC_PUSH(arguments->pinned_lines, whole_number(text, 1, INT32_MAX, error)); break;
    case CLI_TIMEOUT: arguments->timeout_seconds = whole_number(text, 1, INT32_MAX, error); break;
    case CLI_POSITIONS: arguments->position_count = whole_number(text, 1, MOST_TRIES, error); break;
    case CLI_SEEDS: arguments->seed_count = whole_number(text, 1, MOST_TRIES, error); break;
    case CLI_OFFSET: SC_PUSH(arguments->offsets, position(text, error)); break;
    case CLI_TILE: arguments->tile_chunks = whole_number(text, 1, INT32_MAX, error); break;
    case CLI_SHARD: arguments->shard = shard(text, error); break;
    case CLI_SEED_LIST: sc_seed_list_read(&arguments->seeds, text, ".", error); break;
    case CLI_ROTATIONS: arguments->rotations = rotations(text, error); break;
    default: break;
    }
}

bool cli_convert(const cli_command *command, cli_option option, cli_arguments *arguments,
                 sc_error *error) {
    static const char *const formats[CLI_FORMATS] = {"pretty", "json", "junit", "tap"};
    const char *text = arguments->given[option];
    switch (option) {
    case CLI_SEED: arguments->seed = sc_seed_from_text(text); break;
    case CLI_PACK: SC_PUSH(arguments->packs, text); break;
    case CLI_AREA:
    case CLI_RADIUS:
        arguments->given_area =
            option == CLI_AREA
                ? area(text, error)
                : sc_area_around((sc_chunk_pos){0, 0},
                                 whole_number(text, 0, SC_MAX_CHUNK_COORDINATE, error));
        arguments->area = &arguments->given_area;
        break;
    case CLI_STATUS: arguments->status = status(text, error); break;
    case CLI_ORDER: feature_order(text, arguments, error); break;
    case CLI_SET_ORDER:
        arguments->set_order =
            (sc_set_order)choice(text, (const char *[]){"java", "insertion"}, 2, error);
        break;
    case CLI_CHUNK: arguments->chunk = corner(text, "X,Z", error); break;
    case CLI_AT: arguments->block = position(text, error); break;
    case CLI_PLANE: plane(text, arguments, error); break;
    case CLI_UNTIL:
        arguments->until_tick = whole_number(text, 0, SC_MAX_SESSION_TICKS, error);
        break;
    case CLI_RELOAD_EVERY:
        arguments->reload_ticks = whole_number(text, 1, SC_MAX_SESSION_TICKS, error);
        break;
    case CLI_TRACE_BOX:
    case CLI_TRACE_TICKS: narrow_trace(option, text, &arguments->trace_filter, error); break;
    case CLI_PROBE: SC_PUSH(arguments->probes, position(text, error)); break;
    case CLI_LAYERS: arguments->layers = layers(text, error); break;
    case CLI_THREADS: arguments->threads = whole_number(text, 1, SC_MAX_THREADS, error); break;
    case CLI_SIMD:
        arguments->simd = (sc_simd)choice(text, sc_simd_names, SC_SIMD_COUNT, error);
        if (!sc_simd_available(arguments->simd))
            sc_fail_unsupported(error, "this processor cannot run the %s build", text);
        break;
    case CLI_REQUEST_ORDER:
        arguments->request_order =
            (sc_request_order)choice(text, sc_request_order_names, SC_REQUEST_ORDERS, error);
        break;
    case CLI_FORMAT:
        arguments->format = (cli_format)choice(text, formats, (int)command->last_format + 1, error);
        break;
    default: convert_for_harness(option, arguments, error);
    }
    return !sc_failed(error);
}
