// Reads the three forms in which a recording keeps what the game printed.
#include "goldens/captures/checkpoints.h"

#include "sim/base/lines.h"

// The reading of one file.
typedef struct {
    sc_checkpoints *all;
    sc_error *error;
    sc_checkpoint_group heading; // the last `@ N`, which each `T n` under it narrows
    bool awaits_lines;           // nothing has followed that heading yet
    sc_names columns;            // of a table
} reader;

void sc_checkpoints_clear(sc_checkpoints *checkpoints) {
    for (size_t i = 0; i < checkpoints->groups.count; i++)
        g_clear_pointer(&checkpoints->groups.items[i].filter, g_regex_unref);
    sc_arena_free(&checkpoints->arena);
}

static void add_group(reader *self, sc_checkpoint_group group) {
    SC_PUSH_IN(&self->all->arena, self->all->groups, group);
    self->awaits_lines = false;
}

static sc_checkpoint_group *last_group(const reader *self) {
    return &self->all->groups.items[self->all->groups.count - 1];
}

static void add_line(reader *self, const char *text) {
    if (self->all->groups.count == 0)
        add_group(self, (sc_checkpoint_group){.tick = -1});
    sc_checkpoint_group *group = last_group(self);
    SC_PUSH_IN(&self->all->arena, group->lines, sc_arena_text(&self->all->arena, text));
    self->awaits_lines = false;
}

// Reads the number that follows `start`, and moves `text` past both. Returns -1 if they are not
// there.
static int32_t number_after(const char **text, const char *start) {
    if (!g_str_has_prefix(*text, start) || !g_ascii_isdigit((*text)[strlen(start)]))
        return -1;
    char *end;
    guint64 value = g_ascii_strtoull(*text + strlen(start), &end, 10);
    *text = end;
    return (int32_t)MIN(value, INT32_MAX);
}

// A heading is `@ N`, `@ N all REGEX` or `@ line N tick T: COMMAND`.
static void read_heading(reader *self, const char *text) {
    sc_checkpoint_group group = {.line = number_after(&text, "@ line "), .tick = -1};
    bool names_tick = group.line >= 0;
    if (names_tick)
        group.tick = number_after(&text, " tick ");
    else
        group.line = number_after(&text, "@ ");
    group.is_complete = !names_tick && g_str_has_prefix(text, " all ");
    GError *cause = NULL;
    if (group.line <= 0 || (names_tick ? group.tick < 0 : *text && !group.is_complete))
        sc_fail(self->error, "a heading is `@ N`, `@ N all REGEX` or `@ line N tick T`");
    else if (group.is_complete)
        group.filter = g_regex_new(text + strlen(" all "), G_REGEX_RAW, 0, &cause);
    if (cause)
        sc_fail_glib(self->error, cause);
    add_group(self, group);
    self->heading = names_tick ? (sc_checkpoint_group){0} : group;
    self->awaits_lines = !names_tick;
}

static void read_excerpt_line(reader *self, const char *text) {
    const char *rest = text;
    int32_t tick = number_after(&rest, "T ");
    if (*text == '@') {
        read_heading(self, text);
    } else if (tick < 0 || *rest) {
        add_line(self, text);
    } else if (self->awaits_lines) {
        last_group(self)->tick = tick;
        self->awaits_lines = false;
    } else {
        sc_checkpoint_group group = self->heading;
        group.tick = tick;
        group.is_watched = group.line == 0;
        if (group.filter)
            g_regex_ref(group.filter);
        add_group(self, group);
    }
}

static void read_output_line(reader *self, const char *text) {
    add_line(self, text);
    last_group(self)->is_complete = true;
}

// Returns the field of an entity's line that a column holds.
static const char *field_of_column(const char *column) {
    static const char *const renamed[][2] = {
        {"motion", "delta"}, {"yaw,pitch", "rot"}, {"in_ground", "ground"}};
    for (size_t i = 0; i < G_N_ELEMENTS(renamed); i++)
        if (strcmp(column, renamed[i][0]) == 0)
            return renamed[i][1];
    return column;
}

// A row has a tick, an entity's name and then some of its fields.
static void read_row(reader *self, const char *text) {
    sc_names cells = sc_split_words(&self->all->arena, text);
    if (self->columns.count == 0) {
        self->columns = cells;
        if (cells.count < 3 || strcmp(cells.items[0], "tick") != 0 ||
            strcmp(cells.items[1], "name") != 0)
            sc_fail(self->error, "the columns must be tick, name and then an entity's fields");
        return;
    }
    int32_t tick = number_after(&text, "");
    if (tick < 0 || cells.count != self->columns.count) {
        sc_fail(self->error, "a row must have a tick, and a value for each column");
        return;
    }
    g_autoptr(GString) line = g_string_append(g_string_new("E "), cells.items[1]);
    for (size_t i = 2; i < cells.count; i++)
        g_string_append_printf(line, " %s=%s", field_of_column(self->columns.items[i]),
                               cells.items[i]);
    add_group(self, (sc_checkpoint_group){.tick = tick, .has_some_fields = true});
    add_line(self, line->str);
}

static bool read_lines(const char *path, const GString *text, reader self,
                       void (*read_line)(reader *, const char *)) {
    g_autoptr(GString) line = g_string_new("");
    for (sc_lines lines = sc_lines_of(text->str, text->len); sc_next_line(&lines, line);) {
        if (sc_check_no_zero_bytes(line, self.error))
            read_line(&self, line->str);
        if (sc_failed(self.error))
            return sc_fail_within(self.error, "%s:%d", path, lines.number);
    }
    return true;
}

bool sc_read_excerpt(const char *path, const GString *text, sc_checkpoints *checkpoints,
                     sc_error *error) {
    // With no `@` to say where a dump belongs, the lines are looked for in the whole output.
    bool has_headings = text->str[0] == '@' || strstr(text->str, "\n@");
    return read_lines(path, text, (reader){.all = checkpoints, .error = error},
                      has_headings ? read_excerpt_line : add_line);
}

bool sc_read_whole_output(const char *path, const GString *text, sc_checkpoints *checkpoints,
                          sc_error *error) {
    return read_lines(path, text, (reader){.all = checkpoints, .error = error}, read_output_line);
}

bool sc_read_entity_table(const char *path, const GString *text, sc_checkpoints *checkpoints,
                          sc_error *error) {
    return read_lines(path, text, (reader){.all = checkpoints, .error = error}, read_row);
}
