// Reads a flattened scene, plays it on a peer against the clock, and prints the result.
#include "harness.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <numeric>

namespace bench {
namespace {

using Clock = std::chrono::steady_clock;

template <typename T, size_t N> std::istream &operator>>(std::istream &in, std::array<T, N> &values) {
    for (T &value : values) in >> value;
    return in;
}

// A count, then the values.
template <typename T> std::istream &operator>>(std::istream &in, std::vector<T> &values) {
    size_t count = 0;
    in >> count;
    values.resize(count);
    for (T &value : values) in >> value;
    return in;
}

std::istream &operator>>(std::istream &in, Joint &joint) {
    in >> joint.type >> joint.a >> joint.b >> joint.anchor >> joint.axis;
    return in >> joint.low >> joint.high >> joint.swing_limit;
}

std::istream &operator>>(std::istream &in, Volley &volley) {
    in >> volley.name >> volley.origin >> volley.count >> volley.step >> volley.direction;
    return in >> volley.spread >> volley.max_distance >> volley.seed;
}

std::istream &operator>>(std::istream &in, Drive &drive) {
    return in >> drive.axes >> drive.velocity;
}

std::istream &operator>>(std::istream &in, Entity &entity) {
    in >> entity.pose.position >> entity.pose.rotation >> entity.velocity >> entity.angular_velocity;
    in >> entity.form >> entity.body >> entity.sensor >> entity.locked >> entity.group >> entity.mask;
    return in >> entity.density >> entity.friction >> entity.restitution >> entity.drive;
}

// The game's side of a tick: the scene's actions, and the drives that are written anew each time.
class Game {
  public:
    Game(Scene &scene, Peer &peer) : scene(scene), peer(peer) {
        for (int index = 0; index < scene.initial; index++) add(index);
        peer.commit(true);
    }

    // Returns the milliseconds that it took.
    double run_tick(int tick) {
        begin = Clock::now();
        scene.events.clear();
        while (next_action < scene.actions.size() && scene.actions[next_action].tick == tick) {
            apply(scene.actions[next_action++]);
        }
        peer.commit(false);
        for (int index : driven) peer.set_velocity(index, scene.entities[index].drive);
        peer.step();
        return std::chrono::duration<double, std::milli>(Clock::now() - begin).count();
    }

  private:
    Scene &scene;
    Peer &peer;
    std::vector<int> driven;
    size_t next_action = 0;
    std::vector<Ray> rays;
    std::vector<Hit> hits;
    Clock::time_point begin;

    // As in `tactus run`, making up rays and printing answers are no part of a tick's time.
    template <typename Work> void off_the_clock(Work work) {
        Clock::time_point pause = Clock::now();
        work();
        begin += Clock::now() - pause;
    }

    void fire(const Volley &volley) {
        off_the_clock([&] {
            make_rays(volley, rays);
            hits.resize(rays.size());
        });
        peer.cast(rays, hits);
        Tally sum = tally(hits);
        off_the_clock([&] {
            printf(R"({"type":"query","name":"%s","rays":%zu,)", volley.name.c_str(), rays.size());
            printf("\"hit_count\":%d,\"mean_distance\":%.9g}\n", sum.hit_count, sum.mean_distance);
        });
    }

    void add(int index) {
        peer.add(index);
        if (scene.entities[index].drive.axes) driven.push_back(index);
    }

    void set_drive(int index, const Drive &next) {
        Drive &drive = scene.entities[index].drive;
        if (next.axes && !drive.axes) driven.push_back(index);
        if (!next.axes && drive.axes) driven.erase(std::find(driven.begin(), driven.end(), index));
        drive = next;
    }

