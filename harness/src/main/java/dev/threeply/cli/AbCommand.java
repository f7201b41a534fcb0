package dev.threeply.cli;

import picocli.CommandLine.Command;

@Command(name = "ab", hidden = true)
final class AbCommand {}
