// Shrinking is greedy. It holds the smallest session so far, offers a smaller candidate, and adopts
// that if it fails with the same signature (see failure.h). The kinds of cut are to shorten the
// wait before a line, to use the void for the world, to drop lines, to drop parts of a build, and
// to narrow a fill. One cut can make another possible, so all are repeated until a whole pass gains
// nothing.
#include "goldens/shrink/shrink.h"

#include "goldens/editable_session.h"
#include "goldens/shrink/part_of_build.h"
#include "sim/command/call.h"

typedef struct {
    const sc_shrink_options *options;
    sc_scratch *scratch;
    sc_editable_session *best;
    int target_line; // the expectation that must go on failing, or 0
    sc_shrink_result *result;
    int64_t gains; // how many candidates have been adopted
    sc_error *error;
} shrinker;

static sc_failure run(shrinker *self, const sc_editable_session *session) {
    const char *path = sc_scratch_path(self->scratch, "session.jsonl");
    self->result->runs++;
    return sc_editable_session_write(session, path, self->error)
               ? sc_try_session(&self->options->test, path, self->scratch, self->error)
               : (sc_failure){0};
}

static bool still_fails(shrinker *self, const sc_editable_session *session) {
    sc_failure failure = run(self, session);
    g_autofree char *signature = failure.signature;
    return !sc_failed(self->error) && g_strcmp0(signature, self->result->failure) == 0;
}

static void adopt(shrinker *self, sc_editable_session *session) {
    sc_editable_session_free(self->best);
    self->best = session;
    self->gains++;
}

// Takes over a candidate, and adopts it if it fails the same way. Returns whether it did.
static bool offer(shrinker *self, sc_editable_session *candidate) {
    bool is_better = still_fails(self, candidate);
    if (is_better)
        adopt(self, candidate);
    else
        sc_editable_session_free(candidate);
    return is_better;
}

// Tells whether the session still fails with only the parts that are flagged in `kept`.
typedef bool subset_test(shrinker *self, const bool *kept, const void *context);

// Returns `count` flags that are all set. The array has a spare one, so that it is never NULL.
static bool *all_kept(size_t count) {
    return memset(g_new(bool, count + 1), true, count + 1);
}

// Delta debugging. It goes through the parts from last to first, dropping `length` of those that
// are left at a time, and puts them back unless the test still fails. Then it halves the length,
// down to one part. Returns a flag for each part that is kept, to free with g_free.
static bool *minimise_subset(shrinker *self, size_t count, subset_test *test, const void *context) {
    bool *kept = all_kept(count);
    g_autofree size_t *dropped_parts = g_new(size_t, count + 1);
    size_t length = count, left = count;
    while (length > 0 && !sc_failed(self->error)) {
        for (size_t next = count; next > 0 && !sc_failed(self->error);) {
            size_t dropped = 0;
            for (; next > 0 && dropped < length; next--) {
                if (!kept[next - 1])
                    continue;
                kept[next - 1] = false;
                dropped_parts[dropped++] = next - 1;
            }
            if (dropped && test(self, kept, context))
                left -= dropped;
            else
                for (size_t i = 0; i < dropped; i++)
                    kept[dropped_parts[i]] = true;
        }
        if (length == 1)
            break;
        length = (MIN(length, left) + 1) / 2;
    }
    return kept;
}

static bool must_stay(const shrinker *self, int number) {
    bool stays = number == self->target_line;
    for (size_t i = 0; i < self->options->pinned_count; i++)
        stays |= self->options->pinned_lines[i] == number;
    return stays;
}

// Returns a copy of the best session with some lines dropped. `kept` has a flag for each line that
// may go, and none for those that must stay.
static sc_editable_session *with_lines(const shrinker *self, const bool *kept) {
    sc_editable_session *session = sc_editable_session_copy(self->best);
    size_t count = 0;
    for (size_t i = 0; i < session->lines.count; i++) {
        sc_editable_session_line line = session->lines.items[i];
        if (must_stay(self, line.number) || *kept++)
            session->lines.items[count++] = line;
        else
            cJSON_Delete(line.json);
    }
    session->lines.count = count;
    return session;
}

static bool test_lines(shrinker *self, const bool *kept, const void *context) {
    g_autoptr(sc_editable_session) session = with_lines(self, kept);
    return still_fails(self, session);
}

static void drop_lines(shrinker *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->best->lines.count; i++)
        count += !must_stay(self, self->best->lines.items[i].number);
    g_autofree bool *kept = minimise_subset(self, count, test_lines, NULL);
    if (memchr(kept, false, count))
        adopt(self, with_lines(self, kept));
}

