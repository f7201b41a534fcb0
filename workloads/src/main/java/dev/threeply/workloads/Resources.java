package dev.threeply.workloads;

import dev.threeply.api.Task;
import java.net.URI;
import javax.sql.DataSource;

/**
 * What the programs use besides the request. Each is a task, so that whoever provides it may start
 * it at first need without blocking a loop. {@link Task#done} wraps one that exists already.
 *
 * @param upstream the server behind /backend and /proxy
 * @param database has the table {@code threeply_users} and the function {@code pg_sleep}
 * @param cpuSpeed the rounds of {@link Computation#run} that an idle core does in a millisecond
 */
public record Resources(
    Task<Root> root, Task<URI> upstream, Task<DataSource> database, Task<Long> cpuSpeed) {}
