namespace HeapBridge.Interop;

/// <summary>Keep in step with Kind in value.h, which explains each.</summary>
internal enum ValueKind : byte
{
    Void = 0,
    Null = 1,
    Boolean = 2,
    Byte = 3,
    Char = 4,
    Short = 5,
    Int = 6,
    Long = 7,
    Float = 8,
    Double = 9,
    String = 10,
    Object = 11,
    Holder = 12,
    Reference = 13,
    Thrown = 14,
    Any = 15,
    Array = 16,
    StringArray = Array + String,
    ObjectArray = Array + Object,
    StandIn = 31,
}
