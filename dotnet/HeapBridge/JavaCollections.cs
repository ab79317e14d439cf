namespace HeapBridge;

/// <summary><c>foreach</c> and LINQ over Java's collections.</summary>
public static class JavaCollections
{
    /// <summary>
    /// The elements of an <c>Iterable</c>, <c>Iterator</c>, <c>Enumeration</c>, stream or array, each read when it is
    /// reached and converted as by <see cref="JavaObject.Call{T}"/>.
    /// </summary>
    /// <exception cref="InvalidCastException">On enumerating: it is none of those.</exception>
    public static IEnumerable<T> AsEnumerable<T>(this JavaObject source)
    {
        ArgumentNullException.ThrowIfNull(source);
        return Elements<T>(source);
    }

    /// <summary>The entries of a <c>Map</c>, each read when it is reached.</summary>
    /// <exception cref="InvalidCastException">On enumerating: it is not a map.</exception>
    public static IEnumerable<KeyValuePair<TKey, TValue>> Entries<TKey, TValue>(this JavaObject map)
    {
        ArgumentNullException.ThrowIfNull(map);
        return Pairs<TKey, TValue>(map);
    }

    /// <summary>
    /// Lets <c>foreach</c> take whatever <see cref="AsEnumerable"/> or <see cref="Entries"/> does. Strings and boxes
    /// are converted, and a map gives a <c>KeyValuePair&lt;object, object&gt;</c> for each entry.
    /// </summary>
    public static IEnumerator<object> GetEnumerator(this JavaObject source) => Untyped(source).GetEnumerator();

    internal static IEnumerable<object> Untyped(JavaObject source)
    {
        ArgumentNullException.ThrowIfNull(source);
        return source.IsInstanceOf("java.util.Map")
            ? Pairs<object, object>(source).Cast<object>()
            : Elements<object>(source);
    }

    private static IEnumerable<T> Elements<T>(JavaObject source)
    {
        using JavaObject cursor = Cursor.Open("overElements", source, "an Iterable, Iterator, stream or array");
        while (Cursor.HasNext.Call(cursor))
        {
            yield return Cursor.Next.Invoke<T>([Interop.Argument.Of(cursor)]);
        }
    }

    private static IEnumerable<KeyValuePair<TKey, TValue>> Pairs<TKey, TValue>(JavaObject map)
    {
        using JavaObject cursor = Cursor.Open("overEntries", map, "a Map");
        while (Cursor.HasNext.Call(cursor))
        {
            TKey key = Cursor.NextKey.Invoke<TKey>([Interop.Argument.Of(cursor)]);
            yield return new(key, Cursor.Value.Invoke<TValue>([Interop.Argument.Of(cursor)]));
        }
    }

    // Not static fields: a type initializer that failed once, as when the Java heap is full, would fail for ever.
    private static class Cursor
    {
        public static JavaMethod<bool> HasNext => field ??= Class.GetMethod<bool>("hasNext");

        public static JavaMethod Next => field ??= Class.GetMethod("next");

        public static JavaMethod NextKey => field ??= Class.GetMethod("nextKey");

        public static JavaMethod Value => field ??= Class.GetMethod("value");

        private static JavaClass Class => JavaClass.For("heapbridge.calls.Cursor");

        public static JavaObject Open(string how, JavaObject source, string expected) =>
            Class.Call<JavaObject?>(how, source)
            ?? throw new InvalidCastException($"A {source.Call<JavaClass>("getClass")} is not {expected}.");
    }
}
