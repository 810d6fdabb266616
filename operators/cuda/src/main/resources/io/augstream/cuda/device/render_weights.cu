// Works out a resize's weights, as ResizePass.Axis and FixedPoint.quantize do: a thread for each
// output position.
#include "render_input.cuh"
#include "render_taps.cuh"

namespace paint {

struct alignas(16) Weighing {
  Reach* reaches;
  i16* weights;
  double origin, step, reach, widening, lastShare;
  int usableStart, usableEnd;
  int cubic, antialias;
  int firstPosition;
  int mostTaps;
  int bits;
  int threads;
};

__device__ inline int nearestEdge(double point) { return (int)floor(point + (0.5 + 1e-9)); }

__device__ inline double response(const Weighing& job, double distance) {
  double t = fabs(distance);
  if (!job.cubic) return t < 1 ? 1 - t : 0;
  double a = job.antialias ? -0.5 : -0.75;
  return t < 1 ? ((a + 2) * t - (a + 3)) * t * t + 1 : t < 2 ? (((t - 5) * t + 8) * t - 4) * a : 0;
}

// The input that an output pixel covers, from start up to end, and the usable part of that.
struct Cover {
  double center, narrowing;
  int start, end;
  int first, last;
};

__device__ inline double weightOf(const Weighing& job, const Cover& cover, int pixel) {
  double weight = response(job, (pixel + 0.5 - cover.center) * cover.narrowing);
  if (pixel == job.usableEnd - 1) weight *= job.lastShare;
  if (!job.antialias && (pixel == cover.first || pixel == cover.last)) {
    int end = pixel == cover.first ? pixel : cover.end;
    for (int beyond = pixel == cover.first ? cover.start : pixel + 1; beyond < end; beyond++) {
      weight += response(job, beyond + 0.5 - cover.center);
    }
  }
  return weight;
}

KERNEL(weighTaps, Weighing) {
  const double FAR = 4;
  Cover cover;
  double center = job.origin + job.step * (job.firstPosition + index + 0.5);
  cover.center = center < -FAR ? -FAR : center > job.usableEnd + FAR ? job.usableEnd + FAR : center;
  cover.narrowing = 1 / job.widening;
  cover.start = nearestEdge(cover.center - job.reach);
  cover.end = nearestEdge(cover.center + job.reach);
  cover.first = clamp(cover.start, job.usableStart, job.usableEnd - 1);
  cover.last = clamp(cover.end - 1, cover.first, min(job.usableEnd, cover.first + job.mostTaps) - 1);
  if (cover.first == cover.last) {
    job.reaches[index] = {cover.first, 1};
    job.weights[index] = 1 << job.bits;
    return;
  }
  double total = 0;
  for (int pixel = cover.first; pixel <= cover.last; pixel++) total += weightOf(job, cover, pixel);
  double scale = (1 << job.bits) / total;
  double running = 0;
  int given = 0;
  Reach reach = {cover.first, 0};  // leaves out the taps at either end that have no weight
  for (int pixel = cover.first; pixel <= cover.last; pixel++) {
    running += weightOf(job, cover, pixel);
    int due = (int)(running * scale + 1024.5) - 1024;
    if (reach.count == 0) reach.first = pixel;
    job.weights[(pixel - reach.first) * job.threads + index] = due - given;
    if (due != given) reach.count = pixel - reach.first + 1;
    given = due;
  }
  job.reaches[index] = reach;
}

}  // namespace paint
