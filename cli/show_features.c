// `simctl show features` and `simctl show block`: what ran in a chunk, and what wrote one block.
//
// Both generate the chunk with a watcher, which is told of each run: one placed feature or one
// structure, as one chunk is decorated. A feature can write into neighbouring chunks, so the
// history of a block may hold the runs of several chunks. Those arrive from the worker threads in
// any order, and are sorted afterwards into the order in which they took effect.
#include "cli/print.h"
#include "cli/show.h"

// What was seen of one chunk, or of one block in it, during generation.
typedef struct {
    sc_chunk_pos chunk;
    // If set, only the writes to this block are kept, whichever chunk's run made them. If NULL, all
    // the runs of `chunk` are kept, wherever they wrote.
    const sc_pos *block;
    bool is_patch; // the job is in patch order
    GMutex lock;   // guards `runs` and `arena`
    SC_LIST(sc_feature_run) runs;
    sc_arena arena;                          // owns `runs`, and the writes of each
    sc_state terrain[SC_STATUS_CARVERS + 1]; // the block's state after each step of terrain
    sc_state final_state;                    // and at the end of the job
} feature_log;

// Patch order has no turns, so this makes one to sort by. A chunk applies its own patch first, and
// then those of the 3 by 3 chunks around it, with x varying fastest.
static int64_t patch_turn(sc_chunk_pos target, sc_chunk_pos writer) {
    if (sc_chunk_pos_equal(writer, target))
        return INT32_MIN;
    return (writer.z - target.z) * 3 + writer.x - target.x;
}

// Copies a run if it is of interest, since its writes last only for this call.
static void keep_run(void *context, const sc_feature_run *run) {
    feature_log *self = context;
    if (!self->block && !sc_chunk_pos_equal(run->chunk, self->chunk))
        return;
    sc_feature_run kept = *run;
    memset(&kept.writes, 0, sizeof kept.writes);
    for (size_t i = 0; i < run->writes.count; i++)
        if (!self->block || sc_pos_equal(run->writes.items[i].pos, *self->block))
            SC_PUSH(kept.writes, run->writes.items[i]);
    if (self->block && kept.writes.count == 0)
        return;
    if (self->is_patch)
        kept.turn = patch_turn(self->chunk, run->chunk);
    g_mutex_lock(&self->lock);
    SC_OWN(&self->arena, kept.writes);
    SC_PUSH_IN(&self->arena, self->runs, kept);
    g_mutex_unlock(&self->lock);
}

static void note_terrain(void *context, const sc_chunk *chunk, sc_status status) {
    feature_log *self = context;
    if (self->block && sc_chunk_pos_equal(chunk->pos, self->chunk) && status <= SC_STATUS_CARVERS)
        self->terrain[status] = sc_chunk_get(chunk, self->block->x, self->block->y, self->block->z);
}

static bool note_final_state(void *context, const sc_chunk *chunk, sc_error *error) {
    feature_log *self = context;
    if (self->block && sc_chunk_pos_equal(chunk->pos, self->chunk))
        self->final_state = sc_chunk_get(chunk, self->block->x, self->block->y, self->block->z);
    return true;
}

static int by_turn(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const sc_feature_run *)a)->turn, ((const sc_feature_run *)b)->turn);
}

// Generates the chunk, and fills in the log. In a sequential order the chunk depends on the rest of
// the job, so the area and the status that were given are kept. In the other orders it is enough to
// decorate the one chunk.
//
// It returns the generator, if one was made, because that owns the names of the runs.
static sc_generator *generate_and_log(const cli_arguments *arguments, feature_log *self,
                                      sc_error *error) {
    sc_job job = cli_job(arguments);
    self->is_patch = job.order.kind == SC_ORDER_PATCH;
    if (arguments->area && !sc_area_contains(job.area, self->chunk))
        sc_fail(error, "chunk (%d, %d) is outside the area", self->chunk.x, self->chunk.z);
    if (job.status < SC_STATUS_FEATURES)
        sc_fail(error, "--status: no features have run by %s", sc_status_name(job.status));
    bool is_sequential = sc_order_is_sequential(job.order.kind);
    if (!arguments->area || !is_sequential)
        job.area = sc_area_around(self->chunk, 0);
    if (!is_sequential)
        job.status = SC_STATUS_FEATURES;
    job.sink = note_final_state;
    job.context = self;
    sc_generator *generator = cli_create_generator(arguments, "show", error);
    g_mutex_init(&self->lock);
    sc_feature_watcher watcher = {.ran = keep_run, .context = self};
    sc_ladder_job ladder_job = {.job = job,
                                .areas = &job.area,
                                .area_count = 1,
                                .after_step = note_terrain,
                                .watcher = &watcher};
    if (generator)
        sc_run_ladder(generator, &ladder_job, error);
    g_mutex_clear(&self->lock);
    // The sort is stable, so the runs of one chunk stay in the order in which they ran.
    SC_SORT(self->runs, by_turn);
    return generator;
}

