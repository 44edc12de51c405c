/* Random fast, turning passes against dense samples of their paths (E8, E11, F1). */
#include "physics/support/slow_geometry.h"

static const double SURE_DEPTH = 0.01; /* Metres: E8 promises a report from here. */
static const double TIMING = 0.01;     /* Metres of travel: E11. */
static const double TOLERANCE = 0.001; /* Metres: nearer to touching than this, both answers pass. */
static const double SPACING = 0.001;   /* Metres of travel between samples, at the densest. */

enum { PASSES = 300 };

typedef enum carriage { ON_ITS_OWN, ON_A_PARENT, SWUNG_BY_A_PARENT } carriage;

/* One step of a mover, which is at `local` in the axes of `carrier`, past a target. */
typedef struct pass {
    carriage carried;
    figure mover, target;
    pose carrier[2], local[2], target_end;
} pass;

/* Fractions of the step; infinite if it never happens. */
typedef struct truth {
    double first_near; /* The gap is within the tolerance. */
    double entry;      /* The overlap begins that goes on to be deep. */
    bool deep;
} truth;

static figure mover_at(const pass *flight, double time) {
    figure mover = flight->mover;
    mover.pose = compose(pose_between(flight->carrier[0], flight->carrier[1], time),
                         pose_between(flight->local[0], flight->local[1], time));
    return mover;
}

static double gap_at(const pass *flight, double time) {
    figure mover = mover_at(flight, time), target = flight->target;
    target.pose = pose_between(target.pose, flight->target_end, time);
    return slow_separation(&mover, &target).gap;
}

static double travel_between(pose from, pose to, double reach) {
    return distance_of(from.position, to.position) + reach * angle_between(from.rotation, to.rotation);
}

/* No point of one figure moves farther than this from the other in the step. */
static double travel_of(const pass *flight) {
    double reach = reach_of(&flight->mover);
    double arm = fmax(magnitude_of(flight->local[0].position), magnitude_of(flight->local[1].position));
    return travel_between(flight->carrier[0], flight->carrier[1], arm + reach) +
           travel_between(flight->local[0], flight->local[1], reach) +
           travel_between(flight->target.pose, flight->target_end, reach_of(&flight->target));
}

/* Skips only the samples that the last gap proves to be clear. */
static truth sample_path(const pass *flight) {
    truth found = {INFINITY, INFINITY, false};
    double travel = travel_of(flight), time = 0;
    while (time <= 1 && !found.deep) {
        double gap = gap_at(flight, time);
        if (gap < 2 * TOLERANCE) found.first_near = fmin(found.first_near, time);
        found.entry = gap < -TOLERANCE ? fmin(found.entry, time) : INFINITY;
        found.deep = gap <= -SURE_DEPTH;
        time += fmax(SPACING, fabs(gap) - TOLERANCE) / travel;
    }
    return found;
}

/* Up to `shift` metres along each axis and `turn` radians away. */
static pose random_move(random_source *random, pose from, float shift, double turn) {
    pose far = random_pose(random, shift);
    double fraction =
        fmin(1, turn * random_between(random, 0, 1) / angle_between(from.rotation, far.rotation));
    return (pose){add_scaled(from.position, 1, far.position), pose_between(from, far, fraction).rotation};
}

static figure random_figure(random_source *random, uint32_t shell_odds) {
    figure made = {.shape = random_shape(random, 0.02F, 0.5F)};
    if (made.shape.type == TAC_SHAPE_CAPSULE)
        made.shape = capsule(3 * made.shape.half_height, made.shape.radius / 4);
    if (made.shape.type == TAC_SHAPE_CUBOID && random_below(random, shell_odds) == 0)
        made.shell = random_shell(random);
    return made;
}

