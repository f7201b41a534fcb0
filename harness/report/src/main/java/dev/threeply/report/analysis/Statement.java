package dev.threeply.report.analysis;

import dev.threeply.report.model.Words;
import java.util.List;

/**
 * One thing that a headline can say.
 *
 * @param sentence the figures, and what the verdicts say of them
 * @param rankings the rankings that the sentence reports
 * @param undecided a second sentence on the comparisons that are still open, or nothing
 */
record Statement(String sentence, List<Ranking> rankings, String undecided) {
  static Statement of(Ranking ranking) {
    RankingText text = new RankingText(ranking);
    return new Statement(text.sentence(), List.of(ranking), text.undecided());
  }

  List<PairComparison> comparisons() {
    return rankings.stream().flatMap(ranking -> ranking.comparisons().stream()).toList();
  }

  double effect() {
    return rankings.stream().mapToDouble(Ranking::effect).max().orElse(1);
  }

  /** Where the statement reports several rankings, each detail says which it belongs to. */
  List<String> details(boolean saysWhere) {
    return rankings.stream()
        .flatMap(
            ranking -> {
              String where = saysWhere || rankings.size() > 1 ? ranking.group().where() : "";
              String opening = Words.around("", Words.capitalized(where), ": ");
              return RankingDetails.of(ranking).stream().map(detail -> opening + detail);
            })
        .toList();
  }
}