static void clear_feature_log(feature_log *self) {
    sc_arena_free(&self->arena);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(feature_log, clear_feature_log)

static cJSON *state_json(sc_state state) {
    g_autoptr(GString) name = g_string_new("");
    sc_state_append_name(name, state);
    return cJSON_CreateString(name->str);
}

static cJSON *create_result_json(const sc_generator *generator, sc_chunk_pos chunk) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "dimension", generator->dimension);
    cJSON_AddItemToObject(json, "chunk", cJSON_CreateIntArray((int[]){chunk.x, chunk.z}, 2));
    if (sc_generator_is_built_in(generator))
        cJSON_AddStringToObject(json, "caveat", SC_BUILT_IN_CAVEAT);
    return json;
}

static void print_caveat(const sc_generator *generator) {
    if (sc_generator_is_built_in(generator))
        cli_line(stdout, "note: %s", SC_BUILT_IN_CAVEAT);
}

// A pack's biome may list more decoration steps than the game has names for.
static const char *step_name(const sc_feature_run *run) {
    return run->step < SC_DECORATION_STEPS ? sc_decoration_step_names[run->step] : "later";
}

// Adds the fields that identify a run. A negative index marks a structure, whose draws are not
// counted.
static void describe_run(cJSON *json, const sc_feature_run *run) {
    cJSON_AddStringToObject(json, "kind", run->index < 0 ? "structure" : "feature");
    cJSON_AddStringToObject(json, "name", run->name);
    cJSON_AddNumberToObject(json, "step", run->step);
    if (run->index < 0)
        return;
    g_autofree char *seed = g_strdup_printf("%" G_GINT64_FORMAT, run->seed);
    cJSON_AddNumberToObject(json, "index", run->index);
    cJSON_AddStringToObject(json, "seed", seed);
    cJSON_AddNumberToObject(json, "draws", (double)run->draws);
}

static void print_runs_json(const sc_generator *generator, const feature_log *self) {
    g_autoptr(cJSON) json = create_result_json(generator, self->chunk);
    cJSON *runs = cJSON_AddArrayToObject(json, "features");
    for (size_t i = 0; i < self->runs.count; i++) {
        const sc_feature_run *run = &self->runs.items[i];
        cJSON *entry = sc_json_add_object(runs);
        describe_run(entry, run);
        cJSON *writes = cJSON_AddArrayToObject(entry, "writes");
        for (size_t j = 0; j < run->writes.count; j++) {
            sc_watched_write write = run->writes.items[j];
            cJSON *row = cJSON_CreateIntArray((int[]){write.pos.x, write.pos.y, write.pos.z}, 3);
            cJSON_AddItemToArray(row, state_json(write.state));
            cJSON_AddItemToArray(writes, row);
        }
    }
    cli_print_json(json);
}

// Prints a run with how many times it wrote each block, in the order of their first writes.
static void print_run(const sc_feature_run *run) {
    int64_t counts[SC_BLOCK_COUNT] = {0};
    for (size_t i = 0; i < run->writes.count; i++)
        counts[sc_state_block[run->writes.items[i].state]]++;
    g_autoptr(GString) line = g_string_new("");
    if (run->index < 0)
        g_string_printf(line, "  %s, a structure: wrote", run->name);
    else
        g_string_printf(line,
                        "  %d %s, seed %" G_GINT64_FORMAT ", %" G_GINT64_FORMAT " draws: wrote",
                        run->index, run->name, run->seed, run->draws);
    for (size_t i = 0; i < run->writes.count; i++) {
        sc_block block = sc_state_block[run->writes.items[i].state];
        if (counts[block])
            g_string_append_printf(line, "%s %" G_GINT64_FORMAT " %s", i ? "," : "", counts[block],
                                   sc_blocks[block].name);
        counts[block] = 0; // so that it is printed only once
    }
    cli_line(stdout, "%s%s", line->str, run->writes.count ? "" : " nothing");
}

