// The product's kernels as host functions. Compiled so that each access calls the driver's check.
#include "host.h"
#include "shim.h"

// Even threads run upwards and then odd ones downwards, so that none can rely on a neighbor.
#define KERNEL(name, Job)                                                           \
  static void name##_thread(const Job& job, int index);                             \
  static void name##_job(const void* at) {                                          \
    const Job job = *static_cast<const Job*>(at);                                   \
    for (long long i = 0; i < job.threads; i += 2) name##_thread(job, (int)i);      \
    for (int i = (job.threads & ~1) - 1; i > 0; i -= 2) name##_thread(job, i);      \
  }                                                                                 \
  static int name##_enrolled = enrol({#name, (int)sizeof(Job), name##_job});        \
  static void name##_thread(const Job& job, int index)

#include "kernels.cu"
