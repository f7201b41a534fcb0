package dev.threeply.cli;

import picocli.CommandLine.Command;

@Command(name = "load", hidden = true)
final class LoadCommand {}
