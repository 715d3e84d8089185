// `simctl show features` and `simctl show block`: what ran in a chunk, and what wrote one block.
#include "cli/print.h"
#include "cli/show.h"

typedef struct {
    sc_chunk_pos chunk;
    const sc_pos *block; // NULL to keep all of the chunk's own runs
    bool is_patch;
    GMutex lock;
    SC_LIST(sc_feature_run) runs;
    sc_state terrain[SC_STATUS_CARVERS + 1], last; // at the block
} inquiry;

static void keep_run(void *context, const sc_feature_run *run) {
    inquiry *self = context;
    if (!self->block && !sc_chunk_pos_equal(run->chunk, self->chunk))
        return;
    sc_feature_run kept = *run;
    memset(&kept.writes, 0, sizeof kept.writes);
    for (size_t i = 0; i < run->writes.count; i++)
        if (!self->block || sc_pos_equal(run->writes.items[i].pos, *self->block))
            SC_PUSH(kept.writes, run->writes.items[i]);
    if (self->block && kept.writes.count == 0)
        return;
    // A chunk takes its own patch first, then its neighbours' with x fastest.
    if (self->is_patch)
        kept.turn = sc_chunk_pos_equal(run->chunk, self->chunk)
                        ? INT32_MIN
                        : (run->chunk.z - self->chunk.z) * 3 + run->chunk.x - self->chunk.x;
    g_mutex_lock(&self->lock);
    SC_PUSH(self->runs, kept);
    g_mutex_unlock(&self->lock);
}

static void note_terrain(void *context, const sc_chunk *chunk, sc_status status) {
    inquiry *self = context;
    if (self->block && sc_chunk_pos_equal(chunk->pos, self->chunk) && status <= SC_STATUS_CARVERS)
        self->terrain[status] = sc_chunk_get(chunk, self->block->x, self->block->y, self->block->z);
}

static bool note_last(void *context, const sc_chunk *chunk, sc_error *error) {
    inquiry *self = context;
    if (self->block && sc_chunk_pos_equal(chunk->pos, self->chunk))
        self->last = sc_chunk_get(chunk, self->block->x, self->block->y, self->block->z);
    return true;
}

static int by_turn(const void *a, const void *b, void *context) {
    return SC_COMPARE(((const sc_feature_run *)a)->turn, ((const sc_feature_run *)b)->turn);
}

// In a sequential order the rest of the area matters too. The runs' names are the generator's.
static sc_generator *inquire(const cli_arguments *arguments, inquiry *self, sc_error *error) {
    sc_job job = cli_job(arguments);
    self->is_patch = job.order.kind == SC_ORDER_PATCH;
    if (arguments->area && !sc_area_holds(job.area, self->chunk))
        sc_fail(error, "chunk (%d, %d) is outside the area", self->chunk.x, self->chunk.z);
    if (job.status < SC_STATUS_FEATURES)
        sc_fail(error, "--status: no features have run by %s", sc_status_name(job.status));
    bool is_sequential = sc_order_is_sequential(job.order.kind);
    if (!arguments->area || !is_sequential)
        job.area = sc_area_around(self->chunk, 0);
    if (!is_sequential)
        job.status = SC_STATUS_FEATURES;
    job.sink = note_last;
    job.context = self;
    sc_generator *generator = cli_generator(arguments, "show", error);
    g_mutex_init(&self->lock);
    if (generator)
        sc_run_ladder(
            generator,
            &(sc_ladder_job){.job = job,
                             .areas = &job.area,
                             .area_count = 1,
                             .after_step = note_terrain,
                             .watcher = &(sc_feature_watcher){.ran = keep_run, .context = self}},
            error);
    g_mutex_clear(&self->lock);
    SC_SORT(self->runs, by_turn);
    return generator;
}

static void clear_inquiry(inquiry *self) {
    for (size_t i = 0; i < self->runs.count; i++)
        g_free(self->runs.items[i].writes.items);
    g_free(self->runs.items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(inquiry, clear_inquiry)

static cJSON *state_json(sc_state state) {
    g_autoptr(GString) name = g_string_new("");
    sc_state_append_name(name, state);
    return cJSON_CreateString(name->str);
}

static cJSON *add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static cJSON *start_report(const sc_generator *generator, sc_chunk_pos chunk) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "dimension", generator->dimension);
    cJSON_AddItemToObject(json, "chunk", cJSON_CreateIntArray((int[]){chunk.x, chunk.z}, 2));
    if (generator->is_built_in)
        cJSON_AddStringToObject(json, "caveat", SC_BUILT_IN_CAVEAT);
    return json;
}

static void print_caveat(const sc_generator *generator) {
    if (generator->is_built_in)
        cli_line(stdout, "note: %s", SC_BUILT_IN_CAVEAT);
}

static const char *step_name(const sc_feature_run *run) {
    return run->step < SC_DECORATION_STEPS ? sc_decoration_step_names[run->step] : "later";
}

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

static void print_runs_json(const sc_generator *generator, const inquiry *self) {
    g_autoptr(cJSON) json = start_report(generator, self->chunk);
    cJSON *runs = cJSON_AddArrayToObject(json, "features");
    for (size_t i = 0; i < self->runs.count; i++) {
        const sc_feature_run *run = &self->runs.items[i];
        cJSON *entry = add_object(runs);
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

// The count of each block, in order of first appearance.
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
        counts[block] = 0;
    }
    cli_line(stdout, "%s%s", line->str, run->writes.count ? "" : " nothing");
}

void cli_show_features(const cli_arguments *arguments, sc_error *error) {
    g_auto(inquiry) self = {.chunk = arguments->chunk};
    g_autoptr(sc_generator) generator = inquire(arguments, &self, error);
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
        if (i == 0 || run[-1].step != run->step)
            cli_line(stdout, "step %d, %s", run->step, step_name(run));
        print_run(run);
    }
    print_caveat(generator);
}

static void add_history(cJSON *history, const inquiry *self) {
    for (sc_status status = SC_STATUS_NOISE; status <= SC_STATUS_CARVERS; status++) {
        if (status > SC_STATUS_NOISE && self->terrain[status] == self->terrain[status - 1])
            continue;
        cJSON *entry = add_object(history);
        cJSON_AddStringToObject(entry, "kind", "terrain");
        cJSON_AddStringToObject(entry, "name", sc_status_name(status));
        cJSON_AddItemToObject(entry, "state", state_json(self->terrain[status]));
    }
    for (size_t i = 0; i < self->runs.count; i++) {
        const sc_feature_run *run = &self->runs.items[i];
        cJSON *entry = add_object(history);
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
    g_auto(inquiry) self = {.chunk = sc_chunk_of(pos), .block = &pos};
    g_autoptr(sc_generator) generator = inquire(arguments, &self, error);
    if (generator &&
        (pos.y < generator->type.min_y || pos.y - generator->type.min_y >= generator->type.height))
        sc_fail(error, "--at: y is outside the world, which runs from %d to %d",
                generator->type.min_y, generator->type.min_y + generator->type.height - 1);
    if (sc_failed(error))
        return;
    g_autoptr(cJSON) json = start_report(generator, self.chunk);
    cJSON_AddItemToObject(json, "block", cJSON_CreateIntArray((int[]){pos.x, pos.y, pos.z}, 3));
    cJSON_AddItemToObject(json, "state", state_json(self.last));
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
