#include "goldens/shrink/shrink.h"

#include "goldens/editable_session.h"
#include "goldens/shrink/part_of_build.h"
#include "sim/command/call.h"

typedef struct {
    const sc_shrink_options *options;
    sc_scratch *scratch;
    sc_editable_session *best;
    int target_line; // the expectation that must go on failing, or 0
    sc_shrunk *result;
    int64_t gains;
    sc_error *error;
} shrinker;

static sc_failure run(shrinker *self, const sc_editable_session *script) {
    const char *path = sc_scratch_path(self->scratch, "session.jsonl");
    self->result->runs++;
    return sc_editable_session_write(script, path, self->error)
               ? sc_try_session(&self->options->trial, path, self->scratch, self->error)
               : (sc_failure){0};
}

static bool still_fails(shrinker *self, const sc_editable_session *script) {
    sc_failure failure = run(self, script);
    g_autofree char *words = failure.words;
    return !sc_failed(self->error) && g_strcmp0(words, self->result->failure) == 0;
}

static void adopt(shrinker *self, sc_editable_session *script) {
    sc_editable_session_free(self->best);
    self->best = script;
    self->gains++;
}

// Takes the candidate.
static bool offer(shrinker *self, sc_editable_session *candidate) {
    bool is_better = still_fails(self, candidate);
    if (is_better)
        adopt(self, candidate);
    else
        sc_editable_session_free(candidate);
    return is_better;
}

typedef bool subset_test(shrinker *self, const bool *kept, const void *context);

// Delta debugging: drops runs of the parts that are left, halving their length down to one.
static bool *fewest_parts(shrinker *self, size_t count, subset_test *test, const void *context) {
    bool *kept = memset(g_new(bool, count + 1), true, count + 1);
    g_autofree size_t *run_of = g_new(size_t, count + 1);
    for (size_t length = count, left = count; length > 0 && !sc_failed(self->error);
         length = length == 1 ? 0 : (MIN(length, left) + 1) / 2) {
        for (size_t next = count; next > 0 && !sc_failed(self->error);) {
            size_t dropped = 0;
            for (; next > 0 && dropped < length; next--)
                if (kept[next - 1])
                    kept[run_of[dropped++] = next - 1] = false;
            if (dropped && test(self, kept, context))
                left -= dropped;
            else
                while (dropped)
                    kept[run_of[--dropped]] = true;
        }
    }
    return kept;
}

static bool must_stay(const shrinker *self, int number) {
    bool stays = number == self->target_line;
    for (size_t i = 0; i < self->options->pinned_count; i++)
        stays |= self->options->pinned_lines[i] == number;
    return stays;
}

// `kept` has a flag for each line that may go.
static sc_editable_session *with_lines(const shrinker *self, const bool *kept) {
    sc_editable_session *script = sc_editable_session_copy(self->best);
    size_t count = 0;
    for (size_t i = 0; i < script->lines.count; i++) {
        sc_editable_session_line line = script->lines.items[i];
        if (must_stay(self, line.number) || *kept++)
            script->lines.items[count++] = line;
        else
            cJSON_Delete(line.json);
    }
    script->lines.count = count;
    return script;
}

static bool test_lines(shrinker *self, const bool *kept, const void *context) {
    g_autoptr(sc_editable_session) script = with_lines(self, kept);
    return still_fails(self, script);
}

static void drop_lines(shrinker *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->best->lines.count; i++)
        count += !must_stay(self, self->best->lines.items[i].number);
    g_autofree bool *kept = fewest_parts(self, count, test_lines, NULL);
    if (memchr(kept, false, count))
        adopt(self, with_lines(self, kept));
}

// The end of the session counts as one more line.
static int32_t tick_at(const sc_editable_session *script, size_t index) {
    return index < script->lines.count ? sc_json_whole(script->lines.items[index].json, "tick")
                                       : sc_json_whole(script->header, "ticks");
}

static sc_editable_session *brought_forward(const sc_editable_session *best, size_t first,
                                            int32_t ticks) {
    sc_editable_session *script = sc_editable_session_copy(best);
    for (size_t i = first; i < script->lines.count; i++)
        sc_json_put(script->lines.items[i].json, "tick",
                    cJSON_CreateNumber(tick_at(best, i) - ticks));
    sc_json_put(script->header, "ticks",
                cJSON_CreateNumber(tick_at(best, best->lines.count) - ticks));
    return script;
}

static void close_gap(shrinker *self, size_t index) {
    int32_t gap = tick_at(self->best, index) - (index ? tick_at(self->best, index - 1) : 0);
    for (int32_t cut = gap; cut > 0 && !sc_failed(self->error); cut = MIN(cut, gap)) {
        if (offer(self, brought_forward(self->best, index, cut)))
            gap -= cut;
        else
            cut /= 2;
    }
}

