using System.Collections;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>An array that stays in Java. Unlike a .NET array, it is passed and returned without a copy.</summary>
/// <typeparam name="T">
/// A primitive, for an array of that primitive. Otherwise the form of each element, as for
/// <see cref="JavaObject.Call{T}"/>.
/// </typeparam>
public sealed unsafe class JavaArray<T> : JavaObject, IReadOnlyList<T>
{
    /// <summary>Creates an array of zeros or nulls: an <c>Object[]</c>, if the type fits many classes.</summary>
    /// <exception cref="JavaException">The Java heap has no room for it.</exception>
    public JavaArray(int length)
    {
        string? elementName = Kinds.IsPrimitive<T>() ? null : Kinds.JavaNameOf(typeof(T)) ?? "java.lang.Object";
        Create(elementName is null ? null : JavaClass.For(elementName), length);
    }

    /// <summary>Creates an array of nulls, whose elements Java declares as <paramref name="elementClass"/>.</summary>
    /// <exception cref="ArgumentException">That class, or <typeparamref name="T"/>, is primitive.</exception>
    /// <exception cref="JavaException">The Java heap has no room for it.</exception>
    public JavaArray(JavaClass elementClass, int length)
    {
        ArgumentNullException.ThrowIfNull(elementClass);
        if (Kinds.IsPrimitive<T>() || elementClass.IsPrimitive)
        {
            throw new ArgumentException("An array of primitives is made from its length alone.", nameof(elementClass));
        }

        Create(elementClass, length);
    }

    /// <summary>Creates a copy of <paramref name="elements"/>.</summary>
    /// <exception cref="JavaException">The Java heap has no room for it.</exception>
    public JavaArray(ReadOnlySpan<T> elements)
        : this(elements.Length)
    {
        CopyFrom(elements);
    }

    /// <summary>The number of elements.</summary>
    public int Length { get; private set; }

    int IReadOnlyCollection<T>.Count => Length;

    private static ValueKind Element => Kinds.IsPrimitive<T>() ? Kinds.For<T>.Kind : ValueKind.Object;

    /// <summary>One element. Each use crosses into Java, so copy runs of primitives in bulk.</summary>
    /// <exception cref="JavaException">The array cannot hold an element of that class.</exception>
    /// <exception cref="InvalidCastException">The element is not a <typeparamref name="T"/>.</exception>
    public T this[int index]
    {
        get
        {
            T element = default!;
            CopyTo(new Span<T>(ref element), index);
            return element;
        }

        set => CopyFrom(new ReadOnlySpan<T>(in value), index);
    }

    /// <summary>Copies the whole array to the start of <paramref name="destination"/>.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The destination is too short.</exception>
    public void CopyTo(Span<T> destination)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(destination.Length, Length);
        CopyTo(destination[..Length], 0);
    }

    /// <summary>Fills <paramref name="destination"/> with the elements from <paramref name="start"/> on.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The range is not inside the array.</exception>
    public void CopyTo(Span<T> destination, int start)
    {
        CheckRange(start, destination.Length);
        if (Kinds.IsPrimitive<T>())
        {
            fixed (byte* bytes = &Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(destination)))
            {
                Native.Check(Native.ReadArray(Handle, Element, start, destination.Length, bytes));
            }
        }
        else
        {
            Value array = AsValue;
            for (int i = 0; i < destination.Length; i++)
            {
                Value element;
                Native.Check(Native.GetElement(&array, start + i, Kinds.For<T>.Kind, &element));
                destination[i] = Results.Take<T>(&element);
            }
        }

        GC.KeepAlive(this);
    }

    /// <summary>Writes all of <paramref name="source"/> to the elements from <paramref name="start"/> on.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The range is not inside the array.</exception>
    public void CopyFrom(ReadOnlySpan<T> source, int start = 0)
    {
        CheckRange(start, source.Length);
        if (Kinds.IsPrimitive<T>())
        {
            fixed (byte* bytes = &Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(source)))
            {
                Native.Check(Native.WriteArray(Handle, Element, start, source.Length, bytes));
            }

            GC.KeepAlive(this);
            return;
        }

        for (int i = 0; i < source.Length; i++)
        {
            Store(start + i, source[i], resolve: true);
        }
    }

    /// <summary>Copies the elements to a new .NET array.</summary>
    public T[] ToArray()
    {
        T[] copy = GC.AllocateUninitializedArray<T>(Length);
        CopyTo(copy, 0);
        return copy;
    }

    /// <summary>Reads each element when it is reached.</summary>
    public IEnumerator<T> GetEnumerator() => Enumerable.Range(0, Length).Select(index => this[index]).GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    /// <summary>Stores a reference. Unless <paramref name="resolve"/> is set, a stand-in stays one.</summary>
    internal void Store(int index, object? element, bool resolve)
    {
        Value value;
        Value result;
        Native.Check(Arguments.Pass(new SetElement(Handle, index, resolve, &result), [element], &value));
        GC.KeepAlive(this);
        Throwables.ThrowIfThrown(&result);
    }

    internal override bool TryAdopt()
    {
        int length;
        Native.Check(Native.ArrayLength(Handle, Element, &length));
        Length = length;
        return length >= 0;
    }

    private void Create(JavaClass? elementClass, int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        Jvm.RequireStarted();
        Length = length;
        Value created;
        Value type = Value.From(elementClass);
        Native.Check(Native.NewArray(Element, &type, length, &created));
        GC.KeepAlive(elementClass);
        Throwables.ThrowIfThrown(&created);
        Attach(created);
    }

    private void CheckRange(int start, int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(start);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(start, Length - count);
    }

    private readonly struct SetElement(ulong array, int index, bool resolve, Value* result) : INativeCall
    {
        public Value* Result => result;

        public int Invoke(Value* values, int count)
        {
            if (!resolve && values->Kind == ValueKind.StandIn)
            {
                values->Kind = ValueKind.Object;
            }

            return Native.SetElement(array, index, values, result);
        }
    }
}
