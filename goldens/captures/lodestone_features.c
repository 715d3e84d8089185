// Reads lodestone's feature dumps: one decoration step in a world of one biome.
//
// A dump holds the blocks before the step as runs up each column, a heightmap of those blocks, and
// the changes that the step made to the centre chunk. Coordinates count from that chunk's corner.
// An ore dump covers 3 by 3 chunks, and is recognised by a first key of `inrun.`. A top-layer dump
// (snow and ice) covers one chunk, and is recognised by its `meta.freezeSnow` line.
//
// No terrain is generated. The chunks are filled from the dump, the step's placed features of the
// one type are run on them, and the centre chunk is compared with the dump's blocks plus its
// changes.
#include "goldens/captures/lodestone_dumps.h"
#include "goldens/compare/compare_cells.h"
#include "sim/world/heightmap.h"
#include "worldgen/ladder/decorate.h"
#include "worldgen/ladder/requests.h"

// The chunks around the centre are decorated too, and their features reach one chunk further.
enum { RADIUS = 2, SIDE = 2 * RADIUS + 1 };

// The indices of the decoration steps underground_ores and top_layer_modification.
enum { ORE_STEP = 6, TOP_LAYER_STEP = 10 };

typedef struct {
    const char *stage; // as reports name it
    // The formats, for sc_match_format, of the keys of runs of blocks, of changes and of heights.
    const char *run_format, *change_format, *height_format;
    sc_heightmap_kind heightmap;
    int32_t step;
    int32_t radius;   // of the square of chunks that the dump holds and that is decorated
    const char *type; // of the features that ran
} dump_kind;

static const dump_kind kinds[] = {
    {"ores", "inrun.#,#", "ore.#,#,#", "ofh.#,#", SC_OCEAN_FLOOR_WG, ORE_STEP, 1, "ore"},
    {"top layer", "base.#,#", "freeze.#,#,#", "top.#,#", SC_MOTION_BLOCKING, TOP_LAYER_STEP, 0,
     "freeze_top_layer"},
};

typedef struct {
    const sc_capture *capture;
    const dump_kind *kind;
    const sc_generator *generator;
    sc_chunk_pos centre;
    sc_chunk *chunks[SIDE][SIDE], *expected;
    sc_tally heights;
} dump;

static const dump_kind *kind_of(const sc_capture *capture) {
    if (g_str_has_prefix(capture->first_line, "inrun."))
        return &kinds[0];
    if (g_str_has_prefix(capture->first_line, "meta.") &&
        strstr(capture->text->str, "meta.freezeSnow"))
        return &kinds[1];
    return NULL;
}

// Returns the chunk that holds a column. Outside the dump, it fails the line and returns NULL.
static sc_chunk *chunk_at(const dump *self, const sc_value_lines *in, int64_t x, int64_t z) {
    int64_t reach = 16LL * self->kind->radius;
    if (MIN(x, z) >= -reach && MAX(x, z) < reach + 16)
        return self->chunks[(x >> 4) + RADIUS][(z >> 4) + RADIUS];
    sc_value_lines_fail(in, "a column of the dump");
    return NULL;
}

static sc_state read_state(const sc_value_lines *in, const char *text) {
    sc_state_pattern block = {0};
    if (!sc_pattern_parse(&block, text, in->capture->error))
        sc_fail_within(in->capture->error, "%s:%d", in->capture->path, in->lines.number);
    return block.state;
}

static void read_runs(const dump *self) {
    for (sc_value_lines in = sc_value_lines_start(self->capture); sc_value_lines_next(&in);) {
        int64_t x, z;
        sc_chunk *chunk = sc_match_format(in.key, self->kind->run_format, &x, &z)
                              ? chunk_at(self, &in, x, z)
                              : NULL;
        if (chunk)
            sc_read_block_run(&in, in.value, chunk, (int32_t)x, (int32_t)z);
    }
}

// Applies the dump's changes to `expected`, and compares its heights with those of the chunks,
// which must not have been decorated yet.
static void read_results(dump *self) {
    for (sc_value_lines in = sc_value_lines_start(self->capture); sc_value_lines_next(&in);) {
        int64_t x, y, z;
        if (sc_match_format(in.key, self->kind->change_format, &x, &y, &z)) {
            sc_chunk_set(self->expected, (int32_t)x, (int32_t)y, (int32_t)z,
                         read_state(&in, in.value));
        } else if (sc_match_format(in.key, self->kind->height_format, &x, &z)) {
            const sc_chunk *chunk = chunk_at(self, &in, x, z);
            int32_t column = sc_column_index((int32_t)x, (int32_t)z);
            self->heights.compared++;
            if (!chunk || !sc_match_format(in.value, "#", &y) ||
                y != chunk->heightmaps[self->kind->heightmap][column])
                self->heights.differ++;
        }
    }
}

