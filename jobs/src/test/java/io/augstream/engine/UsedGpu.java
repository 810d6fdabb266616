package io.augstream.engine;

/** Enters a GPU in this process's accounts, where there is no GPU. */
public final class UsedGpu {
  private UsedGpu() {}

  public static void enter(int gpu, long bytes, long waitNanos) {
    GpuUsage.of(gpu).hold(bytes);
    GpuUsage.of(gpu).waited(waitNanos);
  }
}
