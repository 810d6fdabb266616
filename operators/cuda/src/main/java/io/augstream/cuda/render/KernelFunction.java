package io.augstream.cuda.render;

/** The kernels, in the order that they are launched within a round, with the size of a job. */
enum KernelFunction {
  WEIGH("weighTaps", 96),
  CLIP("clipRows", 128),
  COPY("copyPixels", 144),
  SEPARABLE("filterSeparably", 208),
  CONVOLVE("convolve", 176),
  WARP("warpPixels", 224),
  WARP_CUBIC("warpCubically", 224),
  DISPLACE("displacePixels", 208),
  DISPLACE_CUBIC("displaceCubically", 208),
  MEASURE("measurePixels", 48);

  final String function;
  final int jobBytes;

  KernelFunction(String function, int jobBytes) {
    this.function = function;
    this.jobBytes = jobBytes;
  }
}
