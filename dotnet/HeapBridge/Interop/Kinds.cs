namespace HeapBridge.Interop;

/// <summary>The result type of a call whose result is dropped.</summary>
internal struct NoResult;

/// <summary>Which .NET types stand for which Java types.</summary>
internal static class Kinds
{
    public static bool IsPrimitive(this ValueKind kind) => kind is >= ValueKind.Boolean and <= ValueKind.Double;

    public static ValueKind ArrayOf(ValueKind element) => ValueKind.Array + (byte)element;

    /// <summary>What to ask Java for to get a <paramref name="type"/>.</summary>
    public static ValueKind Of(Type type)
    {
        if (type.IsSZArray)
        {
            Type element = type.GetElementType()!;
            bool isCopied = element == typeof(string) || (element.IsPrimitive && Of(element).IsPrimitive());
            return isCopied ? ArrayOf(Of(element)) : ValueKind.Any;
        }

        type = Nullable.GetUnderlyingType(type) ?? type;
        return Type.GetTypeCode(type) switch
        {
            _ when type.IsEnum => ValueKind.Any,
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
            _ when type == typeof(JavaObject) => ValueKind.Object,
            _ => type.IsAssignableTo(typeof(JavaPeer)) ? ValueKind.Holder : ValueKind.Any,
        };
    }

    /// <summary>Optimized code treats this as a constant.</summary>
    public static class For<T>
    {
        public static readonly ValueKind Kind = Of(typeof(T));
    }
}
