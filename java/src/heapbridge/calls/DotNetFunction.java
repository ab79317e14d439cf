package heapbridge.calls;

/** The holder of a C# delegate. Java is given a {@link Lambda} in its place, once the interface is known. */
public interface DotNetFunction extends DotNetHolder, StandIn {
  @Override
  default ArgumentType heapbridgeType() {
    return Lambdas.typeOf(this);
  }

  @Override
  default Object heapbridgeAs(Class<?> declared) {
    return LambdaClass.of(declared).instantiate(this);
  }
}
