namespace HeapBridge.Interop;

/// <summary>Keep in step with LoadedClass in classes.h.</summary>
internal readonly record struct LoadedClass(nint Reference, int Id)
{
    public static unsafe LoadedClass Load(string name)
    {
        LoadedClass loaded;
        Value result;
        Value nameValue = Value.From(name);
        fixed (char* characters = name)
        {
            nameValue.Data = characters;
            Native.Check(Native.LoadClass(&nameValue, &loaded, &result));
        }

        Throwables.ThrowIfThrown(&result);
        return loaded;
    }
}
