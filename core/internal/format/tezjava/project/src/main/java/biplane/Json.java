package biplane;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.nio.ByteBuffer;
import org.apache.tez.dag.api.UserPayload;

/** Turns values into the payloads that Tez hands to plugins, and back. */
final class Json {
  static final Gson GSON = new Gson();

  private Json() {}

  static UserPayload write(Object value) {
    return UserPayload.create(ByteBuffer.wrap(GSON.toJson(value).getBytes(UTF_8)));
  }

  static <T> T read(UserPayload payload, Class<T> type) {
    return GSON.fromJson(new String(payload.deepCopyAsArray(), UTF_8), type);
  }
}