// Returns the tick of a line. The end of the session counts as one more line.
static int32_t tick_at(const sc_editable_session *session, size_t index) {
    return index < session->lines.count ? sc_json_get_int(session->lines.items[index].json, "tick")
                                        : sc_json_get_int(session->header, "ticks");
}

// Returns a copy in which the line `first`, all later lines and the end come `ticks` sooner.
static sc_editable_session *brought_forward(const sc_editable_session *best, size_t first,
                                            int32_t ticks) {
    sc_editable_session *session = sc_editable_session_copy(best);
    for (size_t i = first; i < session->lines.count; i++)
        sc_json_put(session->lines.items[i].json, "tick",
                    cJSON_CreateNumber(tick_at(best, i) - ticks));
    sc_json_put(session->header, "ticks",
                cJSON_CreateNumber(tick_at(best, best->lines.count) - ticks));
    return session;
}

// Shortens the wait between a line and the one before it. It tries to cut all of it, and halves the
// cut each time that is refused.
static void shorten_wait(shrinker *self, size_t index) {
    int32_t wait = tick_at(self->best, index) - (index ? tick_at(self->best, index - 1) : 0);
    for (int32_t cut = wait; cut > 0 && !sc_failed(self->error); cut = MIN(cut, wait)) {
        if (offer(self, brought_forward(self->best, index, cut)))
            wait -= cut;
        else
            cut /= 2;
    }
}

// Reads the corners of a `fill` command with plain coordinates, and points `rest` at what follows
// them. Returns false for any other line.
static bool read_fill(const cJSON *line, int32_t corners[2][3], const char **rest) {
    const char *command = sc_json_get_text(line, "run");
    sc_error unread = {0};
    sc_arena arena = {0};
    sc_command_call call = {command ? command + (*command == '/') : "", .arena = &arena,
                            .error = &unread};
    bool is_fill = sc_take_keyword(&call, "fill") == 0;
    for (int i = 0; i < 6 && is_fill; i++)
        corners[i / 3][i % 3] = (int32_t)sc_read_coordinate(&call, i % 3, true);
    *rest = call.rest;
    sc_arena_free(&arena);
    return is_fill && !sc_failed(&unread);
}

// Moves one face of a fill's box towards the opposite one, halving the step each time that is
// refused.
static void narrow_fill(shrinker *self, size_t index, int corner, int axis) {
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
        sc_editable_session *session = sc_editable_session_copy(self->best);
        sc_json_put(session->lines.items[index].json, "run", cJSON_CreateString(command));
        if (!offer(self, session))
            cut /= 2;
    }
}

// A build that is being cut.
typedef struct {
    size_t index; // of the line that places it
    const sc_build *build;
    const char *path; // where each candidate for it is written
} build_cut;

static sc_editable_session *with_parts(shrinker *self, const bool *kept, const build_cut *cut) {
    sc_editable_session *session = sc_editable_session_copy(self->best);
    sc_write_part_of_build(cut->build, kept, cut->path, self->error);
    sc_json_put(session->lines.items[cut->index].json, "build", cJSON_CreateString(cut->path));
    return session;
}

static bool test_parts(shrinker *self, const bool *kept, const void *cut) {
    g_autoptr(sc_editable_session) session = with_parts(self, kept, cut);
    return still_fails(self, session);
}

// Reads the build that a line places. Returns NULL for any other line.
static sc_build *build_of(const cJSON *line, sc_error *error) {
    const char *path = sc_json_get_text(line, "build");
    return path && !sc_failed(error) ? sc_build_read(path, error) : NULL;
}

static void cut_build(shrinker *self, size_t index) {
    g_autoptr(sc_build) build = build_of(self->best->lines.items[index].json, self->error);
    if (!build)
        return;
    size_t count = sc_build_parts(build);
    build_cut cut = {index, build, sc_scratch_path(self->scratch, "%d.nbt", (int)self->gains)};
    // The failure may need something that a structure file cannot hold, so the whole is tried
    // first.
    g_autofree bool *whole = all_kept(count);
    if (!test_parts(self, whole, &cut))
        return;
    g_autofree bool *kept = minimise_subset(self, count, test_parts, &cut);
    if (memchr(kept, false, count))
        adopt(self, with_parts(self, kept, &cut));
}

static void try_the_void(shrinker *self) {
    if (!sc_json_get(self->best->header, "world") ||
        g_strcmp0(sc_json_get_text(self->best->header, "world"), "void") == 0)
        return;
    sc_editable_session *session = sc_editable_session_copy(self->best);
    sc_json_put(session->header, "world", cJSON_CreateString("void"));
    offer(self, session);
}

