package io.augstream.cuda.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.augstream.engine.GpuException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CudaStreamTest {
  @Test
  void whatIsStagedComesBackInBatchesOfAnySize() {
    Random random = new Random(1);
    try (CudaStream stream = new CudaStream(TestGpu.open(), 8 << 20)) {
      for (int batch = 0; batch < 30; batch++) {
        List<byte[]> sent = new ArrayList<>();
        List<ByteBuffer> fetched = new ArrayList<>();
        for (int piece = random.nextInt(12); piece >= 0; piece--) {
          byte[] bytes = new byte[1 + random.nextInt(300_000)];
          random.nextBytes(bytes);
          CudaStream.Upload upload = stream.stage(bytes.length);
          upload.bytes().put(bytes);
          assertThat(upload.address() % 16).isZero();
          sent.add(bytes);
          fetched.add(stream.fetch(upload.address(), bytes.length));
        }
        stream.await();
        assertThat(fetched).isEqualTo(sent.stream().map(ByteBuffer::wrap).toList());
        stream.reset();
      }
    }
  }

  @Test
  void memoryStaysWithinTheLimitAndIsAllGivenBack() {
    Gpu gpu = TestGpu.open();
    long before = gpu.usage.bytes();
    try (CudaStream stream = new CudaStream(gpu, 4 << 20)) {
      assertThatThrownBy(() -> stream.allocate(5 << 20))
          .isInstanceOf(OutOfGpuMemoryException.class);
      stream.reset();
      stream.liftLimit();
      stream.zero(stream.allocate(40 << 20), 40 << 20);
      assertThat(stream.isOverLimit()).isTrue();
      stream.reset();
      stream.allocate(1000);
      assertThat(gpu.usage.bytes() - before).isBetween(1000L, 4L << 20);
    }
    assertThat(gpu.usage.bytes()).isEqualTo(before);
  }

  @Test
  void aStickyErrorIsToldFromOneThatPasses() {
    Shim shim = TestGpu.shim();
    try (CudaStream stream = TestGpu.stream()) {
      long address = stream.allocate(16);
      assertThatThrownBy(() -> stream.zero(address, 17))
          .isInstanceOfSatisfying(GpuException.class, e -> assertThat(e.poisoned()).isFalse());
      shim.shimPoison(Shim.ILLEGAL_ADDRESS);
      assertThatThrownBy(stream::await)
          .hasMessageContaining("CUDA_ERROR_ILLEGAL_ADDRESS")
          .isInstanceOfSatisfying(GpuException.class, e -> assertThat(e.poisoned()).isTrue());
    } finally {
      shim.shimPoison(0);
    }
  }
}
