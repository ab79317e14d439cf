using HeapBridge;

namespace Demo;

/// <summary>
/// A C# listener on a Java button. Each refers to the other, so neither collector alone could free them.
/// Nothing in this program unsubscribes or calls Dispose.
/// </summary>
public sealed class Listener : JavaPeer
{
    private static readonly JavaClass ButtonClass = JavaClass.For("demo.Button");

    private readonly byte[] _model;
    private int _clicks;

    private Listener(int id, JavaObject button, int modelBytes) : base("demo.ClickListener")
    {
        Id = id;
        Button = button;
        _model = new byte[modelBytes];
        Array.Fill(_model, (byte)id);
    }

    /// <summary>Raised by every listener that has checked its own state after a click.</summary>
    public static event Action<Listener>? Clicked;

    public int Id { get; }

    public JavaObject Button { get; }

    /// <summary>Makes a button and its listener, which weigh about so many bytes in each heap.</summary>
    public static Listener OnNewButton(int id, int dotnetBytes, int javaBytes)
    {
        JavaObject button = ButtonClass.New(id, javaBytes);
        var listener = new Listener(id, button, dotnetBytes); // .NET to Java...
        button.Call("addListener", listener);                 // ...and back: a cycle.
        return listener;
    }

    /// <summary>Answers Java's <c>onClick</c>.</summary>
    public void OnClick(int id, int clicks)
    {
        if (id != Id || clicks != ++_clicks || _model.AsSpan().ContainsAnyExcept((byte)id))
        {
            throw new InvalidOperationException($"The listener of button {id} lost its state.");
        }

        Clicked?.Invoke(this);
    }
}
