// Reading the notation of plans/, which docs/structure-pieces.md describes. Lists, repeats and uses
// are all expanded here, so that a plan is a flat list of boxes by the time it is placed.
#include "sim/data/identifier.h"
#include "worldgen/structures/built/plan.h"

enum { MAX_SPANS = 32 };

// A range of one coordinate, with both ends included.
typedef struct {
    int32_t low, high;
} span;

typedef struct {
    span items[MAX_SPANS];
    int count;
} spans;

typedef SC_LIST(sc_plan_action) action_list;

typedef struct {
    sc_arena *arena;
    sc_error *error;
    const char *const *flag_names;
    GHashTable *selectors, *plans; // by name
    sc_room_plan *open;            // the plan that is being read
    action_list *actions;          // its actions so far
    char **word;                   // the rest of the line
} reader;

static const char *next_word(reader *in) {
    return *in->word ? *in->word++ : "";
}

static bool next_starts_with(const reader *in, char mark) {
    return *in->word && **in->word == mark;
}

// Reads a flag's name after its one-character mark, and returns its bit.
static uint32_t read_flag(reader *in) {
    const char *name = next_word(in) + 1;
    for (int i = 0; in->flag_names[i]; i++)
        if (g_str_equal(name, in->flag_names[i]))
            return 1U << i;
    return sc_fail(in->error, "no flag is called %s", name);
}

// Connects a fence or the like on each side whose initial is in `initials`.
static sc_state joined_on(sc_state state, const char *initials) {
    SC_EACH_HORIZONTAL (side)
        if (strchr(initials, sc_direction_names[side][0]))
            state = sc_state_with_flag(state, sc_side_property(side), true);
    return state;
}

// Reads NAME or NAME[key=value,...], and then perhaps .SIDES or >FACING.
static sc_state read_state(reader *in) {
    const char *word = next_word(in), *suffix = word + strcspn(word, ".>");
    g_autofree char *name = g_strndup(word, (size_t)(suffix - word));
    const sc_block_selector *named = g_hash_table_lookup(in->selectors, name);
    sc_state_pattern pattern = {named ? named->states[0] : SC_AIR, 0};
    if (!named && !sc_pattern_parse(&pattern, name, in->error))
        return SC_AIR;
    if (*suffix != '>')
        return joined_on(pattern.state, suffix);
    int facing = sc_find_name(suffix + 1, sc_direction_names, SC_DIRECTIONS);
    if (facing < 0)
        return sc_fail(in->error, "%s is not a direction", suffix + 1);
    return sc_state_facing(pattern.state, (sc_direction)facing);
}

static sc_block_selector *read_selector(reader *in) {
    sc_block_selector *named = *in->word ? g_hash_table_lookup(in->selectors, *in->word) : NULL;
    if (named) {
        in->word++;
        return named;
    }
    sc_block_selector plain = {.count = 1, .states = {read_state(in)}, .bounds = {1}};
    return sc_arena_copy(in->arena, &plain, sizeof plain);
}

static sc_block_selector *read_mix(reader *in) {
    sc_block_selector *mix = SC_ARENA_NEW(in->arena, sc_block_selector, 1);
    for (mix->is_mix = true; *in->word && mix->count < SC_MAX_MIX; mix->count++) {
        mix->states[mix->count] = read_state(in);
        mix->bounds[mix->count] = *in->word ? (float)g_ascii_strtod(next_word(in), NULL) : 1;
    }
    return mix;
}

// Reads a number. Each + or - after it moves it by one in each round of a repeat.
static int32_t read_bound(const char **text, int round) {
    char *end;
    int32_t value = (int32_t)g_ascii_strtoll(*text, &end, 10);
    for (; *end == '+' || *end == '-'; end++)
        value += *end == '+' ? round : -round;
    *text = end;
    return value;
}

static bool skip_mark(const char **text, char mark) {
    if (**text != mark)
        return false;
    (*text)++;
    return true;
}

// Adds the range as one span or, with a stride, as a span of one block at each step.
static void add_spans(spans *axis, int32_t low, int32_t high, int32_t stride) {
    if (stride > 0) {
        for (int32_t at = low; at <= high && axis->count < MAX_SPANS; at += stride)
            axis->items[axis->count++] = (span){at, at};
    } else if (low <= high && axis->count < MAX_SPANS) {
        axis->items[axis->count++] = (span){low, high};
    }
}

// Reads one coordinate of an action: LOW[:HIGH][/STRIDE], any number of times with commas between.
static spans read_axis(reader *in, const char *word, int round) {
    spans axis = {0};
    const char *text = word;
    do {
        int32_t low = read_bound(&text, round);
        int32_t high = skip_mark(&text, ':') ? read_bound(&text, round) : low;
        int32_t stride = skip_mark(&text, '/') ? read_bound(&text, 0) : 0;
        add_spans(&axis, low, high, stride);
    } while (skip_mark(&text, ','));
    if (*text || !*word || axis.count == MAX_SPANS)
        sc_fail(in->error, "\"%s\" is not a list of coordinates", word);
    return axis;
}

// Adds the action or, for a `use`, each action of the used plan, moved to the box's corner and with
// the line's conditions added.
static void add_box(reader *in, sc_plan_action action, const sc_room_plan *used) {
    if (!used)
        SC_PUSH(*in->actions, action);
    for (size_t i = 0; used && i < used->count; i++) {
        sc_plan_action part = used->actions[i];
        part.box = sc_block_box_move(part.box, action.box.low);
        part.needs |= action.needs;
        part.forbids |= action.forbids;
        SC_PUSH(*in->actions, part);
    }
}

