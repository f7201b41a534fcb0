package dev.threeply.generator;

import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(OnNio.class)
class ConnectionOnNioTest extends ConnectionTest {}
