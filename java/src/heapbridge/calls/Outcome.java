package heapbridge.calls;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** How a future ended. C# reads it with a call, so its value and its exception convert as any call's do. */
public record Outcome(Object value, Throwable failure) {
  public static void report(CompletionStage<?> stage, Consumer<Outcome> listener) {
    stage.whenComplete((value, failure) -> listener.accept(new Outcome(value, unwrap(failure))));
  }

  public static void cancel(CompletionStage<?> stage) {
    try {
      if (stage instanceof Future<?> future) {
        future.cancel(true);
      }
    } catch (UnsupportedOperationException minimal) {
      // The JDK's read-only stages are Futures in name only.
    }
  }

  public boolean isCancelled() {
    return failure instanceof CancellationException;
  }

  public Object get() throws Throwable {
    if (failure != null) {
      throw failure;
    }
    return value;
  }

  /** A dependent stage wraps the exception of the stage that failed. */
  private static Throwable unwrap(Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
  }
}
