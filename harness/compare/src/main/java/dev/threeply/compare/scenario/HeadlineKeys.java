package dev.threeply.compare.scenario;

import dev.threeply.formats.input.TomlTable;
import dev.threeply.formats.input.TomlValue;
import dev.threeply.formats.results.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the keys that say how a scenario's rows are judged. */
record HeadlineKeys(TomlTable toml, List<TomlTable> variantTables) {
  Headline read(List<Variant> variants, List<Entry> lineUp) {
    String question = toml.optional("question").map(TomlValue::text).orElse("");
    if (question.length() > 500) {
      throw toml.get("question").mistake("at most 500 characters");
    }
    String reference =
        toml.optional("reference").map(v -> v.oneOf("slide-71", "slides-33-34")).orElse("");
    Map<String, Column> ofVariants = new HashMap<>();
    for (int i = 0; i < variantTables.size(); i++) {
      if (variantTables.get(i).has("measure")) {
        ofVariants.put(variants.get(i).name(), measure(variantTables.get(i), variants.get(i)));
      }
    }
    return new Headline(
        question,
        measure(toml, variants.getFirst()),
        measureRoute(variants),
        reference,
        pairs(lineUp),
        ofVariants);
  }

  private List<Headline.Pair> pairs(List<Entry> lineUp) {
    String[] names =
        lineUp.stream().map(e -> e.name().isEmpty() ? e.use() : e.name()).toArray(String[]::new);
    List<Headline.Pair> pairs = new ArrayList<>();
    for (TomlValue pair : toml.optional("pairs").map(TomlValue::list).orElse(List.of())) {
      List<String> two = pair.list().stream().map(name -> name.oneOf(names)).distinct().toList();
      if (two.size() != 2) {
        throw pair.mistake("two different names from engines");
      }
      pairs.add(new Headline.Pair(two.getFirst(), two.getLast()));
    }
    return pairs;
  }

  private static Column measure(TomlTable owner, Variant variant) {
    Column usual =
        switch (variant.procedure()) {
          case Procedure.Search _ -> Column.CAPACITY_PER_SECOND;
          case Procedure.Hold _ -> Column.FOOTPRINT_MIB;
          default ->
              variant.levels().getFirst().rate().isPresent()
                  ? Column.P99_MS
                  : Column.REQUESTS_PER_SECOND;
        };
    String[] headers = Headline.MEASURES.stream().map(Column::header).toArray(String[]::new);
    Column measure =
        owner.optional("measure").flatMap(v -> Column.named(v.oneOf(headers))).orElse(usual);
    if (measure == Column.CAPACITY_PER_SECOND && measure != usual) {
      throw owner.get("measure").mistake("another measure, or a [load.search] table");
    }
    return measure;
  }

  private String measureRoute(List<Variant> variants) {
    String wanted = toml.optional("measure_route").map(Names::read).orElse("");
    for (Variant variant : variants) {
      List<String> names = variant.traffic().routes().stream().map(Route::name).toList();
      if (!wanted.isEmpty() && (names.size() < 2 || !names.contains(wanted))) {
        throw toml.get("measure_route").mistake("the name of one of several routes: " + names);
      }
    }
    return wanted;
  }
}
