// Runs a course through the public movement call: `runner java|bedrock COURSE [REPEATS]`. It prints
// the mover after each tick as JSON, or with REPEATS runs the course that often and prints a
// checksum.
//
// course.py writes the course, as words separated by spaces: the terrain's size, its palette and
// its blocks, and then a number of laps. A lap is a starting state and the inputs of LAP_TICKS
// ticks.
#include <simctl/movement.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_KINDS = 256, MAX_CELLS = 1 << 17, LAP_TICKS = 100, MAX_LAPS = 100000 };

typedef struct {
    int side, height;
    uint16_t cells[MAX_CELLS];
} terrain;

typedef struct {
    sc_mover start;
    sc_move_input inputs[LAP_TICKS];
} lap;

static void require(bool condition, const char *what) {
    if (!condition) {
        (void)fprintf(stderr, "runner: %s\n", what);
        exit(2);
    }
}

static double number(FILE *in) {
    double value = 0;
    require(fscanf(in, "%lf", &value) == 1, "expected a number in the course");
    return value;
}

static uint16_t block_in(void *context, int32_t x, int32_t y, int32_t z) {
    const terrain *land = context;
    bool is_within =
        x >= 0 && x < land->side && z >= 0 && z < land->side && y >= 0 && y < land->height;
    return is_within ? land->cells[(y * land->side + z) * land->side + x] : 0;
}

static void read_terrain(FILE *in, terrain *land) {
    uint16_t palette[MAX_KINDS] = {0};
    land->side = (int)number(in);
    land->height = (int)number(in);
    int kinds = (int)number(in), cells = land->side * land->side * land->height;
    require(kinds <= MAX_KINDS && cells <= MAX_CELLS, "the course is too large");
    for (int i = 0; i < kinds; i++) {
        char name[128];
        sc_error error = {0};
        require(fscanf(in, "%127s", name) == 1, "expected a block in the course");
        require(sc_block_state_named(name, &palette[i], &error), error.message);
    }
    for (int i = 0; i < cells; i++)
        land->cells[i] = palette[(uint8_t)number(in)];
}

static void read_lap(FILE *in, sc_edition edition, lap *self) {
    double x = number(in), y = number(in), z = number(in);
    self->start = sc_mover_at(edition, (sc_xyz){x, y, z});
    int32_t *levels[] = {&self->start.speed,        &self->start.slowness,
                         &self->start.jump_boost,   &self->start.levitation,
                         &self->start.slow_falling, &self->start.depth_strider,
                         &self->start.dolphin_ticks};
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++)
        *levels[i] = (int32_t)number(in);
    self->start.has_elytra = number(in) != 0;
    for (int i = 0; i < LAP_TICKS; i++) {
        self->inputs[i].keys = (uint32_t)number(in);
        self->inputs[i].yaw = (float)number(in);
        self->inputs[i].pitch = (float)number(in);
    }
}

// Returns the value of a field that is one number, and 0 for a field of any other type.
static double number_in(const sc_mover_field *field, const void *at) {
    if (field->type == SC_MOVER_INT32)
        return *(const int32_t *)at;
    if (field->type == SC_MOVER_FLOAT)
        return (double)*(const float *)at;
    return field->type == SC_MOVER_DOUBLE ? *(const double *)at : 0;
}

// Fields that are false or 0 are left out.
static void print_mover(const sc_mover *mover, int tick) {
    printf("{\"tick\":%d", tick);
    for (const sc_mover_field *field = sc_mover_fields; field->name; field++) {
        const void *at = (const char *)mover + field->offset;
        const sc_xyz *point = at;
        double value = number_in(field, at);
        if (field->type == SC_MOVER_XYZ)
            printf(",\"%s\":[%.17g,%.17g,%.17g]", field->name, point->x, point->y, point->z);
        else if (field->type == SC_MOVER_BOOL && *(const bool *)at)
            printf(",\"%s\":true", field->name);
        else if (value != 0)
            printf(",\"%s\":%.17g", field->name, value);
    }
    puts("}");
}

// Plays one lap, and returns the sum of its final coordinates for the checksum.
static double run(const lap *self, const sc_move_options *options, const sc_move_world *world,
                  bool prints) {
    sc_mover mover = self->start;
    if (prints)
        print_mover(&mover, 0);
    for (int i = 0; i < LAP_TICKS; i++) {
        sc_move_result result = sc_mover_step(&mover, &self->inputs[i], options, world);
        require(result.outcome == SC_MOVED, "a tick was not simulated");
        if (prints)
            print_mover(&mover, i + 1);
    }
    return mover.position.x + mover.position.y + mover.position.z;
}

int main(int count, char **arguments) {
    require(count == 3 || count == 4, "usage: runner java|bedrock COURSE [REPEATS]");
    sc_move_options options = sc_move_defaults(strcmp(arguments[1], "java") ? SC_BEDROCK : SC_JAVA);
    FILE *in = fopen(arguments[2], "r");
    require(in != NULL, "cannot open the course");
    static terrain land;
    read_terrain(in, &land);
    size_t lap_count = (size_t)number(in);
    lap *laps = lap_count <= MAX_LAPS ? calloc(lap_count, sizeof *laps) : NULL;
    require(laps != NULL, "too many laps");
    for (size_t i = 0; i < lap_count; i++)
        read_lap(in, options.edition, &laps[i]);
    (void)fclose(in);
    sc_move_world world = {.context = &land, .block = block_in};
    double sum = 0;
    for (long repeats = count == 4 ? strtol(arguments[3], NULL, 10) : 1; repeats > 0; repeats--)
        for (size_t i = 0; i < lap_count; i++)
            sum += run(&laps[i], &options, &world, count == 3);
    if (count == 4)
        printf("%.17g\n", sum);
    free(laps);
    return 0;
}