    void apply(const Action &action) {
        switch (action.op) {
        case SPAWN: add(action.target); break;
        case SET_VELOCITY: peer.set_velocity(action.target, action.value); break;
        case SET_DRIVE: set_drive(action.target, action.value); break;
        case ADD_JOINT: peer.join(scene.joints[action.target]); break;
        case RAYCASTS: fire(scene.volleys[action.target]); break;
        case DESPAWN:
            set_drive(action.target, Drive{});
            peer.remove(action.target);
            break;
        default: die("unknown action");
        }
    }
};

// Prints, in the scene's order, the poses of the moving bodies that were there from the start.
void print_poses(const char *key, const Scene &scene, const std::vector<Pose> &poses) {
    const char *separator = "";
    printf(",\"%s\":[", key);
    for (int index = 0; index < scene.initial; index++) {
        if (scene.entities[index].body == STATIC) continue;
        auto [x, y, z] = poses[index].position;
        auto [qx, qy, qz, qw] = poses[index].rotation;
        printf(R"(%s{"position":[%.9g,%.9g,%.9g],)", separator, x, y, z);
        printf(R"("rotation":[%.9g,%.9g,%.9g,%.9g]})", qx, qy, qz, qw);
        separator = ",";
    }
    printf("]");
}

} // namespace

void die(const char *why) {
    fprintf(stderr, "%s\n", why);
    exit(EXIT_FAILURE);
}

void Peer::join(const Joint & /*joint*/) {
    die("this driver has no joints");
}

void Peer::cast(const std::vector<Ray> & /*rays*/, std::vector<Hit> & /*hits*/) {
    die("this driver has no rays");
}

std::vector<V3> corners(const Form &form, int part) {
    float sign = part == 0 ? 1 : -1;
    float x = sign * form.size[0], y = sign * form.size[1], z = sign * form.size[2];
    if (form.type == OCTAHEDRON) return {{x, 0, 0}, {-x, 0, 0}, {0, y, 0}, {0, -y, 0}, {0, 0, z}, {0, 0, -z}};
    return {{x, y, z}, {x, -y, -z}, {-x, y, -z}, {-x, -y, z}};
}

Scene::Scene(const char *path) {
    std::ifstream in(path);
    size_t form_count = 0, entity_count = 0, joint_count = 0, volley_count = 0, action_count = 0;
    float rate = 0;
    in >> ticks >> rate >> gravity >> sleep >> form_count >> entity_count >> initial;
    in >> joint_count >> volley_count >> action_count;
    forms.resize(form_count);
    entities.resize(entity_count);
    joints.resize(joint_count);
    volleys.resize(volley_count);
    actions.resize(action_count);
    for (Form &form : forms) in >> form.type >> form.size >> form.numbers >> form.indices;
    for (Entity &entity : entities) in >> entity;
    for (Joint &joint : joints) in >> joint;
    for (Volley &volley : volleys) in >> volley;
    for (Action &action : actions) in >> action.tick >> action.op >> action.target >> action.value;
    if (!in || ticks < 1) die("cannot read the flattened scene");

    dt = 1 / rate;
    for (const Entity &entity : entities) {
        poses.push_back(entity.pose);
        has_parts.push_back(forms[entity.form].type >= STELLA);
    }
}

bool Scene::is_fast(const Entity &entity) const {
    auto [x, y, z] = entity.velocity;
    return entity.body == DYNAMIC && std::hypot(x, y, z) * dt > forms[entity.form].size[0];
}

void Scene::report(int a, int b, bool start) {
    if (has_parts[a] || has_parts[b]) {
        int parts = parts_touching[pair_key(a, b)] += start ? 1 : -1;
        if (parts == 0) parts_touching.erase(pair_key(a, b));
        if (parts != (start ? 1 : 0)) return;
    }
    events.push_back({a, b, start});
}

void Scene::report_changes(std::vector<uint64_t> &now) {
    std::sort(now.begin(), now.end());
    now.erase(std::unique(now.begin(), now.end()), now.end());
    size_t i = 0, j = 0;
    while (i < now.size() || j < touching.size()) {
        if (i < now.size() && j < touching.size() && now[i] == touching[j]) {
            i++;
            j++;
            continue;
        }
        bool start = j == touching.size() || (i < now.size() && now[i] < touching[j]);
        uint64_t key = start ? now[i++] : touching[j++];
        report(int(key >> 32), int(key & UINT32_MAX), start);
    }
    touching.swap(now);
    now.clear();
}

void play(Scene &scene, Peer &peer) {
    Game game(scene, peer);
    std::vector<Pose> before_last_tick = scene.poses;
    std::vector<double> ms;
    long starts = 0, stops = 0;
    for (int tick = 1; tick <= scene.ticks; tick++) {
        if (tick == scene.ticks) before_last_tick = scene.poses;
        ms.push_back(game.run_tick(tick));
        for (const Event &event : scene.events) (event.start ? starts : stops)++;
    }

    double mean = std::accumulate(ms.begin(), ms.end(), 0.0) / scene.ticks;
    std::sort(ms.begin(), ms.end());
    printf(R"({"type":"summary","ticks":%d,"starts":%ld,"stops":%ld,)", scene.ticks, starts, stops);
    printf(R"("tick_ms":{"mean":%.6f,"p50":%.6f,"p99":%.6f,"max":%.6f})", mean, ms[ms.size() / 2],
           ms[ms.size() * 99 / 100], ms.back());
    print_poses("before", scene, before_last_tick);
    print_poses("after", scene, scene.poses);
    puts("}");
}

} // namespace bench
