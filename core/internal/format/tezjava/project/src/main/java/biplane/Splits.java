package biplane;

import java.util.Collections;
import java.util.List;
import org.apache.tez.dag.api.DataSourceDescriptor;
import org.apache.tez.dag.api.InputDescriptor;
import org.apache.tez.dag.api.InputInitializerDescriptor;
import org.apache.tez.runtime.api.Event;
import org.apache.tez.runtime.api.InputContext;
import org.apache.tez.runtime.api.InputInitializer;
import org.apache.tez.runtime.api.InputInitializerContext;
import org.apache.tez.runtime.api.events.InputConfigureVertexTasksEvent;
import org.apache.tez.runtime.api.events.InputInitializerEvent;

/** Replaces Hive's split generator: it gives a vertex its task count once the DAG runs. */
public final class Splits extends InputInitializer {
  public Splits(InputInitializerContext context) {
    super(context);
  }

  public static DataSourceDescriptor grouped(int groups) {
    return DataSourceDescriptor.create(InputDescriptor.create(Input.class.getName()),
        InputInitializerDescriptor.create(Splits.class.getName()).setUserPayload(Json.write(groups)), null);
  }

  @Override
  public List<Event> initialize() {
    int groups = Json.read(getContext().getUserPayload(), Integer.class);
    return Collections.singletonList(InputConfigureVertexTasksEvent.create(groups, null, null));
  }

  @Override
  public void handleInputInitializerEvent(List<InputInitializerEvent> events) {}

  /** A root input, which no task waits for. */
  public static final class Input extends ProbeInput {
    public Input(InputContext context, int physicalInputs) {
      super(context, physicalInputs);
    }
  }
}