void cli_show_features(const cli_arguments *arguments, sc_error *error) {
    g_auto(feature_log) self = {.chunk = arguments->chunk};
    g_autoptr(sc_generator) generator = generate_and_log(arguments, &self, error);
    if (sc_failed(error))
        return;
    if (arguments->format == CLI_JSON) {
        print_runs_json(generator, &self);
        return;
    }
    cli_line(stdout, "chunk (%d, %d) of %s: %zu features and structures ran", self.chunk.x,
             self.chunk.z, generator->dimension, self.runs.count);
    for (size_t i = 0; i < self.runs.count; i++) {
        const sc_feature_run *run = &self.runs.items[i];
        if (i == 0 || self.runs.items[i - 1].step != run->step)
            cli_line(stdout, "step %d, %s", run->step, step_name(run));
        print_run(run);
    }
    print_caveat(generator);
}

// Lists the block's history: what the noise step left, each later step of terrain that changed it,
// and then the last write of each run.
static void add_history(cJSON *history, const feature_log *self) {
    for (sc_status status = SC_STATUS_NOISE; status <= SC_STATUS_CARVERS; status++) {
        if (status > SC_STATUS_NOISE && self->terrain[status] == self->terrain[status - 1])
            continue;
        cJSON *entry = sc_json_add_object(history);
        cJSON_AddStringToObject(entry, "kind", "terrain");
        cJSON_AddStringToObject(entry, "name", sc_status_name(status));
        cJSON_AddItemToObject(entry, "state", state_json(self->terrain[status]));
    }
    for (size_t i = 0; i < self->runs.count; i++) {
        const sc_feature_run *run = &self->runs.items[i];
        cJSON *entry = sc_json_add_object(history);
        describe_run(entry, run);
        cJSON_AddItemToObject(entry, "chunk",
                              cJSON_CreateIntArray((int[]){run->chunk.x, run->chunk.z}, 2));
        cJSON_AddItemToObject(entry, "state",
                              state_json(run->writes.items[run->writes.count - 1].state));
    }
}

static const char *text_of(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(sc_json_get(object, key));
}

static void print_history(const cJSON *history) {
    const cJSON *entry;
    cJSON_ArrayForEach (entry, history) {
        const cJSON *chunk = sc_json_get(entry, "chunk");
        if (chunk)
            cli_line(stdout, "  the %s %s of chunk (%d, %d) wrote %s", text_of(entry, "kind"),
                     text_of(entry, "name"), chunk->child->valueint, chunk->child->next->valueint,
                     text_of(entry, "state"));
        else
            cli_line(stdout, "  the %s step left %s", text_of(entry, "name"),
                     text_of(entry, "state"));
    }
}

void cli_show_block(const cli_arguments *arguments, sc_error *error) {
    sc_pos pos = arguments->block;
    g_auto(feature_log) self = {.chunk = sc_chunk_of(pos), .block = &pos};
    g_autoptr(sc_generator) generator = generate_and_log(arguments, &self, error);
    if (!generator)
        return;
    int32_t min_y = generator->type.min_y, max_y = min_y + generator->type.height - 1;
    if (pos.y < min_y || pos.y > max_y)
        sc_fail(error, "--at: y is outside the world, which runs from %d to %d", min_y, max_y);
    if (sc_failed(error))
        return;
    g_autoptr(cJSON) json = create_result_json(generator, self.chunk);
    cJSON_AddItemToObject(json, "block", cJSON_CreateIntArray((int[]){pos.x, pos.y, pos.z}, 3));
    cJSON_AddItemToObject(json, "state", state_json(self.final_state));
    add_history(cJSON_AddArrayToObject(json, "history"), &self);
    if (arguments->format == CLI_JSON) {
        cli_print_json(json);
        return;
    }
    cli_line(stdout, "block (%d, %d, %d) of %s is %s", pos.x, pos.y, pos.z, generator->dimension,
             text_of(json, "state"));
    print_history(sc_json_get(json, "history"));
    print_caveat(generator);
}
