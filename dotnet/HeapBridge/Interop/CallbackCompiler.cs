using System.Reflection;
using System.Reflection.Emit;

namespace HeapBridge.Interop;

/// <summary>Runs one C# method on Java's arguments.</summary>
internal unsafe delegate Value Callback(JavaPeer holder, Value* arguments);

/// <summary>Compiles callbacks, so that an upcall uses no reflection and boxes nothing.</summary>
internal static class CallbackCompiler
{
    private static readonly MethodInfo Argument = typeof(Upcalls).GetMethod(nameof(Upcalls.Argument))!;
    private static readonly MethodInfo Answer = typeof(Upcalls).GetMethod(nameof(Upcalls.Answer))!;

    /// <summary>Emits <c>Answer(holder.Method(Argument(arguments, 0), ...))</c>.</summary>
    /// <param name="method">A method of the holder's class.</param>
    /// <param name="returnsResult">False if the Java method is void, whatever the C# one returns.</param>
    public static Callback Compile(MethodInfo method, bool returnsResult)
    {
        // A delegate that is closed over its first argument is the fastest kind to call.
        Type[] signature = [typeof(object), typeof(JavaPeer), typeof(Value*)];
        var callback = new DynamicMethod(
            method.Name, typeof(Value), signature, typeof(Upcalls).Module, skipVisibility: true);
        ILGenerator code = callback.GetILGenerator();
        code.Emit(OpCodes.Ldarg_1);
        code.Emit(OpCodes.Castclass, method.DeclaringType!);
        foreach (ParameterInfo parameter in method.GetParameters())
        {
            code.Emit(OpCodes.Ldarg_2);
            code.Emit(OpCodes.Ldc_I4, parameter.Position);
            code.Emit(OpCodes.Call, Argument.MakeGenericMethod(parameter.ParameterType));
        }

        code.Emit(OpCodes.Callvirt, method);
        if (returnsResult)
        {
            code.Emit(OpCodes.Call, Answer.MakeGenericMethod(method.ReturnType));
        }
        else
        {
            if (method.ReturnType != typeof(void))
            {
                code.Emit(OpCodes.Pop);
            }

            code.Emit(OpCodes.Ldloc, code.DeclareLocal(typeof(Value)));
        }

        code.Emit(OpCodes.Ret);
        return callback.CreateDelegate<Callback>(target: null);
    }
}
