package io.augstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.augstream.benchmarks.bench.Result;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorMessagesTest extends FileCommandFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          aply                                       | 2 | did you mean apply
          apply cifar                                | 2 | 'INPUT', 'OUT_DIR'
          apply cifar @gone @out                     | 2 | gone: no such file or folder
          apply cifra @in @out                       | 2 | did you mean 'cifar'
          apply @pipeline.yaml @in @out              | 2 | pipeline.yaml:1
          apply cifar @in @out --engine=quantum      | 2 | quantum
          apply cifar @in @out --threads=0           | 2 | --threads
          apply cifar @in @out --epoch=-1            | 2 | --epoch
          apply cifar @in @out --per-box             | 2 | needs --coco
          apply cifar @in @out --masks @gone         | 2 | gone: no such folder
          apply cifar @in @out --coco @pipeline.yaml | 2 | line 1
          apply cifar @in @pipeline.yaml             | 1 | in the way
          apply @in @out cifar                       | 2 | the pipeline comes before
          apply cifar @in @in @out                   | 2 | quote a pattern
          preview cifar                              | 2 | preview [OPTIONS] PIPELINE INPUT
          preview cifar @in -o @out.jpg              | 2 | should end in .png
          apply cifar @in @out --coco @in            | 2 | is a folder
          apply cifar @in @out --kpt-shape=17,4      | 2 | as in 17,3
          steps padd                                 | 2 | pad
          """)
  void aFailureIsOneLineAndLeavesNothingBehind(String call, int status, String cause)
      throws IOException {
    photos(1);
    pipeline("steps: [sparkle]");
    Result result =
        run(
            Stream.of(call.split(" "))
                .map(word -> word.startsWith("@") ? at(word.substring(1)) : word)
                .toArray());

    assertThat(result.status()).as(result.err()).isEqualTo(status);
    assertThat(result.err()).startsWith("augstream: ").hasLineCount(1).contains(cause);
    assertThat(result.out()).isEmpty();
    assertThat(at("out")).doesNotExist();
  }

  @Test
  void aFileNameCannotDriveTheTerminal() {
    assertThat(run("apply", "cifar", at("a\n\u001b[2J"), at("out")).err())
        .hasLineCount(1)
        .doesNotContain("\u001b");
  }
}
