package dev.threeply.compare.scenario;

import dev.threeply.formats.input.TomlTable;
import dev.threeply.formats.input.TomlValue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tables on top of each other, such as a scenario's and its variant's. The last one wins. */
record LayeredTables(List<TomlTable> tables) {
  /** The tables of these names in each owner, where there are any. */
  static LayeredTables of(List<TomlTable> owners, String... names) {
    return new LayeredTables(
        owners.stream()
            .flatMap(owner -> Stream.of(names).flatMap(name -> owner.optional(name).stream()))
            .map(TomlValue::table)
            .toList());
  }

  LayeredTables allowOnly(String... keys) {
    tables.forEach(table -> table.allowOnly(keys));
    return this;
  }

  boolean isEmpty() {
    return tables.isEmpty();
  }

  boolean has(String key) {
    return optional(key).isPresent();
  }

  /** Every layer's value, from the bottom up. */
  List<TomlValue> all(String key) {
    return tables.stream().flatMap(table -> table.optional(key).stream()).toList();
  }

  Optional<TomlValue> optional(String key) {
    return all(key).reversed().stream().findFirst();
  }

  /** A key that must be in some layer. If it isn't, reading the value says so. */
  TomlValue get(String key) {
    return optional(key).orElseGet(() -> tables.getFirst().get(key));
  }

  int integer(String key, int least, int most, int otherwise) {
    return optional(key).map(value -> value.integer(least, most)).orElse(otherwise);
  }

  boolean isTrue(String key) {
    return optional(key).map(TomlValue::bool).orElse(false);
  }

  Duration duration(String key, Duration least, Duration otherwise) {
    return optional(key).map(value -> ScenarioValues.duration(value, least)).orElse(otherwise);
  }
}
