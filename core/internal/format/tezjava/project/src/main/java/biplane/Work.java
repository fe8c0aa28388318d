package biplane;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.tez.dag.api.ProcessorDescriptor;

/** What the tasks of a vertex simulate. It is sent to each {@link Probe} as its payload. */
public final class Work {
  /** Bytes and records, by destination vertex. */
  final Map<String, long[]> sizes = new HashMap<>();
  final Map<Integer, Integer> failures = new HashMap<>();
  final Set<Integer> lostOutputs = new HashSet<>();
  boolean reportsEarly;

  /** Makes each task report this output size to the destination vertex manager. */
  public Work writes(String destination, long bytes, long records) {
    sizes.put(destination, new long[] {bytes, records});
    return this;
  }

  /**
   * Makes each task pause after it reports its sizes. Tez lets a task's completion overtake its report,
   * and a manager that decides without a report keeps its task count.
   */
  public Work reportsEarly() {
    reportsEarly = true;
    return this;
  }

  /** Fails the first attempts of a task. */
  public Work fails(int task, int attempts) {
    failures.merge(task, attempts, Math::max);
    return this;
  }

  /** Makes the first output of a task unreadable. */
  public Work losesOutput(int task) {
    lostOutputs.add(task);
    return this;
  }

  public ProcessorDescriptor processor() {
    return ProcessorDescriptor.create(Probe.class.getName()).setUserPayload(Json.write(this));
  }
}
