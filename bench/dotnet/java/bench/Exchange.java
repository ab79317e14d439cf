package bench;

import java.util.function.LongSupplier;

/** One request, and the pipeline that answers it. */
public final class Exchange {
  private final long id;
  private LongSupplier pipeline;
  private long firstAnswer;

  public Exchange(long id) {
    this.id = id;
  }

  public long id() {
    return id;
  }

  long open(LongSupplier pipeline) {
    this.pipeline = pipeline;
    firstAnswer = pipeline.getAsLong();
    return firstAnswer;
  }

  void close() {
    if (pipeline.getAsLong() != firstAnswer) {
      throw new IllegalStateException("The pipeline of exchange " + id + " changed while only Java held it.");
    }
  }
}
