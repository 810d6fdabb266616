package io.augstream.jobs.audit;

import io.augstream.Augmenter;
import io.augstream.Engines;
import io.augstream.agreement.Agreement;
import io.augstream.agreement.TensorImage;
import io.augstream.batch.Batching;
import io.augstream.batch.Entry;
import io.augstream.batch.Indexing;
import io.augstream.benchmarks.bench.Bank;
import io.augstream.codec.ImageFiles;
import io.augstream.dataset.Dataset;
import io.augstream.dataset.DatasetOptions;
import io.augstream.image.Bytes;
import io.augstream.image.RgbImage;
import io.augstream.pipeline.Pipeline;
import io.augstream.pipeline.Pipelines;
import io.augstream.sample.DType;
import io.augstream.sample.Limits;
import io.augstream.sample.Outcome;
import io.augstream.sample.Output;
import io.augstream.sample.Request;
import io.augstream.sample.Sample;
import io.augstream.sample.Tensor;
import io.augstream.tensor.DocumentWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Measures the audit's two error rates on real images, by hand; see docs/audit.md. Takes folders of
 * images. Properties: {@code only}, a pattern of pipelines' names; {@code pipelines}, more files,
 * with commas; {@code random}, how many random pipelines to run in place of those, on one record
 * each; {@code epoch}; {@code engine}; {@code misses}, to list them; {@code spoil}, one in how many
 * samples is also given each defect; and {@code pictures}, a folder for the alarms'.
 */
public final class AuditSweep {
  private static final long EPOCH = Long.getLong("epoch", 0);
  private static final int RANDOM = Integer.getInteger("random", 0);
  private static final int SPOIL = Integer.getInteger("spoil", 8);
  private static final String ENGINE = System.getProperty("engine", "fused");

  private final Pipeline pipeline;
  private final Map<Defect, Integer> injected = new EnumMap<>(Defect.class);
  private final Map<Defect, Integer> caught = new EnumMap<>(Defect.class);
  private RgbImage previous;
  private int audited;
  private int alarms;

  private AuditSweep(Pipeline pipeline) {
    this.pipeline = pipeline;
  }

  public static void main(String[] folders) throws IOException {
    List<List<Sample>> records = new ArrayList<>();
    Batching batching = new Batching(Batching.DEFAULT_SIZE, 0, Limits.DEFAULT, Indexing.ADD);
    for (String folder : folders) {
      for (Dataset dataset : datasets(Path.of(folder))) {
        for (List<Entry> group : batching.groups(dataset.entries(), 0)) {
          batching.load(group, records::add, rejected -> System.out.println(rejected));
        }
      }
    }
    List<String> names = new ArrayList<>(Bank.BUILT_IN);
    names.addAll(Pipelines.presets());
    Stream.ofNullable(System.getProperty("pipelines"))
        .forEach(more -> names.addAll(List.of(more.split(",", -1))));
    List<AuditSweep> sweeps = new ArrayList<>();
    for (int seed = 0; seed < RANDOM; seed++) {
      sweeps.add(
          new AuditSweep(RandomPipelines.of(seed))
              .run(List.of(records.get(seed % records.size()))));
      if (sweeps.get(seed).alarms > 0) {
        System.out.println(RandomPipelines.text(seed));
      }
    }
    for (Bank bank : RANDOM > 0 ? List.<Bank>of() : Bank.named(names)) {
      for (Bank.Member member : bank.members()) {
        if (member.pipeline().name().matches(System.getProperty("only", ".*"))) {
          sweeps.add(new AuditSweep(member.pipeline()).run(records));
        }
      }
    }
    System.out.println(summary("in all", sweeps));
    System.exit(sweeps.stream().allMatch(sweep -> sweep.alarms == 0) ? 0 : 1);
  }

  private static String summary(String name, List<AuditSweep> sweeps) {
    ToIntFunction<ToIntFunction<AuditSweep>> total = count -> sweeps.stream().mapToInt(count).sum();
    StringBuilder line =
        new StringBuilder(
            "%-16s %d audited, %d alarms; caught"
                .formatted(
                    name, total.applyAsInt(s -> s.audited), total.applyAsInt(s -> s.alarms)));
    for (Defect defect : Defect.values()) {
      line.append(
          " %s %d/%d"
              .formatted(
                  defect,
                  total.applyAsInt(s -> s.caught.getOrDefault(defect, 0)),
                  total.applyAsInt(s -> s.injected.getOrDefault(defect, 0))));
    }
    return line.toString();
  }

