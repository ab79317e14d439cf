using System.Collections;
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Dynamic;
using System.Linq.Expressions;

namespace HeapBridge.Interop;

/// <summary>
/// Binds <c>dynamic</c> on a <see cref="JavaObject"/> or a <see cref="JavaClass"/>. The language gets the first try, so
/// .NET's own members win, and what it cannot bind goes to Java.
/// </summary>
[StackTraceHidden]
internal sealed class JavaMetaObject(Expression expression, object value)
    : DynamicMetaObject(expression, BindingRestrictions.Empty, value)
{
    private delegate object? Handler(object receiver, string name, object?[] arguments);

    public override DynamicMetaObject BindInvokeMember(InvokeMemberBinder binder, DynamicMetaObject[] args) =>
        binder.FallbackInvokeMember(this, args, IsPositional(binder.CallInfo) ? Bind(Call, binder.Name, args) : null);

    public override DynamicMetaObject BindInvoke(InvokeBinder binder, DynamicMetaObject[] args) =>
        binder.FallbackInvoke(
            this, args, Value is JavaClass && IsPositional(binder.CallInfo) ? Bind(New, "", args) : null);

    public override DynamicMetaObject BindGetMember(GetMemberBinder binder) =>
        binder.FallbackGetMember(this, Bind(Get, binder.Name, []));

    public override DynamicMetaObject BindSetMember(SetMemberBinder binder, DynamicMetaObject value) =>
        binder.FallbackSetMember(this, value, Bind(Set, binder.Name, [value]));

    public override DynamicMetaObject BindGetIndex(GetIndexBinder binder, DynamicMetaObject[] indexes) =>
        binder.FallbackGetIndex(this, indexes, Value is JavaObject ? Bind(Index, "get", indexes) : null);

    public override DynamicMetaObject BindSetIndex(
        SetIndexBinder binder, DynamicMetaObject[] indexes, DynamicMetaObject value) =>
        binder.FallbackSetIndex(
            this, indexes, value, Value is JavaObject ? Bind(Index, "set", [.. indexes, value]) : null);

    public override DynamicMetaObject BindConvert(ConvertBinder binder)
    {
        if (Value is not JavaObject || binder.Type.IsInstanceOfType(Value))
        {
            return binder.FallbackConvert(this);
        }

        DynamicMetaObject converted = Bind(Convert, "", [new(Expression.Constant(binder.Type), Restrictions)]);
        return new DynamicMetaObject(Expression.Convert(converted.Expression, binder.Type), converted.Restrictions);
    }

    private static bool IsPositional(CallInfo call) => call.ArgumentNames.Count == 0;

    private static object? Call(object receiver, string name, object?[] arguments) => receiver switch
    {
        JavaObject future when name == nameof(JavaFutures.GetAwaiter) => future.GetAwaiter(),
        JavaObject instance => instance.Call<object?>(name, arguments),
        _ => ((JavaClass)receiver).Call<object?>(name, arguments),
    };

    private static JavaObject New(object receiver, string name, object?[] arguments) =>
        ((JavaClass)receiver).New(arguments);

    private static object? Get(object receiver, string name, object?[] arguments)
    {
        if (receiver is JavaObject instance)
        {
            return name == "length" && IsArray(instance)
                ? JavaClass.For("java.lang.reflect.Array").Call<int>("getLength", instance)
                : instance.GetField<object?>(name);
        }

        var type = (JavaClass)receiver;
        try
        {
            return type.GetField<object?>(name);
        }
        catch (JavaException missing) when (missing.JavaClassName == "java.lang.NoSuchFieldException"
            && type.FindNestedClass(name) is { } nested)
        {
            return nested;
        }
    }

    private static object? Set(object receiver, string name, object?[] arguments)
    {
        (receiver as JavaObject)?.SetField(name, arguments[0]);
        (receiver as JavaClass)?.SetField(name, arguments[0]);
        return arguments[0];
    }

    private static object? Index(object receiver, string name, object?[] arguments)
    {
        var instance = (JavaObject)receiver;
        object? result = IsArray(instance)
            ? JavaClass.For("java.lang.reflect.Array").Call<object?>(name, [instance, .. arguments])
            : instance.Call<object?>(name == "set" && instance.IsInstanceOf("java.util.Map") ? "put" : name, arguments);
        return name == "set" ? arguments[^1] : result;
    }

    private static object? Convert(object receiver, string name, object?[] arguments) =>
        (Type)arguments[0]! == typeof(IEnumerable)
            ? JavaCollections.Untyped((JavaObject)receiver)
            : ((JavaObject)receiver).As((Type)arguments[0]!);

    private static bool IsArray(JavaObject instance) =>
        JavaClass.For("heapbridge.calls.Classes").Call<bool>("isArray", instance);

    [UnconditionalSuppressMessage("AOT", "IL3050", Justification = "The code for an object[] is always there.")]
    private DynamicMetaObject Bind(Handler handler, string name, DynamicMetaObject[] arguments) =>
        new(
            Expression.Invoke(
                Expression.Constant(handler),
                Expression.Convert(Expression, typeof(object)),
                Expression.Constant(name),
                Expression.NewArrayInit(
                    typeof(object), arguments.Select(each => Expression.Convert(each.Expression, typeof(object))))),
            BindingRestrictions.GetTypeRestriction(Expression, LimitType));
}
