using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>Runs one C# method on Java's arguments.</summary>
internal unsafe delegate void Callback(JavaPeer holder, Value* arguments, Value* result);

/// <summary>Makes callbacks. Most are compiled, so that an upcall uses no reflection and boxes nothing.</summary>
internal static unsafe class Callbacks
{
    /// <param name="method">A method of the holder's class, or the Invoke of a <see cref="Lambda"/>'s delegate.</param>
    /// <param name="returnsResult">False if the Java method is void, whatever the C# one returns.</param>
    public static Callback For(MethodInfo method, bool returnsResult)
    {
        var reflected = new ReflectedCall(method);
        if (RuntimeFeature.IsDynamicCodeSupported && !reflected.CopiesBack)
        {
            return Compile(method, returnsResult);
        }

        return (holder, arguments, answer) =>
        {
            object? result = reflected.Invoke(IsOfDelegate(method) ? ((Lambda)holder).Function : holder, arguments);
            *answer = returnsResult ? Upcalls.ToJavaValue(result) : default;
        };
    }

    private static bool IsOfDelegate(MethodInfo method) => method.DeclaringType!.IsSubclassOf(typeof(Delegate));

    /// <summary>Emits <c>Answer(holder.Method(Argument(arguments, 0), ...), result)</c>.</summary>
    [RequiresDynamicCode("Emits IL.")]
    [UnconditionalSuppressMessage("Trimming", "IL2060", Justification = "The generic methods ask nothing of T.")]
    private static Callback Compile(MethodInfo method, bool returnsResult)
    {
        MethodInfo argument = typeof(Upcalls).GetMethod(nameof(Upcalls.Argument))!;
        MethodInfo answer = typeof(Upcalls).GetMethod(nameof(Upcalls.Answer))!;

        // A delegate that is closed over its first argument is the fastest kind to call.
        Type[] signature = [typeof(object), typeof(JavaPeer), typeof(Value*), typeof(Value*)];
        var callback = new DynamicMethod(
            method.Name, typeof(void), signature, typeof(Upcalls).Module, skipVisibility: true);
        ILGenerator code = callback.GetILGenerator();

        // No cast: a callback is only ever found through the holder's own class.
        code.Emit(OpCodes.Ldarg_1);
        if (IsOfDelegate(method))
        {
            code.Emit(OpCodes.Call, typeof(Lambda).GetProperty(nameof(Lambda.Function))!.GetMethod!);
        }

        foreach (ParameterInfo parameter in method.GetParameters())
        {
            code.Emit(OpCodes.Ldarg_2);
            code.Emit(OpCodes.Ldc_I4, parameter.Position);
            code.Emit(OpCodes.Call, argument.MakeGenericMethod(parameter.ParameterType));
        }

        code.Emit(OpCodes.Callvirt, method);
        if (returnsResult)
        {
            code.Emit(OpCodes.Ldarg_3);
            code.Emit(OpCodes.Call, answer.MakeGenericMethod(method.ReturnType));
        }
        else if (method.ReturnType != typeof(void))
        {
            code.Emit(OpCodes.Pop);
        }

        code.Emit(OpCodes.Ret);
        return callback.CreateDelegate<Callback>(target: null);
    }
}
