package io.augstream.benchmarks.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.augstream.batch.Batching;
import io.augstream.benchmarks.input.InputForm;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.report.Reports;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Pipelines that are summed up together.
 *
 * @param decoded the side of the decoded images that it starts from; null for encoded ones
 */
public record Bank(String name, @Nullable Integer decoded, List<Member> members) {
  public static final List<String> BUILT_IN = List.of("chains", "recipes");

  /** The name of the bank, and of the group, that a user's own pipelines form. */
  private static final String GIVEN = "given";

  public record Member(Pipeline pipeline, String group) {}

  /** The banks that these words name, each a built-in bank, a pipeline file or a preset. */
  public static List<Bank> named(List<String> words) throws IOException {
    List<Bank> banks = new ArrayList<>();
    List<Member> given = new ArrayList<>();
    for (String word : words) {
      if (BUILT_IN.contains(word)) {
        banks.add(builtIn(word));
      } else {
        given.add(new Member(Pipelines.load(word), GIVEN));
      }
    }
    if (!given.isEmpty()) {
      banks.add(new Bank(GIVEN, null, given));
    }
    return banks;
  }

  public List<Case> cases(InputForm input, Batching batching, int threads) throws IOException {
    List<Case> cases = new ArrayList<>();
    for (Member member : members) {
      JsonNode resolved = Reports.JSON.readTree(member.pipeline.resolved());
      String title = member.pipeline.name();
      cases.add(new Case(title, name, member.group, resolved, input, batching, threads, null));
    }
    return cases;
  }

  private static Bank builtIn(String name) throws IOException {
    try (InputStream file = Bank.class.getResourceAsStream("banks/" + name + ".json")) {
      JsonNode bank = Reports.JSON.readTree(file);
      List<Member> members = new ArrayList<>();
      for (JsonNode entry : bank.get("cases")) {
        ObjectNode pipeline = bank.get("common").deepCopy();
        pipeline.setAll((ObjectNode) entry.get("pipeline"));
        members.add(
            new Member(
                Pipelines.parse(entry.get("name").asText(), pipeline.toString()),
                entry.get("group").asText()));
      }
      return new Bank(name, bank.has("decoded") ? bank.get("decoded").asInt() : null, members);
    }
  }
}
