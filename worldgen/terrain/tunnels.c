// The random walks of the game's CaveWorldCarver, NetherWorldCarver and CanyonWorldCarver.
//
// A tunnel moves one block at each step, while its yaw and pitch drift at random, and leaves an
// ellipsoid at three steps in four. Each carver has a random source seeded by the starting chunk,
// and each tunnel has its own, seeded from that. Every draw is behaviour: never add, drop or
// reorder one. So is the choice of float or double in each expression.
#include "worldgen/terrain/tunnels.h"

// In steps: 7 chunks, which stays within the 8 that a chunk looks around it.
enum { LONGEST_TUNNEL = 112 };

#define QUARTER_TURN (SC_PI_FLOAT / 2)
#define FULL_TURN (SC_PI_FLOAT * 2)

// The head of a tunnel as it is traced.
typedef struct {
    double x, y, z;
    float yaw, pitch, yaw_change, pitch_change, thickness;
    int32_t step, length;
    double y_scale, width, height, floor; // `width` and `height` multiply a cave's radii.
} tunnel_head;

// How a tunnel drifts. `turn_rate` is how much of the two changes is applied at each step. The
// others are the fractions of the head's members of the same names that are kept.
typedef struct {
    float pitch, turn_rate, pitch_change, yaw_change;
} steering;

static size_t open_tunnel(sc_tunnel_plan *plan, const sc_carver *carver, const tunnel_head *head) {
    SC_PUSH(plan->tunnels, (sc_tunnel){
                               .carver = carver,
                               .first_ellipsoid = plan->ellipsoids.count,
                               .end_ellipsoid = plan->ellipsoids.count,
                               .thickness = head->thickness,
                               .floor = head->floor,
                               .first_width = plan->widths.count,
                           });
    return plan->tunnels.count - 1;
}

static void add_ellipsoid(sc_tunnel_plan *plan, size_t tunnel, const tunnel_head *head,
                          double radius, double half_height) {
    SC_PUSH(plan->ellipsoids, (sc_ellipsoid){head->x, head->y, head->z, radius, half_height,
                                             head->length - head->step});
    plan->tunnels.items[tunnel].end_ellipsoid = plan->ellipsoids.count;
}

// Records what follows from the tunnel's branches, which must all have been traced.
static void close_tunnel(sc_tunnel_plan *plan, size_t index) {
    sc_tunnel *tunnel = &plan->tunnels.items[index];
    sc_area reach = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (size_t i = tunnel->first_ellipsoid; i < plan->ellipsoids.count; i++) {
        const sc_ellipsoid *shape = &plan->ellipsoids.items[i];
        double margin = fabs(shape->radius) + 1;
        sc_area own = {{sc_floor(shape->x - margin) >> 4, sc_floor(shape->z - margin) >> 4},
                       {sc_floor(shape->x + margin) >> 4, sc_floor(shape->z + margin) >> 4}};
        reach = (sc_area){{MIN(reach.min.x, own.min.x), MIN(reach.min.z, own.min.z)},
                          {MAX(reach.max.x, own.max.x), MAX(reach.max.z, own.max.z)}};
    }
    tunnel->reach = reach;
    tunnel->end_tunnel = plan->tunnels.count;
}

// A tunnel is widest half way along.
static double radius_at(const tunnel_head *head) {
    return 1.5 + sc_sin(SC_PI_FLOAT * (float)head->step / (float)head->length) * head->thickness;
}

static float draw_turn(sc_random *random, float size) {
    float left = sc_random_float(random), right = sc_random_float(random);
    return (left - right) * sc_random_float(random) * size;
}

static void advance(tunnel_head *head, sc_random *random, steering drift) {
    float level = sc_cos(head->pitch);
    head->x += sc_cos(head->yaw) * level;
    head->y += sc_sin(head->pitch);
    head->z += sc_sin(head->yaw) * level;
    head->pitch = head->pitch * drift.pitch + head->pitch_change * drift.turn_rate;
    head->yaw += head->yaw_change * drift.turn_rate;
    head->pitch_change = head->pitch_change * drift.pitch_change + draw_turn(random, 2.0F);
    head->yaw_change = head->yaw_change * drift.yaw_change + draw_turn(random, 4.0F);
}

