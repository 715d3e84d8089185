// Looks for each checkpoint among the lines that simctl printed at the same place.
//
// Lines are compared as text, so that every digit counts. A checkpoint is masked, and the case not
// measured, if simctl left a gap there or does not print one of its fields.
#include "goldens/captures/checkpoints.h"

// After this many differences the rest of the checkpoints are masked, since each one that is
// missing costs a search.
enum { MAX_SEARCHES = 100 };

typedef SC_LIST(const sc_printed_line *) printed_lines;

typedef struct {
    const sc_scenario_output *output;
    sc_case *judged;
    sc_tally tally;
    const char *obstacle; // why the first masked checkpoint was masked

    const sc_checkpoint_group *group;
    printed_lines lines; // those that were printed where the group's were
    size_t next;         // the first of them that comes after every checkpoint so far
} comparison;

// How two lines compare, field by field.
typedef struct {
    bool is_same_thing;  // their words agree, apart from the fields
    const char *differs; // the first field that differs, or NULL
    const char *unknown; // the first field that simctl does not print, or NULL
} line_comparison;

static bool is_tick_heading(const char *text) {
    return g_str_has_prefix(text, "T ");
}

static const char *key_of(sc_arena *arena, const char *field) {
    char *key = sc_arena_text(arena, field);
    key[strcspn(key, "=")] = '\0';
    return key;
}

// Returns the length of `key=` in a field, or 0 for any other word.
static size_t key_length(const char *word) {
    size_t length = strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    return word[length] == '=' ? length + 1 : 0;
}

// Takes the first word of `words` that has the same key, or likewise has none.
static const char *take_counterpart(sc_names words, const char *word) {
    size_t length = key_length(word);
    for (size_t i = 0; i < words.count; i++) {
        const char *other = words.items[i];
        if (other && key_length(other) == length && strncmp(other, word, length) == 0) {
            words.items[i] = NULL;
            return other;
        }
    }
    return NULL;
}

static line_comparison compare_fields(const comparison *self, sc_arena *arena, const char *expected,
                                      const char *actual) {
    sc_names wanted = sc_split_words(arena, expected), got = sc_split_words(arena, actual);
    line_comparison result = {.is_same_thing = true};
    for (size_t i = 0; i < wanted.count; i++) {
        const char *word = wanted.items[i], *other = take_counterpart(got, word);
        if (other && strcmp(word, other) == 0)
            continue;
        if (!key_length(word))
            result.is_same_thing = false;
        else if (!other && !result.unknown)
            result.unknown = key_of(arena, word);
        else if (other && !result.differs)
            result.differs = key_of(arena, word);
    }
    for (size_t i = 0; i < got.count && !self->group->has_some_fields; i++)
        if (got.items[i] && !result.differs)
            result.differs = key_of(arena, got.items[i]);
    return result;
}

static size_t common_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

// Returns the length of the line's first two words, with the space after them.
static size_t head_length(const char *text) {
    size_t first = strcspn(text, " ");
    return text[first] ? first + 2 + strcspn(text + first + 1, " ") : first;
}

static void mask(comparison *self, const char *kind, const char *what) {
    self->tally.masked++;
    if (!self->obstacle)
        self->obstacle = sc_case_text(self->judged, "simctl does not print %s%s", kind, what);
}

// `place` is a line that was printed there, or NULL.
static void add_difference(comparison *self, const sc_printed_line *place, const char *field,
                           const char *expected, const char *actual) {
    int32_t line = place ? place->line : self->group->line;
    int32_t tick = place ? place->tick : self->group->tick;
    const char *what = field ? sc_case_text(self->judged, "the field %s", field) : "a line";
    self->tally.compared++;
    self->tally.differ++;
    sc_case_add_difference(
        self->judged,
        (sc_difference){.has_tick = tick >= 0,
                        .tick = tick,
                        .subject =
                            line ? sc_case_text(self->judged, "%s (line %d)", what, line) : what,
                        .expected = expected,
                        .actual = actual});
}

