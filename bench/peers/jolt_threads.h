// The threads that Jolt steps on, and that share a batch of rays.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/PhysicsSettings.h>

#include <algorithm>
#include <atomic>
#include <memory>

namespace bench {

class Threads {
  public:
    static constexpr int MOST = 32; // Jolt divides a step no further

    // `count` includes the caller's. One thread gets the job system that is made for it, which is faster.
    explicit Threads(int count) {
        if (count == 1) {
            system = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
            return;
        }
        auto pool = std::make_unique<JPH::JobSystemThreadPool>();
        pool->SetThreadInitFunction([](int index) { seat() = index + 1; });
        pool->Init(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, count - 1);
        system = std::move(pool);
    }

    JPH::JobSystem &jobs() {
        return *system;
    }

    // The number of the calling thread. The main thread's is 0.
    static int &seat() {
        thread_local int own = 0;
        return own;
    }

    // Calls `work` with each index below `count`. The threads take short runs of them, and so end together.
    template <typename Work> void for_each(size_t count, const Work &work) {
        constexpr size_t RUN = 256;
        std::atomic<size_t> next = 0;
        auto take_runs = [&] {
            for (size_t first = next.fetch_add(RUN); first < count; first = next.fetch_add(RUN)) {
                for (size_t i = first; i < std::min(first + RUN, count); i++) work(i);
            }
        };
        JPH::JobSystem::Barrier *barrier = system->CreateBarrier();
        for (int i = 0; i < system->GetMaxConcurrency(); i++)
            barrier->AddJob(system->CreateJob("for_each", JPH::Color::sGreen, take_runs));
        system->WaitForJobs(barrier);
        system->DestroyBarrier(barrier);
    }

  private:
    std::unique_ptr<JPH::JobSystem> system;
};

} // namespace bench