static void read_boxes(reader *in, sc_plan_action action, const sc_room_plan *used) {
    const char *x_word = next_word(in), *y_word = next_word(in), *z_word = next_word(in);
    int rounds = next_starts_with(in, '*') ? (int)g_ascii_strtoll(next_word(in) + 1, NULL, 10) : 1;
    action.toggles = next_starts_with(in, '^') ? read_flag(in) : 0;
    for (int round = 0; round < rounds; round++) {
        spans xs = read_axis(in, x_word, round), ys = read_axis(in, y_word, round),
              zs = read_axis(in, z_word, round);
        for (const span *z = zs.items; z < zs.items + zs.count; z++)
            for (const span *x = xs.items; x < xs.items + xs.count; x++)
                for (const span *y = ys.items; y < ys.items + ys.count; y++) {
                    action.box =
                        (sc_block_box){{x->low, y->low, z->low}, {x->high, y->high, z->high}};
                    add_box(in, action, used);
                }
    }
}

// Takes the next word if it is that one.
static bool accept(reader *in, const char *word) {
    if (!*in->word || !g_str_equal(*in->word, word))
        return false;
    in->word++;
    return true;
}

// Reads a verb and its arguments. A line with no verb is a fill.
static void read_action(reader *in, sc_plan_action *action) {
    static const char *const verbs[SC_PLAN_ACTION_KINDS] = {"fill",  "over",    "shell", "lining",
                                                            "dam",   "pile",    "stock", "flood",
                                                            "chest", "spawner", "mob"};
    static const char *const prefixes[SC_PLAN_ACTION_KINDS] = {
        [SC_PLAN_STOCK] = "minecraft:chests/",
        [SC_PLAN_CHEST] = "minecraft:chests/",
        [SC_PLAN_SPAWNER] = "minecraft:",
        [SC_PLAN_MOB] = ""};
    for (int kind = 0; kind < SC_PLAN_ACTION_KINDS && action->kind == SC_PLAN_FILL; kind++)
        if (accept(in, verbs[kind]))
            action->kind = (sc_plan_action_kind)kind;
    if (action->kind <= SC_PLAN_STOCK)
        action->selector = read_selector(in);
    if (prefixes[action->kind]) {
        g_autofree char *subject = g_strconcat(prefixes[action->kind], next_word(in), NULL);
        action->subject = sc_arena_text(in->arena, subject);
    }
}

static const sc_room_plan *plan_named(reader *in, const char *name) {
    const sc_room_plan *plan = g_hash_table_lookup(in->plans, name);
    if (!plan)
        sc_fail(in->error, "no plan is called %s", name);
    return plan;
}

static void read_action_line(reader *in) {
    sc_plan_action action = {0};
    while (next_starts_with(in, '?') || next_starts_with(in, '!')) {
        uint32_t *conditions = next_starts_with(in, '?') ? &action.needs : &action.forbids;
        *conditions |= read_flag(in);
    }
    const sc_room_plan *used = NULL;
    if (accept(in, "use"))
        used = plan_named(in, next_word(in));
    else
        read_action(in, &action);
    read_boxes(in, action, used);
}

static void close_plan(reader *in) {
    if (in->open && in->actions->count)
        *in->open = (sc_room_plan){sc_arena_copy(in->arena, in->actions->items,
                                                 in->actions->count * sizeof(sc_plan_action)),
                                   in->actions->count};
    in->actions->count = 0;
}

static void read_line(reader *in, const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    in->word = words;
    bool is_mix = accept(in, "mix");
    if (is_mix || accept(in, "let")) {
        char *name = g_strdup(next_word(in));
        sc_block_selector *selector = is_mix ? read_mix(in) : read_selector(in);
        g_hash_table_insert(in->selectors, name, selector);
    } else if (accept(in, "plan")) {
        close_plan(in);
        in->open = SC_ARENA_NEW(in->arena, sc_room_plan, 1);
        g_hash_table_insert(in->plans, g_strdup(next_word(in)), in->open);
    } else {
        read_action_line(in);
    }
    if (*in->word)
        sc_fail(in->error, "\"%s\" is left over", *in->word);
    in->word = NULL;
}

static bool read_lines(reader *in, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        if (*line && *line != '#')
            read_line(in, line);
        if (sc_failed(in->error))
            return sc_fail_within(in->error, "room plans, line %d", i + 1);
    }
    close_plan(in);
    return true;
}

const sc_room_plan *sc_read_plans(sc_arena *arena, const char *text, const char *const *plan_names,
                                  const char *const *flag_names, sc_error *error) {
    g_autoptr(GHashTable) selectors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_AUTO action_list actions = {0};
    reader in = {.arena = arena,
                 .error = error,
                 .flag_names = flag_names,
                 .selectors = selectors,
                 .plans = named,
                 .actions = &actions};
    size_t count = 0;
    while (plan_names[count])
        count++;
    sc_room_plan *plans = SC_ARENA_NEW(arena, sc_room_plan, count);
    bool is_read = !sc_failed(error) && read_lines(&in, text);
    for (size_t i = 0; is_read && plan_names[i]; i++) {
        const sc_room_plan *plan = plan_named(&in, plan_names[i]);
        if (plan)
            plans[i] = *plan;
    }
    return plans;
}