// Moves on to the line at that index. In a complete group, those that it passes are differences.
static void pass_lines(comparison *self, size_t index) {
    for (; self->next < index; self->next++) {
        const sc_printed_line *line = self->lines.items[self->next];
        if (self->group->is_complete && !line->gap)
            add_difference(self, line, NULL, "no such line", line->text);
    }
}

// Returns whether the printed line is the checkpoint, as far as simctl prints its fields, and
// counts it if so. Only the line of an entity has fields that simctl may lack.
static bool accept(comparison *self, const char *expected, const char *actual) {
    if (strcmp(expected, actual) == 0) {
        self->tally.compared++;
        return true;
    }
    if (!(g_str_has_prefix(expected, "E ") || g_str_has_prefix(expected, "P ")) ||
        common_length(expected, actual) < head_length(expected))
        return false;
    sc_arena arena = {0};
    line_comparison result = compare_fields(self, &arena, expected, actual);
    bool agrees = result.is_same_thing && !result.differs;
    if (agrees && result.unknown)
        mask(self, "the field ", result.unknown);
    else if (agrees)
        self->tally.compared++;
    sc_arena_free(&arena);
    return agrees;
}

// Returns whether a later checkpoint is that line, so that it is no wrong form of an earlier one.
static bool is_wanted_later(const comparison *self, size_t index, const char *text) {
    const sc_names *lines = &self->group->lines;
    for (size_t i = index + 1; i < lines->count && !is_tick_heading(lines->items[i]); i++)
        if (strcmp(lines->items[i], text) == 0)
            return true;
    return false;
}

// Reports a checkpoint that is missing, beside the line that is most like it.
static void report_missing(comparison *self, size_t index, size_t end) {
    const char *expected = self->group->lines.items[index];
    size_t nearest = end, longest = head_length(expected) - 1;
    for (size_t i = self->next; i < end; i++) {
        const sc_printed_line *line = self->lines.items[i];
        size_t length = line->gap ? 0 : common_length(expected, line->text);
        if (length > longest && !is_wanted_later(self, index, line->text)) {
            nearest = i;
            longest = self->group->is_complete ? SIZE_MAX : length;
        }
    }
    if (nearest == end) {
        size_t near = MIN(self->next, self->lines.count - 1);
        add_difference(self, self->lines.count ? self->lines.items[near] : NULL, NULL, expected,
                       "no such line");
        return;
    }
    const sc_printed_line *line = self->lines.items[nearest];
    sc_arena arena = {0};
    line_comparison result = compare_fields(self, &arena, expected, line->text);
    if (self->group->is_complete) {
        pass_lines(self, nearest);
        self->next++;
    }
    add_difference(self, line, result.is_same_thing ? result.differs : NULL, expected, line->text);
    sc_arena_free(&arena);
}

// Returns a gap that could hide the line, among those of the commands that are being looked at.
static const sc_printed_line *find_gap(const comparison *self, const char *expected, size_t end) {
    size_t first = self->next;
    while (first > 0 &&
           self->lines.items[first - 1]->line == self->lines.items[self->next - 1]->line)
        first--;
    for (size_t i = first; i < end; i++)
        if (self->lines.items[i]->gap && sc_gap_covers(self->lines.items[i], expected))
            return self->lines.items[i];
    return NULL;
}

// Returns whether the run stopped before the group's lines, or may have.
static bool is_past_the_stop(const comparison *self, size_t end) {
    return self->output->stop && (self->group->line ? self->group->line > self->output->last_line
                                                    : end == self->lines.count);
}

