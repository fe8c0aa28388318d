package biplane;

import com.google.protobuf.MessageLite;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.tez.common.TezUtils;
import org.apache.tez.dag.api.DAG;
import org.apache.tez.dag.api.EdgeManagerPluginDescriptor;
import org.apache.tez.dag.api.TezConfiguration;
import org.apache.tez.dag.api.UserPayload;
import org.apache.tez.dag.api.Vertex;
import org.apache.tez.dag.api.VertexManagerPluginDescriptor;
import org.apache.tez.dag.library.vertexmanager.FairShuffleEdgeManager;
import org.apache.tez.dag.library.vertexmanager.FairShuffleUserPayloads.FairShuffleEdgeManagerConfigPayloadProto;
import org.apache.tez.dag.library.vertexmanager.FairShuffleUserPayloads.RangeProto;
import org.apache.tez.dag.library.vertexmanager.ShuffleVertexManager.CustomShuffleEdgeManager;
import org.apache.tez.runtime.library.cartesianproduct.CartesianProductConfig;
import org.apache.tez.runtime.library.cartesianproduct.CartesianProductEdgeManager;
import org.apache.tez.runtime.library.cartesianproduct.CartesianProductFilter;
import org.apache.tez.runtime.library.cartesianproduct.CartesianProductFilterDescriptor;
import org.apache.tez.runtime.library.cartesianproduct.CartesianProductUserPayload.CartesianProductConfigProto;
import org.apache.tez.runtime.library.cartesianproduct.CartesianProductVertexManager;
import org.apache.tez.runtime.library.shuffle.impl.ShuffleUserPayloads.ShuffleEdgeManagerConfigPayloadProto;

/** Describes Tez's own vertex managers and edge managers. Lists of numbers come as JSON. */
public final class Plugins {
  private Plugins() {}

  /** Returns what a vertex's manager is to read: its own settings over the DAG's over the site's. */
  public static TezConfiguration settings(Configuration site, DAG dag, Vertex vertex, String... without) {
    TezConfiguration conf = new TezConfiguration(site);
    dag.getDagConf().forEach(conf::set);
    vertex.getConf().forEach(conf::set);
    Arrays.stream(without).forEach(conf::unset);
    return conf;
  }

  public static VertexManagerPluginDescriptor manager(Class<?> type, Configuration settings) throws IOException {
    return VertexManagerPluginDescriptor.create(type.getName()).setUserPayload(TezUtils.createUserPayloadFromConf(settings));
  }

  public static VertexManagerPluginDescriptor productManager(UserPayload product) {
    return VertexManagerPluginDescriptor.create(CartesianProductVertexManager.class.getName()).setUserPayload(product);
  }

  public static EdgeManagerPluginDescriptor router(Class<?> type) {
    return EdgeManagerPluginDescriptor.create(type.getName());
  }

  public static EdgeManagerPluginDescriptor productRouter(UserPayload product) {
    return router(CartesianProductEdgeManager.class).setUserPayload(product);
  }

  /** Makes each task read a run of consecutive partitions, as after auto-parallelism. */
  public static EdgeManagerPluginDescriptor range(int partitions, int range) {
    return router(CustomShuffleEdgeManager.class).setUserPayload(payload(ShuffleEdgeManagerConfigPayloadProto.newBuilder()
        .setNumSourceTaskOutputs(partitions)
        .setNumDestinationTasks((partitions - 1) / range + 1)
        .setBasePartitionRange(range)
        .setRemainderRangeForLastShuffler((partitions - 1) % range + 1)));
  }

  /** Makes each task read a rectangle: [first partition, partitions, first source task, source tasks]. */
  public static EdgeManagerPluginDescriptor rectangles(int partitions, String reads) {
    FairShuffleEdgeManagerConfigPayloadProto.Builder config =
        FairShuffleEdgeManagerConfigPayloadProto.newBuilder().setNumBuckets(partitions);
    int task = 0;
    for (int[] read : Json.GSON.fromJson(reads, int[][].class)) {
      config.addDestinationTaskPropsBuilder()
          .setDestinationTaskIndex(task++)
          .setPartitions(RangeProto.newBuilder().setFirstIndex(read[0]).setNumOfIndexes(read[1]))
          .setSourceTasks(RangeProto.newBuilder().setFirstIndex(read[2]).setNumOfIndexes(read[3]));
    }
    return router(FairShuffleEdgeManager.class).setUserPayload(payload(config));
  }

  /** A product with a task for each cell of the grid that is not excluded. */
  public static UserPayload product(TezConfiguration settings, String grid, String excluded, String... factors) throws IOException {
    int[] sizes = Json.GSON.fromJson(grid, int[].class);
    Map<String, Integer> partitions = new LinkedHashMap<>();
    for (int axis = 0; axis < factors.length; axis++) {
      partitions.put(factors[axis], sizes[axis]);
    }
    Cells cells = new Cells();
    cells.factors = factors;
    cells.excluded = Json.GSON.fromJson(excluded, int[][].class);
    return new CartesianProductConfig(partitions,
        new CartesianProductFilterDescriptor(Filter.class.getName()).setUserPayload(Json.write(cells))).toUserPayload(settings);
  }

  /** A product whose manager cuts the factors into chunks by their numbers of records. */
  public static UserPayload fairProduct(TezConfiguration settings, String... factors) throws IOException {
    return new CartesianProductConfig(Arrays.asList(factors)).toUserPayload(settings);
  }

  /** A fair product whose chunks are already decided, as its manager would leave it. */
  public static UserPayload chunks(int partitions, String grid, String... factors) {
    return payload(CartesianProductConfigProto.newBuilder()
        .setIsPartitioned(false)
        .setNumPartitionsForFairCase(partitions)
        .addAllNumChunks(Arrays.asList(Json.GSON.fromJson(grid, Integer[].class)))
        .addAllSources(Arrays.asList(factors)));
  }

  private static UserPayload payload(MessageLite.Builder message) {
    return UserPayload.create(ByteBuffer.wrap(message.build().toByteArray()));
  }

  private static final class Cells {
    String[] factors;
    int[][] excluded;
  }

  /** Drops the excluded cells of a product. */
  public static final class Filter extends CartesianProductFilter {
    private final Cells cells;

    public Filter(UserPayload payload) {
      super(payload);
      cells = Json.read(payload, Cells.class);
    }

    @Override
    public boolean isValidCombination(Map<String, Integer> partitions) {
      int[] cell = Arrays.stream(cells.factors).mapToInt(partitions::get).toArray();
      return Arrays.stream(cells.excluded).noneMatch(excluded -> Arrays.equals(excluded, cell));
    }
  }
}
