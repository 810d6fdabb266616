// How every kernel is declared and launched.
#pragma once

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef short i16;
typedef long long i64;

#ifndef KERNEL
// Declares a kernel that runs a table of jobs, each on job.threads threads. The body that follows
// sees `job`, and its thread's `index`. A row of the grid serves one job, and strides over it.
#define KERNEL(name, Job)                                                                \
  static __device__ __forceinline__ void name##_thread(const Job& job, int index);       \
  extern "C" __global__ void __launch_bounds__(128) name(const Job* __restrict__ jobs) { \
    const Job& job = jobs[blockIdx.y];                                                   \
    u32 threads = job.threads;                                                           \
    for (u32 index = blockIdx.x * blockDim.x + threadIdx.x; index < threads;             \
         index += gridDim.x * blockDim.x) {                                              \
      name##_thread(job, (int)index);                                                    \
    }                                                                                    \
  }                                                                                      \
  static __device__ __forceinline__ void name##_thread(const Job& job, int index)
#endif
