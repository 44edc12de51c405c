// The rays of a `raycasts` action, as docs/scenes.md defines them, and what they hit.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace bench {

using V3 = std::array<float, 3>;

struct Ray {
    V3 origin;
    V3 direction; // of unit length
    float max_distance;
};

struct Hit {
    int entity = -1; // a miss
    float distance = 0;
    V3 point = {}, normal = {};
};

struct Volley {
    std::string name;
    std::array<double, 3> origin, step;
    std::array<int, 3> count;
    V3 direction;
    float spread, max_distance;
    uint64_t seed;
};

void make_rays(const Volley &volley, std::vector<Ray> &rays);

struct Tally {
    int hit_count;
    double mean_distance;
};

Tally tally(const std::vector<Hit> &hits);

} // namespace bench
