package io.augstream.jobs.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.codec.ImageFiles;
import io.augstream.image.RgbImage;
import io.augstream.image.Size;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Fails if a new JNA or JavaCPP keeps a thread that the cleanup no longer ends. */
class ClassLoaderCleanupTest {
  @Test
  @Timeout(120)
  void noThreadOfAJobsLibrariesIsLeft() throws Exception {
    try (var job = new JobClassLoader()) {
      Class<?> picture = job.loadClass(RgbImage.class.getName());
      Class<?> size = job.loadClass(Size.class.getName());
      Object black =
          picture
              .getMethod("black", size)
              .invoke(null, size.getConstructors()[0].newInstance(8, 8));
      job.loadClass(ImageFiles.class.getName()).getMethod("png", picture).invoke(null, black);
      List<Thread> threads =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> thread.getClass().getClassLoader() == job)
              .toList();
      assertThat(threads).hasSize(2);

      Method run = job.loadClass(ClassLoaderCleanup.class.getName()).getDeclaredMethod("run");
      run.setAccessible(true);
      run.invoke(null);

      for (Thread thread : threads) {
        thread.join();
      }
    }
  }

  /** As Flink's: it has the job's classes and libraries, and leaves Flink to its parent. */
  private static final class JobClassLoader extends URLClassLoader {
    JobClassLoader() throws IOException {
      super(
          FileUtils.toURLs(
              Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                  .map(File::new)
                  .toArray(File[]::new)),
          ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      return name.startsWith("org.apache.flink.") ? Class.forName(name) : super.findClass(name);
    }
  }
}
