// Reads the notation of plans/. Lists, repeats and uses are all expanded here, so that a plan is a
// flat list of boxes by the time it is built.
#include "sim/data/identifier.h"
#include "worldgen/structures/built/plan.h"

enum { MAX_SPANS = 32 };

typedef struct {
    int32_t low, high;
} span;

typedef struct {
    span items[MAX_SPANS];
    int count;
} spans;

typedef struct {
    sc_arena *arena;
    sc_error *error;
    const char *const *flag_names;
    GHashTable *paints, *plans;
    sc_plan *open; // the plan that `strokes` will belong to
    SC_LIST(sc_stroke) strokes;
    char **word; // the rest of the line
} reader;

static const char *next_word(reader *in) {
    return *in->word ? *in->word++ : "";
}

static bool next_starts_with(const reader *in, char mark) {
    return *in->word && **in->word == mark;
}

static uint32_t read_flag(reader *in) {
    const char *name = next_word(in) + 1;
    for (int i = 0; in->flag_names[i]; i++)
        if (g_str_equal(name, in->flag_names[i]))
            return 1U << i;
    return sc_fail(in->error, "no flag is called %s", name);
}

static sc_state joined_on(sc_state state, const char *initials) {
    SC_EACH_HORIZONTAL (side)
        if (strchr(initials, sc_direction_names[side][0]))
            state = sc_state_with_flag(state, sc_side_property(side), true);
    return state;
}

