package dev.threeply.cli;

import picocli.CommandLine.Command;

@Command(name = "plot", hidden = true)
final class PlotCommand {}