  /** A folder with {@code images} in it is read with its {@code masks}, or each COCO file. */
  private static List<Dataset> datasets(Path folder) throws IOException {
    Path images = folder.resolve("images");
    if (!Files.isDirectory(images)) {
      return List.of(Dataset.open(folder, DatasetOptions.NONE));
    }
    List<Dataset> datasets = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().filter(one -> !one.equals(images)).toList()) {
        Path masks = Files.isDirectory(file) ? file : null;
        Path coco = masks == null ? file : null;
        boolean perBox = file.toString().endsWith("keypoints.json");
        datasets.add(
            Dataset.open(
                images,
                DatasetOptions.of(
                    masks == null ? null : new DatasetOptions.Masks(masks, "", "", null),
                    coco == null ? null : new DatasetOptions.Coco(coco, perBox, null),
                    null)));
      }
    }
    return datasets;
  }

  private AuditSweep run(List<List<Sample>> records) throws IOException {
    DocumentWriter writer = new DocumentWriter(pipeline, Limits.DEFAULT);
    String other = Engines.referenceFor(ENGINE);
    try (Augmenter tested = new Augmenter(pipeline, Engines.create(ENGINE), Limits.DEFAULT);
        Augmenter reference = new Augmenter(pipeline, Engines.create(other), Limits.DEFAULT);
        Auditor auditor = new Auditor(pipeline.name(), pipeline, ENGINE, Limits.DEFAULT, 1)) {
      for (List<Sample> record : records) {
        List<Outcome> outcomes = tested.outcomes(new Request(record, 0, EPOCH));
        for (int position = 0; position < record.size(); position++) {
          if (outcomes.get(position) instanceof Outcome.Augmented made) {
            Optional<byte[]> report =
                auditor
                    .audit(new Request(record, 0, EPOCH), position, made, writer.write(made, EPOCH))
                    .map(AuditResult::report);
            if (report.isPresent()) {
              alarm(FailureReport.read(report.get()).orElseThrow());
            } else if (audited % SPOIL == 0) {
              inject(
                  made,
                  reference.replay(record, position, 0, EPOCH),
                  tested.replay(record, position, 0, EPOCH + 1));
            }
            previous = picture(made);
            audited++;
          }
        }
      }
    }
    System.out.println(summary(pipeline.name(), List.of(this)));
    return this;
  }

  private void alarm(FailureReport report) throws IOException {
    alarms++;
    System.out.println("ALARM " + pipeline.name() + " " + alarms + " " + report.finding());
    String folder = System.getProperty("pictures");
    if (folder != null) {
      Path file =
          Files.createDirectories(Path.of(folder)).resolve(pipeline.name() + "-" + alarms + ".png");
      Files.write(file, ImageFiles.png(Replay.of(report, Limits.DEFAULT).picture()));
    }
  }

  /** A defect that changes no pixel, such as swapping the channels of a gray, is not counted. */
  private void inject(Outcome.Augmented made, Outcome reference, Outcome otherDraw) {
    if (previous == null || !(otherDraw instanceof Outcome.Augmented other)) {
      return;
    }
    RgbImage sound = picture(made);
    Outcome expected = showing(picture((Outcome.Augmented) reference), made);
    RgbImage redrawn = picture(other);
    for (Defect defect : Defect.values()) {
      RgbImage spoilt = defect.spoil(sound, previous, redrawn);
      if (!Arrays.equals(spoilt.pixels(), sound.pixels())) {
        injected.merge(defect, 1, Integer::sum);
        Agreement agreement = Agreement.of(showing(spoilt, made), expected, Output.RGB);
        if (!agreement.agrees()) {
          caught.merge(defect, 1, Integer::sum);
        } else if (Boolean.getBoolean("misses")) {
          System.out.println("missed " + defect + " " + made.id() + " " + agreement.distance());
        }
      }
    }
  }

  /** An outcome of this picture alone, with all that its tolerances depend on. */
  private static Outcome showing(RgbImage picture, Outcome.Augmented made) {
    Tensor image =
        new Tensor(
            "image", DType.UINT8, Output.RGB.shape(picture.size()), Bytes.of(picture.pixels()));
    return new Outcome.Augmented(
        made.sample(),
        List.of(image, made.tensor("source_size")),
        made.drawn(),
        made.pasted(),
        made.costs());
  }

  private RgbImage picture(Outcome.Augmented outcome) {
    return TensorImage.ofView(outcome, 0, pipeline.output());
  }
}
