using System.Diagnostics;
using System.Reflection;

namespace HeapBridge.Interop;

/// <summary>
/// Calls a C# method or constructor on Java's arguments, by reflection. That serves where no code can be compiled at
/// run time, and where the cost is lost in that of copying an array.
/// </summary>
internal sealed unsafe class ReflectedCall(MethodBase method)
{
    private readonly Type[] _types = Array.ConvertAll(method.GetParameters(), parameter => parameter.ParameterType);

    /// <summary>Whether it takes an array, whose changes Java must see.</summary>
    public bool CopiesBack => Array.Exists(_types, type => type.IsArray);

    [StackTraceHidden]
    public object? Invoke(object? target, Value* arguments)
    {
        object?[] converted = new object?[_types.Length];
        List<BorrowedArray>? borrowed = null;
        try
        {
            for (int i = 0; i < converted.Length; i++)
            {
                if (BorrowedArray.Take(&arguments[i], _types[i]) is { } array)
                {
                    (borrowed ??= []).Add(array);
                    converted[i] = array.Copy;
                }
                else
                {
                    converted[i] = Upcalls.ArgumentOfType(&arguments[i], _types[i]);
                }
            }

            return method is ConstructorInfo constructor
                ? constructor.Invoke(BindingFlags.DoNotWrapExceptions, binder: null, converted, culture: null)
                : method.Invoke(target, BindingFlags.DoNotWrapExceptions, binder: null, converted, culture: null);
        }
        finally
        {
            borrowed?.ForEach(array => array.GiveBack());
        }
    }
}
