// Reads recordings of a player's movement. A file is recognised by a first line that starts with
// `case`, and holds any number of records like this one:
//
//     case NAME
//     fill X0 Y0 Z0 X1 Y1 Z1 BLOCK                  the scene; a later fill covers an earlier one
//     start X Y Z [VX VY VZ YAW PITCH ON_GROUND]    Java has the long form, and Bedrock the short
//     wear elytra                                   optional
//     in TICKS KEY,KEY... [YAW PITCH]               keys held for so many ticks; - for none
//     at TICK X Y Z VX VY VZ ON_GROUND              a checkpoint; - for a value that is unknown
//     end
//
// Each record is one case. Its keys are played through sc_mover_step, with no level, and the result
// is compared at each checkpoint: exactly for Java, and within a tolerance for Bedrock.
#include "goldens/captures/movement.h"

#include "goldens/captures/value_lines.h"
#include "sim/movement/mover.h"

// A checkpoint has a position, a velocity, and whether the player is on the ground.
enum { VALUES = 7 };

// Limits on the input. No number may be further from zero than the edge of the world.
enum { MAX_TICKS = 1000000, MAX_FILLS = 4096, MAX_MAGNITUDE = 30000000 };

// The Bedrock server computes in floats, and reports the height of the eyes.
#define BEDROCK_TOLERANCE 5e-5
#define BEDROCK_EYE_HEIGHT 1.62001F

typedef struct {
    sc_block_box box;
    sc_state state;
} fill;

typedef struct {
    int32_t ticks;
    sc_move_input input;
} held_keys;

typedef struct {
    int32_t tick, line;
    double values[VALUES]; // NaN where the recording has no value
} checkpoint;

typedef struct {
    char *name;
    bool has_start, has_elytra;
    sc_edition edition;
    sc_mover mover;
    sc_move_input look; // the latest input, whose angles last until a line gives others
    int32_t ticks;      // the length of the script
    SC_LIST(fill) fills;
    SC_LIST(held_keys) script;
    SC_LIST(checkpoint) checkpoints;
    sc_arena arena;
} recording;

static uint16_t block_in(void *context, int32_t x, int32_t y, int32_t z) {
    const recording *self = context;
    for (size_t i = self->fills.count; i-- > 0;)
        if (sc_block_box_contains(self->fills.items[i].box, (sc_pos){x, y, z}))
            return self->fills.items[i].state;
    return SC_AIR;
}

static bool read_numbers(char *const *words, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = g_ascii_strtod(words[i], &end);
        if (*end || !(fabs(numbers[i]) <= MAX_MAGNITUDE))
            return false;
    }
    return true;
}

static bool read_integers(char *const *words, int32_t *numbers, int count) {
    for (int i = 0; i < count; i++) {
        gint64 number;
        if (!g_ascii_string_to_signed(words[i], 10, -MAX_MAGNITUDE, MAX_MAGNITUDE, &number, NULL))
            return false;
        numbers[i] = (int32_t)number;
    }
    return true;
}

// Returns the name of the block's first property that can have that value, or NULL.
static const char *key_with_value(const sc_block_info *block, const char *value) {
    for (int i = 0; i < block->property_count; i++)
        for (int n = 0; n < block->properties[i].value_count; n++)
            if (g_str_equal(block->properties[i].values[n], value))
                return sc_property_names[block->properties[i].property];
    return NULL;
}

// A value may be given without its key, as in smooth_stone_slab[top].
static bool read_block(const sc_value_lines *in, const char *word, sc_state *state) {
    sc_error *error = in->capture->error;
    g_auto(GStrv) parts = g_strsplit_set(word, "[,]", -1);
    sc_state_pattern pattern = {0};
    sc_pattern_start(&pattern, parts[0], error);
    for (char **part = parts + 1; *part && !sc_failed(error); part++) {
        char *equals = strchr(*part, '=');
        if (equals)
            *equals = '\0';
        const char *key = equals ? *part : key_with_value(sc_state_info(pattern.state), *part);
        if (key)
            sc_pattern_set(&pattern, key, equals ? equals + 1 : *part, error);
        else if (**part)
            sc_fail(error, "%s has no property with the value %s", parts[0], *part);
    }
    *state = pattern.state;
    if (sc_failed(error))
        return sc_fail_within(error, "%s:%d", in->capture->path, in->lines.number);
    return true;
}