static void look_for(comparison *self, size_t index, bool is_under_heading) {
    const char *expected = self->group->lines.items[index];
    if (self->tally.differ >= MAX_SEARCHES) {
        self->tally.masked++;
        return;
    }
    bool stops = !is_tick_heading(expected) && (self->group->is_complete || is_under_heading);
    size_t end = self->next;
    for (; end < self->lines.count; end++) {
        const sc_printed_line *line = self->lines.items[end];
        if (stops && is_tick_heading(line->text))
            break;
        if (!line->gap && accept(self, expected, line->text)) {
            pass_lines(self, end);
            self->next++;
            return;
        }
    }
    const sc_printed_line *gap = find_gap(self, expected, end);
    if (gap)
        mask(self, "", gap->gap);
    else if (is_past_the_stop(self, end))
        self->tally.masked++;
    else
        report_missing(self, index, end);
}

// Returns whether the game's lines in a gap could pass the group's filter.
static bool may_hide_lines(const sc_checkpoint_group *group, const sc_printed_line *gap) {
    if (!*gap->text)
        return true;
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(group->filter, gap->text, G_REGEX_MATCH_PARTIAL, &match) ||
           g_match_info_is_partial_match(match);
}

static void list_lines(comparison *self) {
    const sc_checkpoint_group *group = self->group;
    self->lines.count = self->next = 0;
    for (size_t i = 0; i < self->output->lines.count; i++) {
        const sc_printed_line *line = &self->output->lines.items[i];
        if ((group->line && line->line != group->line) ||
            (group->tick >= 0 && line->tick != group->tick) ||
            (group->is_watched && !line->is_watched) ||
            ((group->line || group->tick >= 0) && is_tick_heading(line->text)))
            continue;
        if (!group->filter || (line->gap ? may_hide_lines(group, line)
                                         : g_regex_match(group->filter, line->text, 0, NULL)))
            SC_PUSH(self->lines, line);
    }
}

// A complete group with no lines says that the game printed none, which is a checkpoint too.
static void judge_empty_group(comparison *self) {
    if (self->group->line > self->output->last_line && !self->output->stop)
        add_difference(self, NULL, NULL, "a command", "the end of the scenario");
    else if (is_past_the_stop(self, self->lines.count))
        self->tally.masked++;
    else if (self->lines.count == 0)
        self->tally.compared++;
    else if (self->lines.items[0]->gap)
        mask(self, "", self->lines.items[0]->gap);
}

static void compare_group(comparison *self, const sc_checkpoint_group *group) {
    self->group = group;
    list_lines(self);
    if (group->is_complete && group->lines.count == 0)
        judge_empty_group(self);
    bool is_under_heading = false;
    for (size_t i = 0; i < group->lines.count; i++) {
        look_for(self, i, is_under_heading);
        is_under_heading |= is_tick_heading(group->lines.items[i]);
    }
    if (self->tally.differ < MAX_SEARCHES)
        pass_lines(self, self->lines.count);
}

// A difference proves nothing if something took part that simctl does not model.
static void excuse_difference(const comparison *self) {
    sc_case *judged = self->judged;
    const sc_difference *first = &judged->differences.items[0];
    judged->reason = sc_case_text(
        judged,
        "%s took part and is not supported, so the difference in %s at tick %d proves nothing",
        self->output->doubt, first->subject, first->tick);
}

void sc_judge_checkpoints(const sc_checkpoints *checkpoints, const sc_scenario_output *output,
                          sc_case *judged) {
    comparison self = {.output = output, .judged = judged, .tally.unit = "checkpoints"};
    for (size_t i = 0; i < checkpoints->groups.count; i++)
        compare_group(&self, &checkpoints->groups.items[i]);
    SC_LIST_FREE(self.lines);
    SC_PUSH(judged->tallies, self.tally);
    if (self.tally.differ && output->doubt)
        excuse_difference(&self);
    else if (self.tally.differ || (self.tally.compared && !self.tally.masked))
        sc_case_decide_verdict(judged);
    else if (output->stop)
        judged->reason = sc_case_text(judged, "%s", output->stop);
    else
        judged->reason = self.obstacle ? self.obstacle : "the recording has no checkpoints";
}
