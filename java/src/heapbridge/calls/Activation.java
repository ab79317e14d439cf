package heapbridge.calls;

import java.util.Arrays;
import java.util.Objects;

/**
 * Gives a holder that Java is constructing its one .NET half. That happens when its handle is first needed:
 * at the end of its constructor, or sooner if the superclass's constructor calls C# or lets the object escape.
 */
public final class Activation {
  private final DotNetHolder factory;
  private final int constructor;
  private final boolean forwardsArguments;

  private Object[] arguments;
  private Object holder;
  private Throwable failure;

  /** Set once .NET can find its half by it. */
  private volatile long handle;

  private Activation(DotNetHolder factory, int constructor, Object[] arguments, boolean forwardsArguments) {
    this.factory = factory;
    this.constructor = constructor;
    this.arguments = arguments;
    this.forwardsArguments = forwardsArguments;
  }

  /** Called by a registered class's constructor, before anything else. */
  public static Activation begin(
      String className, int constructor, Object[] arguments, boolean forwardsArguments) {
    return new Activation(Registrations.factoryOf(className), constructor, arguments, forwardsArguments);
  }

  /** The holder's handle, or 0 for a copy that {@code clone()} or deserialization made. */
  public static long handleOf(Object holder, Activation activation) {
    if (activation == null) {
      return 0;
    }
    long handle = activation.handle;
    if (handle == 0) {
      handle = activation.run(holder);
    }
    return Upcalls.handleUnlessCopied(holder, activation.holder, handle);
  }

  /** Called by {@code JavaPeer}'s constructor. */
  public void attach(long handle) {
    this.handle = handle;
  }

  /** Fails unless the class has all that the C# constructor names. */
  public void requireSupertypes(String[] names) throws ClassNotFoundException {
    for (String name : names) {
      if (!Classes.find(name).isInstance(holder)) {
        throw new IllegalArgumentException(
            holder.getClass().getName() + " was registered without " + name + ", which C# names");
      }
    }
  }

  /**
   * Java has chosen the superclass's arguments before C# can, so this fails if C# wants others. They follow a
   * placeholder, which keeps a lone array or null from being taken for all of them.
   */
  public void requireArguments(Object... placeholderAndWanted) {
    Object[] given = forwardsArguments ? arguments : new Object[0];
    Object[] wanted = Arrays.copyOfRange(placeholderAndWanted, 1, placeholderAndWanted.length);
    if (!Objects.deepEquals(given, wanted)) {
      throw new IllegalArgumentException(
          String.format(
              "Java is constructing %s, and has given %s these arguments: %s. The C# constructor must pass"
                  + " the same ones to JavaPeer's, not %s.",
              holder.getClass().getName(),
              holder.getClass().getSuperclass().getName(),
              Arrays.deepToString(given),
              Arrays.deepToString(wanted)));
    }
  }

  private synchronized long run(Object constructed) {
    if (holder == null) {
      holder = constructed;
      try {
        Object[] all = new Object[2 + arguments.length];
        all[0] = constructed;
        all[1] = this;
        System.arraycopy(arguments, 0, all, 2, arguments.length);
        Upcalls.call(factory, constructor, all);
      } catch (Throwable thrown) {
        failure = thrown;
        handle = 0;
        throw thrown;
      } finally {
        arguments = null;
      }
    }
    if (handle == 0) {
      throw new IllegalStateException(
          "The C# constructor of " + constructed.getClass().getName() + " has failed, or has yet to run",
          failure);
    }
    return handle;
  }
}