// A fill between plain coordinates. `rest` is what follows them.
static bool read_fill(const cJSON *line, int32_t corners[2][3], const char **rest) {
    const char *command = sc_json_words(line, "run");
    sc_error unread = {0};
    sc_arena arena = {0};
    sc_call call = {command ? command + (*command == '/') : "", .arena = &arena, .error = &unread};
    bool is_fill = sc_take_keyword(&call, "fill") == 0;
    for (int i = 0; i < 6 && is_fill; i++)
        corners[i / 3][i % 3] = (int32_t)sc_read_coordinate(&call, i % 3, true);
    *rest = call.rest;
    sc_arena_free(&arena);
    return is_fill && !sc_failed(&unread);
}

static void pull_in(shrinker *self, size_t index, int corner, int axis) {
    int32_t at[2][3];
    const char *rest;
    for (int32_t cut = INT32_MAX;
         !sc_failed(self->error) && read_fill(self->best->lines.items[index].json, at, &rest);) {
        int32_t span = at[1 - corner][axis] - at[corner][axis];
        cut = MIN(cut, ABS(span));
        if (cut == 0)
            return;
        at[corner][axis] += span < 0 ? -cut : cut;
        g_autofree char *command = g_strdup_printf("fill %d %d %d %d %d %d%s", at[0][0], at[0][1],
                                                   at[0][2], at[1][0], at[1][1], at[1][2], rest);
        sc_editable_session *script = sc_editable_session_copy(self->best);
        sc_json_put(script->lines.items[index].json, "run", cJSON_CreateString(command));
        if (!offer(self, script))
            cut /= 2;
    }
}

typedef struct {
    size_t index;
    const sc_build *build;
    const char *path;
} cutting;

static sc_editable_session *with_parts(shrinker *self, const bool *kept, const cutting *cut) {
    sc_editable_session *script = sc_editable_session_copy(self->best);
    sc_write_part_of_build(cut->build, kept, cut->path, self->error);
    sc_json_put(script->lines.items[cut->index].json, "build", cJSON_CreateString(cut->path));
    return script;
}

static bool test_parts(shrinker *self, const bool *kept, const void *cut) {
    g_autoptr(sc_editable_session) script = with_parts(self, kept, cut);
    return still_fails(self, script);
}

static sc_build *build_of(const cJSON *line, sc_error *error) {
    const char *path = sc_json_words(line, "build");
    return path && !sc_failed(error) ? sc_build_read(path, error) : NULL;
}

static void cut_build(shrinker *self, size_t index) {
    g_autoptr(sc_build) build = build_of(self->best->lines.items[index].json, self->error);
    if (!build)
        return;
    size_t count = sc_build_parts(build);
    cutting cut = {index, build, sc_scratch_path(self->scratch, "%d.nbt", (int)self->gains)};
    g_autofree bool *whole = memset(g_new(bool, count + 1), true, count + 1);
    // It may need what a structure cannot hold.
    g_autofree bool *kept =
        test_parts(self, whole, &cut) ? fewest_parts(self, count, test_parts, &cut) : NULL;
    if (kept && memchr(kept, false, count))
        adopt(self, with_parts(self, kept, &cut));
}

static void try_the_void(shrinker *self) {
    if (!sc_json_get(self->best->header, "world") ||
        g_strcmp0(sc_json_words(self->best->header, "world"), "void") == 0)
        return;
    sc_editable_session *script = sc_editable_session_copy(self->best);
    sc_json_put(script->header, "world", cJSON_CreateString("void"));
    offer(self, script);
}

// The end goes first, since every later run is then shorter.
static void shrink_once(shrinker *self) {
    close_gap(self, self->best->lines.count);
    try_the_void(self);
    drop_lines(self);
    for (size_t i = self->best->lines.count + 1; i-- > 0;)
        close_gap(self, i);
    for (size_t i = 0; i < self->best->lines.count; i++) {
        if (must_stay(self, self->best->lines.items[i].number))
            continue;
        cut_build(self, i);
        for (int side = 0; side < 6; side++)
            pull_in(self, i, side % 2, side / 2);
    }
}

static int64_t blocks_of(const cJSON *line, sc_error *error) {
    int32_t at[2][3];
    const char *rest, *command = sc_json_words(line, "run");
    g_autoptr(sc_build) build = build_of(line, error);
    if (build)
        return (int64_t)build->blocks.count;
    if (read_fill(line, at, &rest))
        return (int64_t)MIN(INT32_MAX, sc_block_box_volume(sc_block_box_between(
                                           (sc_pos){at[0][0], at[0][1], at[0][2]},
                                           (sc_pos){at[1][0], at[1][1], at[1][2]})));
    return sc_json_get(line, "set") || (command && strstr(command, "setblock "));
}