static void trace_cave(sc_tunnel_plan *plan, const sc_carver *carver, tunnel_head head,
                       int64_t seed);

static void trace_branch(sc_tunnel_plan *plan, const sc_carver *carver, tunnel_head head,
                         sc_random *random, float turn) {
    int64_t seed = sc_random_long(random);
    head.thickness = sc_random_float(random) * 0.5F + 0.5F;
    head.yaw += turn;
    head.pitch /= 3.0F;
    head.yaw_change = head.pitch_change = 0;
    head.y_scale = 1;
    trace_cave(plan, carver, head, seed);
}

// A thick tunnel ends somewhere in its middle half, where it forks into two thin ones, which cannot
// fork again. One tunnel in six is steep: it keeps more of its pitch.
static void trace_cave(sc_tunnel_plan *plan, const sc_carver *carver, tunnel_head head,
                       int64_t seed) {
    size_t tunnel = open_tunnel(plan, carver, &head);
    sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, seed);
    int32_t fork_step = sc_random_below(&random, head.length / 2) + head.length / 4;
    steering drift = {sc_random_below(&random, 6) == 0 ? 0.92F : 0.7F, 0.1F, 0.9F, 0.75F};
    for (; head.step < head.length; head.step++) {
        advance(&head, &random, drift);
        if (head.step == fork_step && head.thickness > 1.0F) {
            trace_branch(plan, carver, head, &random, -QUARTER_TURN);
            trace_branch(plan, carver, head, &random, QUARTER_TURN);
            break;
        }
        double radius = radius_at(&head);
        if (sc_random_below(&random, 4) != 0)
            add_ellipsoid(plan, tunnel, &head, radius * head.width,
                          radius * head.y_scale * head.height);
    }
    close_tunnel(plan, tunnel);
}

static void trace_room(sc_tunnel_plan *plan, const sc_carver *carver, tunnel_head head,
                       sc_random *random) {
    double y_scale = sc_draw_float(&carver->y_scale, random);
    double radius = 1.5 + (1.0F + sc_random_float(random) * 6.0F);
    head.thickness = NAN;
    head.x += 1.0;
    size_t tunnel = open_tunnel(plan, carver, &head);
    add_ellipsoid(plan, tunnel, &head, radius, radius * y_scale);
    close_tunnel(plan, tunnel);
}

static tunnel_head start_head(const sc_carver *carver, sc_random *random, sc_chunk_pos start) {
    tunnel_head head = {.x = start.x * 16 + sc_random_below(random, 16)};
    head.y = sc_draw_height(&carver->y, random);
    head.z = start.z * 16 + sc_random_below(random, 16);
    return head;
}

static float draw_thickness(const sc_carver *carver, sc_random *random) {
    float thickness = sc_draw_float(&carver->cave.thickness, random);
    if (!carver->cave.is_sometimes_thicker || sc_random_below(random, 10) != 0)
        return thickness;
    float widening = sc_random_float(random);
    return thickness * (widening * sc_random_float(random) * 3.0F + 1.0F);
}

static void trace_cave_system(sc_tunnel_plan *plan, const sc_carver *carver, sc_random *random,
                              sc_chunk_pos start) {
    tunnel_head head = start_head(carver, random, start);
    head.width = sc_draw_float(&carver->cave.width, random);
    head.height = sc_draw_float(&carver->cave.height, random);
    head.y_scale = sc_draw_float(&carver->cave.trunk_y_scale, random);
    head.floor = sc_draw_float(&carver->cave.floor, random);
    int32_t tunnels = 1;
    if (sc_random_below(random, 4) == 0) {
        trace_room(plan, carver, head, random);
        tunnels += sc_random_below(random, 4);
    }
    for (; tunnels > 0; tunnels--) {
        head.yaw = sc_random_float(random) * FULL_TURN;
        head.pitch = (sc_random_float(random) - 0.5F) / 4.0F;
        head.thickness = draw_thickness(carver, random);
        head.length = LONGEST_TUNNEL - sc_random_below(random, LONGEST_TUNNEL / 4);
        trace_cave(plan, carver, head, sc_random_long(random));
    }
}

