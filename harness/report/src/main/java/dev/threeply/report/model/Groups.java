package dev.threeply.report.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Grouping that keeps the order in which things first appear. */
public final class Groups {
  private Groups() {}

  public static <T, K> Map<K, List<T>> by(
      Collection<T> items, Function<? super T, ? extends K> key) {
    Map<K, List<T>> groups = new LinkedHashMap<>();
    items.forEach(
        item -> groups.computeIfAbsent(key.apply(item), _ -> new ArrayList<>()).add(item));
    return groups;
  }

  /** The different values of a key, leaving out the empty one. */
  public static <T> List<String> values(Collection<T> items, Function<? super T, String> key) {
    return items.stream().map(key).filter(value -> !value.isEmpty()).distinct().toList();
  }
}