static sc_session_size size_of(const sc_editable_session *script, sc_error *error) {
    sc_session_size size = {(int64_t)script->lines.count + 1,
                            .ticks = tick_at(script, script->lines.count)};
    for (size_t i = 0; i < script->lines.count; i++) {
        size.inputs += !sc_json_get(script->lines.items[i].json, "expect");
        size.blocks += blocks_of(script->lines.items[i].json, error);
    }
    return size;
}

static void check_pins(const shrinker *self) {
    for (size_t pin = 0; pin < self->options->pinned_count; pin++) {
        bool is_there = false;
        for (size_t i = 0; i < self->best->lines.count; i++)
            is_there |= self->best->lines.items[i].number == self->options->pinned_lines[pin];
        if (!is_there)
            sc_fail(self->error, "%s:%d: there is no input or expectation to pin", self->best->path,
                    self->options->pinned_lines[pin]);
    }
}

// Expectations change nothing, so all but the first that fails can go at once.
static void keep_one_expectation(shrinker *self) {
    g_autofree bool *kept = g_new(bool, self->best->lines.count + 1);
    for (size_t i = 0, count = 0; i < self->best->lines.count; i++)
        if (!must_stay(self, self->best->lines.items[i].number))
            kept[count++] = !sc_json_get(self->best->lines.items[i].json, "expect");
    adopt(self, with_lines(self, kept));
}

// The file itself is run first, so that a complaint names its own lines.
static bool learn_failure(shrinker *self) {
    const char *path = self->best->path;
    sc_failure first = sc_try_session(&self->options->trial, path, self->scratch, self->error);
    g_autofree char *words = first.words;
    if (!words)
        return sc_fail_unsupported(self->error, "%s does not fail, so there is nothing to shrink",
                                   path);
    if (first.is_refused)
        return sc_fail(self->error, "%s cannot be run: %s", path, words);
    self->target_line = first.line;
    if (first.line)
        keep_one_expectation(self);
    self->result->failure = run(self, self->best).words;
    return (self->result->failure && still_fails(self, self->best)) ||
           sc_fail(self->error, "%s does not fail the same way each time", path);
}

static bool is_cut_build(const shrinker *self, sc_editable_session_line line) {
    const char *path = sc_json_words(line.json, "build");
    return path && sc_path_within(path, self->scratch->folder);
}

static sc_output *claim_cut_build(shrinker *self, int number) {
    const sc_output *session = self->options->output;
    if (!sc_output_path(session))
        sc_fail(self->error, "%s: a build was cut and must go beside the session, so name a file",
                sc_output_name(session));
    g_autofree char *path = g_strdup_printf("%s.%d.nbt", sc_output_name(session), number);
    return sc_output_claim(self->options->rules, path, &sc_build_kind, self->error);
}

// Every build is claimed before any is written.
static void write_result(shrinker *self) {
    g_autoptr(GPtrArray) builds = g_ptr_array_new_with_free_func((GDestroyNotify)sc_output_free);
    const sc_editable_session_line *lines = self->best->lines.items;
    for (size_t i = 0; i < self->best->lines.count; i++)
        g_ptr_array_add(
            builds, is_cut_build(self, lines[i]) ? claim_cut_build(self, lines[i].number) : NULL);
    for (guint i = 0; i < builds->len && !sc_failed(self->error); i++) {
        sc_output *build = builds->pdata[i];
        if (build && sc_output_copy(build, sc_json_words(lines[i].json, "build"), self->error))
            sc_json_put(lines[i].json, "build", cJSON_CreateString(sc_output_name(build)));
    }
    sc_editable_session_output(self->best, self->options->output, self->error);
}

bool sc_shrink(const char *path, const sc_shrink_options *options, sc_shrunk *result,
               sc_error *error) {
    g_autoptr(sc_scratch) scratch = sc_scratch_create(error);
    shrinker self = {options, scratch, scratch ? sc_editable_session_read(path, error) : NULL,
                     .result = result, .error = error};
    if (!self.best)
        return false;
    result->before = size_of(self.best, error);
    check_pins(&self);
    if (!sc_failed(error) && learn_failure(&self)) {
        for (int64_t gains = -1; gains != self.gains && !sc_failed(error);) {
            gains = self.gains;
            shrink_once(&self);
        }
        result->after = size_of(self.best, error);
        write_result(&self);
    }
    sc_editable_session_free(self.best);
    return !sc_failed(error);
}
