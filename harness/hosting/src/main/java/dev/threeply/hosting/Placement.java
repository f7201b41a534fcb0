package dev.threeply.hosting;

import java.util.List;

/**
 * Who runs where.
 *
 * @param server the cores that the server has to itself; all cores if it is not pinned
 * @param others the cores for the backend, the database and a generator on the same machine
 */
public record Placement(List<Integer> server, List<Integer> others, boolean pinned) {}