// Draws a factor for each y of the world, which makes the ledges in a canyon's walls.
static void draw_canyon_walls(sc_tunnel_plan *plan, const sc_carver *carver, sc_random *random,
                              int32_t height) {
    float narrowing = 1;
    for (int32_t y = 0; y < height; y++) {
        if (y == 0 || sc_random_below(random, carver->canyon.width_smoothness) == 0) {
            narrowing = sc_random_float(random);
            narrowing = 1.0F + narrowing * sc_random_float(random);
        }
        SC_PUSH(plan->widths, narrowing * narrowing);
    }
}

static void trace_canyon(sc_tunnel_plan *plan, const sc_carver *carver, sc_random *random,
                         sc_chunk_pos start, int32_t height) {
    tunnel_head head = start_head(carver, random, start);
    head.yaw = sc_random_float(random) * FULL_TURN;
    head.pitch = sc_draw_float(&carver->canyon.pitch, random);
    head.y_scale = sc_draw_float(&carver->y_scale, random);
    head.thickness = sc_draw_float(&carver->canyon.thickness, random);
    head.length = sc_to_int(LONGEST_TUNNEL * sc_draw_float(&carver->canyon.length, random));
    sc_random own = sc_random_seeded(SC_RANDOM_LEGACY, sc_random_long(random));
    size_t tunnel = open_tunnel(plan, carver, &head);
    draw_canyon_walls(plan, carver, &own, height);
    for (; head.step < head.length; head.step++) {
        double radius = radius_at(&head), width = sc_draw_float(&carver->canyon.width, &own);
        float middleness = 1.0F - fabsf(0.5F - (float)head.step / (float)head.length) * 2.0F;
        float stretch =
            carver->canyon.height_at_ends + carver->canyon.height_added_in_middle * middleness;
        double half_height =
            stretch * (radius * head.y_scale) * sc_random_between(&own, 0.75F, 1.0F);
        advance(&head, &own, (steering){0.7F, 0.05F, 0.8F, 0.5F});
        if (sc_random_below(&own, 4) != 0)
            add_ellipsoid(plan, tunnel, &head, radius * width, half_height);
    }
    close_tunnel(plan, tunnel);
}

void sc_trace_tunnels(sc_tunnel_plan *plan, sc_carver_list carvers, int64_t seed,
                      sc_chunk_pos start, sc_height_range range) {
    plan->tunnels.count = plan->ellipsoids.count = plan->widths.count = 0;
    for (size_t i = 0; i < carvers.count; i++) {
        const sc_carver *carver = carvers.items[i];
        int64_t carver_seed = sc_wrap_add64(seed, (int64_t)i);
        int64_t chunk_seed = sc_large_feature_seed(SC_RANDOM_LEGACY, carver_seed, start.x, start.z);
        sc_random random = sc_random_seeded(SC_RANDOM_LEGACY, chunk_seed);
        if (sc_random_float(&random) > carver->probability)
            continue;
        if (carver->kind == SC_CANYON) {
            trace_canyon(plan, carver, &random, start, range.height);
            continue;
        }
        for (int32_t systems = sc_draw_int(&carver->cave.count, &random); systems > 0; systems--)
            trace_cave_system(plan, carver, &random, start);
    }
}

void sc_tunnel_plan_clear(sc_tunnel_plan *plan) {
    SC_LIST_FREE(plan->tunnels);
    SC_LIST_FREE(plan->ellipsoids);
    SC_LIST_FREE(plan->widths);
}
