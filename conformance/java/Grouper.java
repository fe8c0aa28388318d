package biplane;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.CachedDNSToSwitchMapping;
import org.apache.hadoop.yarn.util.RackResolver;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.tez.dag.api.TezUncheckedException;
import org.apache.tez.mapreduce.grouper.GroupedSplitContainer;
import org.apache.tez.mapreduce.grouper.SplitContainer;
import org.apache.tez.mapreduce.grouper.TezSplitGrouper;

/** Answers the engine's "group" operation with Tez's split grouper, log lines included. */
final class Grouper extends TezSplitGrouper {
  /** The racks of the current request. Hadoop keeps one rack mapping for the whole JVM. */
  private static volatile Map<String, String> racks = Collections.emptyMap();

  private Answer answer;

  static final class Request {
    List<Split> splits;
    int desired;
    Map<String, String> racks = Collections.emptyMap();
    Map<String, String> settings = Collections.emptyMap();
  }

  static final class Split extends SplitContainer {
    long length;
    String[] hosts;
    int index;

    @Override
    public String[] getPreferredLocations() {
      return hosts;
    }

    @Override
    public long getLength() {
      return length;
    }
  }

  static final class Answer {
    boolean refused;
    final List<Group> groups = new ArrayList<>();
    final List<String> log = new ArrayList<>();
  }

  static final class Group {
    final int[] splits;
    final Object[] hosts;
    final String rack;
    final long length;

    Group(GroupedSplitContainer made) {
      splits = made.getWrappedSplitContainers().stream().mapToInt(split -> ((Split) split).index).sorted().toArray();
      hosts = made.getLocations() == null ? new Object[0] : Arrays.stream(made.getLocations()).sorted().toArray();
      rack = made.getRack();
      length = made.getLength();
    }
  }

  /** Hadoop puts a cache, which also asks DNS, around any mapping that does not claim to be one. */
  public static final class Racks extends CachedDNSToSwitchMapping {
    public Racks() {
      super(null);
    }

    @Override
    public List<String> resolve(List<String> hosts) {
      return hosts.stream().map(host -> racks.getOrDefault(host, "/default-rack")).collect(Collectors.toList());
    }
  }

  Grouper(Configuration withRacks) {
    RackResolver.init(withRacks);
    Logger logger = Logger.getLogger(TezSplitGrouper.class);
    logger.setAdditivity(false);
    logger.addAppender(new AppenderSkeleton() {
      @Override
      protected void append(LoggingEvent event) {
        answer.log.add(event.getRenderedMessage());
      }

      @Override
      public boolean requiresLayout() {
        return false;
      }

      @Override
      public void close() {}
    });
  }

  List<Answer> groupAll(List<Request> requests) throws IOException, InterruptedException {
    List<Answer> answers = new ArrayList<>();
    for (Request request : requests) {
      answer = new Answer();
      answers.add(answer);
      group(request);
    }
    return answers;
  }

  private void group(Request request) throws IOException, InterruptedException {
    racks = request.racks;
    Configuration conf = new Configuration(false);
    request.settings.forEach(conf::set);
    List<SplitContainer> splits = new ArrayList<>();
    for (Split split : request.splits) {
      split.index = splits.size();
      split.setIsProcessed(false);
      splits.add(split);
    }
    try {
      getGroupedSplits(conf, splits, request.desired, "format", null, null).forEach(made -> answer.groups.add(new Group(made)));
    } catch (TezUncheckedException | IllegalArgumentException e) {
      answer.refused = true;
    }
  }
}
