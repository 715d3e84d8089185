// Reads Clustine's values of a noise router in single precision, each asked for at one block alone.
// A file is one case. It begins with lines like these, with an `entry` or a `constant` for each
// function:
//
//     settings minecraft:overworld
//     seed 13579
//     entry temperature
//     constant depth 0
//
// Each line after them has x, y and z, and then the bits of each entry's float in hex. A constant
// has its bits at every one of those blocks.
#include "goldens/captures/value_lines.h"

static const char *const entry_names[SC_ROUTER_FUNCTIONS] = {
    [SC_ROUTER_TEMPERATURE] = "temperature",
    [SC_ROUTER_VEGETATION] = "vegetation",
    [SC_ROUTER_CONTINENTS] = "continents",
    [SC_ROUTER_EROSION] = "erosion",
    [SC_ROUTER_DEPTH] = "depth",
    [SC_ROUTER_RIDGES] = "ridges",
    [SC_ROUTER_BARRIER] = "aquifers.barrier",
    [SC_ROUTER_FLOODEDNESS] = "aquifers.fluid_level_floodedness",
    [SC_ROUTER_SPREAD] = "aquifers.fluid_level_spread",
    [SC_ROUTER_LAVA] = "aquifers.lava",
    [SC_ROUTER_EXCLUSION] = "aquifers.exclusion",
    [SC_ROUTER_PRELIMINARY_SURFACE] = "aquifers.surface_level",
    [SC_ROUTER_CHUNK_SURFACE] = "chunk_surface_level",
    [SC_ROUTER_FINAL_DENSITY] = "final_density",
};

typedef struct {
    sc_pos pos;
    int line;
    sc_router_function entry;
    uint32_t bits;
} router_value;

typedef struct {
    char *settings;
    bool has_seed;
    int64_t seed;
    SC_LIST(sc_router_function) entries;
    SC_LIST(router_value) constants; // They have no position.
    SC_LIST(router_value) values;
} router_file;

static sc_router_function find_entry(const sc_value_lines *in, const char *name) {
    for (sc_router_function entry = 0; entry <= SC_ROUTER_FINAL_DENSITY; entry++)
        if (g_ascii_strcasecmp(name, entry_names[entry]) == 0)
            return entry;
    sc_value_lines_fail(in, "a function of the noise router, or of `aquifers`");
    return SC_ROUTER_FINAL_DENSITY;
}

static void read_entry(router_file *file, const sc_value_lines *in) {
    sc_router_function entry = find_entry(in, in->value);
    SC_PUSH(file->entries, entry);
}

static void read_constant(router_file *file, const sc_value_lines *in) {
    g_auto(GStrv) words = g_regex_split_simple("\\s+", in->line->str, G_REGEX_RAW, 0);
    guint64 bits;
    if (g_strv_length(words) != 3 ||
        !g_ascii_string_to_unsigned(words[2], 16, 0, UINT32_MAX, &bits, NULL)) {
        sc_value_lines_fail(in, "a function's name and a float in hex");
        return;
    }
    router_value constant = {
        .line = in->lines.number, .entry = find_entry(in, words[1]), .bits = (uint32_t)bits};
    SC_PUSH(file->constants, constant);
}

static bool read_row(router_file *file, const sc_value_lines *in) {
    // The game's world border is well inside this, and so are the sums that follow from it.
    enum { FARTHEST = 1 << 30 };
    g_auto(GStrv) words = g_regex_split_simple("\\s+", in->line->str, G_REGEX_RAW, 0);
    if (g_strv_length(words) != 3 + file->entries.count)
        return false;
    gint64 at[3];
    for (int axis = 0; axis < 3; axis++)
        if (!g_ascii_string_to_signed(words[axis], 10, -FARTHEST, FARTHEST, &at[axis], NULL))
            return false;
    sc_pos pos = {(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]};
    for (size_t i = 0; i < file->constants.count; i++) {
        file->constants.items[i].pos = pos;
        SC_PUSH(file->values, file->constants.items[i]);
    }
    for (size_t i = 0; i < file->entries.count; i++) {
        guint64 bits;
        if (!g_ascii_string_to_unsigned(words[3 + i], 16, 0, UINT32_MAX, &bits, NULL))
            return false;
        SC_PUSH(file->values,
                (router_value){pos, in->lines.number, file->entries.items[i], (uint32_t)bits});
    }
    return true;
}

