using HeapBridge;

/// <summary>Refuses an overdraft, and counts the changes to each account.</summary>
internal sealed class BalanceTrigger(Action<long> changed) : JavaPeer
{
    public void Fire(JavaObject connection, object[] oldRow, object[] newRow)
    {
        long balance = (long)newRow[1];
        if (balance < 0)
        {
            throw new OverdraftException((string)newRow[0], -balance);
        }

        newRow[2] = (int)oldRow[2] + 1;
        changed(balance - (long)oldRow[1]);
    }
}

internal sealed class OverdraftException(string owner, long shortfall) : Exception($"{owner} cannot be overdrawn.")
{
    public string Owner => owner;

    public long Shortfall => shortfall;
}
