package io.augstream.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PairingTest {
  private static final List<UnaryOperator<String>> SPELLINGS =
      List.of(
          name -> name,
          name -> "./" + name,
          name -> "D:\\export\\" + name.replace('/', '\\'),
          name -> "https://example.org/files/" + name,
          name -> Normalizer.normalize(name, Normalizer.Form.NFD),
          name -> name.toUpperCase(Locale.ROOT),
          name -> name.replace(".jpg", ".png"),
          name -> name.replace(".jpg", ""));

  /** Stems repeat from folder to folder, so only the whole name tells images apart. */
  @Property(tries = 200, seed = "1")
  void aNameFindsItsOwnImageHoweverItIsSpelled(@ForAll long seed) {
    Random random = new Random(seed);
    String above = random.nextBoolean() ? "" : "photos/";
    List<DataFile> images = new ArrayList<>();
    Map<String, DataFile> named = new LinkedHashMap<>();
    UnaryOperator<String> spelling =
        SPELLINGS.get(above.isEmpty() ? random.nextInt(8) : 4 + random.nextInt(4));
    for (String folder : List.of("a/", "b/", "caf\u00e9/")) {
      for (String stem : List.of("1", "11", "1.5", "x y")) {
        String name = folder + stem + ".jpg";
        DataFile image =
            new DataFile(above + name, Path.of("/data", Integer.toString(images.size()), "i.jpg"));
        images.add(image);
        if (random.nextBoolean()) {
          named.put(spelling.apply(name), image);
        }
      }
    }
    List<String> names = new ArrayList<>(named.keySet());
    names.add(spelling.apply("d/1.jpg"));
    Pairing<String> pairing = Pairing.byName(images, "", names, name -> name, Path.of("list"));

    named.forEach((name, image) -> assertThat(pairing.of(image)).isEqualTo(name));
    assertThat(pairing.unpairedImages()).hasSize(images.size() - named.size());
    assertThat(pairing.unpairedOthers()).containsExactly(spelling.apply("d/1.jpg"));
  }

  @Test
  void aNameThatFitsTwoImagesPairsWithNeither() {
    List<DataFile> images =
        Stream.of("a/1.jpg", "b/1.jpg", "b/2.jpg")
            .map(name -> new DataFile(name, Path.of(name)))
            .toList();
    Pairing<String> pairing =
        Pairing.byName(images, "", List.of("1", "2"), name -> name, Path.of("list"));

    assertThat(pairing.doubts).containsOnlyKeys(images.subList(0, 2));
    assertThat(pairing.of(images.get(2))).isEqualTo("2");
  }
}
