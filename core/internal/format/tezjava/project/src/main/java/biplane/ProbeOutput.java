package biplane;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.tez.dag.api.OutputDescriptor;
import org.apache.tez.runtime.api.AbstractLogicalOutput;
import org.apache.tez.runtime.api.Event;
import org.apache.tez.runtime.api.OutputContext;
import org.apache.tez.runtime.api.Writer;
import org.apache.tez.runtime.api.events.CompositeDataMovementEvent;
import org.apache.tez.runtime.api.events.DataMovementEvent;
import org.apache.tez.runtime.api.events.VertexManagerEvent;
import org.apache.tez.runtime.library.shuffle.impl.ShuffleUserPayloads.VertexManagerEventPayloadProto;

/** The writing end of an edge. It sends the events of a real output, and no data. */
public final class ProbeOutput extends AbstractLogicalOutput {
  /** The payload of an event whose output cannot be read. */
  static final byte LOST = 1;

  private final List<Event> announcements = new ArrayList<>();

  public ProbeOutput(OutputContext context, int physicalOutputs) {
    super(context, physicalOutputs);
  }

  /** Announces all of a task's outputs in one event. */
  public static OutputDescriptor composite() {
    return OutputDescriptor.create(ProbeOutput.class.getName()).setUserPayload(Json.write(true));
  }

  /** Announces each output in an event of its own. */
  public static OutputDescriptor plain() {
    return OutputDescriptor.create(ProbeOutput.class.getName()).setUserPayload(Json.write(false));
  }

  @Override
  public List<Event> initialize() {
    getContext().requestInitialMemory(0, null);
    return Collections.emptyList();
  }

  /** Reports the size to the destination vertex manager at once. Its tasks get their events on close. */
  void write(long bytes, long records, boolean lost) {
    byte[] size = VertexManagerEventPayloadProto.newBuilder().setOutputSize(bytes).setNumRecord(records).build().toByteArray();
    getContext().sendEvents(Collections.singletonList(
        VertexManagerEvent.create(getContext().getDestinationVertexName(), ByteBuffer.wrap(size))));

    ByteBuffer payload = ByteBuffer.wrap(new byte[] {lost ? LOST : 0});
    if (Json.read(getContext().getUserPayload(), Boolean.class)) {
      announcements.add(CompositeDataMovementEvent.create(0, getNumPhysicalOutputs(), payload));
    } else {
      for (int i = 0; i < getNumPhysicalOutputs(); i++) {
        announcements.add(DataMovementEvent.create(i, payload));
      }
    }
  }

  @Override
  public List<Event> close() {
    return announcements;
  }

  @Override
  public void start() {}

  @Override
  public void handleEvents(List<Event> events) {}

  @Override
  public Writer getWriter() {
    return null;
  }
}
