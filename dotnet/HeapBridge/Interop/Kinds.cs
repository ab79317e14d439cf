using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>The result type of a call whose result is dropped.</summary>
internal struct NoResult;

/// <summary>Which .NET types stand for which Java types.</summary>
internal static class Kinds
{
    public static bool IsPrimitive(this ValueKind kind) => kind is >= ValueKind.Boolean and <= ValueKind.Double;

    /// <summary>Whether a <typeparamref name="T"/> has the bits of a Java primitive.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsPrimitive<T>() => typeof(T).IsPrimitive && For<T>.Kind.IsPrimitive();

    public static ValueKind ArrayOf(ValueKind element) => ValueKind.Array + (byte)element;

    /// <summary>What to ask Java for to get a <paramref name="type"/>.</summary>
    public static ValueKind Of(Type type)
    {
        if (type.IsSZArray)
        {
            Type element = type.GetElementType()!;
            ValueKind kind = Of(element);
            return kind == ValueKind.String || (kind.IsPrimitive() && element.IsPrimitive) ? ArrayOf(kind)
                : element.IsPrimitive ? ValueKind.Any
                : ValueKind.ObjectArray;
        }

        type = Nullable.GetUnderlyingType(type) ?? type;
        return Type.GetTypeCode(type) switch
        {
            _ when type.IsEnum => ValueKind.Object,
            TypeCode.Boolean => ValueKind.Boolean,
            TypeCode.Byte or TypeCode.SByte => ValueKind.Byte,
            TypeCode.Char => ValueKind.Char,
            TypeCode.Int16 => ValueKind.Short,
            TypeCode.Int32 => ValueKind.Int,
            TypeCode.Int64 => ValueKind.Long,
            TypeCode.Single => ValueKind.Float,
            TypeCode.Double => ValueKind.Double,
            TypeCode.String => ValueKind.String,
            _ when type == typeof(NoResult) => ValueKind.Void,
            _ when type.IsAssignableTo(typeof(JavaPeer)) => ValueKind.Holder,
            _ when type.IsAssignableTo(typeof(JavaObject)) || type == typeof(JavaClass) => ValueKind.Object,
            _ when type.IsAssignableTo(typeof(Delegate)) || type.IsAssignableTo(typeof(Exception)) => ValueKind.Object,
            _ => ValueKind.Any,
        };
    }

    /// <summary>The one Java type that a .NET type stands for, such as <c>byte[]</c>, or else null.</summary>
    public static string? JavaNameOf(Type type)
    {
        bool isJavaArray = type.IsGenericType && type.GetGenericTypeDefinition() == typeof(JavaArray<>);
        Type? element = type.IsSZArray ? type.GetElementType() : isJavaArray ? type.GenericTypeArguments[0] : null;
        if (element is not null)
        {
            return JavaNameOf(element) is { } name ? name + "[]" : null;
        }

        bool isBox = type.IsGenericType;
        return Of(type) switch
        {
            ValueKind.Boolean => isBox ? "java.lang.Boolean" : "boolean",
            ValueKind.Byte => isBox ? "java.lang.Byte" : "byte",
            ValueKind.Char => isBox ? "java.lang.Character" : "char",
            ValueKind.Short => isBox ? "java.lang.Short" : "short",
            ValueKind.Int => isBox ? "java.lang.Integer" : "int",
            ValueKind.Long => isBox ? "java.lang.Long" : "long",
            ValueKind.Float => isBox ? "java.lang.Float" : "float",
            ValueKind.Double => isBox ? "java.lang.Double" : "double",
            ValueKind.String => "java.lang.String",
            _ when type == typeof(JavaString) => "java.lang.String",
            _ when type == typeof(JavaClass) => "java.lang.Class",
            _ => type.IsAssignableTo(typeof(JavaBuffer)) ? "java.nio.ByteBuffer" : null,
        };
    }

    /// <summary>Optimized code treats this as a constant.</summary>
    public static class For<T>
    {
        public static readonly ValueKind Kind = Of(typeof(T));
    }
}
