package io.augstream.cuda;

import io.augstream.Engines;
import io.augstream.cuda.device.TestGpu;
import io.augstream.engine.Engine;
import org.junit.jupiter.api.Tag;

@Tag("gpu")
class CudaOnGpuTest extends CudaEngineContract {
  @Override
  protected Engine create() {
    TestGpu.real();
    return Engines.create("cuda");
  }
}