static void read_line(router_file *file, const sc_value_lines *in) {
    if (strlen(in->line->str) != in->line->len) {
        sc_value_lines_fail(in, "text without zero bytes");
    } else if (g_str_equal(in->key, "settings") && !file->settings) {
        file->settings = g_ascii_strdown(in->value, -1);
    } else if (g_str_equal(in->key, "seed") && !file->has_seed) {
        file->has_seed =
            g_ascii_string_to_signed(in->value, 10, INT64_MIN, INT64_MAX, &file->seed, NULL);
        if (!file->has_seed)
            sc_value_lines_fail(in, "a seed that is a 64-bit number");
    } else if (g_str_equal(in->key, "entry") && file->values.count == 0) {
        read_entry(file, in);
    } else if (g_str_equal(in->key, "constant") && file->values.count == 0) {
        read_constant(file, in);
    } else if (in->key[0] != '#' && !read_row(file, in)) {
        sc_value_lines_fail(in, "x, y, z and a float in hex for each entry");
    }
}

// Makes a generator with those noise settings, and as little else as can be.
static sc_generator *generator_for(const sc_capture *capture, const router_file *file) {
    g_autoptr(cJSON) name = cJSON_CreateString(file->settings);
    g_autofree char *quoted = sc_json_print(name);
    g_autofree char *definition = g_strdup_printf(
        "{\"type\": \"overworld\", \"generator\": {\"type\": \"noise\", \"settings\": %s, "
        "\"biome_source\": {\"type\": \"fixed\", \"biome\": \"the_void\"}}}",
        quoted);
    sc_generator_options options = sc_default_generator_options();
    options.seed = file->seed;
    options.definition = definition;
    g_autoptr(sc_generator) generator = sc_capture_generator_with(capture, options);
    if (generator && !generator->settings.router[SC_ROUTER_CHUNK_SURFACE])
        sc_fail_unsupported(
            capture->error,
            "the values are in single precision, which the packs' version, %s, does not use",
            generator->game->name);
    return sc_failed(capture->error) ? NULL : g_steal_pointer(&generator);
}

static uint32_t actual_bits(const sc_noise_settings *settings, sc_batch *batch,
                            const router_value *wanted) {
    float value = (float)sc_batch_one(batch, NULL, settings->router[wanted->entry], wanted->pos);
    // With no structure the beardifier adds 0, which changes only a -0.
    if (wanted->entry == SC_ROUTER_FINAL_DENSITY && settings->adds_beardifier)
        value += 0.0F;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void compare(const sc_capture *capture, const router_file *file,
                    const sc_generator *generator) {
    sc_batch *batch = sc_batch_create(&generator->graph, generator->simd);
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s: values", capture->path);
    sc_tally tally = {.unit = "values"};
    for (size_t i = 0; i < file->values.count; i++) {
        const router_value *wanted = &file->values.items[i];
        uint32_t actual = actual_bits(&generator->settings, batch, wanted);
        tally.compared++;
        if (actual == wanted->bits || ++tally.differ > SC_MAX_DIFFERENCES)
            continue;
        sc_pos pos = wanted->pos;
        sc_case_add_difference(
            judged, (sc_difference){.subject = sc_case_text(judged, "%s at (%d, %d, %d) (line %d)",
                                                            entry_names[wanted->entry], pos.x,
                                                            pos.y, pos.z, wanted->line),
                                    .expected = sc_case_text(judged, "%08x", wanted->bits),
                                    .actual = sc_case_text(judged, "%08x", actual)});
    }
    SC_PUSH(judged->tallies, tally);
    sc_capture_finish_case(capture, judged);
    sc_batch_free(batch);
}

static bool has_router_values(const sc_capture *capture) {
    return sc_starts_with_any(capture->first_line,
                              (const char *[]){"settings ", "settings\t", NULL});
}

static void check_router_values(const sc_capture *capture) {
    router_file file = {0};
    for (sc_value_lines in = sc_value_lines_start(capture); sc_value_lines_next(&in);)
        read_line(&file, &in);
    if (!file.settings || !file.has_seed || file.values.count == 0)
        sc_fail(capture->error, "%s: expected a seed, the entries, and a row of their values",
                capture->path);
    g_autoptr(sc_generator) generator =
        sc_failed(capture->error) ? NULL : generator_for(capture, &file);
    if (generator)
        compare(capture, &file, generator);
    g_free(file.settings);
    SC_LIST_FREE(file.entries);
    SC_LIST_FREE(file.constants);
    SC_LIST_FREE(file.values);
}

const sc_capture_reader sc_router_value_reader = {has_router_values, check_router_values};
