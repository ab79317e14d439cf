using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace HeapBridge.Interop;

/// <summary>Describes C# methods to DotNetMethod.java, which decides what each of them answers.</summary>
internal static class Signatures
{
    public const DynamicallyAccessedMemberTypes Methods = DynamicallyAccessedMemberTypes.AllMethods;

    public const DynamicallyAccessedMemberTypes MethodsAndConstructors =
        Methods | DynamicallyAccessedMemberTypes.PublicConstructors;

    private const BindingFlags Declared =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    /// <summary>Keep in step with Role in DotNetMethod.java.</summary>
    private enum Role
    {
        Public,
        Protected,
        Object,
        Named,
    }

    /// <summary>The instance methods that subclasses of JavaPeer declare, less those overridden or hidden.</summary>
    public static List<MethodInfo> DeclaredBy([DynamicallyAccessedMembers(Methods)] Type type)
    {
        List<MethodInfo> methods = [];
        HashSet<string?> seen = [];
        for (Type each = type; each != typeof(JavaPeer); each = each.BaseType!)
        {
            foreach (MethodInfo method in each.GetMethods(Declared))
            {
                if (RoleOf(method) is not null && seen.Add(method.ToString()))
                {
                    methods.Add(method);
                }
            }
        }

        return methods;
    }

    /// <summary>Whether Java could supply all of its arguments.</summary>
    public static bool IsCallable(MethodBase method) =>
        !method.ContainsGenericParameters
        && Array.TrueForAll(method.GetParameters(), parameter => NameOf(parameter.ParameterType) is not null);

    /// <summary>Role, name, result, parameters, demanded Java parameters, and how C# writes it, between tabs.</summary>
    public static string Describe(MethodBase method)
    {
        JavaOverrideAttribute? attribute = method.GetCustomAttribute<JavaOverrideAttribute>();
        if (!IsCallable(method))
        {
            throw new ArgumentException(
                $"Java cannot call {method} of {method.DeclaringType}: a parameter has no Java counterpart.");
        }

        Role role = RoleOf(method) ?? Role.Public;
        string name = attribute?.Name ?? (role == Role.Object ? JavaNameOfObjectMethod(method) : method.Name);

        // A result that Java cannot take is dropped, which suits a void method and no other.
        string result = method is MethodInfo { ReturnType: var type } && type != typeof(void)
            ? NameOf(type) ?? $"dropped {type}"
            : "void";
        string?[] parameters = Array.ConvertAll(method.GetParameters(), parameter => NameOf(parameter.ParameterType));
        string demanded = attribute?.Parameters is { } types ? string.Join(' ', types) : "*";
        return $"{(int)role}\t{name}\t{result}\t{string.Join(' ', parameters)}\t{demanded}\t{method}";
    }

    public static bool CanAnswer(MethodInfo method) =>
        RoleOf(method) == Role.Named || (IsCallable(method) && !IsCleanUp(method));

    /// <summary>Whether it overrides the finalizer or <c>Dispose(bool)</c>.</summary>
    public static bool IsCleanUp(MethodInfo method) =>
        method.Name is "Finalize" or "Dispose" && IsOverrideOf(method, typeof(JavaObject));

    private static Role? RoleOf(MethodBase method) => method switch
    {
        _ when method.IsDefined(typeof(JavaOverrideAttribute), inherit: true) => Role.Named,
        MethodInfo info when IsOverrideOf(info, typeof(object)) => Role.Object,
        { IsPublic: true } => Role.Public,
        { IsFamily: true } or { IsFamilyOrAssembly: true } => Role.Protected,
        _ => null,
    };

    private static bool IsOverrideOf(MethodInfo method, Type type) =>
        method.GetBaseDefinition().DeclaringType!.IsAssignableFrom(type);

    private static string JavaNameOfObjectMethod(MethodBase method) => method.Name switch
    {
        nameof(GetHashCode) => "hashCode",
        nameof(Equals) => "equals",
        _ => "toString",
    };

    // As DotNetType.java spells it, or null if Java has nothing like it.
    private static string? NameOf(Type type) =>
        type == typeof(object) ? "any"
        : Kinds.JavaNameOf(type) is { } copied ? copied
        : type.IsEnum ? "java.lang.Enum"
        : type.IsAssignableTo(typeof(Exception)) ? "java.lang.Throwable"
        : type.IsSZArray && NameOf(type.GetElementType()!) is not null ? "java.lang.Object[]"
        : type.IsInterface || type.IsAssignableTo(typeof(JavaObject)) || type.IsAssignableTo(typeof(Delegate))
            ? "reference"
            : null;
}
