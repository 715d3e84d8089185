#include "sim/world/shapes.h"

#include <assert.h>

enum { MAX_RECTANGLES = 64 };

// The rectangles in which voxel shapes touch one face of a block.
typedef struct {
    sc_rectangle items[MAX_RECTANGLES];
    int count;
} face_shape;

// Adds the boxes that reach that side of the block. With `skip_overhanging`, a shape that reaches
// past the side adds nothing at all.
static void add_face(face_shape *face, sc_state state, sc_direction side, bool skip_overhanging) {
    static const int axes[] = {1, 2, 0};
    int axis = axes[side / 2], first = axis == 0 ? 1 : 0, second = axis == 2 ? 1 : 2,
        before = face->count;
    bool far_side = side & 1;
    sc_shape shape = sc_shapes[sc_state_collision[state]];
    for (int i = 0; i < shape.box_count; i++) {
        const sc_box *box = &sc_boxes[shape.first_box + i];
        double overhang = far_side ? box->max[axis] - 1 : -box->min[axis];
        if (overhang > 0 && skip_overhanging) {
            face->count = before;
            return;
        }
        if (overhang < 0)
            continue;
        assert(face->count < MAX_RECTANGLES);
        face->items[face->count++] = (sc_rectangle){{box->min[first], box->min[second]},
                                                    {box->max[first], box->max[second]}};
    }
}

// Returns whether the rectangles from `next` on cover `wanted`. It cuts the next rectangle out of
// `wanted`, which leaves up to four strips, and each of those must be covered by the rest.
static bool covered(const face_shape *face, int next, sc_rectangle wanted) {
    if (wanted.min[0] >= wanted.max[0] || wanted.min[1] >= wanted.max[1])
        return true;
    if (next == face->count)
        return false;
    const sc_rectangle *rectangle = &face->items[next];
    for (int axis = 0; axis < 2; axis++) {
        sc_rectangle before = wanted, after = wanted;
        before.max[axis] = MIN(wanted.max[axis], rectangle->min[axis]);
        after.min[axis] = MAX(wanted.min[axis], rectangle->max[axis]);
        if (!covered(face, next + 1, before) || !covered(face, next + 1, after))
            return false;
        wanted.min[axis] = MAX(wanted.min[axis], rectangle->min[axis]);
        wanted.max[axis] = MIN(wanted.max[axis], rectangle->max[axis]);
    }
    return true;
}

bool sc_face_covers(sc_state state, sc_direction face, sc_rectangle wanted) {
    face_shape found;
    found.count = 0;
    add_face(&found, state, face, false);
    return covered(&found, 0, wanted);
}

bool sc_faces_occlude(sc_state state, sc_direction toward, sc_state neighbour) {
    if (sc_state_has(state, SC_IS_FULL_CUBE) || sc_state_has(neighbour, SC_IS_FULL_CUBE))
        return true;
    // The game ignores a shape that reaches past the face, as a fence's top does.
    face_shape found;
    found.count = 0;
    add_face(&found, state, toward, true);
    add_face(&found, neighbour, sc_opposite(toward), true);
    return covered(&found, 0, (sc_rectangle){{0, 0}, {1, 1}});
}