// Tries every kind of cut once. The end of the session is brought forward first, since every later
// run is then shorter.
static void shrink_once(shrinker *self) {
    shorten_wait(self, self->best->lines.count);
    try_the_void(self);
    drop_lines(self);
    for (size_t i = self->best->lines.count + 1; i-- > 0;)
        shorten_wait(self, i);
    for (size_t i = 0; i < self->best->lines.count; i++) {
        if (must_stay(self, self->best->lines.items[i].number))
            continue;
        cut_build(self, i);
        for (int side = 0; side < 6; side++)
            narrow_fill(self, i, side % 2, side / 2);
    }
}

// Returns how many blocks a line writes, for the report.
static int64_t blocks_of(const cJSON *line, sc_error *error) {
    int32_t at[2][3];
    const char *rest, *command = sc_json_get_text(line, "run");
    g_autoptr(sc_build) build = build_of(line, error);
    if (build)
        return (int64_t)build->blocks.count;
    if (read_fill(line, at, &rest)) {
        sc_block_box box = sc_block_box_between((sc_pos){at[0][0], at[0][1], at[0][2]},
                                                (sc_pos){at[1][0], at[1][1], at[1][2]});
        return (int64_t)MIN(INT32_MAX, sc_block_box_volume(box));
    }
    bool sets_one = sc_json_get(line, "set") || (command && strstr(command, "setblock "));
    return sets_one ? 1 : 0;
}

static sc_session_size size_of(const sc_editable_session *session, sc_error *error) {
    sc_session_size size = {(int64_t)session->lines.count + 1,
                            .ticks = tick_at(session, session->lines.count)};
    for (size_t i = 0; i < session->lines.count; i++) {
        size.inputs += !sc_json_get(session->lines.items[i].json, "expect");
        size.blocks += blocks_of(session->lines.items[i].json, error);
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

// Expectations do not change the world, so all can be dropped at once, but for the first that fails
// and any that are pinned.
static void keep_one_expectation(shrinker *self) {
    g_autofree bool *kept = g_new(bool, self->best->lines.count + 1);
    for (size_t i = 0, count = 0; i < self->best->lines.count; i++)
        if (!must_stay(self, self->best->lines.items[i].number))
            kept[count++] = !sc_json_get(self->best->lines.items[i].json, "expect");
    adopt(self, with_lines(self, kept));
}

// Finds the signature to preserve, and checks that it repeats. The user's own file is run first, so
// that a complaint names its path and its lines.
static bool learn_failure(shrinker *self) {
    const char *path = self->best->path;
    sc_failure first = sc_try_session(&self->options->test, path, self->scratch, self->error);
    g_autofree char *signature = first.signature;
    if (!signature)
        return sc_fail_unsupported(self->error, "%s does not fail, so there is nothing to shrink",
                                   path);
    if (first.is_refused)
        return sc_fail(self->error, "%s cannot be run: %s", path, signature);
    self->target_line = first.line;
    if (first.line)
        keep_one_expectation(self);
    self->result->failure = run(self, self->best).signature;
    if (!self->result->failure || !still_fails(self, self->best))
        return sc_fail(self->error, "%s does not fail the same way each time", path);
    return true;
}

// A build that was cut is in the scratch folder, and has to be copied out.
static bool is_cut_build(const shrinker *self, sc_editable_session_line line) {
    const char *path = sc_json_get_text(line.json, "build");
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

// Every build is claimed before any is written, so that a refusal leaves no files behind.
static void write_result(shrinker *self) {
    g_autoptr(GPtrArray) builds = g_ptr_array_new_with_free_func((GDestroyNotify)sc_output_free);
    const sc_editable_session_line *lines = self->best->lines.items;
    for (size_t i = 0; i < self->best->lines.count; i++)
        g_ptr_array_add(
            builds, is_cut_build(self, lines[i]) ? claim_cut_build(self, lines[i].number) : NULL);
    for (guint i = 0; i < builds->len && !sc_failed(self->error); i++) {
        sc_output *build = builds->pdata[i];
        if (build && sc_output_copy(build, sc_json_get_text(lines[i].json, "build"), self->error))
            sc_json_put(lines[i].json, "build", cJSON_CreateString(sc_output_name(build)));
    }
    sc_editable_session_output(self->best, self->options->output, self->error);
}

bool sc_shrink(const char *path, const sc_shrink_options *options, sc_shrink_result *result,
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
