// The chunks of a dimension are generated in one run of the chunk ladder, and each is hashed as it
// passes a stage. They are decorated in raster order, as the capture program decorates them.
#include "goldens/captures/steel_check.h"

#include "goldens/captures/steel_hash.h"
#include "sim/data/game/save_changes.h"
#include "sim/data/identifier.h"
#include "sim/world/status.h"
#include "worldgen/ladder/ladder.h"

#include <stdlib.h>

typedef struct {
    const sc_capture *capture;
    const sc_steel_file *file;
    sc_steel_chunks *chunks;
    const sc_game *game;          // that of the packs
    const char *missing_template; // that a feature would have placed, or NULL
} dimension_check;

// An sc_steel_chunk starts with its position, so this compares either with either.
static int by_position(const void *a, const void *b) {
    return sc_chunk_pos_compare(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

static int sort_by_position(const void *a, const void *b, void *context) {
    return by_position(a, b);
}

// The list must be sorted.
static sc_steel_chunk *find(const sc_steel_chunks *chunks, sc_chunk_pos pos) {
    return bsearch(&pos, chunks->items, chunks->count, sizeof *chunks->items, by_position);
}

static sc_digest_text hash_at_stage(const sc_chunk *chunk, sc_status status) {
    if (status == SC_STATUS_BIOMES)
        return sc_steel_biome_hash(chunk);
    if (status == SC_STATUS_LIGHT)
        return sc_steel_light_hash(chunk);
    return sc_steel_block_hash(chunk, sc_chunk_game(chunk));
}

static bool agrees(const sc_steel_file *file, const char *expected, sc_digest_text actual) {
    size_t length = file->has_prefixes ? strlen(expected) : sizeof actual.text;
    return g_ascii_strncasecmp(expected, actual.text, length) == 0;
}

// Most versions make the same terrain and only number its states differently. So the hash of
// another version's file often matches once the states are given that version's numbers.
static const sc_game *game_that_agrees(const sc_steel_file *file, const char *expected,
                                       const sc_chunk *chunk) {
    for (const sc_game *game = sc_games; game < sc_games + SC_GAMES; game++)
        if (game != sc_chunk_game(chunk) &&
            agrees(file, expected, sc_steel_block_hash(chunk, game)))
            return game;
    return NULL;
}

static void hash_step(void *context, const sc_chunk *chunk, sc_status status) {
    const dimension_check *check = context;
    sc_steel_chunk *hashed = find(check->chunks, chunk->pos);
    const char *expected = hashed->expected[status];
    if (!hashed->is_wanted || !expected)
        return;
    hashed->actual[status] = hash_at_stage(chunk, status);
    bool is_terrain = status >= SC_STATUS_NOISE && status <= SC_STATUS_CARVERS;
    if (is_terrain && !hashed->other_game && !agrees(check->file, expected, hashed->actual[status]))
        hashed->other_game = game_that_agrees(check->file, expected, chunk);
}

// The job's sink. Light is hashed from the finished chunk.
static bool hash_light(void *context, const sc_chunk *chunk, sc_error *error) {
    if (chunk->status == SC_STATUS_LIGHT)
        hash_step(context, chunk, SC_STATUS_LIGHT);
    return true;
}

// Generates the chunks, which must be sorted, and fills in their actual hashes.
static bool generate(dimension_check *check, const sc_generator *generator, sc_status status) {
    const sc_capture *capture = check->capture;
    const sc_steel_chunks *chunks = check->chunks;
    g_autofree sc_chunk_pos *positions = g_new(sc_chunk_pos, chunks->count);
    for (size_t i = 0; i < chunks->count; i++) {
        positions[i] = chunks->items[i].pos;
        if (i > 0 && sc_chunk_pos_equal(positions[i], positions[i - 1]))
            return sc_fail(capture->error, "%s: chunk (%d, %d) of %s is there twice", capture->path,
                           positions[i].x, positions[i].z, generator->dimension);
    }
    SC_AUTO sc_areas areas = sc_areas_covering(positions, chunks->count);
    sc_job job = {.status = status,
                  .threads = capture->options->threads,
                  .request_order = capture->options->request_order,
                  .sink = hash_light,
                  .context = check,
                  .order.kind = SC_ORDER_RASTER,
                  .set_order = check->file->set_order};
    sc_run_ladder(
        generator,
        &(sc_ladder_job){
            .job = job, .areas = areas.items, .area_count = areas.count, .after_step = hash_step},
        capture->error);
    check->missing_template = sc_take_missing_template(generator->templates);
    return !sc_failed(capture->error);
}

static bool is_reproducible(const sc_steel_file *file, sc_status status) {
    return status < SC_STATUS_FEATURES || !file->unknown_order;
}

static bool has_stage(const sc_steel_chunks *chunks, sc_status status) {
    for (size_t i = 0; i < chunks->count; i++)
        if (chunks->items[i].is_wanted && chunks->items[i].expected[status])
            return true;
    return false;
}

static void compare_stage(const dimension_check *check, const char *dimension, sc_status status,
                          sc_case *judged) {
    sc_tally tally = {.unit = "chunks"};
    const sc_game *other_game = NULL;
    for (size_t i = 0; i < check->chunks->count; i++) {
        const sc_steel_chunk *chunk = &check->chunks->items[i];
        if (!chunk->expected[status] || !chunk->is_wanted)
            continue;
        tally.compared++;
        const char *expected = chunk->expected[status];
        if (status == SC_STATUS_CARVERS && chunk->repeated &&
            agrees(check->file, expected, chunk->actual[status]))
            expected = chunk->repeated;
        if (agrees(check->file, expected, chunk->actual[status]))
            continue;
        tally.differ++;
        other_game = other_game ? other_game : chunk->other_game;
        sc_case_add_difference(judged,
                               (sc_difference){.has_chunk = true,
                                               .stage = sc_status_name_in(check->game, status),
                                               .dimension = dimension,
                                               .chunk = chunk->pos,
                                               .subject = "hash",
                                               .expected = expected,
                                               .actual = chunk->actual[status].text});
    }
    if (other_game)
        SC_PUSH(judged->notes,
                sc_case_text(judged,
                             "the file seems to be of %s, whose state ids make its terrain match: "
                             "give that version's pack",
                             other_game->name));
    if (check->missing_template && status >= SC_STATUS_FEATURES)
        SC_PUSH(judged->notes,
                sc_case_text(judged, SC_MISSING_TEMPLATE_NOTE, check->missing_template));
    if (check->file->omits_structures)
        SC_PUSH(judged->notes, "generated without structures, as files of this form were");
    SC_PUSH(judged->tallies, tally);
    sc_capture_finish_case(check->capture, judged);
}

static void judge_stage(const dimension_check *check, const char *dimension, sc_status status) {
    // A file with insertion-ordered sets can only have come from a patched game.
    sc_evidence evidence =
        check->file->set_order == SC_SET_ORDER_INSERTION ? SC_BY_PATCHED_VANILLA : SC_BY_VANILLA;
    sc_case *judged =
        sc_report_add(check->capture->report, evidence, "%s: %s %s", check->capture->path,
                      sc_short_name(dimension), sc_status_name_in(check->game, status));
    if (is_reproducible(check->file, status))
        compare_stage(check, dimension, status, judged);
    else
        judged->reason = sc_case_text(judged, "%s", check->file->unknown_order);
}

// Returns the latest stage that can be compared for any wanted chunk.
static sc_status last_stage(const dimension_check *check) {
    sc_status last = SC_STATUS_EMPTY;
    for (sc_status status = 0; status < SC_STATUS_COUNT; status++)
        if (is_reproducible(check->file, status) && has_stage(check->chunks, status))
            last = status;
    return last;
}

// Adds the chunks that the file leaves out of the clusters that it has a part of.
static void complete_clusters(sc_steel_chunks *chunks, sc_steel_sample sample) {
    SC_AUTO sc_areas clusters = sc_steel_clusters(sample);
    for (size_t i = 0; i < clusters.count; i++) {
        SC_AUTO sc_steel_chunks missing = {0};
        SC_EACH_CHUNK_IN (pos, clusters.items[i])
            if (!find(chunks, pos))
                SC_PUSH(missing, (sc_steel_chunk){.pos = pos});
        if (missing.count == 0 || missing.count == SC_STEEL_CLUSTER_CHUNKS)
            continue;
        for (size_t k = 0; k < missing.count; k++)
            SC_PUSH(*chunks, missing.items[k]);
        SC_SORT(*chunks, sort_by_position);
    }
}

// Drops the chunks that need not be generated. A chunk's features depend on those of the neighbours
// that were decorated before it, so from that stage on, a flood fill from the wanted chunks keeps
// the whole of their clusters.
static void keep_needed(sc_steel_chunks *chunks, sc_status last) {
    g_autofree bool *needed = g_new0(bool, chunks->count);
    SC_AUTO SC_LIST(size_t) reached = {0};
    for (size_t i = 0; i < chunks->count; i++) {
        needed[i] = chunks->items[i].is_wanted;
        if (needed[i])
            SC_PUSH(reached, i);
    }
    for (size_t next = 0; last >= SC_STATUS_FEATURES && next < reached.count; next++) {
        sc_chunk_pos centre = chunks->items[reached.items[next]].pos;
        SC_EACH_CHUNK_AROUND (pos, centre, 1) {
            const sc_steel_chunk *near = find(chunks, pos);
            if (near && !needed[near - chunks->items]) {
                needed[near - chunks->items] = true;
                SC_PUSH(reached, (size_t)(near - chunks->items));
            }
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < chunks->count; i++)
        if (needed[i])
            chunks->items[kept++] = chunks->items[i];
    chunks->count = kept;
}

// Fails if the file shows that it is of another version than the pack.
static bool check_version(const dimension_check *check, const sc_game *game) {
    const sc_steel_file *file = check->file;
    sc_error *error = check->capture->error;
    if (file->game && file->game != game)
        return sc_fail_unsupported(
            error, "these hashes are of %s, but the pack is of %s: give the pack of %s",
            file->game->name, game->name, file->game->name);
    bool has_terrain = sc_game_has(game, SC_TERRAIN_STATUS);
    if (has_terrain != file->has_terrain_stage &&
        (file->has_terrain_stage || file->has_carvers_stage))
        return sc_fail_unsupported(error,
                                   "the pack is of %s, which has no stage \"%s\": give the pack of "
                                   "the %s version that these hashes are of",
                                   game->name, has_terrain ? "carvers" : "terrain",
                                   has_terrain ? "older" : "newer");
    return true;
}

void sc_steel_check(const sc_capture *capture, const sc_steel_file *file, const char *dimension,
                    sc_steel_chunks *chunks) {
    if (chunks->count == 0)
        return;
    dimension_check check = {capture, file, .chunks = chunks};
    for (size_t i = 0; i < chunks->count; i++)
        chunks->items[i].is_wanted = sc_capture_wants(capture, dimension, chunks->items[i].pos);
    sc_status last = last_stage(&check);
    SC_SORT(*chunks, sort_by_position);
    if (last >= SC_STATUS_FEATURES)
        complete_clusters(chunks, file->sample);
    keep_needed(chunks, last);
    g_autoptr(sc_generator) generator =
        chunks->count ? sc_capture_generator(capture, file->seed, dimension, "normal") : NULL;
    if (!generator || !check_version(&check, generator->game))
        return;
    check.game = generator->game;
    generator->omits_structures = file->omits_structures;
    if (!generate(&check, generator, last))
        return;
    for (sc_status status = 0; status < SC_STATUS_COUNT; status++)
        if (has_stage(chunks, status))
            judge_stage(&check, generator->dimension, status);
}