static void read_fill(recording *self, const sc_value_lines *in, char **words, guint count) {
    int32_t at[6];
    sc_state state;
    if (count != 7 || !read_integers(words, at, 6))
        sc_value_lines_fail(in, "fill X0 Y0 Z0 X1 Y1 Z1 BLOCK");
    else if (self->fills.count == MAX_FILLS)
        sc_value_lines_fail(in, "at most 4096 fills in a case");
    else if (read_block(in, words[6], &state))
        SC_PUSH_IN(&self->arena, self->fills,
                   (fill){sc_block_box_between((sc_pos){at[0], at[1], at[2]},
                                               (sc_pos){at[3], at[4], at[5]}),
                          state});
}

// The form of this line tells the editions apart.
static void read_start(recording *self, const sc_value_lines *in, char **words, guint count) {
    // The short form starts at rest and on the ground.
    double at[9] = {[8] = 1};
    if ((count != 3 && count != 9) || !read_numbers(words, at, (int)count) || self->has_start ||
        self->script.count > 0) {
        sc_value_lines_fail(in, "one start X Y Z [VX VY VZ YAW PITCH ON_GROUND], before the keys");
        return;
    }
    self->has_start = true;
    self->edition = count == 9 ? SC_JAVA : SC_BEDROCK;
    self->mover = sc_mover_at(self->edition, (sc_xyz){at[0], at[1], at[2]});
    self->mover.velocity = (sc_xyz){at[3], at[4], at[5]};
    self->mover.is_on_ground = at[8] != 0;
    self->look = (sc_move_input){.yaw = (float)at[6], .pitch = (float)at[7]};
}

static bool read_keys(const char *word, uint32_t *keys) {
    g_auto(GStrv) names = g_strsplit(g_str_equal(word, "-") ? "" : word, ",", -1);
    for (char **name = names; *name; name++) {
        int key = 0;
        while (key < SC_KEY_COUNT && !g_str_equal(*name, sc_key_names[key]))
            key++;
        if (key == SC_KEY_COUNT)
            return false;
        *keys |= 1U << key;
    }
    return true;
}

static void read_input(recording *self, const sc_value_lines *in, char **words, guint count) {
    int32_t ticks;
    uint32_t keys = 0;
    double look[2] = {self->look.yaw, self->look.pitch};
    if ((count != 2 && count != 4) || !read_integers(words, &ticks, 1) || ticks < 0 ||
        !read_keys(words[1], &keys) || !read_numbers(words + 2, look, (int)count - 2)) {
        sc_value_lines_fail(in, "in TICKS KEY,KEY... [YAW PITCH]");
        return;
    }
    self->ticks += ticks;
    if (self->ticks > MAX_TICKS) {
        sc_value_lines_fail(in, "at most 1000000 ticks in a case");
        return;
    }
    self->look = (sc_move_input){.keys = keys, .yaw = (float)look[0], .pitch = (float)look[1]};
    SC_PUSH_IN(&self->arena, self->script, (held_keys){ticks, self->look});
}

static void read_checkpoint(recording *self, const sc_value_lines *in, char **words, guint count) {
    checkpoint point = {.line = in->lines.number};
    size_t earlier = self->checkpoints.count, known = 0;
    bool is_valid = count == 1 + VALUES && read_integers(words, &point.tick, 1) &&
                    point.tick > (earlier ? self->checkpoints.items[earlier - 1].tick : 0);
    for (int i = 0; i < VALUES && is_valid; i++) {
        point.values[i] = NAN;
        if (g_str_equal(words[1 + i], "-"))
            continue;
        is_valid = read_numbers(words + 1 + i, &point.values[i], 1);
        known++;
    }
    if (is_valid && known > 0)
        SC_PUSH_IN(&self->arena, self->checkpoints, point);
    else
        sc_value_lines_fail(in, "at TICK X Y Z VX VY VZ ON_GROUND, with a later tick and a value");
}

// Compares the result of a tick with its checkpoint, and reports the first value that differs.
static bool differs(sc_case *judged, const checkpoint *point, const sc_move_result *result,
                    sc_edition edition) {
    static const char *const names[VALUES] = {"x", "y", "z", "vx", "vy", "vz", "on_ground"};
    bool is_java = edition == SC_JAVA;
    sc_xyz pos = result->position, velocity = result->velocity;
    double actual[VALUES] = {pos.x,
                             pos.y + (is_java ? 0 : BEDROCK_EYE_HEIGHT),
                             pos.z,
                             velocity.x,
                             velocity.y,
                             velocity.z,
                             result->is_on_ground};
    for (int i = 0; i < VALUES; i++) {
        double expected = point->values[i];
        if (isnan(expected) || fabs(actual[i] - expected) <= (is_java ? 0 : BEDROCK_TOLERANCE))
            continue;
        if (judged->differences.count < SC_MAX_DIFFERENCES)
            sc_case_add_difference(
                judged, (sc_difference){
                            .has_tick = true,
                            .tick = point->tick,
                            .subject = sc_case_text(judged, "%s (line %d)", names[i], point->line),
                            .expected = sc_case_text(judged, "%.17g", expected),
                            .actual = sc_case_text(judged, "%.17g", actual[i])});
        return true;
    }
    return false;
}