// NAME or NAME[key=value,...], then perhaps .SIDES or >FACING.
static sc_state read_state(reader *in) {
    const char *word = next_word(in), *suffix = word + strcspn(word, ".>");
    g_autofree char *name = g_strndup(word, (size_t)(suffix - word));
    const sc_paint *named = g_hash_table_lookup(in->paints, name);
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

static const sc_paint *read_paint(reader *in) {
    const sc_paint *named = *in->word ? g_hash_table_lookup(in->paints, *in->word) : NULL;
    if (named) {
        in->word++;
        return named;
    }
    sc_paint plain = {.count = 1, .states = {read_state(in)}, .bounds = {1}};
    return sc_arena_copy(in->arena, &plain, sizeof plain);
}

static const sc_paint *read_mix(reader *in) {
    sc_paint *mix = SC_ARENA_NEW(in->arena, sc_paint, 1);
    for (mix->is_mix = true; *in->word && mix->count < SC_MAX_MIX; mix->count++) {
        mix->states[mix->count] = read_state(in);
        mix->bounds[mix->count] = *in->word ? (float)g_ascii_strtod(next_word(in), NULL) : 1;
    }
    return mix;
}

// A number, moved by one in each round of a repeat for each + or - after it.
static int32_t read_bound(const char **text, int round) {
    char *end;
    int32_t value = (int32_t)g_ascii_strtoll(*text, &end, 10);
    for (; *end == '+' || *end == '-'; end++)
        value += *end == '+' ? round : -round;
    *text = end;
    return value;
}

static spans read_axis(reader *in, const char *word, int round) {
    spans axis = {0};
    const char *text = word;
    do {
        int32_t low = read_bound(&text, round), high = low, stride = 0;
        if (*text == ':' && text++)
            high = read_bound(&text, round);
        if (*text == '/' && text++)
            stride = read_bound(&text, 0);
        for (; low <= high && axis.count<MAX_SPANS; low = stride> 0 ? low + stride : high + 1)
            axis.items[axis.count++] = (span){low, stride > 0 ? low : high};
    } while (*text == ',' && text++);
    if (*text || !*word || axis.count == MAX_SPANS)
        sc_fail(in->error, "\"%s\" is not a list of coordinates", word);
    return axis;
}

static void add_box(reader *in, sc_stroke stroke, const sc_plan *used) {
    if (!used)
        SC_PUSH(in->strokes, stroke);
    for (size_t i = 0; used && i < used->count; i++) {
        sc_stroke part = used->strokes[i];
        part.box = sc_block_box_move(part.box, stroke.box.low);
        part.needs |= stroke.needs;
        part.shuns |= stroke.shuns;
        SC_PUSH(in->strokes, part);
    }
}

static void read_boxes(reader *in, sc_stroke stroke, const sc_plan *used) {
    const char *x_word = next_word(in), *y_word = next_word(in), *z_word = next_word(in);
    int rounds = next_starts_with(in, '*') ? (int)g_ascii_strtoll(next_word(in) + 1, NULL, 10) : 1;
    stroke.flips = next_starts_with(in, '^') ? read_flag(in) : 0;
    for (int round = 0; round < rounds; round++) {
        spans xs = read_axis(in, x_word, round), ys = read_axis(in, y_word, round),
              zs = read_axis(in, z_word, round);
        for (const span *z = zs.items; z < zs.items + zs.count; z++)
            for (const span *x = xs.items; x < xs.items + xs.count; x++)
                for (const span *y = ys.items; y < ys.items + ys.count; y++) {
                    stroke.box =
                        (sc_block_box){{x->low, y->low, z->low}, {x->high, y->high, z->high}};
                    add_box(in, stroke, used);
                }
    }
}

static bool accept(reader *in, const char *word) {
    return *in->word && g_str_equal(*in->word, word) && in->word++;
}

static void read_action(reader *in, sc_stroke *stroke) {
    static const char *const verbs[SC_STROKE_KINDS] = {"fill",  "over",    "shell", "lining",
                                                       "dam",   "pile",    "stock", "flood",
                                                       "chest", "spawner", "mob"};
    static const char *const prefixes[SC_STROKE_KINDS] = {[SC_STROKE_STOCK] = "minecraft:chests/",
                                                          [SC_STROKE_CHEST] = "minecraft:chests/",
                                                          [SC_STROKE_SPAWNER] = "minecraft:",
                                                          [SC_STROKE_MOB] = ""};
    for (int kind = 0; kind < SC_STROKE_KINDS && stroke->kind == SC_STROKE_FILL; kind++)
        if (accept(in, verbs[kind]))
            stroke->kind = (sc_stroke_kind)kind;
    if (stroke->kind <= SC_STROKE_STOCK)
        stroke->paint = read_paint(in);
    if (prefixes[stroke->kind]) {
        g_autofree char *subject = g_strconcat(prefixes[stroke->kind], next_word(in), NULL);
        stroke->subject = sc_arena_text(in->arena, subject);
    }
}

static const sc_plan *plan_named(reader *in, const char *name) {
    const sc_plan *plan = g_hash_table_lookup(in->plans, name);
    if (!plan)
        sc_fail(in->error, "no plan is called %s", name);
    return plan;
}

static void read_stroke(reader *in) {
    sc_stroke stroke = {0};
    while (next_starts_with(in, '?') || next_starts_with(in, '!')) {
        uint32_t *conditions = next_starts_with(in, '?') ? &stroke.needs : &stroke.shuns;
        *conditions |= read_flag(in);
    }
    const sc_plan *used = NULL;
    if (accept(in, "use"))
        used = plan_named(in, next_word(in));
    else
        read_action(in, &stroke);
    read_boxes(in, stroke, used);
}

static void close_plan(reader *in) {
    if (in->open && in->strokes.count)
        *in->open = (sc_plan){
            sc_arena_copy(in->arena, in->strokes.items, in->strokes.count * sizeof(sc_stroke)),
            in->strokes.count};
    in->strokes.count = 0;
}

static void read_line(reader *in, const char *line) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    in->word = words;
    bool is_mix = accept(in, "mix");
    if (is_mix || accept(in, "let")) {
        char *name = g_strdup(next_word(in));
        g_hash_table_insert(in->paints, name, (void *)(is_mix ? read_mix(in) : read_paint(in)));
    } else if (accept(in, "plan")) {
        close_plan(in);
        in->open = SC_ARENA_NEW(in->arena, sc_plan, 1);
        g_hash_table_insert(in->plans, g_strdup(next_word(in)), in->open);
    } else {
        read_stroke(in);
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

const sc_plan *sc_read_plans(sc_arena *arena, const char *text, const char *const *plan_names,
                             const char *const *flag_names, sc_error *error) {
    g_autoptr(GHashTable) paints = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reader in = {
        .arena = arena, .error = error, .flag_names = flag_names, .paints = paints, .plans = named};
    sc_plan *plans = SC_ARENA_NEW(arena, sc_plan, g_strv_length((char **)plan_names));
    bool is_read = !sc_failed(error) && read_lines(&in, text);
    for (size_t i = 0; is_read && plan_names[i]; i++) {
        const sc_plan *plan = plan_named(&in, plan_names[i]);
        if (plan)
            plans[i] = *plan;
    }
    g_free(in.strokes.items);
    return plans;
}
