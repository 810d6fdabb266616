package io.augstream.cuda;

import io.augstream.Engines;
import io.augstream.cuda.device.TestGpu;
import io.augstream.engine.Engine;

/** The kernels' source on the host shim, which guards the engine where there is no GPU. */
class CudaOnHostTest extends CudaEngineContract {
  @Override
  protected Engine create() {
    TestGpu.shim();
    return Engines.create("cuda");
  }
}
