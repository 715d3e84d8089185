// Reads Pumpkin's samples of the biome zoom and of the climate. A file is a JSON array of rows of
// integers, and the length of its first row says which kind it is.
//
// A row of six holds a block position and the quart position (a cell of 4 by 4 by 4 blocks) whose
// biome the game's BiomeManager picks for it. A row of nine holds a quart position and the six
// quantised values of the overworld's climate sampler there. simctl computes the rest of each row
// from its position. Only the climate needs a pack.
#include "goldens/captures/readers.h"
#include "worldgen/biome/zoom.h"

// The files carry no seed. These are the ones that Pumpkin's harness uses.
enum { ZOOM_SEED = -777, CLIMATE_SEED = 0 };
enum { ZOOM_COLUMNS = 6, CLIMATE_COLUMNS = 3 + SC_CLIMATE_AXES };

static int column_count(const sc_capture *capture) {
    const cJSON *first = cJSON_IsArray(capture->doc.root) ? capture->doc.root->child : NULL;
    return cJSON_IsArray(first) && cJSON_IsNumber(first->child) ? cJSON_GetArraySize(first) : 0;
}

static bool has_sample_rows(const sc_capture *capture) {
    return column_count(capture) == ZOOM_COLUMNS || column_count(capture) == CLIMATE_COLUMNS;
}

static const char *numbers_text(sc_case *judged, const int32_t *numbers, int count) {
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%d", i ? " " : "", numbers[i]);
    return sc_case_text(judged, "%s", text->str);
}

static void sample_climate(const sc_generator *generator, sc_batch *batch, const int32_t *quart,
                           int32_t *values) {
    sc_pos block = {quart[0] * 4, quart[1] * 4, quart[2] * 4};
    for (int axis = 0; axis < SC_CLIMATE_AXES; axis++)
        values[axis] =
            sc_quantize((float)sc_batch_one(batch, NULL, generator->biomes.climate[axis], block));
}

static void sample_zoom(int64_t zoom_seed, const int32_t *block, int32_t *values) {
    sc_pos quart = sc_zoomed_quart(zoom_seed, (sc_pos){block[0], block[1], block[2]});
    values[0] = quart.x;
    values[1] = quart.y;
    values[2] = quart.z;
}

static void check_sample_rows(const sc_capture *capture) {
    int columns = column_count(capture), values = columns - 3;
    g_autoptr(sc_generator) generator =
        columns == CLIMATE_COLUMNS
            ? sc_capture_generator(capture, CLIMATE_SEED, "overworld", "normal")
            : NULL;
    if (generator && generator->is_flat)
        sc_fail_unsupported(capture->error, "the packs' overworld has no climate");
    if (sc_failed(capture->error))
        return;
    sc_batch *batch = generator ? sc_batch_create(&generator->graph, generator->simd) : NULL;
    sc_case *judged = sc_report_add(capture->report, SC_BY_VANILLA, "%s", capture->path);
    sc_tally tally = {.unit = "samples"};
    int64_t zoom_seed = sc_zoom_seed(ZOOM_SEED);
    const cJSON *json;
    cJSON_ArrayForEach (json, capture->doc.root) {
        int32_t row[CLIMATE_COLUMNS], actual[SC_CLIMATE_AXES];
        sc_doc_ints(&capture->doc, json, NULL, SC_MAX_BLOCK_COORDINATE, row, columns);
        if (batch)
            sample_climate(generator, batch, row, actual);
        else
            sample_zoom(zoom_seed, row, actual);
        tally.compared++;
        if (memcmp(actual, row + 3, (size_t)values * sizeof *actual) == 0)
            continue;
        tally.differ++;
        if (tally.differ == 1)
            sc_case_add_difference(
                judged, (sc_difference){.subject = numbers_text(judged, row, 3),
                                        .expected = numbers_text(judged, row + 3, values),
                                        .actual = numbers_text(judged, actual, values)});
    }
    SC_PUSH(judged->tallies, tally);
    sc_capture_finish_case(capture, judged);
    if (batch)
        sc_batch_free(batch);
}

const sc_capture_reader sc_sample_row_reader = {has_sample_rows, check_sample_rows};
