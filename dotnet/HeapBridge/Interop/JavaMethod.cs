using System.Reflection;

namespace HeapBridge.Interop;

/// <summary>A method of a Java interface, and the rules for which C# method answers it.</summary>
internal sealed record JavaMethod(string Name, string[] Parameters, bool HasResult)
{
    private enum Fit
    {
        None,
        Possible,
        Good,
        Exact,
    }

    /// <summary>Reads a line of HolderClasses.describe.</summary>
    public static JavaMethod Parse(string line)
    {
        string[] words = line.Split(' ');
        return new JavaMethod(words[0], words[1..^1], words[^1] != "void");
    }

    /// <summary>The public method of a JavaPeer's subclass that fits best, if any fits.</summary>
    public MethodInfo? FindAnswer(Type type)
    {
        MethodInfo[] best =
            Candidates(type)
                .Where(method => method.DeclaringType!.IsSubclassOf(typeof(JavaPeer)) && Fits(method))
                .DistinctBy(method => method.ToString()) // A subclass's method comes before one that it hides.
                .GroupBy(method => FitsOfParameters(method).Sum(fit => (int)fit))
                .MaxBy(group => group.Key)
                ?.ToArray() ?? [];
        return best.Length <= 1
            ? best.FirstOrDefault()
            : throw new AmbiguousMatchException(
                $"Java's {Name}({string.Join(", ", Parameters)}) fits these methods of {type} equally well: "
                + $"{string.Join<MethodInfo>("; ", best)}. Keep only one of them public.");
    }

    private static Fit FitOf(string javaType, Type type)
    {
        ValueKind given = KindOf(javaType);
        ValueKind taken = Kinds.Of(type);
        bool isObject = taken is ValueKind.Object or ValueKind.Holder || type.IsInterface;
        if (given == ValueKind.Object)
        {
            // Generics are erased, so only the call will show whether an Object is, say, a string.
            return isObject ? Fit.Good : taken != ValueKind.Any || type == typeof(object) ? Fit.Possible : Fit.None;
        }

        bool isJavaPrimitive = given.IsPrimitive() && !javaType.Contains('.');
        return given == taken ? Fit.Exact
            : type == typeof(object) || (isObject && !isJavaPrimitive) ? Fit.Possible
            : Fit.None;
    }

    private static ValueKind KindOf(string javaType) => javaType switch
    {
        "boolean" or "java.lang.Boolean" => ValueKind.Boolean,
        "byte" or "java.lang.Byte" => ValueKind.Byte,
        "char" or "java.lang.Character" => ValueKind.Char,
        "short" or "java.lang.Short" => ValueKind.Short,
        "int" or "java.lang.Integer" => ValueKind.Int,
        "long" or "java.lang.Long" => ValueKind.Long,
        "float" or "java.lang.Float" => ValueKind.Float,
        "double" or "java.lang.Double" => ValueKind.Double,
        "java.lang.String" or "java.lang.CharSequence" => ValueKind.String,
        "java.lang.String[]" => ValueKind.StringArray,
        [.. var element, '[', ']'] when !element.Contains('.') && KindOf(element).IsPrimitive() =>
            Kinds.ArrayOf(KindOf(element)),
        _ => ValueKind.Object,
    };

    private IEnumerable<MethodInfo> Candidates(Type type) => (Name, Parameters) switch
    {
        ("hashCode", []) => [type.GetMethod(nameof(GetHashCode), [])!],
        ("equals", ["java.lang.Object"]) => [type.GetMethod(nameof(Equals), [typeof(object)])!],
        _ => type.GetMethods(BindingFlags.Public | BindingFlags.Instance)
            .Where(method => method.Name == Name || method.Name == char.ToUpperInvariant(Name[0]) + Name[1..]),
    };

    private bool Fits(MethodInfo method) =>
        !method.IsGenericMethod
        && (!HasResult || CanBeReturned(method.ReturnType))
        && method.GetParameters().Length == Parameters.Length
        && !FitsOfParameters(method).Contains(Fit.None);

    private static bool CanBeReturned(Type type) =>
        Kinds.Of(type) != ValueKind.Any || type == typeof(object) || type == typeof(JavaClass) || type.IsInterface;

    private IEnumerable<Fit> FitsOfParameters(MethodInfo method) =>
        Parameters.Zip(method.GetParameters(), (javaType, parameter) => FitOf(javaType, parameter.ParameterType));
}