// Ore veins that start in the dump's outer chunks reach past its edge. Each column out there is
// filled with a copy of the dump's nearest column.
static void extend_edges(const dump *self) {
    for (int32_t x = -16 * RADIUS; x < 16 * RADIUS + 16; x++) {
        for (int32_t z = -16 * RADIUS; z < 16 * RADIUS + 16; z++) {
            int32_t from_x = CLAMP(x, -16, 31), from_z = CLAMP(z, -16, 31);
            const sc_chunk *from = self->chunks[(from_x >> 4) + RADIUS][(from_z >> 4) + RADIUS];
            sc_chunk *to = self->chunks[(x >> 4) + RADIUS][(z >> 4) + RADIUS];
            for (int32_t y = to->min_y; to != from && y < sc_chunk_end_y(to); y++)
                sc_chunk_set(to, x, y, z, sc_chunk_get(from, from_x, y, from_z));
        }
    }
}

// Runs the dump's features for the chunk at that offset from the centre.
static void decorate(const dump *self, sc_worldgen_region *region, sc_chunk_pos offset) {
    region->level.centre = (sc_chunk_pos){self->centre.x + offset.x, self->centre.z + offset.z};
    SC_EACH_CHUNK_AROUND (near, ((sc_chunk_pos){0, 0}), 1)
        region->level.chunks[SC_WORLDGEN_RADIUS + near.x][SC_WORLDGEN_RADIUS + near.z] =
            self->chunks[RADIUS + offset.x + near.x][RADIUS + offset.z + near.z];
    sc_worldgen_region_open(region, SC_WRITE_DIRECT);
    const sc_sorted_features *plan = &self->generator->sorted_features;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->items[i].step == self->kind->step &&
            g_str_equal(plan->items[i].placed->feature->type->name, self->kind->type))
            sc_run_planned(self->generator, region, &plan->items[i]);
    sc_worldgen_region_close(region, NULL);
}

static void judge(const dump *self) {
    sc_worldgen_region *region = sc_worldgen_region_create(&self->generator->world);
    SC_EACH_CHUNK_AROUND (offset, ((sc_chunk_pos){0, 0}), self->kind->radius)
        decorate(self, region, offset);
    sc_worldgen_region_free(region);
    sc_comparison comparison = {0};
    sc_compare_blocks(&comparison, (sc_chunk_pair){self->generator->dimension, self->expected,
                                                   self->chunks[RADIUS][RADIUS]});
    sc_case *judged =
        sc_report_add(self->capture->report, SC_BY_VANILLA, "%s: chunk (%d, %d) %s",
                      self->capture->path, self->centre.x, self->centre.z, self->kind->stage);
    comparison.first[SC_LAYER_BLOCKS].stage = self->kind->stage;
    sc_comparison_finish(&comparison, false, judged);
    SC_PUSH(judged->tallies, self->heights);
    sc_capture_finish_case(self->capture, judged);
}

static void reproduce(dump *self) {
    sc_dimension_type type = self->generator->type;
    for (int i = 0; i < SIDE * SIDE; i++)
        self->chunks[i / SIDE][i % SIDE] = sc_chunk_create(
            (sc_chunk_pos){self->centre.x + i / SIDE - RADIUS, self->centre.z + i % SIDE - RADIUS},
            type.min_y, type.height);
    read_runs(self);
    if (self->kind->radius > 0)
        extend_edges(self);
    for (int i = 0; i < SIDE * SIDE; i++)
        for (sc_heightmap_kind kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++)
            sc_heightmap_compute(self->chunks[i / SIDE][i % SIDE], kind);
    self->expected = sc_chunk_copy(self->chunks[RADIUS][RADIUS]);
    read_results(self);
    if (!sc_failed(self->capture->error))
        judge(self);
    sc_chunk_free(self->expected);
    for (int i = 0; i < SIDE * SIDE; i++)
        sc_chunk_free(self->chunks[i / SIDE][i % SIDE]);
}

static bool is_feature_dump(const sc_capture *capture) {
    return kind_of(capture) != NULL;
}

static void check_feature_dump(const sc_capture *capture) {
    dump self = {.capture = capture, .kind = kind_of(capture), .heights.unit = "heights"};
    g_autoptr(sc_generator) generator = sc_dump_generator(capture, &self.centre);
    self.generator = generator;
    if (generator && sc_capture_wants(capture, generator->dimension, self.centre))
        reproduce(&self);
}

const sc_capture_reader sc_feature_dump_reader = {is_feature_dump, check_feature_dump};
