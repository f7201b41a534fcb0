package dev.threeply.report.analysis;

import dev.threeply.formats.results.Column;
import dev.threeply.report.model.Measure;
import dev.threeply.report.model.ScenarioRows;
import dev.threeply.report.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The answer to a scenario's question: its largest effects, then whatever context still fits in
 * four lines.
 */
record Headline(ScenarioRankings rankings, List<Statement> statements) {
  /** A ratio of at least this size always counts as large enough for the headline. */
  private static final double LARGE_EFFECT = 1.5;

  private static final int MOST_CHARACTERS = 410;

  private static final Comparator<Statement> LARGEST_FIRST =
      Comparator.comparingDouble(Statement::effect).reversed();

  /**
   * Takes the largest effect, and then those of the others that are large too and fit. The choice
   * depends on the figures and not on the verdicts, so it does not hide an open question.
   */
  static Headline of(ScenarioRankings rankings) {
    List<Statement> ofEngines = ofEngines(rankings);
    List<Statement> leading = new ArrayList<>(ofEngines.stream().limit(1).toList());
    Optional<Statement> ofVariants = ofVariants(rankings, ofEngines);
    ofVariants.ifPresent(leading::add);
    leading.sort(LARGEST_FIRST);
    if (ofVariants.isEmpty()) {
      ofEngines.stream().skip(1).forEach(leading::add);
    }
    List<Statement> chosen = new ArrayList<>(leading.stream().limit(1).toList());
    for (Statement next : leading.stream().skip(1).toList()) {
      int length =
          next.sentence().length() + chosen.stream().mapToInt(s -> s.sentence().length()).sum();
      boolean isLarge =
          next.effect() >= Math.min(LARGE_EFFECT, Math.sqrt(chosen.getFirst().effect()));
      if (isLarge && !next.comparisons().isEmpty() && length <= MOST_CHARACTERS) {
        chosen.add(next);
      }
    }
    return new Headline(rankings, List.copyOf(chosen));
  }

  List<PairComparison> comparisons() {
    return statements.stream().flatMap(statement -> statement.comparisons().stream()).toList();
  }

  List<Ranking> reported() {
    return statements.stream().flatMap(statement -> statement.rankings().stream()).toList();
  }

  Finding finding() {
    if (statements.isEmpty()) {
      return new Finding(Peaks.sentence(rankings.section()), List.of());
    }
    List<String> sentences = new ArrayList<>();
    boolean hasFigures = reported().stream().anyMatch(ranking -> !ranking.ranked().isEmpty());
    for (Statement statement : hasFigures ? statements : List.<Statement>of()) {
      sentences.add(statement.sentence());
      sentences.add(statements.size() == 1 ? statement.undecided() : "");
    }
    sentences.add(statements.size() > 1 ? undecided() : "");
    sentences.addAll(new Caveats(rankings, reported()).sentences());
    List<String> details = new ArrayList<>();
    statements.forEach(statement -> details.addAll(statement.details(statements.size() > 1)));
    String lead = Words.join(" ", sentences.toArray(String[]::new));
    String cores = hasFigures ? cores(List.of(rankings.section())) : "";
    for (String sentence : new HeadlineContext(rankings, reported()).sentences()) {
      String longer = Words.join(" ", lead, sentence);
      if (fits(Words.join(" ", longer, cores))) {
        lead = longer;
        details.remove(sentence);
      } else if (!details.contains(sentence)) {
        details.add(sentence);
      }
    }
    return new Finding(Words.join(" ", lead, cores), details, comparisons());
  }

  /** Counts the undecided pairs of all statements in one sentence. The details name each pair. */
  private String undecided() {
    List<PairComparison> open =
        comparisons().stream()
            .filter(
                comparison -> comparison.verdict() == Verdict.UNDECIDED && comparison.trials() > 1)
            .toList();
    return open.isEmpty()
        ? ""
        : "Undecided: %s; %s."
            .formatted(
                open.size() + " of " + comparisons().size() + " pairs", RankingText.remedy(open));
  }

  private static List<Statement> ofEngines(ScenarioRankings rankings) {
    List<Crossover> maps = Crossover.of(rankings);
    List<Ranking> mapped = maps.stream().flatMap(map -> map.levels().stream()).toList();
    return Stream.concat(
            maps.stream().map(Crossover::statement),
            rankings.engines().stream().filter(r -> !mapped.contains(r)).map(Statement::of))
        .sorted(LARGEST_FIRST.thenComparing(s -> s.rankings().getFirst().ranked().isEmpty()))
        .toList();
  }

  /**
   * Compares the variants, unless most times are negligible. Then it would only repeat what the
   * statements about the engines say.
   */
  private static Optional<Statement> ofVariants(
      ScenarioRankings rankings, List<Statement> engines) {
    boolean repeats =
        rankings.section().headline().sense() == Measure.Sense.TIME
            && engines.stream().anyMatch(statement -> statement.comparisons().isEmpty())
            && engines.stream().anyMatch(statement -> !statement.comparisons().isEmpty());
    return repeats ? Optional.empty() : VariantStatement.of(rankings.variants());
  }

  /** The sentence that says how many cores the server had. Empty if no row says. */
  static String cores(List<ScenarioRows> sections) {
    List<String> counts =
        sections.stream().flatMap(s -> s.texts(Column.SERVER_CORES).stream()).distinct().toList();
    String noun = counts.equals(List.of("1")) ? " core." : " cores.";
    return Words.around("The server had ", String.join(" or ", counts), noun);
  }

  private static boolean fits(String text) {
    return Words.wrapped(text, Findings.LINE_WIDTH).size() <= Findings.MOST_LINES;
  }
}
