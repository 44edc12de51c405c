// Lays out a volley's rays, and sums up their hits.
#include "rays.h"

#include <cmath>

namespace bench {
namespace {

using D3 = std::array<double, 3>;

double length(const D3 &v) {
    return std::sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

// SplitMix64.
class Random {
  public:
    explicit Random(uint64_t seed) : state(seed) {}

    D3 in_unit_ball() {
        for (;;) {
            D3 point = {next(), next(), next()};
            if (length(point) < 1) return point;
        }
    }

  private:
    uint64_t state;

    // From -1 to 1.
    double next() {
        uint64_t z = state += 0x9E3779B97F4A7C15;
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
        z = (z ^ z >> 27) * 0x94D049BB133111EB;
        return std::ldexp(double((z ^ z >> 31) >> 11), -52) - 1;
    }
};

} // namespace

void make_rays(const Volley &volley, std::vector<Ray> &rays) {
    Random random(volley.seed);
    D3 aim = {volley.direction[0], volley.direction[1], volley.direction[2]};
    double aim_length = length(aim), radius = std::sin(double(volley.spread));
    auto [nx, ny, nz] = volley.count;
    rays.resize(size_t(nx) * ny * nz);
    for (int i = 0; i < int(rays.size()); i++) {
        std::array<int, 3> place = {i % nx, i / nx % ny, i / nx / ny};
        D3 direction = random.in_unit_ball();
        for (int axis = 0; axis < 3; axis++)
            direction[axis] = aim[axis] / aim_length + radius * direction[axis];
        for (int axis = 0; axis < 3; axis++) {
            rays[i].origin[axis] = float(volley.origin[axis] + place[axis] * volley.step[axis]);
            rays[i].direction[axis] = float(direction[axis] / length(direction));
        }
        rays[i].max_distance = volley.max_distance;
    }
}

Tally tally(const std::vector<Hit> &hits) {
    int count = 0;
    double total = 0;
    for (const Hit &hit : hits) {
        count += hit.entity >= 0;
        total += hit.distance;
    }
    return {count, count > 0 ? total / count : 0};
}

} // namespace bench