static void play(recording *self, const sc_capture *capture) {
    sc_case *judged =
        sc_report_add(capture->report, SC_BY_VANILLA, "%s: %s", capture->path, self->name);
    sc_move_options options = sc_move_defaults(self->edition);
    sc_move_world world = {.context = self, .block = block_in};
    sc_tally tally = {.unit = "checkpoints"};
    const checkpoint *points = self->checkpoints.items;
    int32_t tick = 0;
    self->mover.has_elytra = self->has_elytra;
    for (size_t i = 0; i < self->script.count; i++) {
        const held_keys *held = &self->script.items[i];
        for (int32_t n = 0; n < held->ticks && (size_t)tally.compared < self->checkpoints.count;
             n++) {
            sc_move_result result = sc_mover_step(&self->mover, &held->input, &options, &world);
            if (result.outcome != SC_MOVED && tally.differ == 0) {
                judged->reason = sc_case_text(judged, "tick %d is beyond simctl's rules", tick + 1);
                return;
            }
            tick++;
            // The number of checkpoints compared so far is the index of the next.
            const checkpoint *next = &points[tally.compared];
            if (tick != next->tick)
                continue;
            tally.compared++;
            if (differs(judged, next, &result, self->edition))
                tally.differ++;
        }
    }
    SC_PUSH(judged->tallies, tally);
    sc_capture_finish_case(capture, judged);
}

static void clear(recording *self) {
    g_free(self->name);
    sc_arena_free(&self->arena);
    *self = (recording){0};
}

static void finish(recording *self, const sc_value_lines *in) {
    size_t count = self->checkpoints.count;
    if (!self->has_start)
        sc_value_lines_fail(in, "a start line in this case");
    else if (count > 0 && self->checkpoints.items[count - 1].tick > self->ticks)
        sc_value_lines_fail(in, "keys for every tick up to this case's last checkpoint");
    else
        play(self, in->capture);
    clear(self);
}

// Splits the text at runs of spaces and tabs.
static GStrv words_of(const char *text) {
    GStrv words = g_strsplit_set(text, " \t", -1), kept = words;
    for (char **word = words; *word; word++) {
        if (**word)
            *kept++ = *word;
        else
            g_free(*word);
    }
    *kept = NULL;
    return words;
}

static void read_line(recording *self, const sc_value_lines *in) {
    g_auto(GStrv) words = words_of(in->value);
    guint count = g_strv_length(words);
    if (!self->name && g_str_equal(in->key, "case"))
        self->name = g_strdup(in->value);
    else if (!self->name)
        sc_value_lines_fail(in, "case NAME");
    else if (g_str_equal(in->key, "fill"))
        read_fill(self, in, words, count);
    else if (g_str_equal(in->key, "start"))
        read_start(self, in, words, count);
    else if (g_str_equal(in->key, "in"))
        read_input(self, in, words, count);
    else if (g_str_equal(in->key, "at"))
        read_checkpoint(self, in, words, count);
    else if (g_str_equal(in->key, "wear") && g_str_equal(in->value, "elytra"))
        self->has_elytra = true;
    else if (g_str_equal(in->key, "end"))
        finish(self, in);
    else if (!g_str_equal(in->key, "version"))
        sc_value_lines_fail(in, "version, fill, start, wear elytra, in, at or end");
}

static bool is_recording(const sc_capture *capture) {
    return sc_starts_with_any(capture->first_line, (const char *[]){"case ", NULL});
}

static void check_recordings(const sc_capture *capture) {
    recording self = {0};
    for (sc_value_lines in = sc_value_lines_start(capture); sc_value_lines_next(&in);)
        if (*in.key != '#')
            read_line(&self, &in);
    if (self.name)
        sc_fail(capture->error, "%s: case %s has no end", capture->path, self.name);
    clear(&self);
}

const sc_capture_reader sc_movement_reader = {is_recording, check_recordings};