static pass random_pass(random_source *random, carriage carried) {
    const double most_turn = carried == SWUNG_BY_A_PARENT ? PI / 8.1 : PI / 4.05;
    pass flight = {.carried = carried, .mover = random_figure(random, 4)};
    flight.target = random_figure(random, 1);
    flight.carrier[0] = random_pose(random, 5);
    flight.carrier[1] =
        random_move(random, flight.carrier[0], random_below(random, 3) ? 3.5F : 0.2F, most_turn);
    flight.local[0] = carried == ON_ITS_OWN ? (pose){.rotation = {0, 0, 0, 1}} : random_pose(random, 1);
    flight.local[1] = flight.local[0];
    if (carried == SWUNG_BY_A_PARENT) flight.local[1] = random_move(random, flight.local[0], 0.3F, most_turn);

    /* The target is grazed at some moment of the path. */
    double moment = random_between(random, 0.2F, 0.9F);
    figure midway = mover_at(&flight, moment);
    flight.target.pose = compose(midway.pose, random_pose(random, 1));
    bring_to_gap(&midway, &flight.target, random_between(random, -0.03F, 0.06F));
    flight.target_end = flight.target.pose;
    if (random_below(random, 4) == 0)
        flight.target_end = random_move(random, flight.target.pose, 0.3F, PI / 8);
    return flight;
}

static void send(rig sim, tac_id id, pose goal) {
    EXPECT_OK(tac_physics_move_to(sim.physics, id, goal.position, &goal.rotation));
}

static event_log fly(const pass *flight) {
    rig sim = rig_without_gravity();
    body sensor = kinematic_sensor(ball(0.1), at(0, 0, 0));
    bool target_moves = distance_of(flight->target.pose.position, flight->target_end.position) > 0;
    tac_id target =
        spawn(sim, posed_as(target_moves ? sensor : static_sensor(ball(1), at(0, 0, 0)), &flight->target));
    figure mover = flight->mover;
    mover.pose = flight->carrier[0];
    body carrier_body = posed_as(sensor, &mover);
    carrier_body.collider.mask = flight->carried == ON_ITS_OWN ? UINT32_MAX : 0;
    tac_id carrier = spawn(sim, carrier_body), carried = {0};
    mover.pose = flight->local[0];
    if (flight->carried != ON_ITS_OWN)
        carried = spawn(sim, posed_as(attachment(carrier, ball(1), at(0, 0, 0)), &mover));
    EXPECT_NO_EVENTS(tick(sim));

    send(sim, carrier, flight->carrier[1]);
    if (flight->carried == SWUNG_BY_A_PARENT) send(sim, carried, flight->local[1]);
    if (target_moves) send(sim, target, flight->target_end);
    event_log log = tick(sim);

    double last_gap = gap_at(flight, 1);
    if (fabs(last_gap) > TOLERANCE) assert_int_equal(log.count % 2, last_gap < 0);
    rig_destroy(sim);
    return log;
}

static void check_pass(int number, const pass *flight, truth expected) {
    event_log log = fly(flight);
    if (log.count == 0) {
        if (expected.deep) FAIL("pass %d: the entry at %g is not reported", number, expected.entry);
        return;
    }
    double time = log.events[0].details.time, travel = travel_of(flight);
    if ((expected.first_near - time) * travel > TIMING)
        FAIL("pass %d: a start at %g, but nothing is near until %g, over %g m", number, time,
             expected.first_near, travel);
    if (expected.deep && (time - expected.entry) * travel > TIMING)
        FAIL("pass %d: a start at %g for an entry at %g, over %g m", number, time, expected.entry, travel);
}

static void check_passes(uint64_t seed, carriage carried) {
    random_source random = {seed};
    int deep = 0, clear = 0;
    for (int number = 0; number < PASSES; number++) {
        pass flight = random_pass(&random, carried);
        if (gap_at(&flight, 0) < 2 * TOLERANCE) continue;
        truth expected = sample_path(&flight);
        check_pass(number, &flight, expected);
        deep += expected.deep;
        clear += isinf(expected.first_near) != 0;
    }
    EXPECT(deep > PASSES / 10 && clear > PASSES / 20);
}

TEST(a_fast_turning_sensor_reports_what_it_enters_and_nothing_else) {
    check_passes(1, ON_ITS_OWN);
}

TEST(an_attachment_is_swept_along_the_arc_of_its_turning_parent) {
    check_passes(2, ON_A_PARENT);
}

TEST(an_attachment_is_swept_while_it_is_swung_and_its_parent_moves) {
    check_passes(3, SWUNG_BY_A_PARENT);
}
