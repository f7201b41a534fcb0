package dev.threeply.cli;

import picocli.CommandLine.Command;

@Command(name = "host", hidden = true)
final class HostCommand {}
