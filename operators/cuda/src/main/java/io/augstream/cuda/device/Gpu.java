package io.augstream.cuda.device;

import io.augstream.engine.GpuUsage;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;

/**
 * A GPU with the kernels loaded. All threads share it, and it stays open until the process ends.
 */
public final class Gpu {
  private static final Map<Integer, Gpu> OPEN = new HashMap<>();

  private final int index;
  private final CUcontext context = new CUcontext();
  private final CUmodule module = new CUmodule();
  private final Map<String, CUfunction> kernels = new ConcurrentHashMap<>();
  final GpuUsage usage;

  private Gpu(int index) {
    this.index = index;
    CUdevice device = new CUdevice();
    CudaDriver.check(JCudaDriver.cuDeviceGet(device, index), "find card " + index);
    int capability =
        10 * attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
            + attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    byte[] code = Nvrtc.find(CudaDriver.majorVersion()).compile(capability);
    CudaDriver.check(JCudaDriver.cuDevicePrimaryCtxRetain(context, device), "open card " + index);
    enter();
    CudaDriver.check(JCudaDriver.cuModuleLoadData(module, code), "load the kernels");
    usage = GpuUsage.of(index);
  }

  /**
   * The GPU of this number, as CUDA counts them.
   *
   * @throws IllegalArgumentException if the driver, the GPU or NVRTC is missing
   */
  public static synchronized Gpu open(int index) {
    Gpu gpu = OPEN.get(index);
    if (gpu == null) {
      int count = CudaDriver.start();
      if (index < 0 || index >= count) {
        throw new IllegalArgumentException(
            "there is no card %s: CUDA sees %s, numbered from 0".formatted(index, count));
      }
      gpu = new Gpu(index);
      OPEN.put(index, gpu);
    }
    return gpu;
  }

  /** The driver works on the calling thread's context. */
  void enter() {
    CudaDriver.check(JCudaDriver.cuCtxSetCurrent(context), "enter card " + index);
  }

  CUfunction kernel(String name) {
    return kernels.computeIfAbsent(name, this::find);
  }

  private CUfunction find(String name) {
    CUfunction function = new CUfunction();
    CudaDriver.check(
        JCudaDriver.cuModuleGetFunction(function, module, name), "find the kernel " + name);
    return function;
  }

  private static int attribute(CUdevice device, int which) {
    int[] value = {0};
    CudaDriver.check(JCudaDriver.cuDeviceGetAttribute(value, which, device), "describe the card");
    return value[0];
  }
}
