package bench;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.LongSupplier;

/** Serves one thread's requests. Most end at once; one in 10 lasts 200 requests, and one in 100 lasts 3,000. */
public final class Connection {
  private final Queue<Exchange> polling = new ArrayDeque<>();
  private final Queue<Exchange> streaming = new ArrayDeque<>();
  private byte[] buffer; // A field, so that the compiler cannot remove the allocation.

  public long serve(Exchange exchange, LongSupplier pipeline) {
    for (int kilobytes = 0; kilobytes < 64; kilobytes++) {
      buffer = new byte[1024];
    }
    long answer = exchange.open(pipeline);
    if (exchange.id() % 100 == 0) {
      park(exchange, streaming, 30);
    } else if (exchange.id() % 10 == 1) {
      park(exchange, polling, 20);
    }
    return answer;
  }

  private static void park(Exchange exchange, Queue<Exchange> queue, int capacity) {
    queue.add(exchange);
    if (queue.size() > capacity) {
      queue.remove().close();
    }
  }
}
